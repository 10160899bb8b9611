"""Taking messages out of the history, with all that was derived from them.

Every function that takes the store expects its caller to hold HISTORY_LOCK.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Text, cast, func, select
from sqlalchemy.orm import Session

from ingest.records import Message
from knowledge.history.derivation import Change, apply_changes
from knowledge.store.database import Store, add_if_new, in_parts
from knowledge.store.desk_tables import ConversationRow, TurnRow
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


def count_erased(store: Store) -> int:
    with store.read() as session:
        return session.scalar(select(func.count()).select_from(ErasedRow)) or 0


def replace_conversation(store: Store, conversation_id: int, messages: Sequence[Message]) -> None:
    """Make `messages` all that the history holds from one of the desk's conversations."""
    version = json.dumps([asdict(message) for message in messages], default=str)
    prefix = text_digest(version)
    keyed = {f"{prefix}-{index}": message for index, message in enumerate(messages)}
    with store.read() as session:
        old = session.scalars(select(MessageRow).filter_by(conversation_id=conversation_id)).all()
    if {row.key for row in old} == keyed.keys():
        return
    removed = _by_account(old)
    added = {message.account: keyed for message in messages}
    names = sorted({*removed, *added})
    kept = {(message.thread, message.text) for message in messages}
    lost = [row for row in old if (row.thread, row.text) not in kept]
    with quotations_erased(store, lost):
        apply_changes(store, [Change(n, added.get(n, {}), removed.get(n, {})) for n in names])


def remove_messages(store: Store, rows: Sequence[MessageRow], *, whole: bool = False) -> None:
    """With `whole`, the accounts' templates are learned again, in case one came from these."""
    changes = [Change(name, removed=keys, whole=whole) for name, keys in _by_account(rows).items()]
    with quotations_erased(store, rows):
        apply_changes(store, changes)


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


@contextmanager
def quotations_erased(store: Store, rows: Sequence[MessageRow]) -> Iterator[None]:
    """Before, so that a crash leaves none behind; after, for turns decided in the meantime."""
    _erase_quotations(store, rows)
    yield
    _erase_quotations(store, rows)


def _erase_quotations(store: Store, rows: Sequence[MessageRow]) -> None:
    """Other customers' turns and cards quote a thread as the source of their answer."""
    threads = {row.thread for row in rows}
    if not threads:
        return
    with store.read() as session:
        found = session.execute(select(TurnRow.id, TurnRow.sources).where(*_may_quote(threads)))
        quoting = [id_ for id_, sources in found if any(s["thread"] in threads for s in sources)]
    for turn_id in quoting:
        with store.write() as session:
            turn = session.get_one(TurnRow, turn_id)
            session.get(ConversationRow, turn.event.conversation_id, with_for_update=True)
            session.refresh(turn)
            turn.sources = [source for source in turn.sources if source["thread"] not in threads]
            if turn.draft:
                turn.draft.unshown_changes += 1


def _may_quote(threads: set[str]) -> list[ColumnElement[bool]]:
    """Spares the reading of every turn in the usual case of one thread."""
    written = cast(TurnRow.sources, Text)
    return [written.contains(json.dumps(t), autoescape=True) for t in threads if len(threads) == 1]
