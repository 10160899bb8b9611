"""From the reader's marks on a text's pieces to its mentions, each of whole words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

import numpy as np

from knowledge.words import QUANTITY
from qa_model.reading import prompts
from qa_model.reading.marks import LIKELY, Marks

# From here up the reader may mean it, which is enough for a doubt.
FAINT = 0.2
# A likely name takes in the words beside it that reach this. Fitted on the inboxes kept back.
JOINS = 0.3
WORD = re.compile(r"\w+(?:[-./'’+]\w+)*[%\"”+]?|&")
SIZE = re.compile(rf"{QUANTITY.pattern}|\d day")
FIGURE = re.compile(r"(?<![\w.])\d+(?:\.\d+)? $")
# The reader is often surer that words name a thing than where its name ends and its size begins.
NAMING = ("product", "variant")
# Two of these never stand side by side with only a space between them.
WHOLE = ("product", "retailer")
SIZED = ("variant", "service")
# Words with capitals that go on to a shop's name, or on from it.
CAPITAL, AND = r"(?:\w')?[A-Z][\w'’]*", r"(?:(?:&|and) )?"
SHOP_STARTS = re.compile(rf"(?<![\w'’])(?:{CAPITAL} {AND}){{1,2}}$")
SHOP_GOES_ON = re.compile(rf"(?: {AND}{CAPITAL}){{1,2}}")
# A name is sure of those of its words that reach this.
CORE = 0.75


@dataclass(frozen=True)
class Mention:
    """`reach` is set for a place that the words do not name, such as everywhere.

    `core` leaves out the words at either end that are less surely part of it.
    """

    kind: str
    start: int
    end: int
    probability: float
    reach: str | None = None
    core: tuple[int, int] | None = None


class _Word(NamedTuple):
    kind: str
    start: int
    end: int
    chance: float
    opens: bool


def mentions_in(marks: Marks, text: str, taken: Sequence[tuple[int, int]] = ()) -> list[Mention]:
    """In order. Words that touch a `taken` stretch are part of none."""
    words = [
        word
        for word in _words(marks, text)
        if word.chance >= FAINT and all(word.end <= a or b <= word.start for a, b in taken)
    ]
    found = []
    for run in (part for each in _runs(words, text) for part in _trimmed(each)):
        kind, start, end = run[0].kind, run[0].start, run[-1].end
        start = _with_its_figure(text, start, end, taken) if kind in SIZED else start
        if kind == "retailer" and text[start].isupper():
            start, end = _whole_shop(text, start, end, words)
        core = [each for each in run if each.chance >= CORE] or run
        chances = [each.chance for each in run if each.chance >= LIKELY]
        probability = round(fmean(chances or [each.chance for each in run]), 3)
        reaches = (r for r in prompts.REACHES if marks.chance(r, start, end) >= LIKELY)
        reach = next(reaches, None) if kind == "place" else None
        found.append(Mention(kind, start, end, probability, reach, (core[0].start, core[-1].end)))
    return found


def _whole_shop(text: str, start: int, end: int, words: Sequence[_Word]) -> tuple[int, int]:
    places = [each for each in words if each.kind == "place" and each.chance >= LIKELY]
    beside = SHOP_STARTS.search(text, max(0, start - 40), start), SHOP_GOES_ON.match(text, end)
    spans = [each.span() for each in beside if each and not _opens_a_sentence(each)]
    edges = [at for a, b in spans if not any(a <= p.start < b for p in places) for at in (a, b)]
    return min([start, *edges]), max([end, *edges])


def _opens_a_sentence(words: re.Match[str]) -> bool:
    """One word there has its capital anyway."""
    before = words.string[: words.start()].rstrip()
    return words[0].count(" ") == 1 and words[0][0] != " " and before[-1:] in ".!?:"


def _with_its_figure(text: str, start: int, end: int, taken: Sequence[tuple[int, int]]) -> int:
    """Where a size starts, of which only the unit was marked."""
    figure = FIGURE.search(text, max(0, start - 8), start)
    is_free = figure and all(figure.end() <= a or b <= figure.start() for a, b in taken)
    is_a_size = figure and SIZE.match(text[figure.start() : end].lower())
    return figure.start() if figure and is_free and is_a_size else start


def _words(marks: Marks, text: str) -> Iterator[_Word]:
    """Each with the likeliest kind of mention that it may be part of."""
    if not (kinds := [kind for kind in prompts.MENTIONS if kind in marks.names]):
        return
    table = marks.chances[:, [marks.names.index(name) for name in (*kinds, prompts.FIRST)]]
    for word in WORD.finditer(text):
        first = np.searchsorted(marks.offsets[:, 1], word.start(), "right")
        if (stop := np.searchsorted(marks.offsets[:, 0], word.end())) > first:
            chances = dict(zip(kinds, table[first:stop].mean(0).tolist(), strict=False))
            kind = max(chances, key=chances.__getitem__)
            both = min(1.0, sum(chances.get(each, 0.0) for each in NAMING))
            chance = both if kind in NAMING else chances[kind]
            yield _Word(kind, *word.span(), chance, bool(table[first, -1] >= LIKELY))


def _runs(words: Sequence[_Word], text: str) -> Iterator[list[_Word]]:
    run: list[_Word] = []
    for word in words:
        goes_on = run and run[-1].kind == word.kind and _is_a_gap(text[run[-1].end : word.start])
        if run and (not goes_on or (word.opens and word.kind not in WHOLE)):
            yield run
            run = []
        run.append(word)
    yield from filter(None, [run])


def _is_a_gap(between: str) -> bool:
    return bool(re.fullmatch(r" ?[-£$€#]? ?", between))


def _trimmed(run: list[_Word]) -> list[list[_Word]]:
    """Without its faint words, unless it has no others."""
    parts = (list(part) for joins, part in groupby(run, lambda w: w.chance >= JOINS) if joins)
    return [part for part in parts if any(word.chance >= LIKELY for word in part)] or [run]
