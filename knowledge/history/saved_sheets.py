"""Keeping a settled price sheet, so that listing it needs no reader. Answers never come from it."""

import hashlib
from collections.abc import Mapping
from datetime import datetime
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter
from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from knowledge.facts.lines import Line
from knowledge.facts.settle import Policy
from knowledge.statements.locale import Locale
from knowledge.store.database import Store
from knowledge.store.tables import AccountRow, SheetRow

LINES = TypeAdapter(list[Line])
PACKAGES = ("ingest", "knowledge", "qa_model")


def stamp_of(reader_version: str, policy: Policy, locales: Mapping[str, Locale]) -> str:
    return f"{reader_version} {policy} {sorted(locales.items())} {_code_digest()}"


def load_sheet(store: Store, account: str, stamp: str, now: datetime) -> list[Line] | None:
    query = select(SheetRow.lines).filter_by(account=account, stamp=stamp)
    with store.read() as session:
        saved = session.scalar(query.where(SheetRow.valid_from <= now, SheetRow.valid_until > now))
    return None if saved is None else LINES.validate_json(saved)


def save_sheet(
    store: Store,
    account: str,
    revision: int,
    stamp: str,
    span: tuple[datetime, datetime],
    lines: list[Line],
) -> None:
    """Unless the account has changed since `revision`: the lines may then quote what was erased."""
    times = {"valid_from": span[0], "valid_until": span[1]}
    row = SheetRow(account=account, stamp=stamp, lines=LINES.dump_json(lines).decode(), **times)
    with store.write() as session:
        if session.get_one(AccountRow, account, with_for_update=True).revision == revision:
            session.merge(row)


def note_change(session: Session, account: str) -> int:
    """Call it in each transaction that changes an account's passages or rulings.

    It returns the new revision.
    """
    counting = update(AccountRow).filter_by(name=account).values(revision=AccountRow.revision + 1)
    revision = session.scalars(counting.returning(AccountRow.revision)).one()
    session.execute(delete(SheetRow).filter_by(account=account))
    return revision


@cache
def _code_digest() -> str:
    root = Path(__file__).parents[2]
    found = (file for name in PACKAGES for file in (root / name).rglob("*.*"))
    files = sorted(file for file in found if file.suffix in (".py", ".yml"))
    return hashlib.sha256(b"\0".join(file.read_bytes() for file in files)).hexdigest()[:16]
