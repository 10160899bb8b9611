"""Erasing all that is held about one customer."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from uuid import uuid4

from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.orm import Session

from bot.desk.accounts import accounts_by_id
from bot.desk.cards.board import BOARD_LOCK, note_stray
from bot.desk.delivery.outbox import SEND_LOCK
from bot.desk.privacy.holdings import Holding, identifies
from bot.desk.privacy.quotations import quotations_erased
from bot.desk.tables import (
    AlertRow,
    ConversationRow,
    DraftRow,
    EventRow,
    OutboxRow,
    RemovalRow,
    StrayRow,
    TurnRow,
)
from bot.home.settings import Settings
from knowledge.history.derivation import HISTORY_LOCK
from knowledge.history.erasure import (
    remember_erased,
    remove_messages,
    retire_reversions,
    whole_threads,
)
from knowledge.history.lookup import Knowledge
from knowledge.store.database import Store, add_if_new, in_parts
from knowledge.store.digests import message_digest, thread_digest
from knowledge.store.tables import MessageRow


def forget(
    store: Store, settings: Settings, knowledge: Knowledge, held: Holding, author: str
) -> None:
    """With whatever she has written since `held` was found. `scrub` must follow."""
    names = {id_: each.name for id_, each in accounts_by_id(settings).items()}
    ids = [each.id for each in held.conversations]
    with store.lock(HISTORY_LOCK):
        with store.read() as session:
            events = session.scalars(
                select(EventRow).where(EventRow.conversation_id.in_(ids))
            ).all()
            learned = session.scalars(select(MessageRow).where(MessageRow.conversation_id.in_(ids)))
            history = whole_threads(session, [*held.history, *learned])
        _bar(store, list(events), history, names)
        erase_threads(store, lambda: knowledge, history, author, settings.now(), whole=True)
        for conversation_id in ids:
            erase_conversation(store, conversation_id)


def erase_threads(
    store: Store,
    knowledge: Callable[[], Knowledge],
    rows: Sequence[MessageRow],
    author: str,
    now: datetime,
    *,
    whole: bool = False,
) -> None:
    """No value that their replies had changed comes back. The caller holds HISTORY_LOCK."""
    if rows:
        retire_reversions(knowledge(), rows, author, now)
        with quotations_erased(store, rows):
            remove_messages(store, rows, whole=whole)


def erase_conversation(store: Store, conversation_id: int) -> None:
    with (
        store.lock(SEND_LOCK, conversation_id),
        store.lock(BOARD_LOCK),
        store.write() as session,
    ):
        if not (
            conversation := session.get(ConversationRow, conversation_id, with_for_update=True)
        ):
            return
        erase_events(session, EventRow.conversation_id == conversation_id)
        session.execute(delete(AlertRow).filter_by(conversation_id=conversation_id))
        session.delete(conversation)
        remember_erased(session, f"conversation {uuid4()}")


def erase_events(session: Session, *chosen: ColumnElement[bool]) -> None:
    """With their turns, replies and cards. The caller holds the board's and the senders' locks."""
    turns = select(TurnRow.id).where(TurnRow.event_id.in_(select(EventRow.id).where(*chosen)))
    for draft in session.scalars(select(DraftRow).where(DraftRow.turn_id.in_(turns))).all():
        if draft.posting_at or session.get(StrayRow, draft.id):
            note_stray(session, draft, timedelta())
        if draft.card_ts:
            add_if_new(session, RemovalRow, channel=draft.card_channel, ts=draft.card_ts)
            if draft.conversation.thread_ts == draft.card_ts:
                draft.conversation.thread_channel = draft.conversation.thread_ts = None
    session.flush()
    for statement in (
        delete(DraftRow).where(DraftRow.turn_id.in_(turns)),
        delete(OutboxRow).where(OutboxRow.turn_id.in_(turns)),
        delete(TurnRow).where(TurnRow.id.in_(turns)),
        delete(EventRow).where(*chosen),
    ):
        session.connection().execute(statement)


def _bar(
    store: Store, events: list[EventRow], history: list[MessageRow], names: dict[str, str]
) -> None:
    """Keep the same messages out, should Meta or an export bring them again."""
    own = [row for row in history if row.text and not row.from_brand and not row.conversation_id]
    copies = (thread_digest(row.account, row.thread, row.sender, row.text) for row in own)
    for keys in in_parts([*(e.key for e in events), *(row.key for row in history), *copies]):
        with store.write() as session:
            for key in keys:
                remember_erased(session, key)
    with store.write() as session:
        for event in filter(identifies, events):
            name, at = names.get(event.account_id, ""), event.occurred_at
            remember_erased(session, message_digest(name, event.text, at), name, at)
        # Of a thread that came by the API and in an archive, only one copy was stored.
        for row, sent_at in (
            (each, each.sent_at) for each in own if each.sender_id and each.sent_at
        ):
            remember_erased(
                session, message_digest(row.account, row.text, sent_at), row.account, sent_at
            )
