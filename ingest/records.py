"""The records that an export becomes."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

MAX_MESSAGE_CHARACTERS = 20_000
# Reasons for skipping a message that every kind of export has.
TOO_LONG = f"over {MAX_MESSAGE_CHARACTERS} characters"
UNANSWERED = "no reply from the brand in its thread"


class ExportError(Exception):
    """A file cannot be imported. The message names the cause and the way out."""


@dataclass(frozen=True, slots=True)
class Message:
    """`source_id` and `reply_to` are set where the export says what each message replies to.

    `sender_id` is Meta's id of a sender who is named. `conversation_id` marks what the desk saw
    itself, and `settles` an agent's answer to a question on which the history disagreed.
    `points_at` is the post that a customer's blank stands for, or that the text is the caption of.
    """

    account: str
    thread: str
    sender: str
    from_brand: bool
    text: str
    sent_at: datetime | None = None
    source_id: str | None = None
    reply_to: str | None = None
    sender_id: str | None = None
    conversation_id: int | None = None
    settles: bool = False
    points_at: str | None = None


@dataclass(frozen=True)
class Export:
    """A file's messages, and how many rows were left out for each reason.

    `local_times` came with no offset. They stand as if they were UTC, but are the account's own.
    """

    layout: str
    messages: list[Message]
    skipped: Counter[str]
    local_times: frozenset[datetime] = frozenset()


@dataclass(frozen=True, slots=True)
class Exchange:
    """A customer's burst of messages and the brand's, word for word.

    `number` tells it from the others of its thread. It `follows` the one with that number in the
    same customer's conversation. It is `about` a post, of which with nothing `asked` it is the
    caption.
    """

    thread: str
    number: int
    follows: int | None
    asked: tuple[str, ...]
    replies: tuple[str, ...]
    said_at: datetime | None
    settles: bool = False
    asked_at: datetime | None = None
    about: str | None = None


@dataclass(frozen=True, slots=True)
class Passage:
    """An exchange made fit to read: no templates and no personal data.

    `earlier` has the turns that lead up to it, one a line, the customer's and the brand's in turn.
    `about` is the post that was asked about, or of which it is the caption.
    """

    thread: str
    earlier: str
    asked: str
    reply: str
    said_at: datetime | None
    settles: bool = False
    about: str | None = None


@dataclass(frozen=True, slots=True)
class Sale:
    """`ends` is its last moment. A time with no zone is in the account's own."""

    amount: Decimal
    starts: datetime | None = None
    ends: datetime | None = None


class Stock(StrEnum):
    """A pre-order is anything that can be ordered though there is none yet."""

    IN = "in stock"
    PRE_ORDER = "pre-order"
    SOLD_OUT = "sold out"
    DISCONTINUED = "discontinued"

    @property
    def can_be_bought(self) -> bool:
        return self in (Stock.IN, Stock.PRE_ORDER)


@dataclass(frozen=True, slots=True)
class ListedPrice:
    """One price of a price list or a shop. `amount` is what it costs outside any `sale`.

    `variant` is "" where there is none; several options are joined by " / ". `sign` is the
    currency sign or code as the file wrote it. `condition` is its unit or tax basis.
    It `is_reduced` where `amount` stands beside a higher one that may never be charged.
    `terms` are its maker and its kind, which a customer may add to its name. It
    `ships_apart` where the shop has other shipping rates for it than the general ones.
    """

    product: str
    variant: str
    amount: Decimal
    sign: str | None = None
    condition: str | None = None
    sale: Sale | None = None
    is_reduced: bool = False
    terms: str = ""
    link: str | None = None
    stock: Stock | None = None
    ships_apart: bool = False


@dataclass(frozen=True)
class PriceList:
    """A file's prices, and how many rows were left out for each reason.

    `withdrawn` names the products that it has, but not for sale: drafts, hidden ones and the like.
    `discontinued` has each product and variant that it calls so.
    """

    layout: str
    prices: list[ListedPrice]
    skipped: Counter[str]
    withdrawn: frozenset[str] = frozenset()
    discontinued: tuple[tuple[str, str], ...] = ()


class Rate(NamedTuple):
    """A way to ship, for orders of `over` and `up_to` these totals.

    It has no `amount` where that depends on weight, on what is ordered or on a carrier.
    """

    name: str
    amount: Decimal | None
    over: Decimal | None = None
    up_to: Decimal | None = None


class Area(NamedTuple):
    """A country or some of its provinces, by their codes. With no `country`, everywhere else.

    It `is_partial` where only some of its postcodes are meant.
    """

    country: str | None
    provinces: tuple[str, ...] = ()
    is_partial: bool = False


class Zone(NamedTuple):
    """Of the zones that hold an address, the first counts."""

    areas: tuple[Area, ...]
    rates: tuple[Rate, ...]


class ShopPolicy(NamedTuple):
    kind: str
    title: str
    html: str
    link: str


@dataclass(frozen=True)
class ShopRead:
    """All that a shop said at one time. What it does not tell is None, or empty."""

    currency: str | None
    prices: list[ListedPrice]
    skipped: Counter[str]
    home: str | None = None
    timezone: str | None = None
    zones: tuple[Zone, ...] = ()
    policies: tuple[ShopPolicy, ...] = ()
