"""BertNet's reading of a customer's message: its labels and its mentions."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from corpus.markup import CONTINUED
from corpus.neutral import neutral
from knowledge.statements.mentions import mentions_in
from qa_model.reading import prompts
from qa_model.reading.marks import LIKELY, Marks
from qa_model.reading.records import Reader, Reading

# A longer message is read in pieces, since its labels are judged in the first window.
PIECE = re.compile(r".{1,600}$|.{200,600}[.!?\n]\s|.{200,600}\s|.{600}", re.S)
SENTENCE = re.compile(r"\w.*?(?:[.!?]+(?=\s)|$)")
IN_PASSING = ("safety", "complaint")
# A sentence this long is judged alone too, and counts if it is trouble with this chance.
SENTENCE_WORDS, MAX_SENTENCES, ALONE = 6, 4, 0.3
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
    def unmarked(self) -> str:
        """With its mentions blanked out."""
        text = self.text
        for each in self.mentions:
            text = text[: each.start] + "\0" * (each.end - each.start) + text[each.end :]
        return text

    @property
    def neutral(self) -> str:
        """Without the names of products and places, which must not sway a classifier."""
        spans = [(m.start, m.end, m.kind) for m in self.mentions if m.probability >= LIKELY]
        return neutral(self.text, spans, self.after)


def hear(reader: Reader, text: str, after: str | None = None) -> Heard:
    return hear_all(reader, [(text, after)])[0]


def hear_all(reader: Reader, messages: Sequence[tuple[str, str | None]]) -> list[Heard]:
    """Each text, with what was last asked about. They are read in one batch."""
    pairs = [
        (prompts.asked(after if after in CONTINUED else None), prompts.message_context(piece[0]))
        for text, after in messages
        for piece in PIECE.finditer(text)
    ]
    readings = iter(reader.read(pairs))
    return [_heard(reader, text, after, readings) for text, after in messages]


def _heard(reader: Reader, text: str, after: str | None, readings: Iterator[Reading]) -> Heard:
    labels: dict[str, float] = {}
    mentions = []
    for piece, reading in zip(PIECE.finditer(text), readings, strict=False):
        marks, shift = reading.marks, piece.start() - SHIFT
        for label, chance in _chances(marks, _labels(marks.names)).items():
            labels[label] = max(chance, labels.get(label, 0.0))
        for each in mentions_in(marks, prompts.message_context(piece[0]), [(0, SHIFT)]):
            start, end = each.start + shift, each.end + shift
            is_aside = marks.chance(prompts.ASIDE, each.start, each.end) >= LIKELY
            core = each.core and (each.core[0] + shift, each.core[1] + shift)
            named = Named(each.kind, text[start:end], start, end, each.probability, is_aside)
            mentions.append(replace(named, reach=each.reach, core=core))
    return Heard(text, labels | _in_passing(reader, text, labels), tuple(mentions), after)


def _in_passing(reader: Reader, text: str, labels: dict[str, float]) -> dict[str, float]:
    """Harm or a fault that a question beside it drowns, and that its sentence shows alone."""
    sentences = SENTENCE.findall(text)
    told = [each for each in sentences if len(each.split()) >= SENTENCE_WORDS and "?" not in each]
    if len(sentences) < 2 or any(labels.get(each, 1) >= LIKELY for each in IN_PASSING):
        return {}
    pairs = [(prompts.ASKED, prompts.message_context(each)) for each in told[:MAX_SENTENCES]]
    found = [_chances(each.marks, IN_PASSING) for each in reader.read(pairs)]
    worst = max(found, key=lambda chances: sum(chances.values()), default={})
    is_likely = sum(worst.values()) >= ALONE
    return {name: max(chance, labels[name]) for name, chance in worst.items() if is_likely}


def _labels(marks: tuple[str, ...]) -> Iterator[str]:
    prefix = prompts.label_mark("")
    return (mark.removeprefix(prefix) for mark in marks if mark.startswith(prefix))


def _chances(marks: Marks, labels: Iterable[str]) -> dict[str, float]:
    chances = marks.over(*prompts.LABEL_SPAN)
    return {each: chances.get(prompts.label_mark(each), 0.0) for each in labels}
