"""Taking messages out of the history, with all that was derived from them.

Every function that takes the store expects its caller to hold HISTORY_LOCK.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from datetime import datetime, timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from ingest.records import Message, Passage
from knowledge.facts.book import Book
from knowledge.facts.losses import Loss, losses
from knowledge.facts.verdicts import retire
from knowledge.history.derivation import Change, apply_changes
from knowledge.history.kept import drop_kept, kept_names
from knowledge.history.lookup import AT_ONCE, Knowledge
from knowledge.history.reading import read_newest
from knowledge.history.rulings import add_rulings
from knowledge.statements.records import FOREVER, LONG_AGO
from knowledge.store.database import Store, add_if_new, in_parts
from knowledge.store.digests import message_digest, text_digest
from knowledge.store.tables import ErasedRow, MessageRow

SECOND = timedelta(seconds=1)


def remember_erased(
    session: Session, digest: str, account: str | None = None, said_at: datetime | None = None
) -> None:
    """With `said_at`, the digest is a `message_digest`, and imported copies are looked for."""
    if not add_if_new(
        session, ErasedRow, digest=digest, account=account, said_at=said_at, pending=True
    ):
        session.get_one(ErasedRow, digest).pending = True


def conversation_changes(old: Sequence[MessageRow], messages: Sequence[Message]) -> list[Change]:
    """Those that make `messages` all that is held of a conversation, in place of the `old`."""
    prefix = text_digest(json.dumps([asdict(message) for message in messages], default=str))
    keyed = {f"{prefix}-{index}": message for index, message in enumerate(messages)}
    if {row.key for row in old} == keyed.keys():
        return []
    removed, added = _by_account(old), {message.account: keyed for message in messages}
    return [Change(n, added.get(n, {}), removed.get(n, {})) for n in sorted({*removed, *added})]


def remove_messages(store: Store, rows: Sequence[MessageRow], *, whole: bool = False) -> None:
    """With `whole`, the accounts' templates are learned again, in case one came from these."""
    changes = [Change(name, removed=keys, whole=whole) for name, keys in _by_account(rows).items()]
    apply_changes(store, changes)


def losses_of(knowledge: Knowledge, rows: Sequence[MessageRow], now: datetime) -> list[Loss]:
    """What would become of the facts without these messages, and those after them in a thread."""
    found: list[Loss] = []
    for account, keys in _by_account(rows).items():
        threads = set(keys.values())
        while read_newest(knowledge.store, knowledge.reader, AT_ONCE, account, threads=threads):
            pass
        starts = {r.thread: r.sent_at or LONG_AGO for r in reversed(rows) if r.account == account}
        starts |= dict.fromkeys(kept_names(account, threads), LONG_AGO)
        if _going(knowledge.book(account, now), starts):
            knowledge.read_all(account)
            if book := knowledge.book(account, now):
                found += losses(account, book, _going(book, starts))
    return found


def retire_reversions(
    knowledge: Knowledge, rows: Sequence[MessageRow], author: str, now: datetime
) -> None:
    """Before `rows` are erased, so that no older value is sent even for a moment."""
    for older in (each.older for each in losses_of(knowledge, rows, now) if each.older):
        add_rulings(knowledge.store, older.account, [retire(older, author, now)])
    with knowledge.store.write() as session:
        for account, keys in _by_account(rows).items():
            drop_kept(session, account, set(keys.values()))


def _going(book: Book | None, starts: Mapping[str, datetime]) -> set[Passage]:
    said = book.statements.given if book else ()
    return {s.passage for s in said if s.dated >= starts.get(s.passage.thread, FOREVER)}


def copies_of(session: Session, account: str, digest: str, said_at: datetime) -> list[MessageRow]:
    """The imported messages that have this `message_digest`."""
    query = select(MessageRow).where(
        MessageRow.account == account,
        MessageRow.sent_at.between(said_at - SECOND, said_at + SECOND),
        MessageRow.conversation_id.is_(None),
    )
    rows = session.scalars(query)
    return [row for row in rows if message_digest(account, row.text, said_at) == digest]


def whole_threads(session: Session, rows: Iterable[MessageRow]) -> list[MessageRow]:
    """Every message of the threads that these are in, oldest first within each."""
    found: list[MessageRow] = []
    for account, keys in _by_account(rows).items():
        query = select(MessageRow).filter_by(account=account)
        for threads in in_parts(sorted(set(keys.values()))):
            own = query.where(MessageRow.thread.in_(threads))
            found += session.scalars(own.order_by(MessageRow.sent_at.nulls_first(), MessageRow.id))
    return found


def _by_account(rows: Iterable[MessageRow]) -> dict[str, dict[str, str]]:
    """The thread of each key."""
    keys: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for row in rows:
        keys[row.account][row.key] = row.thread
    return keys


def erasures_so_far(store: Store) -> tuple[object, ...]:
    """It changes with each erasure."""
    with store.read() as session:
        cutoff = (
            select(ErasedRow.said_at).where(ErasedRow.account.is_(None)).order_by(ErasedRow.digest)
        )
        return session.scalar(select(func.count()).select_from(ErasedRow)), *session.scalars(cutoff)
