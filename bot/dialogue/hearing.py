"""BertNet's reading of a customer's message: its labels and its mentions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from corpus.neutral import neutral
from knowledge.statements.mentions import mentions_in
from qa_model import prompts
from qa_model.marks import LIKELY
from qa_model.records import Reader

# A longer message is read in pieces, since its labels are judged in the first window.
PIECE = re.compile(r".{1,600}$|.{200,600}[.!?\n]\s|.{200,600}\s|.{600}", re.S)
SHIFT = len(prompts.message_context(""))


@dataclass(frozen=True)
class Named:
    """A mention. One that `is_aside` is only part of the story."""

    kind: str
    text: str
    start: int
    end: int
    probability: float
    is_aside: bool = False
    reach: str | None = None
    core: tuple[int, int] | None = None


@dataclass(frozen=True)
class Heard:
    """`labels` has the chance of each that the reader knows. `after` was last asked about."""

    text: str
    labels: dict[str, float]
    mentions: tuple[Named, ...] = ()
    after: str | None = None

    def chance(self, *labels: str) -> float:
        """That of the likeliest."""
        return max(self.labels.get(label, 0.0) for label in labels)

    @property
    def neutral(self) -> str:
        """Without the names of products and places, which must not sway a classifier."""
        spans = [(m.start, m.end, m.kind) for m in self.mentions if m.probability >= LIKELY]
        return neutral(self.text, spans, self.after)


def hear(reader: Reader, text: str, after: str | None = None) -> Heard:
    pieces = list(PIECE.finditer(text))
    question = prompts.asked(after)
    readings = reader.read([(question, prompts.message_context(each[0])) for each in pieces])
    labels: dict[str, float] = {}
    mentions = []
    for piece, reading in zip(pieces, readings, strict=True):
        marks, shift = reading.marks, piece.start() - SHIFT
        for label in _labels(marks.names):
            chance = marks.chance(prompts.label_mark(label), *prompts.LABEL_SPAN)
            labels[label] = max(chance, labels.get(label, 0.0))
        for each in mentions_in(marks, prompts.message_context(piece[0]), [(0, SHIFT)]):
            start, end = each.start + shift, each.end + shift
            is_aside = marks.chance(prompts.ASIDE, each.start, each.end) >= LIKELY
            core = each.core and (each.core[0] + shift, each.core[1] + shift)
            named = Named(each.kind, text[start:end], start, end, each.probability, is_aside)
            mentions.append(replace(named, reach=each.reach, core=core))
    return Heard(text, labels, tuple(mentions), after)


def _labels(marks: tuple[str, ...]) -> Iterator[str]:
    prefix = prompts.label_mark("")
    return (mark.removeprefix(prefix) for mark in marks if mark.startswith(prefix))
