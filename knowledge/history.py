"""Adding messages to the store, and deriving its passages from them."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, delete, func, insert, select, update
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from ingest.passages import derive_passages
from ingest.records import Message, Passage
from knowledge.profile import learn_profile
from knowledge.store.database import Store
from knowledge.store.errors import StoreError
from knowledge.store.tables import AccountRow, MessageRow, PassageRow, TemplateRow, TermRow
from knowledge.terms import terms_of

# Raise this with any change to how passages, terms or profiles are made from messages.
DERIVATION = 1


@dataclass(frozen=True)
class AccountSummary:
    account: str
    messages: int
    passages: int
    templates: int
    undated: int


def add_messages(store: Store, messages: Sequence[Message], as_of: datetime | None = None) -> int:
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
            _derive(session, account)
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
    with store.read() as session:
        return AccountSummary(
            account,
            messages=_count(session, MessageRow, MessageRow.account == account),
            passages=_count(session, PassageRow, PassageRow.account == account),
            templates=_count(session, TemplateRow, TemplateRow.account == account),
            undated=_count(session, PassageRow, undated),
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


def _date_messages(session: Session, keys: list[str], as_of: datetime) -> None:
    for first in range(0, len(keys), 500):
        chosen = MessageRow.key.in_(keys[first : first + 500]) & MessageRow.as_of.is_(None)
        session.execute(update(MessageRow).where(chosen).values(as_of=as_of))


def _derive(session: Session, account: str) -> None:
    derived = derive_passages(_messages(session, account))
    profile = learn_profile(derived.passages)
    for table in (PassageRow, TemplateRow):
        session.execute(delete(table).where(table.account == account))
    session.add_all(
        TemplateRow(account=account, edge=template.edge, wording=template.wording, count=count)
        for template, count in derived.templates.items()
    )
    _store_passages(session, account, derived.passages, profile.home)
    own_row = update(AccountRow).where(AccountRow.name == account)
    session.execute(own_row.values(**asdict(profile), derivation=DERIVATION))


def _messages(session: Session, account: str) -> Iterator[Message]:
    when = func.coalesce(MessageRow.sent_at, MessageRow.as_of)
    query = select(MessageRow).where(MessageRow.account == account)
    for row in session.scalars(query.order_by(when.nulls_first(), MessageRow.id)):
        yield Message(
            account,
            row.thread,
            row.sender,
            row.from_brand,
            row.text,
            row.sent_at or row.as_of,
            row.source_id,
            row.reply_to,
        )


def _store_passages(
    session: Session, account: str, passages: list[Passage], home: str | None
) -> None:
    adding = insert(PassageRow).returning(PassageRow.id, sort_by_parameter_order=True)
    for first in range(0, len(passages), 2000):
        chunk = passages[first : first + 2000]
        ids = session.scalars(adding, [asdict(each) | {"account": account} for each in chunk])
        terms = [
            {"account": account, "term": term, "passage_id": passage_id}
            for passage_id, passage in zip(ids.all(), chunk, strict=True)
            for term in terms_of(passage, home)
        ]
        if terms:
            session.connection().execute(insert(TermRow), terms)
