"""A statement: one thing that one source said."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum

from ingest.records import Passage
from knowledge.places.gazetteer import Place
from knowledge.statements.values import Value, write_value

PRICE, STANDARD = "price", "standard"
LONG_AGO = datetime(1900, 1, 1, tzinfo=UTC)


class Origin(StrEnum):
    """Where a statement comes from. All but a reply are rulings, which outrank the history."""

    REPLY = "reply"
    LIST = "list"
    CONFIRMED = "confirmed"
    RETIRED = "retired"


class Role(StrEnum):
    """What a statement does to a fact. Only the first gives it a value."""

    STATES = "states"
    WITHDRAWS = "withdraws"  # this value holds no longer
    MAY_STATE = "may_state"  # it is more likely a deal for one person, or some other amount
    DISCONTINUES = "discontinues"
    DISCOUNTS = "discounts"  # a sale with no new price
    CHANGES = "changes"  # a change with no new price


@dataclass(frozen=True)
class Name:
    """Words for a product, a variant or a retailer, with any that the reader passed over."""

    text: str
    by_brand: bool = True
    before: str = field(default="", compare=False)
    after: str = field(default="", compare=False)


@dataclass(frozen=True)
class Statement:
    """A value that the reader found in one reply, at `span`; or a ruling, in the same shape.

    `topic` is the reader's mark for it. `products` are names of one product, and `variants` of
    one variant. `nearby` has every retailer that the reply names.

    A statement that is not `sure`, or has no value, never becomes a fact, but can
    keep an older one from being used. `number` orders those of the same moment.
    `certainty` is the reader's of a yes or no.

    An offer holds until `offer_ends`, and is in doubt from then until `may_last`. A coming value
    is in doubt from `starts` until `started_by`, which is None if nothing says when.
    """

    topic: str
    value: Value | None
    passage: Passage
    span: str
    products: tuple[Name, ...] = ()
    variants: tuple[Name, ...] = ()
    place: Place | None = None
    retailers: tuple[Name, ...] = ()
    nearby: tuple[Name, ...] = ()
    service: str = STANDARD
    role: Role = Role.STATES
    sure: bool = True
    condition: str | None = None
    is_change: bool = False
    is_only: bool = False
    may_be_an_offer: bool = False
    offer_ends: datetime | None = None
    may_last: datetime | None = None
    starts: datetime | None = None
    started_by: datetime | None = None
    origin: Origin = Origin.REPLY
    number: int = 0
    certainty: float = field(default=1.0, compare=False)

    @property
    def said_at(self) -> datetime | None:
        return self.passage.said_at

    @property
    def when(self) -> datetime:
        """Since when it holds, for ordering. An undated one is older than any that is dated."""
        return self.starts or self.said_at or LONG_AGO

    @property
    def written(self) -> str:
        """Its value as a reply would give it, or the words that could not be read as one."""
        return self.span if self.value is None else write_value(self.value)

    @property
    def is_quote(self) -> bool:
        """Whether it gives a value, as opposed to only casting doubt."""
        return self.role is Role.STATES and self.value is not None
