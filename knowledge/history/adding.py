"""Adding messages to the store, and what it then holds."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from math import log

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from ingest.records import Message
from knowledge.history.derivation import DERIVATION, HISTORY_LOCK, Change, apply_changes
from knowledge.history.imports.duplicates import SortedOut, sort_out
from knowledge.history.imports.log import Entry, log_messages
from knowledge.store.database import Store
from knowledge.store.digests import message_digest, thread_digest
from knowledge.store.errors import StoreError
from knowledge.store.tables import AccountRow, ErasedRow, MessageRow, PassageRow, TemplateRow

# An import is derived alone unless it adds this share, or the account has grown by this factor.
MUCH, GROWTH = 0.02, 1.25


@dataclass(frozen=True)
class AccountSummary:
    """A passage is an exchange that is left with a reply once its templates are gone."""

    account: str
    messages: int
    threads: int
    passages: int
    templates: int
    undated: int
    removed: dict[str, int]
    greeting: str
    sign_off: str


def add_messages(
    store: Store,
    messages: Sequence[Message],
    as_of: datetime | None = None,
    placed: Callable[[Message], Message] = lambda message: message,
    entry: Entry | None = None,
) -> int:
    """Store the messages that are new and return their number. It is one transaction.

    `as_of` dates the messages that have no date, those of an earlier import included. `placed`
    may move a message into its time zone, which leaves it the same message to a later import.
    With an `entry`, it can be undone.
    """
    with _explained(), store.lock(HISTORY_LOCK):
        with store.read() as session:
            raw = {key: each for each, key in _keyed(messages)}
            given = _without_erased(session, [(placed(each), key) for key, each in raw.items()])
            sorted_out = {name: sort_out(session, name, own, raw) for name, own in given.items()}
            changes = [_change(session, name, own, as_of) for name, own in sorted_out.items()]

        def record(session: Session) -> None:
            for own in sorted_out.values():
                own.pass_ids_on(session)
            if entry:
                stored = {key for own in sorted_out.values() for key in own.stored}
                log_messages(session, entry, changes, stored)

        apply_changes(store, [each for each in changes if each.added or each.undated], record)
    return sum(len(each.added) for each in changes)


def refresh_derived(store: Store) -> None:
    """Derive again the passages that another version of the code derived."""
    outdated = select(AccountRow.name).where(AccountRow.derivation != DERIVATION)
    with store.read() as session:
        accounts = session.scalars(outdated).all()
    if accounts:
        with store.lock(HISTORY_LOCK):
            apply_changes(store, [Change(account, whole=True) for account in accounts])


def summarise(store: Store, account: str) -> AccountSummary:
    undated = (PassageRow.account == account) & PassageRow.said_at.is_(None)
    threads = select(func.count(MessageRow.thread.distinct())).filter_by(account=account)
    with store.read() as session:
        row = session.get_one(AccountRow, account)
        return AccountSummary(
            account,
            messages=_count(session, MessageRow, MessageRow.account == account),
            threads=session.scalar(threads) or 0,
            passages=_count(session, PassageRow, PassageRow.account == account),
            templates=_count(session, TemplateRow, TemplateRow.account == account),
            undated=_count(session, PassageRow, undated),
            removed=row.removed or {},
            greeting=row.greeting or "",
            sign_off=row.sign_off or "",
        )


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OperationalError as error:
        raise StoreError(f"Nothing was imported, since the database says: {error.orig}") from error


def _count(session: Session, table: type, *conditions: ColumnElement[bool]) -> int:
    return session.scalar(select(func.count()).select_from(table).where(*conditions)) or 0


def _keyed(messages: Sequence[Message]) -> Iterator[tuple[Message, str]]:
    """A key that is the same in every export. A customer may say the same thing twice."""
    seen: Counter[str] = Counter()
    for message in messages:
        # A thread rebuilt from links is named after its root, which a shorter export may lack.
        where = message.source_id or message.thread
        when = message.sent_at and message.sent_at.timestamp()
        identity = json.dumps([message.account, where, message.sender, when, message.text])
        seen[identity] += not when
        yield message, hashlib.sha256(f"{identity}{seen[identity]}".encode()).hexdigest()


def _without_erased(
    session: Session, keyed: list[tuple[Message, str]]
) -> dict[str, dict[str, Message]]:
    """By account and key. A thread that holds an erased message is left out whole."""
    erased = set(session.scalars(select(ErasedRow.digest)))
    seconds = {
        int(moment.timestamp()) for moment in session.scalars(select(ErasedRow.said_at)) if moment
    }

    def was_erased(message: Message, key: str) -> bool:
        at, said = message.sent_at, (message.account, message.thread, message.sender, message.text)
        if erased and not message.from_brand and thread_digest(*said) in erased:
            return True
        if at and int(at.timestamp()) in seconds:
            return key in erased or message_digest(message.account, message.text, at) in erased
        return key in erased

    barred = {(each.account, each.thread) for each, key in keyed if was_erased(each, key)}
    kept: defaultdict[str, dict[str, Message]] = defaultdict(dict)
    for message, key in keyed:
        if (message.account, message.thread) not in barred:
            kept[message.account][key] = message
    return kept


def _change(session: Session, account: str, given: SortedOut, as_of: datetime | None) -> Change:
    dateless = select(MessageRow.key).filter_by(account=account, sent_at=None, as_of=None)
    undated = {key for key, message in given.new.items() if not message.sent_at}
    undated |= given.stored & set(session.scalars(dateless))
    undated = undated if as_of else set()
    before = _count(session, MessageRow, MessageRow.account == account)
    is_much = bool(undated) or _is_much(len(given.new), before)
    return Change(account, given.new, undated=undated, as_of=as_of, whole=is_much)


def _is_much(added: int, before: int) -> bool:
    """Whether to learn the account's habits again. Small imports add up to that too."""
    steps = (int(log(max(1, each), GROWTH)) for each in (before, before + added))
    return added >= MUCH * before or len(set(steps)) > 1
