"""Telling the echoes of our own messages from replies that a person typed in Meta's apps."""

from sqlalchemy.orm import Session

from bot.desk.conversations import open_drafts, outgoing, pending_events, set_status, take_over
from bot.desk.deliveries import confirm_delivery
from knowledge.store.desk_tables import (
    ConversationRow,
    DraftStatus,
    EventKind,
    EventRow,
    SendStatus,
)


def settle_echoes(session: Session, conversation: ConversationRow) -> None:
    """Act on the waiting echoes, unless a send is in flight: its echo can outrun its id."""
    if outgoing(session, conversation, status=SendStatus.SENDING):
        return
    for echo in pending_events(session, conversation, EventKind.ECHO):
        echo.pending = False
        _settle(session, conversation, echo)


def _settle(session: Session, conversation: ConversationRow, echo: EventRow) -> None:
    if echo.mid and outgoing(session, conversation, mid=echo.mid):
        echo.text = ""  # the outbox holds it, where an unsend can find it
    elif echo.text and (
        unknown := outgoing(session, conversation, status=SendStatus.UNKNOWN, text=echo.text)
    ):
        confirm_delivery(session, unknown[0], echo.mid)
        echo.text = ""
    else:
        _give_way(session, conversation, echo)


def _give_way(session: Session, conversation: ConversationRow, echo: EventRow) -> None:
    # An echo that was delivered late did not answer what the customer wrote after it.
    drafts = open_drafts(session, conversation)
    answered = [draft for draft in drafts if draft.turn.event.occurred_at <= echo.occurred_at]
    set_status(answered, DraftStatus.WITHDRAWN)
    previous = conversation.person_wrote_at or echo.occurred_at
    conversation.person_wrote_at = max(previous, echo.occurred_at)
    take_over(session, conversation)
