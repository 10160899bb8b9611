"""Removing a message that the customer took back."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.desk.conversations import refresh_cards, set_status
from knowledge.store.desk_tables import (
    ConversationRow,
    DraftStatus,
    EventKind,
    EventRow,
    OutboxRow,
    SendStatus,
    TurnRow,
)


def erase_if_unsent(session: Session, conversation: ConversationRow, mid: str) -> None:
    """Erase the message with this id if its unsend is stored, whichever of the two came first."""
    query = select(EventRow).filter_by(conversation_id=conversation.id, mid=mid)
    events = session.scalars(query).all()
    if not any(event.kind == EventKind.UNSEND for event in events):
        return
    for event in events:
        event.text, event.note, event.pending = "", None, False
        if turn := session.scalar(select(TurnRow).filter_by(event_id=event.id)):
            _erase_turn(turn)
            conversation.state = {}
    refresh_cards(session, conversation)


def _erase_turn(turn: TurnRow) -> None:
    """Explanations, drafts and replies may all quote the customer."""
    turn.explanation, turn.questions = "", None
    for message in turn.outgoing:
        _erase_reply(message)
    if turn.draft:
        turn.draft.text = None
        set_status([turn.draft], DraftStatus.UNSENT)


def _erase_reply(message: OutboxRow) -> None:
    if message.status == SendStatus.QUEUED:
        if message.agent:  # it still goes out, as it may answer earlier messages too
            return
        message.status, message.problem = SendStatus.CANCELLED, "The message was unsent."
    message.text = ""
