"""What an agent is shown about a draft, whatever shows it."""

import hashlib
from dataclasses import dataclass, replace
from datetime import datetime, tzinfo

from sqlalchemy import Select, case, func, select
from sqlalchemy.orm import Session

from bot.desk.accounts import accounts_by_id
from bot.desk.cards.drafts import GONE, sendable_text, situation_of
from bot.desk.cards.life import Action, Refused, offered, refusal
from bot.desk.cards.scopes import Change, change_in
from bot.desk.conversations import is_correction, waiting_in
from bot.desk.delivery.limits import TimeLeft, comment_time_left, time_left
from bot.desk.delivery.outcomes import is_notice
from bot.desk.intake.comments import open_comment
from bot.desk.intake.posts import Pointed, pointed
from bot.desk.kinds import DraftStatus, Hold, Scope, SendStatus
from bot.desk.tables import ConversationRow, DraftRow, EventRow, OutboxRow, TurnRow
from bot.desk.turns.bursts import read_burst
from bot.desk.turns.stored import SOURCES
from bot.dialogue.turn import Source
from bot.home.opening import zone_of
from bot.home.settings import Account, Settings
from knowledge.store.database import Store

# In Slack the earlier cards are in the thread. The console's queue has only the newest.
EARLIER_SHOWN, EARLIER_QUEUED = 3, 50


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
    handle: str | None = None
    link: str | None = None
    change: Change | None = None
    conversation_id: int = 0


def card_to_edit(store: Store, settings: Settings, draft_id: int, agent: str) -> Card:
    """The card as it is now. Raises `Refused` unless it still takes a reply from this agent."""
    with store.read() as session:
        draft = session.get(DraftRow, draft_id)
        if draft is None:
            raise Refused(GONE)
        if problem := refusal(situation_of(session, draft), Action.EDIT, agent):
            raise Refused(problem)
        return card_of(session, settings, draft, zone_of(settings, store))


def queued_cards(store: Store, settings: Settings, start: int, limit: int) -> list[Card]:
    """Each conversation's newest open card, and the corrections. Urgent ones first."""
    is_open = DraftRow.status == DraftStatus.OPEN
    own = case((DraftRow.hold == Hold.CORRECTION, DraftRow.id), else_=0)
    urgency = func.max(case((TurnRow.urgent, 1), else_=0))
    query = select(func.max(DraftRow.turn_id)).join(DraftRow.turn).where(is_open)
    query = query.group_by(DraftRow.conversation_id, own)
    query = query.order_by(urgency.desc(), func.min(DraftRow.id))
    return _cards(store, settings, query.offset(start).limit(limit))


def cards_in_question(store: Store, settings: Settings, limit: int) -> list[Card]:
    query = select(DraftRow.turn_id).filter_by(scope=Scope.ASKED).order_by(DraftRow.id)
    return _cards(store, settings, query.limit(limit))


def cards_to_hand_back(store: Store, settings: Settings, limit: int) -> list[Card]:
    """The last of each conversation that a person has, and in which nothing waits."""
    waiting = func.count(case((DraftRow.status == DraftStatus.OPEN, 1)))
    query = select(newest := func.max(DraftRow.turn_id)).join(DraftRow.conversation)
    query = query.where(ConversationRow.taken_over, DraftRow.hold != Hold.CORRECTION)
    query = query.group_by(DraftRow.conversation_id).having(waiting == 0)
    return _cards(store, settings, query.order_by(newest.desc()).limit(limit))


def cards_under_way(store: Store, settings: Settings, limit: int) -> list[Card]:
    """Those whose agent's reply has not been delivered yet."""
    unfinished = OutboxRow.status.in_([SendStatus.QUEUED, SendStatus.SENDING])
    query = select(OutboxRow.turn_id).where(unfinished, OutboxRow.agent.is_not(None))
    return _cards(store, settings, query.order_by(OutboxRow.id).limit(limit))


def queue_stamp(store: Store) -> str:
    """It changes whenever the queue would look otherwise, but for the time that is left."""
    shown = (DraftRow.status == DraftStatus.OPEN) | (DraftRow.scope == Scope.ASKED)
    people = (
        ConversationRow.id,
        ConversationRow.claimed_by,
        ConversationRow.taken_over,
        ConversationRow.handle,
    )
    queries = (
        select(DraftRow.id, DraftRow.status, DraftRow.text, TurnRow.explanation, *people)
        .join(DraftRow.turn)
        .join(DraftRow.conversation)
        .where(shown)
        .order_by(DraftRow.id),
        select(*people).filter_by(taken_over=True).order_by(ConversationRow.id),
        select(OutboxRow.id, OutboxRow.status, OutboxRow.problem)
        .order_by(OutboxRow.id.desc())
        .limit(100),
        select(func.max(EventRow.id)),
    )
    with store.read() as session:
        state = [session.execute(each).all() for each in queries]
    return hashlib.sha256(str(state).encode()).hexdigest()[:16]


def _cards(store: Store, settings: Settings, turns: Select[int]) -> list[Card]:
    zone = zone_of(settings, store)
    with store.read() as session:
        ids = session.scalars(turns).all()
        drafts = session.scalars(select(DraftRow).where(DraftRow.turn_id.in_(ids)))
        ordered = sorted(drafts, key=lambda draft: ids.index(draft.turn_id))
        return [card_of(session, settings, draft, zone, EARLIER_QUEUED) for draft in ordered]


def card_of(
    session: Session, settings: Settings, draft: DraftRow, zone: tzinfo, shown: int = EARLIER_SHOWN
) -> Card:
    conversation, turn = draft.conversation, draft.turn
    account = accounts_by_id(settings).get(conversation.account_id)
    situation = situation_of(session, draft)
    current, post = situation.is_current, turn.post if situation.has_post else None
    stands_for_others = current and not is_correction(draft)
    earlier, count, is_urgent = (
        _earlier(session, draft, shown) if stands_for_others else ((), 0, False)
    )
    return Card(
        draft_id=draft.id,
        account=account.name if account else conversation.account_id,
        platform=conversation.platform,
        customer_id=conversation.customer_id,
        message=replace(own := _message(turn), written_at=own.written_at.astimezone(zone)),
        earlier=earlier,
        more_earlier=count - len(earlier),
        urgent=is_urgent or (turn.urgent and draft.status == DraftStatus.OPEN),
        draft=sendable_text(draft),
        hold=Hold(draft.hold),
        explanation=turn.explanation,
        sources=SOURCES.validate_python(turn.sources),
        status=DraftStatus(draft.status),
        closed_by=draft.closed_by,
        claimed_by=conversation.claimed_by if stands_for_others else None,
        stale=situation.is_stale,
        time_left=_time_left(account, draft, settings.now().astimezone(zone)) if current else None,
        deliveries=tuple(map(_delivery, turn.outgoing)),
        actions=offered(situation),
        post=pointed(session, account.name, post) if account and post else None,
        conversation_id=conversation.id,
        handle=conversation.handle,
        link=conversation.link,
        change=change_in(session, draft) if situation.asks_scope else None,
    )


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


def _message(turn: TurnRow) -> Message:
    burst = read_burst(turn.events)
    return Message("\n".join(burst.texts), "; ".join(burst.notes) or None, turn.event.occurred_at)


def _delivery(row: OutboxRow) -> Delivery:
    return Delivery(row.text, row.agent, is_notice(row), SendStatus(row.status), row.problem)
