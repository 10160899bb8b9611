"""Questions, and what the history has to say to them."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from ingest.records import Passage
from knowledge.values import Value

STANDARD = "standard"


class Topic(StrEnum):
    PRICE = "price"
    SHIPS_TO = "ships_to"
    SHIPPING_COST = "shipping_cost"
    SHIPPING_TIME = "shipping_time"
    FREE_SHIPPING = "free_shipping"
    STOCKIST = "stockist"


class Reason(StrEnum):
    """Why there is no fact."""

    NO_HISTORY = "no_history"
    NO_SUBJECT = "no_subject"
    AMBIGUOUS = "ambiguous"
    NEVER_STATED = "never_stated"
    LONGER_NAME = "longer_name"
    UNKNOWN_VARIANT = "unknown_variant"
    OTHER_MARKET = "other_market"
    PRODUCT_LIMIT = "product_limit"
    EXCEPTION = "exception"
    UNCLEAR = "unclear"
    CONFLICT = "conflict"
    OFFER_ENDED = "offer_ended"
    STALE = "stale"
    UNDATED = "undated"
    CONTRADICTED = "contradicted"
    RETIRED = "retired"


class Origin(StrEnum):
    """Where a statement comes from. All but a reply are rulings, which outrank the history."""

    REPLY = "reply"
    LIST = "list"
    CONFIRMED = "confirmed"
    RETIRED = "retired"


@dataclass(frozen=True)
class Policy:
    conflict: timedelta = timedelta(days=14)
    max_age: timedelta = timedelta(days=180)


@dataclass(frozen=True)
class Question:
    """The subject is in the customer's words: a product, a place or a stockist, by topic.

    A product may come with a shipping question, and a place or a currency with a price question.
    `guess` is the figure in "is it $15?", with any "over" or "under" before it.
    """

    topic: Topic
    product: str | None = None
    variant: str | None = None
    place: str | None = None
    stockist: str | None = None
    service: str = STANDARD
    currency: str | None = None
    guess: str | None = None


@dataclass(frozen=True)
class Statement:
    """A value that the reader found in one reply, at `span`; or a ruling, in the same shape.

    One that is not `sure` never becomes a fact, but can keep an older one from being used.
    A ruling has its own `condition`, and a `number` that orders those of the same moment.
    """

    value: Value
    passage: Passage
    span: str
    sure: bool = True
    offer_ends: datetime | None = None
    origin: Origin = Origin.REPLY
    condition: str | None = None
    number: int = 0

    @property
    def said_at(self) -> datetime | None:
        return self.passage.said_at


@dataclass(frozen=True)
class Fact:
    """`subject` is the name to use in a reply, and `only_for` a product with a rule of its own.

    `evidence` holds the statements of this value and `timeline` all of them, newest first.
    """

    topic: Topic
    subject: str | None
    evidence: tuple[Statement, ...]
    variant: str | None = None
    service: str = STANDARD
    condition: str | None = None
    only_for: str | None = None
    timeline: tuple[Statement, ...] = ()

    @property
    def value(self) -> Value:
        return self.evidence[0].value


@dataclass(frozen=True)
class NoFact:
    """`draft` is the best that is known, for an agent; `options` are names to ask back with.

    `past` is a fact that has ended or was retired, which is not fit even for a draft.
    """

    reason: Reason
    draft: Fact | None = None
    options: tuple[str, ...] = ()
    past: Fact | None = None


Finding = Fact | NoFact


def best_known(finding: Finding) -> Fact | None:
    return finding if isinstance(finding, Fact) else finding.draft
