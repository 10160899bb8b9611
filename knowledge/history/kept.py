"""Statements that outlast their passages."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby

from pydantic import TypeAdapter
from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from ingest.records import Passage
from knowledge.history.reading import NOTES, PASSAGE_COLUMNS
from knowledge.history.saved_sheets import note_change
from knowledge.statements.drawing import draw_statements
from knowledge.statements.keeping import without_words
from knowledge.statements.locale import Locale
from knowledge.statements.notes import Notes, read_notes
from knowledge.statements.records import Statement
from knowledge.store.database import Store, add_if_new, in_parts
from knowledge.store.tables import ImportedRow, KeptRow, MessageRow, PassageRow
from knowledge.topics.registry import all_topics
from qa_model.reading.records import Reader

# A stored format: a field that `Statement` gains needs a default, and any other change a migration.
STATEMENTS = TypeAdapter(list[Statement])
EXPIRED = "expired"
# The passages after the last that goes are read with it, and would lose their subject.
DEPENDING = 2


def key_of(account: str, passage: Passage) -> str:
    return _digest(account, passage.said_at or passage.thread, passage.reply)


def keep_statements(
    store: Store, reader: Reader, locale: Locale, account: str, going: Sequence[MessageRow]
) -> None:
    """Of the passages that rest on these messages, which are the oldest of their threads."""
    types = {topic.mark: topic.values for topic in all_topics().values()}
    with store.read() as session:
        found = _resting_on(session, account, going)
        imports = _imports(session, going)
    fresh = iter(read_notes(reader, [each for each, notes in found if notes is None]))
    rows = []
    for passage, notes in ((each, next(fresh) if own is None else own) for each, own in found):
        if said := draw_statements(passage, notes, types, locale):
            thread = _digest(account, passage.thread)
            bare = without_words(said, notes, f"{EXPIRED} {thread[:8]}")
            row = {"key": key_of(account, passage), "account": account, "thread": thread}
            statements = STATEMENTS.dump_json(bare, exclude_defaults=True).decode()
            rows.append({**row, "statements": statements, "import_id": imports.get(passage.thread)})
    with store.write() as session:
        for each in rows:
            add_if_new(session, KeptRow, **each)
        note_change(session, account)


def kept_keys(session: Session, account: str) -> list[str]:
    query = select(KeptRow.key).filter_by(account=account)
    return list(session.scalars(query.order_by(KeptRow.key)))


def load_kept(session: Session, keys: Sequence[str]) -> dict[str, list[Statement]]:
    query = select(KeptRow.key, KeptRow.statements)
    return {
        key: STATEMENTS.validate_json(statements)
        for part in in_parts(keys)
        for key, statements in session.execute(query.where(KeptRow.key.in_(part)))
    }


def kept_names(account: str, threads: Iterable[str]) -> set[str]:
    """What these threads are called in the statements that were kept of them."""
    return {f"{EXPIRED} {_digest(account, each)[:8]}" for each in threads}


def drop_kept(session: Session, account: str, threads: Collection[str]) -> None:
    for part in in_parts([_digest(account, each) for each in threads]):
        session.execute(delete(KeptRow).where(KeptRow.thread.in_(part)))


def _resting_on(
    session: Session, account: str, going: Sequence[MessageRow]
) -> list[tuple[Passage, Notes | None]]:
    """With None for one that is unread."""
    last = {row.thread: row.sent_at or row.as_of for row in going}
    query = select(PassageRow.read_by, PassageRow.notes, *PASSAGE_COLUMNS)
    query = query.filter_by(account=account).order_by(PassageRow.thread, PassageRow.id)
    found = []
    for part in in_parts(list(last)):
        rows = session.execute(query.where(PassageRow.thread.in_(part)))
        for thread, run in groupby(rows, lambda row: row.thread):
            own, end = list(run), last[thread]
            old = sum(not (end and row.said_at) or row.said_at <= end for row in own)
            found += [
                (Passage(*passage), NOTES.validate_json(notes or "{}") if read_by else None)
                for read_by, notes, *passage in own[: old + DEPENDING]
            ]
    return found


def _imports(session: Session, going: Sequence[MessageRow]) -> dict[str, int]:
    """By thread, the one import that holds it, whose undoing takes what was kept too."""
    first = func.min(ImportedRow.import_id)
    query = select(MessageRow.thread, first).join(ImportedRow).where(ImportedRow.holds)
    query = query.group_by(MessageRow.thread).having(first == func.max(ImportedRow.import_id))
    return {
        thread: import_id
        for keys in in_parts([row.key for row in going])
        for thread, import_id in session.execute(query.where(MessageRow.key.in_(keys)))
    }


def _digest(*parts: object) -> str:
    return hashlib.sha256(" ".join(map(str, parts)).encode()).hexdigest()
