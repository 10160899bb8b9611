"""What a topic owns, and what it is given to work with."""

import operator
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import ClassVar, NamedTuple, Protocol

from ingest.records import Passage
from knowledge.catalogue.priced import Product
from knowledge.catalogue.products import Catalogue
from knowledge.statements.locale import Locale
from knowledge.statements.records import STANDARD, Name, Statement
from knowledge.statements.values.money import Money, is_own, money_at
from knowledge.statements.values.types import ValueType
from knowledge.topics.findings import Fact, Finding, Question
from knowledge.topics.phrasebook import Phrasebook, Sentence

COMPARISONS = {
    **dict.fromkeys(("under", "below", "less than", "cheaper than"), operator.lt),
    **dict.fromkeys(("no more than", "at most"), operator.le),
    **dict.fromkeys(("over", "above", "more than"), operator.gt),
    "at least": operator.ge,
}

WHICH_PRODUCT = Sentence("which_product", "Which product do you mean?")
WHICH_VARIANT = Sentence("which_variant", "Which one do you mean?")


class Item(NamedTuple):
    product: str | None
    variant: str | None = None


class Destination(NamedTuple):
    name: str | None
    reach: str | None = None


@dataclass(frozen=True)
class Asked:
    """The mentions in a message, with what a follow-up leaves out taken from the turns before.

    `fresh` names the kinds that this message itself has.
    """

    items: tuple[Item, ...] = ()
    places: tuple[Destination, ...] = ()
    retailers: tuple[str, ...] = ()
    services: tuple[str, ...] = (STANDARD,)
    guess: str | None = None
    fresh: frozenset[str] = frozenset()
    is_alone: bool = True  # the message asks about no other topic
    words: str = ""
    before: str | None = None  # the variant last asked about, where no product is named


class Entry(NamedTuple):
    """A question, and the wording that answers it."""

    question: str
    answer: str


class Judge(Protocol):
    """What the models make of saved answers."""

    def coverage(self, words: str, entries: Sequence[Entry]) -> list[float]:
        """The chance that each answers all of a message."""

    def replies_since(self, entry: Entry, since: datetime) -> Iterable[tuple[Passage, bool]]:
        """Agents' replies on the same matter, each with whether it agrees."""

    def statements_in(self, entry: Entry) -> Sequence[Statement]: ...


class Record(Protocol):
    """All that an account had said by one moment."""

    @property
    def locale(self) -> Locale: ...

    @property
    def now(self) -> datetime: ...

    @property
    def catalogue(self) -> Catalogue: ...

    @property
    def judge(self) -> Judge | None: ...

    @property
    def say(self) -> Phrasebook: ...

    def look_up(self, question: Question) -> Finding: ...

    def said(self, mark: str) -> Sequence[Statement]:
        """The statements on a topic, oldest first."""

    def said_of(self, product: Product) -> Sequence[Statement]:
        """The prices of a product, and all else that may be about its price."""

    def conclude(
        self, topic: "Topic", statements: Iterable[Statement], subject: str | None
    ) -> Finding:
        """Settle the statements on one question."""


class Topic(ABC):
    """`label` is the corpus's for a message that asks about it, and `mark` for a
    value that states it. `mentions` are the kinds that it needs, and `order` places it in lists.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    order: ClassVar[int]
    label: ClassVar[str]
    mark: ClassVar[str]
    mentions: ClassVar[tuple[str, ...]]
    values: ClassVar[ValueType]
    sentences: ClassVar[tuple[Sentence, ...]] = ()
    # A question with none of these words may only have the topic's form, and gets a draft.
    telltale: ClassVar[re.Pattern[str] | None] = None
    # The labels of the topics whose answer gives its own too.
    implied_by: ClassVar[tuple[str, ...]] = ()
    # Where it is less than the account's `max_age_days`.
    max_age: ClassVar[timedelta | None] = None
    # Where its label takes in more than it answers, the matcher must find that this covers it.
    covers: ClassVar[Entry | None] = None
    covered_from: ClassVar[float] = 0.6
    # With these words a question may ask for more than that, and gets a draft.
    beyond: ClassVar[re.Pattern[str] | None] = None
    # Whether the matcher picks its questions, in place of the ranking of intents.
    is_matched: ClassVar[bool] = False
    # Whether every size or colour in a message counts, and not only those that change a price.
    needs_options: ClassVar[bool] = False

    @property
    def intent(self) -> str:
        """Rasa's."""
        return f"ask_{self.label}"

    @abstractmethod
    def ask(self, asked: Asked) -> list[Question]:
        """The questions that a message on this topic puts."""

    def ask_back(self, question: Question) -> Sentence:
        """For a question that lacks its subject."""
        return WHICH_VARIANT if question.product else WHICH_PRODUCT

    @abstractmethod
    def look_up(self, question: Question, record: Record) -> Finding: ...

    def questions_on(self, statement: Statement, record: Record) -> Iterable[Question]:
        """Those that one of its statements bears on, as the sheet lists them."""
        return ()

    def about(self, ruled: Statement, subject: str, variant: str, locale: Locale) -> Statement:
        """A ruling's statement, with its subject resolved."""
        return replace(ruled, products=(Name(subject),), variants=(Name(variant),) * bool(variant))

    def word(self, fact: Fact) -> tuple[Sentence, dict[str, str]] | None:
        """With all of its placeholders but `details`. None where the fact has its own wording."""
        return None

    def confirms(self, question: Question, fact: Fact) -> bool | None:
        """Yes or no, for a question that has such an answer."""
        if isinstance(fact.value, bool):
            return fact.value
        guess = (question.guess or "").lower()
        guessed = money_at(guess, 0, len(guess))
        if not (guessed and isinstance(fact.value, Money)) or fact.value.hedge:
            return None
        if not is_own(guessed.sign, fact.value.sign):
            return None
        compare = next(
            (c for word, c in COMPARISONS.items() if guess.startswith(word)), operator.eq
        )
        return bool(compare(fact.value.amount, guessed.amount))
