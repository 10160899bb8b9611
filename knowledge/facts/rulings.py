"""Price lists and agents' rulings, as statements."""

from dataclasses import dataclass
from datetime import datetime

from ingest.records import Passage
from knowledge.statements.locale import Locale
from knowledge.statements.records import STANDARD, Origin, Statement
from knowledge.topics.registry import topic_named

SOURCES = {Origin.LIST: "Price list", Origin.CONFIRMED: "Confirmed", Origin.RETIRED: "Retired"}


@dataclass(frozen=True)
class Ruling:
    """`value` is as a reply would give it. `author` is an agent, or a list's file name.

    `subject` is a name that the catalogue keeps for its product, whatever it is merged with.
    """

    topic: str
    subject: str
    value: str
    origin: Origin
    author: str
    made_at: datetime
    variant: str = ""
    service: str = STANDARD
    condition: str | None = None


def statement_of(ruling: Ruling, number: int, locale: Locale) -> Statement:
    """`number` orders the rulings of one moment."""
    topic = topic_named(ruling.topic)
    if (value := topic.values.parse(ruling.value)) is None:
        raise ValueError(f"Ruling {number} holds no {ruling.topic} value")
    about = ", ".join(filter(None, (ruling.subject, ruling.variant))) or "At home"
    source = f"{SOURCES[ruling.origin]} ({ruling.author})"
    stated = Statement(
        topic.mark,
        value,
        Passage(source, "", "", f"{about}: {ruling.value}", ruling.made_at),
        ruling.value,
        service=ruling.service,
        condition=ruling.condition,
        origin=ruling.origin,
        number=number,
    )
    return topic.about(stated, ruling.subject, ruling.variant, locale)
