"""What happens because time has passed, by the product's clock."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from bot.desk.alerts import alert_in_thread
from bot.desk.conversations import release, show_on_card
from bot.desk.delivery.limits import time_left, windows
from bot.desk.intake.echoes import OVERTAKES_BY, settle_echoes
from bot.desk.kinds import DraftStatus, EventKind, SendStatus
from bot.desk.tables import ConversationRow, DraftRow, EventRow, OutboxRow
from bot.home.opening import zone_of
from bot.home.settings import Account, Settings
from knowledge.store.database import Store

LONGEST_UNSEEN_WAIT = timedelta(minutes=5)


def meet_deadlines(store: Store, settings: Settings) -> None:
    now = settings.now().astimezone(zone_of(settings, store))
    idle = ConversationRow.taken_over_at <= now - timedelta(hours=settings.brand.hand_back_hours)
    for session, conversation in _each(store, idle):
        release(session, conversation)
    echoes = select(EventRow.conversation_id).filter_by(pending=True, kind=EventKind.ECHO)
    waited = echoes.where(EventRow.received_at <= now - OVERTAKES_BY)
    for session, conversation in _each(store, ConversationRow.id.in_(waited)):
        settle_echoes(session, settings, conversation)
    _refresh_time_left(store, now)
    _show_held_up_replies(store, now)
    for account in settings.brand.accounts:
        _remind(store, account, timedelta(hours=settings.brand.reminder_hours), now)


def _each(
    store: Store, *conditions: ColumnElement[bool]
) -> Iterator[tuple[Session, ConversationRow]]:
    """Each in a transaction of its own, if it still qualifies once it is locked."""
    with store.read() as session:
        found = session.scalars(select(ConversationRow.id).where(*conditions)).all()
    for conversation_id in found:
        with store.write() as session:
            own = select(ConversationRow).filter_by(id=conversation_id)
            if session.scalar(own.with_for_update()) and (
                conversation := session.scalar(own.where(*conditions))
            ):
                yield session, conversation


def _refresh_time_left(store: Store, now: datetime) -> None:
    outdated = DraftRow.refresh_at <= now
    owners = select(DraftRow.conversation_id).where(outdated)
    for session, conversation in _each(store, ConversationRow.id.in_(owners)):
        own = select(DraftRow).filter_by(conversation_id=conversation.id)
        for draft in session.scalars(own.where(outdated)):
            draft.refresh_at = None
            draft.unshown_changes += 1


def _show_held_up_replies(store: Store, now: datetime) -> None:
    """An automatic reply that waits for a token or a throttled account is on no card yet."""
    held_up = (
        OutboxRow.status == SendStatus.QUEUED,
        OutboxRow.created_at <= now - LONGEST_UNSEEN_WAIT,
        ~select(DraftRow.id).where(DraftRow.turn_id == OutboxRow.turn_id).exists(),
    )
    owners = select(OutboxRow.conversation_id).where(*held_up)
    for session, conversation in _each(store, ConversationRow.id.in_(owners)):
        own = select(OutboxRow).filter_by(conversation_id=conversation.id)
        for message in session.scalars(own.where(*held_up)).all():
            show_on_card(session, message, DraftStatus.OPEN)


def _remind(store: Store, account: Account, lead: timedelta, now: datetime) -> None:
    wrote_at, reminded_at = ConversationRow.customer_wrote_at, ConversationRow.reminded_at
    waits = select(DraftRow.id).where(
        DraftRow.conversation_id == ConversationRow.id, DraftRow.status == DraftStatus.OPEN
    )
    for window in windows(account):
        closing = (
            ConversationRow.account_id == account.id,
            wrote_at > now - window,
            wrote_at <= now - window + lead,
            reminded_at.is_(None) | (reminded_at < now - lead),
            waits.exists(),
        )
        for session, conversation in _each(store, *closing):
            conversation.reminded_at = now
            left = time_left(account, conversation.customer_wrote_at, now).words
            alert_in_thread(session, conversation, f"Reminder: this customer still waits. {left}")
