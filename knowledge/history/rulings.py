"""Storing price lists, and agents' rulings on facts and on names."""

from collections.abc import Sequence
from dataclasses import asdict, fields
from datetime import datetime

from sqlalchemy import ColumnElement, insert, select, update
from sqlalchemy.orm import Session

from knowledge.catalogue.priced import Naming
from knowledge.facts.rulings import Ruling
from knowledge.history.saved_sheets import note_change
from knowledge.statements.records import Origin
from knowledge.store.database import Store, in_parts
from knowledge.store.tables import AccountRow, NamingRow, RulingRow

FIELDS = [each.name for each in fields(Ruling)]


def add_rulings(store: Store, account: str, rulings: Sequence[Ruling]) -> None:
    with store.write() as session:
        open_account(store, session, account)
        insert_rulings(session, account, rulings)


def open_account(store: Store, session: Session, account: str) -> None:
    """Until the transaction ends, no other changes the account's rulings."""
    session.execute(store.insert_new(AccountRow), [{"name": account}])
    session.get_one(AccountRow, account, with_for_update=True)


def insert_rulings(
    session: Session, account: str, rulings: Sequence[Ruling], import_id: int | None = None
) -> None:
    if not rulings:
        return
    note_change(session, account)
    # An account whose history shows no currency learns it from its rulings.
    session.execute(update(AccountRow).filter_by(name=account, currency=None).values(derivation=0))
    own = {"account": account, "import_id": import_id}
    for part in in_parts(rulings):
        rows = [{name: getattr(each, name) for name in FIELDS} | own for each in part]
        session.connection().execute(insert(RulingRow), rows)


def add_naming(store: Store, account: str, naming: Naming, author: str, now: datetime) -> None:
    with store.write() as session:
        note_change(session, account)
        session.add(NamingRow(account=account, author=author, made_at=now, **asdict(naming)))


def stored_rulings(session: Session, account: str, *only: ColumnElement[bool]) -> dict[int, Ruling]:
    """By id, oldest first."""
    query = select(RulingRow.id, *(getattr(RulingRow, name) for name in FIELDS))
    query = query.filter_by(account=account).where(*only).order_by(RulingRow.made_at, RulingRow.id)
    return {
        id_: Ruling(topic, subject, value, Origin(origin), *rest)
        for id_, topic, subject, value, origin, *rest in session.execute(query)
    }


def stored_namings(session: Session, account: str) -> list[tuple[datetime, Naming]]:
    query = select(NamingRow).filter_by(account=account).order_by(NamingRow.made_at, NamingRow.id)
    return [(r.made_at, Naming(r.name, r.other, r.is_same)) for r in session.scalars(query)]
