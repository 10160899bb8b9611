"""Storing incoming events.

Customer messages wait for the worker. Everything else takes effect as it is stored, so a busy or
absent assistant cannot delay it.
"""

import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import bindparam, func, select, update
from sqlalchemy.orm import Session

from bot.desk.accounts import accounts_by_id
from bot.desk.echoes import settle_echoes
from bot.desk.metrics import EVENTS
from bot.desk.pauses import follow_policy
from bot.desk.timers import machine_now
from bot.desk.unsends import erase_unsent
from bot.dialogue.voice import without_subject
from bot.settings import Settings
from knowledge.store.database import Store, in_parts
from knowledge.store.desk_tables import (
    ConversationRow,
    DraftRow,
    DraftStatus,
    EventKind,
    EventRow,
    Hold,
)
from knowledge.store.tables import ErasedRow

logger = logging.getLogger(__name__)

# A customer who keeps typing is still answered after this many of the waits for a burst.
LONGEST_BURST = 5
RATE_PERIOD = timedelta(minutes=1)
STORED = ("key", "kind", "account_id", "mid", "text", "note", "occurred_at", "edit", "refers_to")

# Building a statement costs more than running it, and a webhook waits for each of these.
ERASED = select(ErasedRow.digest).where(ErasedRow.digest.in_(bindparam("keys")))
ADDRESS = ("platform", "account_id", "customer_id")
# Always in the same order, so that two batches cannot deadlock.
LOCKED = (
    select(ConversationRow)
    .where(*(getattr(ConversationRow, part).in_(bindparam(part)) for part in ADDRESS))
    .order_by(ConversationRow.id)
    .with_for_update()
)
NEWEST_OPEN = (
    select(func.max(DraftRow.turn_id))
    .where(DraftRow.conversation_id.in_(bindparam("conversations")))
    .where(DraftRow.status == DraftStatus.OPEN, DraftRow.hold != Hold.CORRECTION)
    .group_by(DraftRow.conversation_id)
)
REDRAW = (
    update(DraftRow)
    .where(DraftRow.turn_id.in_(NEWEST_OPEN))
    .values(unshown_changes=DraftRow.unshown_changes + 1)
)

# A conversation's platform, account id and customer id.
Address = tuple[str, str, str]


@dataclass(frozen=True)
class Event:
    """`key` is the same for every delivery of one event. `EventRow` explains the other fields."""

    key: str
    kind: EventKind
    platform: str
    account_id: str
    occurred_at: datetime
    customer_id: str | None = None
    mid: str | None = None
    text: str = ""
    note: str | None = None
    edit: int = 0
    refers_to: str | None = None
    author: str | None = None

    @property
    def address(self) -> Address:
        return self.platform, self.account_id, self.customer_id or ""


def enqueue(store: Store, settings: Settings, events: Sequence[Event]) -> None:
    """Store the events that are new. Reads, reactions and the like are only counted."""
    wanted = {event.key: event for event in events if event.kind != EventKind.OTHER}
    EVENTS.labels(EventKind.OTHER).inc(sum(event.kind == EventKind.OTHER for event in events))
    stored: list[Event] = []
    for part in in_parts(sorted(wanted.values(), key=lambda event: event.occurred_at)):
        with store.write() as session:
            stored += _store(store, session, settings, part)
    for event in stored:
        EVENTS.labels(event.kind).inc()
    for account_id in {event.account_id for event in stored} - accounts_by_id(settings).keys():
        logger.warning(
            "Kept events for the account id %r, which is not in dmdesk.toml. "
            "Add it and restart to have them handled.",
            account_id,
        )


def _store(
    store: Store, session: Session, settings: Settings, events: Sequence[Event]
) -> list[Event]:
    erased = set(session.connection().scalars(ERASED, {"keys": [event.key for event in events]}))
    if not (events := [event for event in events if event.key not in erased]):
        return []
    conversations = _lock_or_start(store, session, {e.address for e in events if e.customer_id})
    rows = [_row(event, conversations.get(event.address), settings.now()) for event in events]
    added = set(
        session.connection().scalars(store.insert_new(EventRow).returning(EventRow.key), rows)
    )
    new = [event for event in events if event.key in added]
    own: defaultdict[ConversationRow, list[Event]] = defaultdict(list)
    for event in new:
        if event.customer_id:
            own[conversations[event.address]].append(event)
    _take_effect(session, settings, own)
    for event in new:
        if event.kind == EventKind.POLICY:
            follow_policy(session, event.account_id, event.text)
    return new


def _row(event: Event, conversation: ConversationRow | None, now: datetime) -> dict[str, object]:
    return {name: getattr(event, name) for name in STORED} | {
        "author": event.author,
        "conversation_id": conversation and conversation.id,
        "received_at": now,
        "pending": event.kind in (EventKind.MESSAGE, EventKind.ECHO),
    }


def _lock_or_start(
    store: Store, session: Session, addresses: set[Address]
) -> dict[Address, ConversationRow]:
    among = {part: list({each[n] for each in addresses}) for n, part in enumerate(ADDRESS)}

    def locked() -> dict[Address, ConversationRow]:
        return {
            (c.platform, c.account_id, c.customer_id): c for c in session.scalars(LOCKED, among)
        }

    found = locked()
    if missing := sorted(addresses - found.keys()):
        rows = [dict(zip(ADDRESS, each, strict=True)) for each in missing]
        session.connection().execute(store.insert_new(ConversationRow), rows)
        return locked()
    return found


def _take_effect(
    session: Session, settings: Settings, events: dict[ConversationRow, list[Event]]
) -> None:
    written_to = []
    for conversation, own in events.items():
        if any(event.kind == EventKind.REFERRAL for event in own):
            conversation.state = without_subject(conversation.state)
        if messages := [event for event in own if event.kind == EventKind.MESSAGE]:
            _wait_for_burst(settings, conversation, messages)
            written_to.append(conversation.id)
        if any(
            event.kind != EventKind.ECHO and _precedes_reply(conversation, event) for event in own
        ):
            conversation.unlearned_changes += 1
    if written_to:  # a new message makes the newest open card stale, which takes its buttons away
        session.connection().execute(REDRAW, {"conversations": written_to})
    for conversation, own in events.items():
        if any(event.kind == EventKind.ECHO for event in own):
            settle_echoes(session, settings, conversation)
    mids = {event.mid for own in events.values() for event in own if event.mid}
    erase_unsent(session, settings, list(events), mids)


def _precedes_reply(conversation: ConversationRow, event: Event) -> bool:
    """Then the history has paired that reply with the wrong question, or with none."""
    return bool(conversation.person_wrote_at and event.occurred_at <= conversation.person_wrote_at)


def _wait_for_burst(settings: Settings, conversation: ConversationRow, new: list[Event]) -> None:
    now, wait = machine_now(), timedelta(seconds=settings.brand.burst_seconds)
    conversation.waiting_since = conversation.waiting_since or now
    conversation.due_at = min(now + wait, conversation.waiting_since + LONGEST_BURST * wait)
    if not conversation.rate_started_at or now - conversation.rate_started_at > RATE_PERIOD:
        conversation.rate_started_at, conversation.rate_count = now, 0
    conversation.rate_count += len(new)
    # Meta does not say that an edit opens the window again.
    times = [conversation.customer_wrote_at, *(e.occurred_at for e in new if not e.edit)]
    conversation.customer_wrote_at = max(filter(None, times), default=None)
