"""BertNet's marks with the judges' opinion blended in. Only BertNet proposes a value."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np

from corpus.markup import TOPICS
from qa_model.cues import features
from qa_model.cues.judges import LINKS, MESSAGES, VALUES, WORDS, Judge, load_judges, save_judges
from qa_model.cues.text import Span, Text
from qa_model.reading import prompts
from qa_model.reading.marks import LIKELY, Marks

# From this chance up, words are put to a judge as a value or a mention.
PROPOSED = 0.15
# Beyond this many values or mentions, the rest keep BertNet's marks.
MAX_SPANS = 80


@dataclass(frozen=True)
class Cues:
    judges: Mapping[str, Judge]
    common: frozenset[str]

    @classmethod
    def load(cls, path: Path) -> "Cues":
        return cls(*load_judges(path))

    def save(self, path: Path) -> None:
        save_judges(path, self.judges, self.common)

    def revise(self, question: str, context: str, marks: Marks) -> Marks:
        if not (prompts.takes_marks(question) and context.strip()):
            return marks
        pointed = prompts.pointed_at(context) if question == prompts.ABOUT else None
        sheet = _Sheet(self, context, marks, pointed)
        text = sheet.text
        words = [Span(at, at + 1) for at in range(len(text))]
        sheet.judge(WORDS, words, list(features.of_words(text)))
        if pointed:
            sheet.judge_links(text.span(*pointed))
        elif question == prompts.STATED:
            values = values_in(text, marks, PROPOSED)
            sheet.judge(VALUES, values, [features.of_value(text, each) for each in values])
        elif question != prompts.ABOUT:
            sheet.judge(MESSAGES, words[:1], [features.of_message(text, question)])
        return sheet.marks


def values_in(text: Text, marks: Marks, floor: float) -> list[Span]:
    """Those of the last reply."""
    found = (text.span(start, end) for start, end, _ in marks.stretches(prompts.VALUE, floor))
    return [each for each in found if text.turn[each.first] == text.turn[-1]][:MAX_SPANS]


class _Sheet:
    """A copy of the marks to revise. Its text is the context without any pointers."""

    def __init__(
        self, cues: Cues, context: str, marks: Marks, pointed: tuple[int, int] | None
    ) -> None:
        self._judges = cues.judges
        self.marks = Marks(marks.names, marks.offsets, marks.chances.copy())
        for at, sign in zip(pointed or (), (prompts.OPEN, prompts.CLOSE), strict=False):
            start = at - len(sign) * (sign == prompts.OPEN)
            context = context[:start] + " " * len(sign) + context[start + len(sign) :]
        self.text = Text(context, cues.common)

    def judge(self, name: str, spans: Sequence[Span], cases: Sequence[Sequence[str]]) -> None:
        judge, chances = self._judges[name], self.marks.chances
        columns = [self.marks.names.index(each) for each in judge.names]
        rows = list(map(self._rows, spans))
        before = np.array([chances[own, columns].mean(0) for own in rows])
        for own, after in zip(rows, judge.blended(cases, before) if spans else (), strict=True):
            chances[own, columns] = after

    def judge_links(self, value: Span) -> None:
        self.judge(VALUES, [value], [features.of_value(self.text, value)])
        value = self._with_topic(value)
        others = values_in(self.text, self.marks, LIKELY)
        apart = (v for v in others if v.stop <= value.first or v.first >= value.stop)
        values = sorted([value, *map(self._with_topic, apart)])
        mentions = [m for m in self._mentions() if m.stop <= value.first or m.first >= value.stop]
        mentions = mentions[-MAX_SPANS:]
        cases = [features.of_link(self.text, each, value, mentions, values) for each in mentions]
        self.judge(LINKS, mentions, cases)

    def _mentions(self) -> Iterator[Span]:
        columns = [self.marks.names.index(each) for each in prompts.MENTIONS]
        rows = (self._rows(Span(at, at + 1)) for at in range(len(self.text)))
        chances = [self.marks.chances[own, columns].mean(0) for own in rows]
        kinds = [prompts.MENTIONS[c.argmax()] if c.max() >= 2 * PROPOSED else "" for c in chances]
        for kind, run in groupby(range(len(kinds)), kinds.__getitem__):
            own = list(run)
            yield from [Span(own[0], own[-1] + 1, kind)] * bool(kind)

    def _with_topic(self, value: Span) -> Span:
        stretch = self.text.stretch(value)
        return value._replace(kind=max(TOPICS, key=lambda t: self.marks.chance(t, *stretch)))

    def _rows(self, span: Span) -> slice:
        start, end = self.text.stretch(span)
        offsets = self.marks.offsets
        first = min(int(offsets[:, 1].searchsorted(start, "right")), len(offsets) - 1)
        return slice(first, max(first + 1, int(offsets[:, 0].searchsorted(end))))
