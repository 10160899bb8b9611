"""Answers of many spans: for each token, the chance that it bears each mark."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from qa_model.reading.prompts import FIRST

LIKELY = 0.5


class Mark(NamedTuple):
    name: str
    start: int
    end: int


class Scope(NamedTuple):
    """A stretch of a labelled context in which these marks are known to be absent unless given.

    With `is_whole`, they are judged for the stretch as one, and not as spans within it.
    """

    names: tuple[str, ...]
    start: int
    end: int
    is_whole: bool = True


class Stretch(NamedTuple):
    start: int
    end: int
    probability: float


@dataclass(frozen=True, eq=False)
class Marks:
    """`offsets` is pieces by 2, and `chances` pieces by names. A piece is a word or a sign."""

    names: tuple[str, ...]
    offsets: np.ndarray
    chances: np.ndarray

    def chance(self, name: str, start: int, end: int) -> float:
        """The mean over a stretch. It is 0 for a mark that the reader does not know."""
        rows = self._rows(start, end)
        is_known = name in self.names and rows.any()
        return float(self.chances[rows, self.names.index(name)].mean()) if is_known else 0.0

    def over(self, start: int, end: int) -> dict[str, float]:
        """The `chance` of each mark."""
        own = self.chances[self._rows(start, end)]
        means = own.mean(0).tolist() if len(own) else [0.0] * len(self.names)
        return dict(zip(self.names, means, strict=True))

    def stretches(self, name: str, floor: float = LIKELY) -> list[Stretch]:
        """The likely stretches with a mark, and any apart from them that reach `floor`."""
        if name not in self.names:
            return []
        chances = self.chances[:, self.names.index(name)]
        runs = []
        for first, stop in self._runs(chances >= floor):
            likely = np.zeros(len(chances), np.bool_)
            likely[first:stop] = chances[first:stop] >= LIKELY
            runs += list(self._runs(likely)) or [(first, stop)]
        return [
            Stretch(
                int(self.offsets[a, 0]), int(self.offsets[b - 1, 1]), float(chances[a:b].mean())
            )
            for a, b in runs
        ]

    def _rows(self, start: int, end: int) -> np.ndarray:
        return (self.offsets[:, 1] > start) & (self.offsets[:, 0] < end)

    def _runs(self, is_marked: np.ndarray) -> Iterator[tuple[int, int]]:
        opens = self.chances[:, self.names.index(FIRST)] >= LIKELY
        first = None
        for at, marked in enumerate([*is_marked.tolist(), False]):
            if first is not None and (not marked or opens[at]):
                yield first, at
                first = None
            if marked and first is None:
                first = at


NO_MARKS = Marks((), np.zeros((0, 2), np.int64), np.zeros((0, 0)))


def gather(
    names: tuple[str, ...], text: str, offsets: Sequence[tuple[int, int]], chances: np.ndarray
) -> Marks:
    """Tokens into pieces, so that no stretch ends inside a word, a number or an emoji."""
    opening = [at for at in range(len(offsets)) if at == 0 or _opens(text, offsets, at)]
    ends = [*opening[1:], len(offsets)]
    pieces = [(offsets[a][0], offsets[b - 1][1]) for a, b in zip(opening, ends, strict=True)]
    means = np.add.reduceat(chances, opening) / np.subtract(ends, opening)[:, None]
    if FIRST in names:
        means[:, names.index(FIRST)] = chances[opening, names.index(FIRST)]
    return Marks(names, np.array(pieces), means)


def _opens(text: str, offsets: Sequence[tuple[int, int]], at: int) -> bool:
    start, before = offsets[at][0], offsets[at - 1][1]
    joint = text[start - 1 : start + 1]
    return start > before or (start == before and not (joint.isalpha() or joint.isdigit()))


def describe(marks: Sequence[Mark], context: str) -> str:
    """Marks as an answer's text with one word for each, so that F1 over words is over marks."""
    words = (f"{name}={'_'.join(context[a:b].split())}" for name, a, b in sorted(marks))
    return " ".join(word for word in words if not word.startswith(f"{FIRST}="))


def found_in(marks: Marks, scopes: Sequence[Scope]) -> list[Mark]:
    """The likely marks, as far as they can be judged."""
    found = []
    for names, start, end, is_whole in scopes:
        for name in names:
            if is_whole:
                found += [Mark(name, start, end)] * (marks.chance(name, start, end) >= LIKELY)
            else:
                found += [Mark(name, a, b) for a, b, _ in marks.stretches(name) if start <= a < end]
    return found
