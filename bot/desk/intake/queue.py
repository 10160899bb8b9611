"""Storing incoming events.

Customer messages wait for the worker. Everything else takes effect as it is stored, so a busy or
absent assistant cannot delay it.
"""

import logging
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import bindparam, func, select, update
from sqlalchemy.orm import Session

from bot.desk.accounts import accounts_by_id
from bot.desk.delivery.pauses import follow_policy
from bot.desk.intake.comments import FIRST_CHECK
from bot.desk.intake.copies import without_copies
from bot.desk.intake.echoes import settle_echoes
from bot.desk.intake.events import Address, Event
from bot.desk.intake.posts import note_sightings
from bot.desk.kinds import DraftStatus, EventKind, Hold
from bot.desk.monitoring import EVENTS
from bot.desk.privacy.unsends import erase_unsent
from bot.desk.tables import ConversationRow, DraftRow, EventRow
from bot.desk.timers import machine_now
from bot.desk.turns.bursts import is_wordless
from bot.dialogue.wording.voice import without_subject
from bot.home.settings import Settings
from ingest.cleaning.personal import HANDLE, LINK
from knowledge.store.database import Store, in_parts
from knowledge.store.tables import ErasedRow

logger = logging.getLogger(__name__)

# A customer who keeps typing is still answered after this many of the waits for a burst.
LONGEST_BURST = 5
RATE_PERIOD = timedelta(minutes=1)
STORED = ["key", "kind", "account_id", "mid", "text", "note", "occurred_at", "edit", "refers_to"]
STORED += ["author", "is_comment"]
# These open the window for a reply, as a message does.
IN_THE_THREAD = (EventKind.REACTION, EventKind.REFERRAL)
# The post and the question about it may be two messages, so half of that waits longer.
HALF_SAID, LONGER = re.compile(r"\b(?:this|these|dis)\b", re.I), 3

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
ECHOED = select(EventRow.conversation_id).where(
    EventRow.pending,
    EventRow.kind == EventKind.ECHO,
    EventRow.conversation_id.in_(bindparam("conversations")),
)
REDRAW = (
    update(DraftRow)
    .where(DraftRow.turn_id.in_(NEWEST_OPEN))
    .values(unshown_changes=DraftRow.unshown_changes + 1)
)


def enqueue(store: Store, settings: Settings, events: Sequence[Event]) -> None:
    """Store the events that are new. Reads and the like are only counted."""
    kept = [event for event in events if _is_wanted(settings, event)]
    wanted = {event.key: _with_its_customer(store, event) for event in kept}
    EVENTS.labels(EventKind.OTHER).inc(len(events) - len(kept))
    stored: list[Event] = []
    for part in in_parts(sorted(wanted.values(), key=lambda event: event.occurred_at)):
        with store.write() as session:
            stored += _store(store, session, settings, part)
    for event in stored:
        EVENTS.labels(event.kind).inc()
    for account_id in {event.account_id for event in stored} - accounts_by_id(settings).keys():
        logger.warning(
            "Kept events for the account id %r, which is not in dmdesk.toml. "
            "Add it to have them handled.",
            account_id,
        )


def _is_wanted(settings: Settings, event: Event) -> bool:
    """A comment of nothing but tags and emoji is not even kept."""
    if not event.is_comment or event.kind == EventKind.UNSEND:
        return event.kind != EventKind.OTHER
    account = accounts_by_id(settings).get(event.account_id)
    is_a_customers = account and account.comments and event.customer_id not in account.own_ids
    return bool(is_a_customers) and not is_wordless(HANDLE.sub("", event.text))


def _with_its_customer(store: Store, event: Event) -> Event:
    """The deletion of a comment may name nobody, or whoever deleted it."""
    if not (event.is_comment and event.kind == EventKind.UNSEND):
        return event
    own = select(ConversationRow.customer_id).join(EventRow).where(EventRow.is_comment)
    own = own.where(ConversationRow.account_id == event.account_id, EventRow.mid == event.mid)
    with store.read() as session:
        author = session.scalar(own.limit(1))
    return replace(event, customer_id=author or event.customer_id)


