"""Erasing what is older than the retention period."""

from datetime import datetime, timedelta
from itertools import groupby

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from bot.desk.board import BOARD_LOCK
from bot.desk.conversations import lock_conversation, refresh_cards
from bot.desk.forgetting import erase_events
from bot.desk.outbox import SEND_LOCK
from bot.desk.timers import postpone, running_timers
from bot.settings import Settings
from knowledge.history.derivation import HISTORY_LOCK
from knowledge.history.erasure import remember_erased, remove_messages, whole_threads
from knowledge.store.database import Store
from knowledge.store.desk_tables import AlertRow, EventRow
from knowledge.store.tables import MessageRow

TIMER, INTERVAL = "retention", timedelta(hours=1)
CONVERSATIONS_AT_ONCE = 100


def expire(store: Store, settings: Settings) -> bool:
    """Erase some of what is due, about once an hour, and say whether there may be more."""
    days = settings.brand.retention_days
    if days is None:
        return False
    cutoff = settings.now() - timedelta(days=days)
    if TIMER in running_timers(store):
        return False
    with store.lock(HISTORY_LOCK, wait=False) as held:
        if not held:
            return False
        with store.read() as session:
            history = _old_history(session, cutoff)
            old = select(EventRow.conversation_id).where(EventRow.occurred_at < cutoff).distinct()
            conversation_ids = session.scalars(old.limit(CONVERSATIONS_AT_ONCE)).all()
        if history or conversation_ids:
            with store.write() as session:
                remember_erased(session, "retention")
        remove_messages(store, history)
        for conversation_id in conversation_ids:
            _trim(store, conversation_id, cutoff)
    if not conversation_ids:
        postpone(store, TIMER, INTERVAL)
    return bool(conversation_ids)


def _old_history(session: Session, cutoff: datetime) -> list[MessageRow]:
    """With the rest of an exchange that the cutoff splits: half a question can mislead."""
    is_old = func.coalesce(MessageRow.sent_at, MessageRow.as_of) < cutoff
    is_caption = MessageRow.from_brand & MessageRow.points_at.is_not(None)
    old = set(session.scalars(select(MessageRow).where(is_old, ~is_caption)))
    rows = sorted(whole_threads(session, old), key=lambda row: (row.account, row.thread))
    for _, thread in groupby(rows, key=lambda row: (row.account, row.thread)):
        before = None
        for row in thread:
            if before in old and (row.from_brand or not (before and before.from_brand)):
                old.add(row)
            before = row
    return list(old)


def _trim(store: Store, conversation_id: int | None, cutoff: datetime) -> None:
    own = EventRow.conversation_id == conversation_id
    if conversation_id is None:
        with store.write() as session:
            session.execute(delete(EventRow).where(own, EventRow.occurred_at < cutoff))
        return
    with store.lock(SEND_LOCK, conversation_id), store.lock(BOARD_LOCK), store.write() as session:
        conversation = lock_conversation(session, conversation_id)
        # A turn goes whole, and so does everything before its last message.
        turns = select(EventRow.turn_id).where(own, EventRow.occurred_at < cutoff)
        last = select(func.max(EventRow.occurred_at)).where(own, EventRow.turn_id.in_(turns))
        end = max(cutoff, (session.scalar(last) or cutoff) + timedelta.resolution)
        erase_events(session, own, EventRow.occurred_at < end)
        session.expire_all()
        if session.scalar(select(EventRow.id).where(own).limit(1)):
            conversation.state, conversation.erased_up_to = {}, end
            refresh_cards(session, conversation)
        else:
            session.execute(delete(AlertRow).filter_by(conversation_id=conversation_id))
            learned = update(MessageRow).filter_by(conversation_id=conversation_id)
            session.execute(learned.values(conversation_id=None))
            session.delete(conversation)
