"""Erasing the words that are older than the retention period. Their facts stay."""

from collections.abc import Callable
from datetime import datetime, timedelta
from itertools import groupby

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from bot.desk.cards.board import BOARD_LOCK
from bot.desk.conversations import lock_conversation, refresh_cards
from bot.desk.delivery.outbox import SEND_LOCK
from bot.desk.privacy.forgetting import erase_events
from bot.desk.privacy.quotations import quotations_erased
from bot.desk.tables import AlertRow, EventRow, TimerRow
from bot.desk.timers import postpone, running_timers
from bot.home.opening import locale_of
from bot.home.settings import SETTINGS_FILE, Settings
from knowledge.history.derivation import HISTORY_LOCK
from knowledge.history.erasure import remember_erased, remove_messages, whole_threads
from knowledge.history.kept import keep_statements
from knowledge.history.lookup import Knowledge
from knowledge.store.database import Store
from knowledge.store.tables import ErasedRow, ImportedRow, ImportRow, MessageRow

USUAL_DAYS = 365
# Set by the migration of a database from before there was a usual period.
UPGRADED = "upgraded with no retention"
TIMER, INTERVAL = "retention", timedelta(days=1)
# The mark of an erasure, whose date is the latest cutoff.
CUTOFF = "retention"
AT_ONCE = 200


def retention_days(store: Store, settings: Settings) -> int | None:
    """None where words are kept for good, or until the brand has chosen."""
    if (chosen := settings.brand.retention_days) is not None:
        return chosen or None
    with store.read() as session:
        return None if session.get(TimerRow, UPGRADED) else USUAL_DAYS


def describe_retention(store: Store, settings: Settings) -> str:
    if days := retention_days(store, settings):
        return f"Customers' words are erased after {days} days. The facts drawn from them stay."
    if settings.brand.retention_days is False:
        return "Customers' words are kept for good, as you have chosen."
    return (
        "Customers' words are kept until you choose a period, since this home is from an earlier "
        f"release. Set retention_days in {SETTINGS_FILE}, such as {USUAL_DAYS}."
    )


def expire(store: Store, settings: Settings, knowledge: Knowledge) -> bool:
    """Erase some of what is due, about once a day, and say whether there may be more."""
    if TIMER in running_timers(store) or not (days := retention_days(store, settings)):
        return False
    with store.lock(HISTORY_LOCK, wait=False) as held:
        if not held:
            return False
        has_more = erase_older(store, settings, lambda: knowledge, settings.now() - timedelta(days))
    if not has_more:
        postpone(store, TIMER, INTERVAL)
    return has_more


def erase_older(
    store: Store, settings: Settings, knowledge: Callable[[], Knowledge], cutoff: datetime
) -> bool:
    """Some of it, and say whether there was any. The caller holds HISTORY_LOCK."""
    with store.read() as session:
        history = _old_history(session, cutoff)
        old = select(EventRow.conversation_id).where(EventRow.occurred_at < cutoff).distinct()
        conversation_ids = [] if history else session.scalars(old.limit(AT_ONCE)).all()
    if not (history or conversation_ids):
        return False
    with store.write() as session:
        remember_erased(session, CUTOFF)
        session.get_one(ErasedRow, CUTOFF).said_at = cutoff
    for account, rows in groupby(history, lambda row: row.account):
        locale = locale_of(settings, store, account)
        keep_statements(store, knowledge().reader, locale, account, list(rows))
    with quotations_erased(store, history):
        remove_messages(store, history)
    for conversation_id in conversation_ids:
        _trim(store, conversation_id, cutoff)
    return True


def _old_history(session: Session, cutoff: datetime) -> list[MessageRow]:
    """With the rest of an exchange that the cutoff splits: half a question can mislead.

    An undated message is as old as its import.
    """
    imported = (
        select(func.min(ImportRow.made_at))
        .join(ImportedRow)
        .where(ImportedRow.key == MessageRow.key)
    )
    upgraded = select(TimerRow.due_at).filter_by(name=UPGRADED)
    since = (
        MessageRow.sent_at,
        MessageRow.as_of,
        imported.scalar_subquery(),
        upgraded.scalar_subquery(),
    )
    is_old = (func.coalesce(*since) < cutoff) & ~(
        MessageRow.from_brand & MessageRow.points_at.is_not(None)
    )
    some = select(MessageRow.thread).where(is_old).distinct().limit(AT_ONCE)
    old = set(session.scalars(select(MessageRow).where(is_old, MessageRow.thread.in_(some))))
    rows = sorted(whole_threads(session, old), key=lambda row: (row.account, row.thread))
    for _, thread in groupby(rows, key=lambda row: (row.account, row.thread)):
        before = None
        for row in thread:
            if before in old and (row.from_brand or not (before and before.from_brand)):
                old.add(row)
            before = row
    return [row for row in rows if row in old]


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
