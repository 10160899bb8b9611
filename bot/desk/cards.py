"""What an agent is shown about a draft, whatever shows it."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import case, func, select
from sqlalchemy.orm import Session

from bot.desk.accounts import accounts_by_id
from bot.desk.bursts import read_burst
from bot.desk.comments import open_comment
from bot.desk.conversations import is_correction, latest_draft, waiting_in
from bot.desk.deliveries import is_notice
from bot.desk.drafts import GONE, Refused, is_stale, refusal, sendable_text
from bot.desk.limits import TimeLeft, comment_time_left, time_left
from bot.desk.posts import Pointed, can_be_named, pointed
from bot.desk.turns import SOURCES
from bot.dialogue.turn import Source
from bot.settings import Account, Settings
from knowledge.store.database import Store
from knowledge.store.desk_tables import (
    ConversationRow,
    DraftRow,
    DraftStatus,
    Hold,
    OutboxRow,
    SendStatus,
    TurnRow,
)

# In Slack the earlier cards are in the thread. The console's queue has only the newest.
EARLIER_SHOWN, EARLIER_QUEUED = 3, 50


class Action(StrEnum):
    SEND = "send"
    EDIT = "edit"
    DISMISS = "dismiss"
    CLAIM = "claim"
    HAND_BACK = "hand_back"
    NAME_POST = "name_post"


@dataclass(frozen=True)
class Message:
    """A burst, one line for each of its messages."""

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
    more_earlier: int
    urgent: bool
    draft: str | None
    hold: Hold
    explanation: str
    sources: tuple[Source, ...]
    status: DraftStatus
    closed_by: str | None
    claimed_by: str | None
    stale: bool
    time_left: TimeLeft | None
    deliveries: tuple[Delivery, ...]
    actions: tuple[Action, ...]
    post: Pointed | None = None


def card_to_edit(store: Store, settings: Settings, draft_id: int, agent: str) -> Card:
    """The card as it is now. Raises `Refused` unless it still takes a reply from this agent."""
    with store.read() as session:
        draft = session.get(DraftRow, draft_id)
        if draft is None:
            raise Refused(GONE)
        if problem := refusal(session, draft, agent):
            raise Refused(problem)
        return card_of(session, settings, draft)


def queued_cards(store: Store, settings: Settings, start: int, limit: int) -> list[Card]:
    """Each conversation's newest card if it has buttons, and the corrections. Urgent ones first."""
    is_open = DraftRow.status == DraftStatus.OPEN
    own = case((DraftRow.hold == Hold.CORRECTION, DraftRow.id), else_=0)
    urgency = func.max(case((is_open & TurnRow.urgent, 1), else_=0))
    waited = func.min(case((is_open, DraftRow.id)))
    newest = func.coalesce(func.max(case((is_open, DraftRow.id))), func.max(DraftRow.id))
    query = (
        select(newest)
        .join(DraftRow.turn)
        .join(DraftRow.conversation)
        .where(is_open | (ConversationRow.taken_over & (DraftRow.hold != Hold.CORRECTION)))
        .group_by(DraftRow.conversation_id, own)
        .order_by(urgency.desc(), waited.nulls_last(), newest)
    )
    with store.read() as session:
        drafts = [
            session.get(DraftRow, id_)
            for id_ in session.scalars(query.offset(start).limit(limit)).all()
        ]
        return [card_of(session, settings, draft, EARLIER_QUEUED) for draft in drafts if draft]


def card_of(
    session: Session, settings: Settings, draft: DraftRow, shown: int = EARLIER_SHOWN
) -> Card:
    conversation, turn = draft.conversation, draft.turn
    account = accounts_by_id(settings).get(conversation.account_id)
    is_open = draft.status == DraftStatus.OPEN
    stale = is_open and is_stale(session, draft)
    current = is_open and not stale
    stands_for_others = current and not is_correction(draft)
    earlier, count, is_urgent = (
        _earlier(session, draft, shown) if stands_for_others else ((), 0, False)
    )
    return Card(
        draft_id=draft.id,
        account=account.name if account else conversation.account_id,
        platform=conversation.platform,
        customer_id=conversation.customer_id,
        message=_message(turn),
        earlier=earlier,
        more_earlier=count - len(earlier),
        urgent=is_urgent or turn.urgent,
        draft=sendable_text(draft),
        hold=Hold(draft.hold),
        explanation=turn.explanation,
        sources=SOURCES.validate_python(turn.sources),
        status=DraftStatus(draft.status),
        closed_by=draft.closed_by,
        claimed_by=conversation.claimed_by if current else None,
        stale=stale,
        time_left=_time_left(account, draft, settings.now()) if current else None,
        deliveries=tuple(map(_delivery, turn.outgoing)),
        actions=_actions(session, draft, current=current),
        post=pointed(session, account.name, post) if account and (post := _post(draft)) else None,
    )


def _post(draft: DraftRow) -> str | None:
    return draft.turn.post if draft.turn.post and can_be_named(draft.turn.post) else None


def _time_left(account: Account | None, draft: DraftRow, now: datetime) -> TimeLeft | None:
    if comment := open_comment(draft.turn, now):
        return comment_time_left(comment.occurred_at, now)
    return time_left(account, draft.conversation.customer_wrote_at, now)


def _earlier(
    session: Session, draft: DraftRow, shown: int
) -> tuple[tuple[Message, ...], int, bool]:
    """A few other messages that wait, the urgent and the newest; their number; any urgency."""
    others = waiting_in(draft.conversation).where(DraftRow.id != draft.id).join(DraftRow.turn)
    totals = others.with_only_columns(func.count(), func.count(case((TurnRow.urgent, 1))))
    count, urgent = session.execute(totals).one()
    last = others.order_by(TurnRow.urgent.desc(), DraftRow.turn_id.desc()).limit(shown)
    turns = sorted((each.turn for each in session.scalars(last)), key=lambda turn: turn.id)
    return tuple(map(_message, turns)), count, bool(urgent)


def _actions(session: Session, draft: DraftRow, *, current: bool) -> tuple[Action, ...]:
    conversation = draft.conversation
    offered = {
        Action.SEND: current and sendable_text(draft),
        Action.EDIT: current,
        Action.DISMISS: current,
        Action.CLAIM: current and not is_correction(draft),
        Action.NAME_POST: current and _post(draft),
        Action.HAND_BACK: conversation.taken_over and draft is latest_draft(session, conversation),
    }
    return tuple(action for action, is_offered in offered.items() if is_offered)


def _message(turn: TurnRow) -> Message:
    burst = read_burst(turn.events)
    return Message("\n".join(burst.texts), "; ".join(burst.notes) or None, turn.event.occurred_at)


def _delivery(row: OutboxRow) -> Delivery:
    return Delivery(row.text, row.agent, is_notice(row), SendStatus(row.status), row.problem)
