"""Adding messages to the store, and deriving its passages from them."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import datetime

import ftfy
from sqlalchemy import ColumnElement, delete, func, insert, select, update
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from ingest.passages import derive_passages
from ingest.records import Message, Passage
from ingest.voice import Voice
from knowledge.profile import Profile, learn_profile
from knowledge.store.database import Store
from knowledge.store.desk_tables import OutboxRow
from knowledge.store.errors import StoreError
from knowledge.store.tables import (
    AccountRow,
    MessageRow,
    PassageRow,
    RulingRow,
    TemplateRow,
    TermRow,
)
from knowledge.terms import terms_of

# Raise this with any change to how passages, terms or profiles are made from messages.
DERIVATION = 2
PASSAGES_AT_ONCE = 2000

# Yields the steps of a long job, and may show how far it has come.
Track = Callable[[Sequence[int], str], Iterable[int]]


def untracked(steps: Sequence[int], _description: str) -> Iterable[int]:
    return steps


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
    track: Track = untracked,
) -> int:
    """Store the messages that are new and return their number. It is one transaction.

    `as_of` dates the messages that have no date, those of an earlier import included.
    """
    rows = [asdict(message) | {"key": key} for message, key in _keyed(messages)]
    accounts = sorted({message.account for message in messages})
    if not rows:
        return 0
    with _explained(), store.write() as session:
        before = _count(session, MessageRow)
        session.execute(store.insert_new(AccountRow), [{"name": name} for name in accounts])
        session.execute(store.insert_new(MessageRow), rows)
        if as_of:
            _date_messages(session, [row["key"] for row in rows if not row["sent_at"]], as_of)
        added = _count(session, MessageRow) - before
        for account in accounts if added or as_of else ():
            _derive(session, account, track)
    return added


def refresh_derived(store: Store) -> None:
    """Derive again the passages that another version of the code derived."""
    outdated = select(AccountRow.name).where(AccountRow.derivation != DERIVATION)
    with store.read() as session:
        accounts = session.scalars(outdated).all()
    for account in accounts:
        with store.write() as session:
            _derive(session, account)


def account_names(store: Store) -> list[str]:
    with store.read() as session:
        return list(session.scalars(select(AccountRow.name).order_by(AccountRow.name)))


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


def learned_voice(store: Store, account: str) -> Voice:
    with store.read() as session:
        row = session.get(AccountRow, account)
        return Voice(row.greeting or "", row.sign_off or "") if row else Voice()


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


def _date_messages(session: Session, keys: list[str], as_of: datetime) -> None:
    for first in range(0, len(keys), 500):
        chosen = MessageRow.key.in_(keys[first : first + 500]) & MessageRow.as_of.is_(None)
        session.execute(update(MessageRow).where(chosen).values(as_of=as_of))


def _derive(session: Session, account: str, track: Track = untracked) -> None:
    derived = derive_passages(_messages(session, account))
    profile = learn_profile(derived.passages)
    if not profile.currency:
        profile = _profile_from_rulings(session, account)
    for table in (PassageRow, TemplateRow):
        session.execute(delete(table).where(table.account == account))
    session.add_all(
        TemplateRow(account=account, edge=template.edge, wording=template.wording, count=count)
        for template, count in derived.templates.items()
    )
    _store_passages(session, account, derived.passages, profile.home, track)
    own_row = update(AccountRow).where(AccountRow.name == account)
    learned = asdict(profile) | asdict(derived.voice) | {"removed": dict(derived.removed)}
    session.execute(own_row.values(**learned, derivation=DERIVATION))


def _profile_from_rulings(session: Session, account: str) -> Profile:
    values = session.scalars(select(RulingRow.value).filter_by(account=account))
    return learn_profile([Passage("", "", "", value, None) for value in values])


def _messages(session: Session, account: str) -> Iterator[Message]:
    """What the bot sent by itself is no evidence, so it comes back from an export without text."""
    sent = session.scalars(select(OutboxRow.text).filter_by(agent=None).distinct())
    automatic = {ftfy.fix_text(text) for text in sent}
    when = func.coalesce(MessageRow.sent_at, MessageRow.as_of)
    query = select(MessageRow).where(MessageRow.account == account)
    for row in session.scalars(query.order_by(when.nulls_first(), MessageRow.id)):
        yield Message(
            account,
            row.thread,
            row.sender,
            row.from_brand,
            "" if row.from_brand and row.text.strip() in automatic else row.text,
            row.sent_at or row.as_of,
            row.source_id,
            row.reply_to,
        )


def _store_passages(
    session: Session, account: str, passages: list[Passage], home: str | None, track: Track
) -> None:
    adding = insert(PassageRow).returning(PassageRow.id, sort_by_parameter_order=True)
    for first in track(range(0, len(passages), PASSAGES_AT_ONCE), f"Indexing {account}"):
        chunk = passages[first : first + PASSAGES_AT_ONCE]
        ids = session.scalars(adding, [asdict(each) | {"account": account} for each in chunk])
        terms = [
            {"account": account, "term": term, "passage_id": passage_id}
            for passage_id, passage in zip(ids.all(), chunk, strict=True)
            for term in terms_of(passage, home)
        ]
        if terms:
            session.connection().execute(insert(TermRow), terms)
