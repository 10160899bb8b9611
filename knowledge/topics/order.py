"""Where an order is: a state, a date and a tracking link, and nothing else of it."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from ingest.records import Passage
from knowledge.statements.locale import Locale
from knowledge.statements.records import Origin, Statement
from knowledge.statements.values.types import WORDING, Wording
from knowledge.topics.findings import Fact, Finding, NoFact, Question, Reason
from knowledge.topics.phrasebook import USUAL, Phrasebook, Sentence
from knowledge.topics.topic import Asked, Entry, Record, Topic

# After this long unsent, or on its way, an order may be late or lost.
SENT_WITHIN, ARRIVES_WITHIN = timedelta(days=7), timedelta(days=21)
MOST_PARCELS = 4
LINK = re.compile(r"https?://[!-~]{1,200}")


@dataclass(frozen=True)
class Parcel:
    sent_at: datetime
    link: str | None = None
    due_at: datetime | None = None
    delivered_at: datetime | None = None


@dataclass(frozen=True)
class Order:
    placed_at: datetime
    parcels: tuple[Parcel, ...] = ()
    is_all_sent: bool = False
    is_cancelled: bool = False
    needs_a_person: bool = False


NO_MATCH = Sentence(
    "order_not_found",
    "I couldn't match that order number and email address. "
    "Could you check them, and send both again?",
)
CANCELLED = Sentence("order_cancelled", "Your order of {day} has been cancelled.")
RECEIVED = Sentence(
    "order_received", "We received your order on {day}, and it has not been sent yet."
)
SENT = Sentence("order_sent", "Your order was sent on {day}.")
DELIVERED = Sentence("order_delivered", "Your order was sent on {day} and delivered on {arrival}.")
IN_PARTS = Sentence("order_in_parts", "Your order comes in more than one part.")
PART_SENT = Sentence("order_part_sent", "Part {number} was sent on {day}.")
PART_DELIVERED = Sentence(
    "order_part_delivered", "Part {number} was sent on {day} and delivered on {arrival}."
)
REST = Sentence("order_rest", "The rest has not been sent yet.")
TRACKING = Sentence("order_tracking", "Tracking: {link}")


class OrderStatus(Topic):
    """Orders are no part of the record. Rasa's form collects what the shop is asked with."""

    name, title, order = "order_status", "Order status", 95
    label, mark = "order_status", "order status"
    sentences = (
        NO_MATCH,
        CANCELLED,
        RECEIVED,
        SENT,
        DELIVERED,
        IN_PARTS,
        PART_SENT,
        PART_DELIVERED,
        REST,
        TRACKING,
    )
    mentions, is_matched = (), True
    values = WORDING
    covers = Entry(
        "Where is my order?",
        "We tell you whether your order has been sent, on which date, and its tracking link.",
    )

    def ask(self, asked: Asked) -> list[Question]:
        return [Question(self.name)]

    def ask_back(self, question: Question) -> Sentence:
        """The same whichever of the two is wrong, or unknown."""
        return NO_MATCH

    def look_up(self, question: Question, record: Record) -> Finding:
        return NoFact(Reason.NEEDS_A_PERSON)

    def status_of(
        self, order: Order, now: datetime, locale: Locale, say: Phrasebook = USUAL
    ) -> Finding:
        if order.needs_a_person or len(order.parcels) > MOST_PARCELS:
            return NoFact(Reason.NEEDS_A_PERSON)
        value = Wording(" ".join(_sentences(order, locale, say)))
        passage = Passage("Shop", "", "", value.text, now)
        said = Statement(self.mark, value, passage, value.text, origin=Origin.SHOP)
        fact = Fact(self.name, "an order", value, (said,))
        return NoFact(Reason.NEEDS_A_PERSON, fact) if _is_late(order, now) else fact


def _is_late(order: Order, now: datetime) -> bool:
    if order.is_cancelled:
        return bool(order.parcels)
    on_its_way = (each for each in order.parcels if not each.delivered_at)
    is_overdue = any(now > (each.due_at or each.sent_at + ARRIVES_WITHIN) for each in on_its_way)
    return is_overdue or (not order.is_all_sent and now - order.placed_at > SENT_WITHIN)


def _sentences(order: Order, locale: Locale, say: Phrasebook) -> list[str]:
    def day(moment: datetime) -> str:
        own = locale.day_of(moment)
        return f"{own.day} {own:%B}"

    def told(parcel: Parcel, number: int | None = None) -> str:
        sent, delivered = (PART_SENT, PART_DELIVERED) if number else (SENT, DELIVERED)
        days = {
            "day": day(parcel.sent_at),
            "arrival": parcel.delivered_at and day(parcel.delivered_at),
        }
        state = say(delivered if parcel.delivered_at else sent, number=number, **days)
        has_link = LINK.fullmatch(parcel.link or "")
        return f"{state} {say(TRACKING, link=parcel.link)}" if has_link else state

    if order.is_cancelled or not order.parcels:
        return [say(CANCELLED if order.is_cancelled else RECEIVED, day=day(order.placed_at))]
    if len(order.parcels) == 1 and order.is_all_sent:
        return [told(order.parcels[0])]
    parts = [told(each, number) for number, each in enumerate(order.parcels, 1)]
    return [say(IN_PARTS), *parts, *([] if order.is_all_sent else [say(REST)])]


TOPIC = OrderStatus()
