"""Keeping public comments from crowding out DMs, agents' cards or Meta's limit.

A comment that would add to a full crowd stays undecided, and is decided afresh once there is room.
So none is lost, and no reply waits so long that its price could change.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, Select, func, literal, select
from sqlalchemy.orm import Session

from bot.desk.accounts import accounts_by_id
from bot.desk.alerts import alert
from bot.desk.delivery.limits import comment_time_left, window_problem
from bot.desk.kinds import DraftStatus, SendStatus
from bot.desk.tables import ConversationRow, DraftRow, EventRow, OutboxRow, TurnRow
from bot.desk.timers import machine_now, take_turn
from bot.dialogue.routing.handoffs import CONCERNS
from bot.home.settings import Account, Settings
from knowledge.store.database import Store

# Instagram allows 750 private replies an hour. These make at most 740 in any.
REPLY_INTERVAL, REPLIES_AT_ONCE = timedelta(seconds=6), 140
# For each account, and for each post and kind of card.
MOST_QUEUED, MOST_OPEN = 3, 10
QUESTION, CONCERN, UNDELIVERED, REPLIES = "question", "concern", "undelivered", "replies "
CROWDED = (
    f"More comments wait behind the {MOST_OPEN} open cards on one post. They follow as those are "
    "closed. Naming the post's products, or answering one, may settle many."
)
TOLD_EVERY = timedelta(hours=1)
# A kept comment is looked for when it is this old, and then at four times the age.
FIRST_CHECK, LAST_CHECK = timedelta(minutes=10), timedelta(days=400)


class Kept(NamedTuple):
    account: Account
    customer_id: str
    mid: str
    post: str


def kind_of_card(reason: str) -> str:
    return CONCERN if reason in CONCERNS.values() and reason != "other_language" else QUESTION


def crowd_of(comment: EventRow, kind: str) -> str:
    return f"{kind} {comment.points_at}"


def full_crowd(session: Session, comment: EventRow, card: str | None) -> str | None:
    """The one that its `card`, or with None its automatic reply, must wait for."""
    own = [crowd_of(comment, card or UNDELIVERED), *[REPLIES + comment.account_id] * (not card)]
    full = {*session.scalars(_full_of_cards()), *session.scalars(_full_of_replies())}
    crowd = next((each for each in own if each in full), None)
    if crowd == own[0] and take_turn(session, f"crowd {comment.points_at}", TOLD_EVERY):
        alert(session, CROWDED, comment.account_id)
    return crowd


def has_room() -> ColumnElement[bool]:
    """Of a conversation."""
    crowd = ConversationRow.waits_for
    return crowd.is_(None) | (crowd.not_in(_full_of_cards()) & crowd.not_in(_full_of_replies()))


def open_comment(turn: TurnRow, now: datetime) -> EventRow | None:
    """The turn's comment, while its one private reply is still to be had, or is the only way."""
    if not turn.event.is_comment:
        return None
    for failed in (m for m in turn.outgoing if m.status == SendStatus.FAILED):
        if not window_problem(None, failed.conversation.customer_wrote_at, now, by_person=False):
            return None
    gone = (SendStatus.SENDING, SendStatus.SENT, SendStatus.UNKNOWN)
    is_open = comment_time_left(turn.event.occurred_at, now)
    return turn.event if is_open and all(m.status not in gone for m in turn.outgoing) else None


def may_reply_privately(session: Session, account_id: str) -> bool:
    """It counts as one of the account's, if so."""
    name = f"private replies of {account_id}"
    return take_turn(session, name, REPLY_INTERVAL, burst=REPLIES_AT_ONCE)


def comment_to_check(store: Store, settings: Settings) -> Kept | None:
    """One that is due, whose next check this sets."""
    accounts, now = accounts_by_id(settings), machine_now()
    due = select(EventRow).where(EventRow.check_at <= now, EventRow.account_id.in_(accounts))
    with store.read() as session:
        if not (found := session.scalar(due.order_by(EventRow.check_at).limit(1))):
            return None
    with store.write() as session:
        conversation = session.get(ConversationRow, found.conversation_id, with_for_update=True)
        if not (conversation and (event := session.scalar(due.filter_by(id=found.id)))):
            return None
        age = max(settings.now() - event.occurred_at, FIRST_CHECK)
        event.check_at = now + 3 * age if event.text and age < LAST_CHECK else None
        if not (event.text and event.mid and event.points_at):
            return None
        account = accounts[event.account_id]
        return Kept(account, conversation.customer_id, event.mid, event.points_at)


def _full_of_cards() -> Select[str | None]:
    own = select(DraftRow.crowd).where(DraftRow.crowd.is_not(None))
    own = own.where(DraftRow.status == DraftStatus.OPEN)
    return own.group_by(DraftRow.crowd).having(func.count() >= MOST_OPEN)


def _full_of_replies() -> Select[str]:
    queued = select(literal(REPLIES) + EventRow.account_id).select_from(OutboxRow)
    queued = queued.join(OutboxRow.turn).join(TurnRow.event)
    queued = queued.where(OutboxRow.status == SendStatus.QUEUED, EventRow.is_comment)
    return queued.group_by(EventRow.account_id).having(func.count() >= MOST_QUEUED)
