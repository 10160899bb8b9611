"""The marks of what was erased, in a file of their own, so that they outlast the database.

A mark is a digest, and holds no words. With them, an older copy of the database is erased again.
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import select
from sqlalchemy.orm import InstrumentedAttribute

from bot.desk.accounts import accounts_by_id
from bot.desk.conversations import lock_conversation
from bot.desk.privacy.forgetting import erase_conversation, erase_threads
from bot.desk.privacy.retention import CUTOFF, erase_older
from bot.desk.privacy.scrubbing import is_under_way, scrub
from bot.desk.privacy.unsends import erase_event, erase_own, mark_of_reply
from bot.desk.tables import EventRow, OutboxRow
from bot.home.errors import UserError
from bot.home.files import replace_whole
from bot.home.opening import open_knowledge
from bot.home.settings import Settings
from knowledge.history.erasure import remember_erased, whole_threads
from knowledge.history.lookup import Knowledge
from knowledge.statements.records import LONG_AGO
from knowledge.store.database import Store, in_parts
from knowledge.store.digests import message_digest
from knowledge.store.tables import ErasedRow, MessageRow

FILE = "erased.json"


class Mark(NamedTuple):
    digest: str
    account: str | None
    said_at: datetime | None


MARKS = TypeAdapter(list[Mark])


def note_marks(home: Path, store: Store | None) -> list[Mark]:
    """All that the home knows of, with those of the store added. The caller holds the backups."""
    path = home / FILE
    try:
        known = MARKS.validate_json(path.read_bytes()) if path.exists() else []
    except ValidationError:
        raise UserError(f"{path} is damaged. Delete it, and erase those customers again.") from None
    marks = {each.digest: each for each in known}
    for each in _marks_in(store) if store else ():
        old = marks.get(each.digest)
        if not old or (each.said_at or LONG_AGO) > (old.said_at or LONG_AGO):
            marks[each.digest] = each
    if (found := list(marks.values())) != known:
        replace_whole(path, MARKS.dump_json(found).decode())
    return found


def erase_again(store: Store, settings: Settings, marks: Sequence[Mark]) -> bool:
    """In a copy that nothing else uses. Say whether it held any of it."""
    knowledge = cache(partial(open_knowledge, settings, store))
    is_unfinished = is_under_way(store)
    digests = {each.digest for each in marks}
    changed = [_forget(store, settings, knowledge, digests), _unsend(store, settings, marks)]
    if cutoff := next((each.said_at for each in marks if each.digest == CUTOFF), None):
        while erase_older(store, settings, knowledge, cutoff):
            changed.append(True)
    with store.write() as session:
        for part in in_parts(marks):
            rows = [each._asdict() | {"pending": False} for each in part]
            session.connection().execute(store.insert_new(ErasedRow), rows)
    if has_changed := is_unfinished or any(changed):
        scrub(store, settings, knowledge, hurry=True)
        store.scrub()
    return has_changed


def _marks_in(store: Store) -> list[Mark]:
    with store.read() as session:
        rows = session.execute(select(ErasedRow.digest, ErasedRow.account, ErasedRow.said_at))
        return [Mark(*row) for row in rows]


def _forget(
    store: Store, settings: Settings, knowledge: Callable[[], Knowledge], digests: set[str]
) -> bool:
    """A forgotten customer's marks are the keys of her events and of her imported messages."""
    with store.read() as session:
        events = session.execute(select(EventRow.key, EventRow.conversation_id))
        ids = {id_ for key, id_ in events if id_ and key in digests}
        messages = session.execute(select(MessageRow.key, MessageRow.conversation_id))
        keys = [key for key, id_ in messages if key in digests or id_ in ids]
        query = select(MessageRow)
        rows = [
            r
            for own in in_parts(keys)
            for r in session.scalars(query.where(MessageRow.key.in_(own)))
        ]
        threads = whole_threads(session, rows)
    erase_threads(store, knowledge, threads, "an erasure", settings.now(), whole=True)
    for conversation_id in ids:
        erase_conversation(store, conversation_id)
    return bool(ids or threads)


def _unsend(store: Store, settings: Settings, marks: Sequence[Mark]) -> bool:
    dated = {each.digest: each for each in marks if each.said_at and each.digest != CUTOFF}
    seconds = {int(each.said_at.timestamp()) for each in dated.values() if each.said_at}
    names = {id_: each.name for id_, each in accounts_by_id(settings).items()}
    with store.write() as session:

        def then(table: type[Any], column: InstrumentedAttribute[Any]) -> list[Any]:
            times = session.execute(select(table.id, column).where(table.text != ""))
            ids = [id_ for id_, at in times if at and int(at.timestamp()) in seconds]
            return [session.get_one(table, id_) for id_ in ids]

        events = [
            each
            for each in then(EventRow, EventRow.occurred_at)
            if message_digest(names.get(each.account_id, ""), each.text, each.occurred_at) in dated
        ]
        for event in (each for each in events if each.conversation_id):
            erase_event(session, settings, lock_conversation(session, event.conversation_id), event)
        replies = [
            each for each in then(OutboxRow, OutboxRow.created_at) if mark_of_reply(each) in dated
        ]
        for message in replies:
            erase_own(session, message)
        imported = (
            each for each in then(MessageRow, MessageRow.sent_at) if not each.conversation_id
        )
        copies = {message_digest(r.account, r.text, r.sent_at) for r in imported} & dated.keys()
        for digest in copies:
            remember_erased(session, *dated[digest])
    return bool(events or replies or copies)
