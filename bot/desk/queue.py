"""Storing incoming events.

Customer messages wait for the worker. Echoes and unsends take effect as they are stored, so a
busy or absent assistant cannot delay them.
"""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.desk.accounts import accounts_by_id
from bot.desk.conversations import refresh_cards
from bot.desk.echoes import settle_echoes
from bot.desk.metrics import EVENTS
from bot.desk.unsends import erase_if_unsent
from bot.settings import Settings
from knowledge.store.database import Store
from knowledge.store.desk_tables import ConversationRow, EventKind, EventRow

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Event:
    """`key` is the same for every delivery of one event. `note` names what the bot cannot see."""

    key: str
    kind: EventKind
    platform: str
    account_id: str
    occurred_at: datetime
    customer_id: str | None = None
    mid: str | None = None
    text: str = ""
    note: str | None = None


def enqueue(store: Store, settings: Settings, events: Sequence[Event]) -> None:
    """Store the events that are new, all in one transaction."""
    in_order = sorted(events, key=lambda event: event.occurred_at)
    with store.write() as session:
        stored = [event for event in in_order if _store(store, session, event, settings.now())]
    for event in stored:
        EVENTS.labels(event.kind).inc()
    for account_id in {event.account_id for event in stored} - accounts_by_id(settings).keys():
        logger.warning(
            "Kept events for the account id %r, which is not in dmdesk.toml. "
            "Add it and restart to have them handled.",
            account_id,
        )


def _store(store: Store, session: Session, event: Event, now: datetime) -> bool:
    conversation = _lock_or_start(store, session, event) if event.customer_id else None
    insert = store.insert_new(EventRow).values(
        key=event.key,
        kind=event.kind,
        account_id=event.account_id,
        conversation_id=conversation.id if conversation else None,
        mid=event.mid,
        text=event.text,
        note=event.note,
        occurred_at=event.occurred_at,
        received_at=now,
        pending=event.kind in (EventKind.MESSAGE, EventKind.ECHO),
    )
    is_new = session.scalar(insert.returning(EventRow.id)) is not None
    if is_new and conversation:
        _take_effect(session, conversation, event)
    return is_new


def _lock_or_start(store: Store, session: Session, event: Event) -> ConversationRow:
    key = {
        "platform": event.platform,
        "account_id": event.account_id,
        "customer_id": event.customer_id,
    }
    session.execute(store.insert_new(ConversationRow).values(key))
    return session.scalars(select(ConversationRow).filter_by(**key).with_for_update()).one()


def _take_effect(session: Session, conversation: ConversationRow, event: Event) -> None:
    if event.kind == EventKind.MESSAGE:
        previous = conversation.customer_wrote_at or event.occurred_at
        conversation.customer_wrote_at = max(previous, event.occurred_at)
        refresh_cards(session, conversation)
    if event.kind == EventKind.ECHO:
        settle_echoes(session, conversation)
    if event.mid:
        erase_if_unsent(session, conversation, event.mid)
