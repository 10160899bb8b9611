"""Reading passages, newest first, and keeping the reader's notes with them."""

from collections.abc import Collection, Sequence
from dataclasses import fields
from datetime import datetime
from functools import reduce
from itertools import accumulate
from math import inf
from operator import add
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Select, bindparam, case, func, select, update
from sqlalchemy.orm import Session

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
# A question looks for its words in only so many of the newest passages that are unread.
SEARCHED = 20_000
NEXT_READER = select(func.min(PassageRow.read_by)).where(PassageRow.read_by > bindparam("after"))


def read_by(reader: Reader) -> str:
    """The weights alone, or processes with different back ends would undo each other's work."""
    return f"{reader.version.partition('-')[0]}.{NOTES_VERSION}"


def count_unread(store: Store, reader: Reader, account: str, limit: int | None = None) -> int:
    with store.read() as session:
        some = select(PassageRow.id).where(*_unread(session, reader, account)).limit(limit)
        return session.scalar(select(func.count()).select_from(some.subquery())) or 0


def newest_unread(store: Store, reader: Reader, account: str, now: datetime) -> datetime | None:
    """The date of the newest passage by `now` that is unread. An undated one is long ago."""
    with store.read() as session:
        row = session.execute(_newest(session, reader, account, now).limit(1)).first()
    return (row.said_at or LONG_AGO) if row else None


def read_newest(
    store: Store,
    reader: Reader,
    limit: int,
    account: str,
    now: datetime | None = None,
    about: Sequence[str] = (),
    posts: Collection[str] = (),
    threads: Collection[str] = (),
    most_bytes: float = inf,
) -> int:
    """Read some passages, and say how many. Words `about`, `posts` or `threads` narrow them."""
    with store.read() as session:
        query = _newest(session, reader, account, now)
        if posts:
            query = query.where(PassageRow.about.in_(posts))
        if threads:
            query = query.where(PassageRow.thread.in_(threads))
        rows = session.execute((_nearest(query, about) if about else query).limit(limit)).all()
    rows = sorted(rows, key=lambda row: len(row.reply))
    sizes = accumulate(len(row.reply.encode(errors="replace")) for row in rows)
    if not (rows := [row for row, size in zip(rows, sizes, strict=True) if size <= most_bytes]):
        return 0
    found = read_notes(reader, [Passage(*list(row)[1:]) for row in rows])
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
        saving = update(PassageRow).where(*is_own, PassageRow.account == account)
        saving = saving.values(read_by=read_by(reader), read_at=note_change(session, account))
        session.connection().execute(saving, values)
    return len(rows)


def _newest(session: Session, reader: Reader, account: str, now: datetime | None) -> Select[Any]:
    query = select(PassageRow.id, *PASSAGE_COLUMNS).where(*_unread(session, reader, account))
    if now:
        query = query.where(PassageRow.said_at.is_(None) | (PassageRow.said_at <= now))
    return query.order_by(PassageRow.said_at.desc().nulls_last(), PassageRow.id.desc())


def _nearest(newest: Select[Any], words: Sequence[str]) -> Select[Any]:
    """Those that have any of the words, and first those that have most."""
    some = newest.limit(SEARCHED).subquery()
    text = some.c.earlier + " " + some.c.asked + " " + some.c.reply
    found = reduce(add, (case((text.icontains(w, autoescape=True), 1), else_=0) for w in words))
    order = found.desc(), some.c.said_at.desc().nulls_last(), some.c.id.desc()
    return select(some).where(found > 0).order_by(*order)


def _unread(session: Session, reader: Reader, account: str) -> list[ColumnElement[bool]]:
    """It names the other readers, since `!=` would look at every passage."""
    others, version = [""], ""
    while version := session.scalar(NEXT_READER, {"after": version}) or "":
        others += [version] * (version != read_by(reader))
    return [PassageRow.read_by.in_(others), PassageRow.account == account]
