"""Storing price lists, and agents' rulings on facts and on names."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime

from sqlalchemy import insert, select, update
from sqlalchemy.orm import Session

from knowledge.catalogue.products import Naming
from knowledge.facts.rulings import Ruling
from knowledge.history.saved_sheets import note_change
from knowledge.statements.records import Origin
from knowledge.store.database import Store
from knowledge.store.tables import AccountRow, NamingRow, RulingRow


def add_rulings(store: Store, account: str, rulings: Sequence[Ruling]) -> int:
    """Store rulings in one transaction, and return how many changed or added a value.

    One that repeats the latest on its subject only renews that one's date.
    """
    with store.write() as session:
        session.execute(store.insert_new(AccountRow), [{"name": account}])
        # An account whose history shows no currency learns it from its rulings.
        unknown = update(AccountRow).filter_by(name=account, currency=None)
        session.execute(unknown.values(derivation=0))
        latest = {_about(each): each for each in stored_rulings(session, account).values()}
        fresh = [each for each in rulings if latest.get(_about(each)) != each]
        if fresh:
            note_change(session, account)
            session.execute(insert(RulingRow), [asdict(r) | {"account": account} for r in fresh])
    return sum(getattr(latest.get(_about(each)), "value", None) != each.value for each in fresh)


def add_naming(store: Store, account: str, naming: Naming, author: str, now: datetime) -> None:
    with store.write() as session:
        note_change(session, account)
        session.add(NamingRow(account=account, author=author, made_at=now, **asdict(naming)))


def stored_rulings(session: Session, account: str) -> dict[int, Ruling]:
    """By id, oldest first."""
    query = select(RulingRow).filter_by(account=account).order_by(RulingRow.made_at, RulingRow.id)
    return {row.id: _ruling(row) for row in session.scalars(query)}


def stored_namings(session: Session, account: str) -> list[tuple[datetime, Naming]]:
    query = select(NamingRow).filter_by(account=account).order_by(NamingRow.made_at, NamingRow.id)
    return [(r.made_at, Naming(r.name, r.other, r.is_same)) for r in session.scalars(query)]


def _about(ruling: Ruling) -> tuple[str, ...]:
    return ruling.topic, ruling.subject, ruling.variant, ruling.service


def _ruling(row: RulingRow) -> Ruling:
    given = row.value, Origin(row.origin), row.author, row.made_at
    return Ruling(row.topic, row.subject, *given, row.variant, row.service, row.condition)
