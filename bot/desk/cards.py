"""What an agent is shown about a draft, whatever shows it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from bot.desk.accounts import accounts_by_id
from bot.desk.conversations import latest_draft, lock_conversation, open_drafts
from bot.desk.deliveries import is_notice
from bot.desk.drafts import CLOSED, GONE, STALE, Refused, is_stale, sendable_text
from bot.desk.worker import SOURCES
from bot.dialogue.turn import Source
from bot.settings import Settings
from knowledge.store.database import Store
from knowledge.store.desk_tables import DraftRow, DraftStatus, EventRow, Hold, OutboxRow, SendStatus


class Action(StrEnum):
    SEND = "send"
    EDIT = "edit"
    DISMISS = "dismiss"
    HAND_BACK = "hand_back"


@dataclass(frozen=True)
class Message:
    text: str
    note: str | None
    written_at: datetime


@dataclass(frozen=True)
class Delivery:
    text: str
    agent: str | None
    is_notice: bool
    status: SendStatus
    problem: str | None


@dataclass(frozen=True)
class Card:
    """The newest open card stands for the `earlier` unanswered messages too, urgency included."""

    draft_id: int
    account: str
    platform: str
    customer_id: str
    message: Message
    earlier: tuple[Message, ...]
    urgent: bool
    draft: str | None
    hold: Hold
    explanation: str
    sources: tuple[Source, ...]
    status: DraftStatus
    closed_by: str | None
    stale: bool
    deliveries: tuple[Delivery, ...]
    actions: tuple[Action, ...]


@dataclass(frozen=True)
class Place:
    """Where a card was posted."""

    channel: str
    ts: str


@dataclass(frozen=True)
class ChangedCard:
    card: Card
    place: Place | None
    conversation_id: int
    changes: int


def card_to_edit(store: Store, settings: Settings, draft_id: int) -> Card:
    """The card as it is now. Raises `Refused` unless it still takes a reply."""
    with store.read() as session:
        draft = session.get(DraftRow, draft_id)
        if draft is None:
            raise Refused(GONE)
        card = _card(session, settings, draft)
    if Action.EDIT not in card.actions:
        raise Refused(STALE if card.stale else CLOSED)
    return card


def next_changed_card(
    store: Store, settings: Settings, *, skip: Collection[int] = ()
) -> ChangedCard | None:
    """The oldest card that is new, or has changed since it was shown."""
    # Ordering by the primary key would make SQLite scan the table instead of the index.
    changed = select(DraftRow.id).where(DraftRow.unshown_changes > 0)
    with store.read() as session:
        draft_id = min(set(session.scalars(changed)).difference(skip), default=None)
        if draft_id is None:
            return None
        draft = session.get_one(DraftRow, draft_id)
        card = _card(session, settings, draft)
        return ChangedCard(card, _place(draft), draft.conversation_id, draft.unshown_changes)


def mark_shown(store: Store, shown: ChangedCard, place: Place) -> None:
    change = update(DraftRow).filter_by(id=shown.card.draft_id)
    left = DraftRow.unshown_changes - shown.changes
    with store.write() as session:
        lock_conversation(session, shown.conversation_id)
        session.execute(
            change.values(unshown_changes=left, card_channel=place.channel, card_ts=place.ts)
        )


def _place(draft: DraftRow) -> Place | None:
    if draft.card_channel and draft.card_ts:
        return Place(draft.card_channel, draft.card_ts)
    return None


def _card(session: Session, settings: Settings, draft: DraftRow) -> Card:
    conversation, turn = draft.conversation, draft.turn
    account = accounts_by_id(settings).get(conversation.account_id)
    is_open = draft.status == DraftStatus.OPEN
    stale = is_open and is_stale(session, draft)
    current = is_open and not stale
    earlier = open_drafts(session, conversation)[:-1] if current else []
    return Card(
        draft_id=draft.id,
        account=account.name if account else conversation.account_id,
        platform=conversation.platform,
        customer_id=conversation.customer_id,
        message=_message(turn.event),
        earlier=tuple(_message(other.turn.event) for other in earlier),
        urgent=any(other.turn.urgent for other in [*earlier, draft]),
        draft=sendable_text(draft),
        hold=Hold(draft.hold),
        explanation=turn.explanation,
        sources=SOURCES.validate_python(turn.sources),
        status=DraftStatus(draft.status),
        closed_by=draft.closed_by,
        stale=stale,
        deliveries=tuple(map(_delivery, turn.outgoing)),
        actions=_actions(session, draft, current=current),
    )


def _actions(session: Session, draft: DraftRow, *, current: bool) -> tuple[Action, ...]:
    conversation = draft.conversation
    offered = {
        Action.SEND: current and sendable_text(draft),
        Action.EDIT: current,
        Action.DISMISS: current,
        Action.HAND_BACK: conversation.taken_over and draft is latest_draft(session, conversation),
    }
    return tuple(action for action, is_offered in offered.items() if is_offered)


def _message(event: EventRow) -> Message:
    return Message(event.text, event.note, event.occurred_at)


def _delivery(row: OutboxRow) -> Delivery:
    return Delivery(row.text, row.agent, is_notice(row), SendStatus(row.status), row.problem)
