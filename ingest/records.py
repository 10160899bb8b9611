"""The records that an export becomes."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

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
    same customer's conversation.
    """

    thread: str
    number: int
    follows: int | None
    asked: tuple[str, ...]
    replies: tuple[str, ...]
    said_at: datetime | None
    settles: bool = False
    asked_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class Passage:
    """An exchange made fit to read: no templates and no personal data.

    `earlier` has the turns that lead up to it, one a line, the customer's and the brand's in turn.
    """

    thread: str
    earlier: str
    asked: str
    reply: str
    said_at: datetime | None
    settles: bool = False


@dataclass(frozen=True, slots=True)
class ListedPrice:
    """One price of a price list.

    `variant` is "" where there is none; several options are joined by " / ". `sign` is the
    currency sign or code as the file wrote it. `condition` is its unit or tax basis.
    """

    product: str
    variant: str
    amount: Decimal
    sign: str | None = None
    condition: str | None = None


@dataclass(frozen=True)
class PriceList:
    """A file's prices, and how many rows were left out for each reason."""

    layout: str
    prices: list[ListedPrice]
    skipped: Counter[str]
