"""What the reader learns from, and what it returns. Importing this does not load PyTorch."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Protocol

from qa_model.reading.marks import NO_MARKS, Mark, Marks, Scope, describe


class Stance(StrEnum):
    YES = "yes"
    NO = "no"
    NEITHER = "neither"


@dataclass(frozen=True, slots=True)
class Example:
    """A labelled question. `answer` is a character range of `context`, or None for no answer.

    One with `scopes` is answered with `marks` instead. `kind` and `source` group examples in
    reports. `accepted` holds every labeller's answer, where there were several.
    """

    question: str
    context: str
    answer: tuple[int, int] | None
    stance: Stance = Stance.NEITHER
    kind: str = ""
    source: str = "generated"
    id: str = ""
    accepted: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
    scopes: tuple[Scope, ...] = ()

    def marked(self, marks: Sequence[Mark], scopes: Sequence[Scope]) -> "Example":
        return replace(
            self,
            marks=tuple(dict.fromkeys((*self.marks, *marks))),
            scopes=tuple(dict.fromkeys((*self.scopes, *scopes))),
        )

    @property
    def answers(self) -> tuple[str, ...]:
        """The texts that count as right: none for a question with no answer."""
        if self.scopes:
            return tuple(filter(None, [describe(self.marks, self.context)]))
        return self.accepted or ((self.context[slice(*self.answer)],) if self.answer else ())


@dataclass(frozen=True, slots=True)
class Reading:
    """The reader's result for one question and context.

    `start` and `end` bound the best span, even when it is unlikely; `probability` is the chance
    that the context answers the question at all, and `span_probability` that this span is the
    answer if it does. `marks` answers the questions that take many spans.
    """

    text: str
    start: int
    end: int
    probability: float
    span_probability: float
    stance: Stance = Stance.NEITHER
    stance_probability: float = 1.0
    marks: Marks = field(default=NO_MARKS, compare=False)

    @property
    def answer(self) -> str | None:
        """The span, or None where no answer is the likelier result."""
        return self.text if self.probability >= 0.5 else None


NO_ANSWER = Reading("", 0, 0, probability=0.0, span_probability=0.0)


class Reader(Protocol):
    @property
    def version(self) -> str:
        """Changes whenever the readings might, so that it can key a cache."""

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
        """Read each (question, context) pair."""


class ModelError(Exception):
    """A model cannot be found, downloaded or loaded. The message says what to do."""


class DataError(Exception):
    """A recipe or a data file is missing or malformed. The message says where."""
