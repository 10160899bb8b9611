"""Price lists and agents' verdicts: storing them, and giving them back as statements."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from decimal import Decimal

from sqlalchemy import Select, insert, select, update

from ingest.records import Passage
from knowledge.records import STANDARD, Origin, Statement, Topic
from knowledge.retrieval import Shelf
from knowledge.saved_sheets import note_change
from knowledge.store.database import Store
from knowledge.store.tables import AccountRow, RulingRow
from knowledge.values import DURATION, HEDGE, MONEY, Money, Value, duration_at, money_at

SOURCES = {
    Origin.LIST: "Price list",
    Origin.CONFIRMED: "Confirmed",
    Origin.RETIRED: "Retired",
}
STANCES = {"yes": True, "no": False}
YES_OR_NO = (Topic.SHIPS_TO, Topic.STOCKIST)


@dataclass(frozen=True)
class Ruling:
    """`value` is as a reply would give it. `author` is an agent, or a list's file name."""

    topic: Topic
    subject: str
    value: str
    origin: Origin
    author: str
    made_at: datetime
    variant: str = ""
    service: str = STANDARD
    condition: str | None = None


@dataclass(frozen=True)
class Ruled:
    """A stored ruling, and the statement that it makes."""

    ruling: Ruling
    statement: Statement


def parse_value(topic: Topic, text: str) -> Value | None:
    """The value that all of `text` is, if it is one of the topic's type."""
    if topic in YES_OR_NO:
        return STANCES.get(text.lower())
    if topic is Topic.SHIPPING_TIME:
        return duration_at(text, 0, len(text)) if DURATION.fullmatch(text) else None
    if topic is Topic.SHIPPING_COST and text.lower() == "free":
        return Money(Decimal(0), None, "free")
    return money_at(text, 0, len(text)) if MONEY.fullmatch(HEDGE.sub("", text)) else None


def add_rulings(store: Store, account: str, rulings: Sequence[Ruling]) -> int:
    """Store rulings in one transaction, and return how many changed or added a value.

    One that repeats the latest on its subject only renews that one's date.
    """
    with store.write() as session:
        session.execute(store.insert_new(AccountRow), [{"name": account}])
        # An account whose history shows no currency learns it from its rulings.
        unknown = update(AccountRow).filter_by(name=account, currency=None)
        session.execute(unknown.values(derivation=0))
        stored = session.scalars(_in_order(account))
        latest = {_about(each): each for each in map(_ruling, stored)}
        fresh = [each for each in rulings if latest.get(_about(each)) != each]
        if fresh:
            note_change(session, account)
            session.execute(insert(RulingRow), [asdict(r) | {"account": account} for r in fresh])
    return sum(getattr(latest.get(_about(each)), "value", None) != each.value for each in fresh)


def ruled_subjects(shelf: Shelf, topic: Topic) -> list[str]:
    query = select(RulingRow.subject).filter_by(account=shelf.account, topic=topic).distinct()
    with shelf.store.read() as session:
        return sorted(session.scalars(query.where(RulingRow.made_at <= shelf.now)))


def rulings_on(shelf: Shelf, topic: Topic, subjects: Collection[str] | None = None) -> list[Ruled]:
    """The rulings made by the shelf's moment, oldest first."""
    query = _in_order(shelf.account).filter_by(topic=topic).where(RulingRow.made_at <= shelf.now)
    if subjects is not None:
        query = query.where(RulingRow.subject.in_(subjects))
    with shelf.store.read() as session:
        return [_ruled(_ruling(row), row.id) for row in session.scalars(query)]


def _in_order(account: str) -> Select[RulingRow]:
    return select(RulingRow).filter_by(account=account).order_by(RulingRow.made_at, RulingRow.id)


def _about(ruling: Ruling) -> tuple[str, ...]:
    return ruling.topic, ruling.subject, ruling.variant, ruling.service


def _ruling(row: RulingRow) -> Ruling:
    topic, origin = Topic(row.topic), Origin(row.origin)
    qualifiers = (row.variant, row.service, row.condition)
    return Ruling(topic, row.subject, row.value, origin, row.author, row.made_at, *qualifiers)


def _ruled(ruling: Ruling, number: int) -> Ruled:
    value = parse_value(ruling.topic, ruling.value)
    if value is None:
        raise ValueError(f"Ruling {number} holds no {ruling.topic} value")
    about = ", ".join(filter(None, (ruling.subject, ruling.variant))) or "At home"
    source = f"{SOURCES[ruling.origin]} ({ruling.author})"
    passage = Passage(source, "", "", f"{about}: {ruling.value}", ruling.made_at)
    own = {"origin": ruling.origin, "condition": ruling.condition, "number": number}
    return Ruled(ruling, Statement(value, passage, ruling.value, **own))  # type: ignore[arg-type]
