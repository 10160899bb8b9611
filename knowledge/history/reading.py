"""Reading passages, newest first, and keeping the reader's notes with them."""

from collections.abc import Collection, Sequence
from dataclasses import fields
from datetime import datetime
from itertools import accumulate
from math import inf
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Select, bindparam, func, or_, select, update

from ingest.records import Passage
from knowledge.history.saved_sheets import note_change
from knowledge.statements.notes import Notes, read_notes
from knowledge.statements.records import LONG_AGO
from knowledge.store.database import Store
from knowledge.store.tables import PassageRow
from qa_model.reading.records import Reader

PASSAGE_COLUMNS = [getattr(PassageRow, field.name) for field in fields(Passage)]
IDENTITY = ("id", "earlier", "asked", "reply")
NOTES = TypeAdapter(Notes)
# Raise it with any change to what notes hold, so that every passage is read again.
NOTES_VERSION = 1


def read_by(reader: Reader) -> str:
    """The weights alone, or processes with different back ends would undo each other's work."""
    return f"{reader.version.partition('-')[0]}.{NOTES_VERSION}"


def count_unread(store: Store, reader: Reader, account: str, limit: int | None = None) -> int:
    some = select(PassageRow.id).where(*_unread(reader, account)).limit(limit)
    with store.read() as session:
        return session.scalar(select(func.count()).select_from(some.subquery())) or 0


def newest_unread(store: Store, reader: Reader, account: str, now: datetime) -> datetime | None:
    """The date of the newest passage by `now` that is unread. An undated one is long ago."""
    with store.read() as session:
        row = session.execute(_newest(reader, account, now).limit(1)).first()
    return (row.said_at or LONG_AGO) if row else None


def read_newest(
    store: Store,
    reader: Reader,
    limit: int,
    account: str | None = None,
    now: datetime | None = None,
    about: Sequence[str] = (),
    posts: Collection[str] = (),
    threads: Collection[str] = (),
    most_bytes: float = inf,
) -> int:
    """Read some passages, and say how many. Words `about`, `posts` or `threads` narrow them."""
    query = _newest(reader, account, now)
    if posts:
        query = query.where(PassageRow.about.in_(posts))
    if threads:
        query = query.where(PassageRow.thread.in_(threads))
    if about:
        texts = (PassageRow.earlier, PassageRow.asked, PassageRow.reply)
        query = query.where(or_(*(t.icontains(w, autoescape=True) for t in texts for w in about)))
    with store.read() as session:
        rows = session.execute(query.limit(limit)).all()
    rows = sorted(rows, key=lambda row: len(row.reply))
    sizes = accumulate(len(row.reply.encode(errors="replace")) for row in rows)
    if not (rows := [row for row, size in zip(rows, sizes, strict=True) if size <= most_bytes]):
        return 0
    found = read_notes(reader, [Passage(*list(row)[2:]) for row in rows])
    values = [
        {
            **{f"own_{name}": getattr(row, name) for name in IDENTITY},
            "notes": NOTES.dump_json(n).decode() if n != Notes() else None,
        }
        for row, n in zip(rows, found, strict=True)
    ]
    # SQLite gives the id of a passage that was erased meanwhile to the next.
    is_own = [getattr(PassageRow, name) == bindparam(f"own_{name}") for name in IDENTITY]
    with store.write() as session:
        for name in sorted({row.account for row in rows}):
            revision = note_change(session, name)
            saving = update(PassageRow).where(*is_own, PassageRow.account == name)
            saving = saving.values(read_by=read_by(reader), read_at=revision)
            session.connection().execute(saving, values)
    return len(rows)


def _newest(reader: Reader, account: str | None, now: datetime | None) -> Select[Any]:
    query = select(PassageRow.id, PassageRow.account, *PASSAGE_COLUMNS).where(
        *_unread(reader, account)
    )
    if now:
        query = query.where(PassageRow.said_at.is_(None) | (PassageRow.said_at <= now))
    return query.order_by(PassageRow.said_at.desc().nulls_last(), PassageRow.id.desc())


def _unread(reader: Reader, account: str | None) -> list[ColumnElement[bool]]:
    version = read_by(reader)
    is_unread = (PassageRow.read_by < version) | (PassageRow.read_by > version)  # != uses no index
    return [is_unread, PassageRow.account == account] if account else [is_unread]
