"""Taking an import back, with all that was derived from it."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext

from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.orm import Session, aliased

from knowledge.history.derivation import HISTORY_LOCK, Change, apply_changes
from knowledge.history.imports.log import Logged, logged
from knowledge.statements.records import Origin
from knowledge.store.database import Store
from knowledge.store.errors import StoreError
from knowledge.store.tables import (
    AccountRow,
    ImportedRow,
    ImportRow,
    KeptIdRow,
    KeptRow,
    MessageRow,
    NamingRow,
    RulingRow,
    ShopRow,
)

# An account with none of these is forgotten.
RECORD = (MessageRow, RulingRow, NamingRow, ShopRow, KeptIdRow, KeptRow)
# Given the messages that go, it is entered while they do.
Around = Callable[[Sequence[MessageRow]], AbstractContextManager[object]]


def undo_import(store: Store, import_id: int, around: Around = lambda _: nullcontext()) -> Logged:
    """Messages that another import holds too stay, and so does all that agents have ruled."""
    with store.lock(HISTORY_LOCK):
        with store.read() as session:
            if not (0 < import_id < 2**31 and (row := session.get(ImportRow, import_id))):
                raise StoreError(f"There is no import {import_id}. `dmdesk imports` lists them.")
            entry, gone = logged(row), _held_by_it_alone(session, import_id)
            dated = select(ImportedRow.key).filter_by(import_id=import_id, dated=True)
            misdated = set(session.scalars(dated))
            accounts = [name for name in entry.accounts if session.get(AccountRow, name)]
        removed = {name: {m.key: m.thread for m in gone if m.account == name} for name in accounts}
        changes = [Change(n, removed=removed[n], whole=True, misdated=misdated) for n in accounts]

        def forget(session: Session) -> None:
            for table in (RulingRow, ImportedRow, KeptRow):
                session.execute(delete(table).filter_by(import_id=import_id))
            session.execute(delete(ImportRow).filter_by(id=import_id))
            session.execute(delete(RulingRow).where(_ends_nothing()))
            for name in accounts:
                _tidy(session, name, has_lost_rulings=not gone)

        with around(gone):
            apply_changes(store, changes, forget)
    return entry


def _held_by_it_alone(session: Session, import_id: int) -> list[MessageRow]:
    other = aliased(ImportedRow)
    others = select(other).where(other.key == MessageRow.key, other.import_id != import_id)
    query = select(MessageRow).join(ImportedRow).filter_by(import_id=import_id, holds=True)
    return list(session.scalars(query.where(~others.where(other.holds).exists())))


def _ends_nothing() -> ColumnElement[bool]:
    """A later list's word that it left out what only the undone list had."""
    listed, about = aliased(RulingRow), ("account", "topic", "subject", "variant")
    same = (getattr(listed, name) == getattr(RulingRow, name) for name in about)
    earlier = select(listed).where(*same, listed.origin == Origin.LIST, listed.id < RulingRow.id)
    return (RulingRow.origin == Origin.DROPPED) & ~earlier.exists()


def _tidy(session: Session, account: str, *, has_lost_rulings: bool) -> None:
    row = session.get_one(AccountRow, account)
    if not any(session.scalar(select(t.account).filter_by(account=account)) for t in RECORD):
        session.delete(row)
    elif has_lost_rulings:
        row.derivation = 0  # its currency may have come from them
