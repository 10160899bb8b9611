"""The changes to a conversation that several parts share. All run in the caller's transaction."""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import Select, bindparam, select
from sqlalchemy.orm import Session

from bot.desk.cards.life import Step, after
from bot.desk.intake.comments import UNDELIVERED, crowd_of, kind_of_card
from bot.desk.kinds import DraftStatus, EventKind, Hold, SendStatus
from bot.desk.tables import ConversationRow, DraftRow, EventRow, OutboxRow

# Building a statement costs more than running it, and every turn and reply runs these.
LOCKED = select(ConversationRow).filter_by(id=bindparam("own")).with_for_update()
PENDING = (
    select(EventRow)
    .filter_by(conversation_id=bindparam("own"), kind=bindparam("kind"), pending=True)
    .order_by(EventRow.occurred_at, EventRow.id)
)


def lock_conversation(session: Session, conversation_id: int) -> ConversationRow:
    """Take the row's lock. Call it before loading the conversation's other rows."""
    return session.get_one(ConversationRow, conversation_id, with_for_update=True)


def locked_if_there(session: Session, conversation_id: int) -> ConversationRow | None:
    """None once it has been erased."""
    return session.scalar(LOCKED, {"own": conversation_id})


def open_drafts(session: Session, conversation: ConversationRow) -> list[DraftRow]:
    """The customer's messages that wait for an agent, oldest first."""
    return list(session.scalars(waiting_in(conversation).order_by(DraftRow.turn_id)))


def newest_open_draft(session: Session, conversation: ConversationRow) -> DraftRow | None:
    """For each turn's work, which must not grow with the number that wait."""
    return session.scalar(waiting_in(conversation).order_by(DraftRow.turn_id.desc()).limit(1))


def waiting_in(conversation: ConversationRow) -> Select[DraftRow]:
    return _drafts(conversation).filter_by(status=DraftStatus.OPEN)


def latest_draft(session: Session, conversation: ConversationRow) -> DraftRow | None:
    return session.scalar(_drafts(conversation).order_by(DraftRow.turn_id.desc()).limit(1))


def is_correction(draft: DraftRow) -> bool:
    """A correction answers no message, so it neither closes other cards nor goes stale."""
    return draft.hold == Hold.CORRECTION


def _drafts(conversation: ConversationRow) -> Select[DraftRow]:
    own = select(DraftRow).filter_by(conversation_id=conversation.id)
    return own.where(DraftRow.hold != Hold.CORRECTION)


def pending_events(
    session: Session, conversation: ConversationRow, kind: EventKind
) -> list[EventRow]:
    return list(session.scalars(PENDING, {"own": conversation.id, "kind": kind}))


def outgoing(session: Session, conversation: ConversationRow, **columns: object) -> list[OutboxRow]:
    """The conversation's outbox rows with these values, oldest first."""
    query = select(OutboxRow).filter_by(conversation_id=conversation.id, **columns)
    return list(session.scalars(query.order_by(OutboxRow.id)))


def refresh_cards(session: Session, conversation: ConversationRow) -> None:
    """Redraw the cards that can carry buttons: the newest open one and the newest of all."""
    for draft in {newest_open_draft(session, conversation), latest_draft(session, conversation)}:
        if draft:
            draft.unshown_changes += 1


def add_draft(session: Session, conversation: ConversationRow, **columns: object) -> DraftRow:
    refresh_cards(session, conversation)
    draft = DraftRow(conversation=conversation, unshown_changes=1, **columns)
    session.add(draft)
    if draft.turn.event.is_comment and not draft.turn.urgent:
        kind = UNDELIVERED if draft.hold == Hold.UNDELIVERED else kind_of_card(draft.turn.reason)
        draft.crowd = crowd_of(draft.turn.event, kind)
    return draft


def move(
    drafts: Iterable[DraftRow], step: Step, agent: str | None = None, at: datetime | None = None
) -> None:
    """The only way in which a card's status changes."""
    for draft in drafts:
        if (status := after(DraftStatus(draft.status), step)) != draft.status:
            draft.status, draft.closed_by, draft.closed_at = status, agent, at
        draft.unshown_changes += 1


def take_over(session: Session, conversation: ConversationRow, now: datetime) -> None:
    """A person wrote, or claimed it: silence the bot, and stop what it has queued."""
    conversation.taken_over, conversation.taken_over_at = True, now
    cancel_automatic(session, conversation)
    refresh_cards(session, conversation)


def cancel_automatic(session: Session, conversation: ConversationRow) -> None:
    """The person may not have seen what the reply was for, so that gets a card."""
    for message in outgoing(session, conversation, status=SendStatus.QUEUED, agent=None):
        message.status, message.problem = SendStatus.CANCELLED, "A person took over first."
        answered = was_answered_in_inbox(conversation, message.turn.event)
        show_on_card(session, message, DraftStatus.WITHDRAWN if answered else DraftStatus.OPEN)


def was_answered_in_inbox(conversation: ConversationRow, event: EventRow) -> bool:
    return bool(conversation.person_wrote_at and event.occurred_at < conversation.person_wrote_at)


def release(session: Session, conversation: ConversationRow) -> None:
    """Give the conversation back to the bot, which knows nothing of what the person said."""
    conversation.taken_over, conversation.taken_over_at = False, None
    conversation.claimed_by, conversation.state = None, {}
    refresh_cards(session, conversation)


def show_on_card(session: Session, message: OutboxRow, status_if_new: DraftStatus) -> DraftRow:
    """Redraw the card of the message's turn. An automatic reply has none yet, and gets one."""
    draft = message.turn.draft or add_draft(
        session,
        message.conversation,
        turn=message.turn,
        hold=Hold.UNDELIVERED,
        status=status_if_new,
    )
    draft.unshown_changes += 1
    return draft