def _store(
    store: Store, session: Session, settings: Settings, events: Sequence[Event]
) -> list[Event]:
    erased = set(session.connection().scalars(ERASED, {"keys": [event.key for event in events]}))
    if not (events := [event for event in events if event.key not in erased]):
        return []
    conversations = _lock_or_start(store, session, {e.address for e in events if e.customer_id})
    if not (events := without_copies(session, events, conversations)):
        return []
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
    for account in settings.brand.accounts:
        note_sightings(
            session, account, (e.post for e in new if e.post and e.account_id == account.id)
        )
    for event in new:
        if event.kind == EventKind.POLICY:
            follow_policy(session, event.account_id, event.text)
    return new


def _row(event: Event, conversation: ConversationRow | None, now: datetime) -> dict[str, object]:
    return {name: getattr(event, name) for name in STORED} | {
        "points_at": event.post and event.post.pointer,
        "check_at": machine_now() + FIRST_CHECK if event.is_comment else None,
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
        conversation.handle = next((e.handle for e in own if e.handle), conversation.handle)
        if any(event.kind == EventKind.REFERRAL for event in own):
            conversation.state = without_subject(conversation.state)
        if messages := [event for event in own if event.kind == EventKind.MESSAGE]:
            _wait_for_burst(settings, conversation, messages)
            written_to += [conversation.id] * any(not event.is_comment for event in messages)
        times = [conversation.customer_wrote_at, *(e.occurred_at for e in own if _opens_window(e))]
        conversation.customer_wrote_at = max(filter(None, times), default=None)
        said = (event for event in own if event.kind not in (EventKind.ECHO, EventKind.REACTION))
        if any(_precedes_reply(conversation, event) for event in said):
            conversation.unlearned_changes += 1
    if written_to:  # a new message makes the newest open card stale, which takes its buttons away
        session.connection().execute(REDRAW, {"conversations": written_to})
    echoed = set(session.connection().scalars(ECHOED, {"conversations": written_to}))
    for conversation, own in events.items():
        if any(event.kind == EventKind.ECHO for event in own) or conversation.id in echoed:
            settle_echoes(session, settings, conversation)
    mids = {event.mid for own in events.values() for event in own if event.mid}
    erase_unsent(session, settings, list(events), mids)


def _opens_window(event: Event) -> bool:
    """Meta does not say that an edit does."""
    is_written = event.kind == EventKind.MESSAGE and not (event.edit or event.is_comment)
    return is_written or event.kind in IN_THE_THREAD


def _precedes_reply(conversation: ConversationRow, event: Event) -> bool:
    """Then the history has paired that reply with the wrong question, or with none."""
    return bool(conversation.person_wrote_at and event.occurred_at <= conversation.person_wrote_at)


def _wait_for_burst(settings: Settings, conversation: ConversationRow, new: list[Event]) -> None:
    now, wait = machine_now(), timedelta(seconds=settings.brand.burst_seconds)
    is_direct = any(not event.is_comment for event in new)
    is_first = not conversation.waiting_since or (is_direct and conversation.only_comments)
    if is_first:
        conversation.only_comments, conversation.waiting_since = not is_direct, now
    if is_direct or conversation.only_comments:
        is_half = is_first and len(new) == 1 and _is_half_said(new[0])
        latest = (conversation.waiting_since or now) + LONGEST_BURST * wait
        conversation.due_at = min(now + wait * (LONGER if is_half else 1), latest)
    conversation.waits_for, conversation.is_urgent = None, conversation.is_urgent or None
    if not conversation.rate_started_at or now - conversation.rate_started_at > RATE_PERIOD:
        conversation.rate_started_at, conversation.rate_count = now, 0
    conversation.rate_count += len(new)


def _is_half_said(event: Event) -> bool:
    if event.post:
        return not event.text.strip()
    return bool(HALF_SAID.search(event.text)) and not LINK.search(event.text)
