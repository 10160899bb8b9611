"""A statement: one thing that one source said."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum
from typing import NamedTuple

from ingest.records import Passage, Stock
from knowledge.places.gazetteer import Place
from knowledge.statements.values.types import Value, write_value

PRICE, STOCK, SALE, STANDARD = "price", "stock", "declared sale", "standard"
LONG_AGO = datetime(1900, 1, 1, tzinfo=UTC)
FOREVER = datetime(9000, 1, 1, tzinfo=UTC)


class Origin(StrEnum):
    """Where a statement comes from. All but a reply are rulings, which outrank the history."""

    REPLY = "reply"
    LIST = "list"
    SHOP = "shop"
    CONFIRMED = "confirmed"
    SALE = "sale"
    RETIRED = "retired"
    DROPPED = "dropped"  # from a list
    REMOVED = "removed"  # from the shop

    @property
    def is_listed(self) -> bool:
        return self in (Origin.LIST, Origin.SHOP)

    @property
    def source(self) -> "Origin":
        """The list or the shop, also for its word that it has something no longer."""
        return {Origin.DROPPED: Origin.LIST, Origin.REMOVED: Origin.SHOP}.get(self, self)

    @property
    def is_ending(self) -> bool:
        """Whether it says that there is no value any more."""
        return self in (Origin.RETIRED, Origin.DROPPED, Origin.REMOVED)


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


class Listing(NamedTuple):
    """What a list or a shop says of a product beside its price. `terms` are its maker and kind."""

    terms: str = ""
    link: str | None = None
    stock: Stock | None = None
    ships_apart: bool = False


@dataclass(frozen=True, slots=True)
class Statement:
    """A value that the reader found in one reply, at `span`; or a ruling, in the same shape.

    `topic` is the reader's mark for it. `products` are names of one product, and `variants` of
    one variant. `nearby` has every retailer that the reply names.

    A statement that is not `sure`, or has no value, never becomes a fact, but can
    keep an older one from being used. `number` orders those of the same moment.
    `certainty` is the reader's of a yes or no.

    An offer holds until `offer_ends`, and is in doubt from then until `may_last`. A coming value
    is in doubt from `starts` until `started_by`, which is None if nothing says when.

    A list or a shop has said something else from `replaced_at`. Until then a shop's statement is
    as late as its last read, and `since` is when it first said so.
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
    replaced_at: datetime | None = None
    since: datetime | None = None
    listing: Listing | None = None
    certainty: float = field(default=1.0, compare=False)

    @property
    def said_at(self) -> datetime | None:
        return self.passage.said_at

    @property
    def dated(self) -> datetime:
        """When it was said, for ordering. An undated one is older than any that is dated."""
        return self.said_at or LONG_AGO

    @property
    def when(self) -> datetime:
        """Since when it holds."""
        if self.starts and self.origin is not Origin.REPLY:
            return max(self.starts, self.dated)
        return self.starts or self.dated

    @property
    def written(self) -> str:
        """Its value as a reply would give it, or the words that could not be read as one."""
        return self.span if self.value is None else write_value(self.value)

    @property
    def is_quote(self) -> bool:
        """Whether it gives a value, as opposed to only casting doubt."""
        return self.role is Role.STATES and self.value is not None
