"""Recording what became of an outgoing message, and showing it on the card."""

from dataclasses import dataclass

from sqlalchemy.orm import Session

from bot.desk.conversations import refresh_cards, set_status, show_on_card
from bot.dialogue.turn import Decision
from knowledge.store.desk_tables import DraftStatus, OutboxRow, SendStatus


@dataclass(frozen=True)
class Outcome:
    """The result of one attempt. QUEUED means that nothing went out and it is worth retrying."""

    status: SendStatus
    problem: str | None = None
    mid: str | None = None


def is_notice(message: OutboxRow) -> bool:
    """Whether it only tells the customer that a person will reply."""
    return message.agent is None and message.turn.decision == Decision.HANDOFF


def record_outcome(session: Session, message: OutboxRow, outcome: Outcome) -> None:
    message.status, message.problem, message.mid = outcome.status, outcome.problem, outcome.mid
    if outcome.status in (SendStatus.FAILED, SendStatus.UNKNOWN):
        _return_to_agents(session, message)
    elif message.turn.draft:
        message.turn.draft.unshown_changes += 1


def confirm_delivery(session: Session, message: OutboxRow, mid: str | None) -> None:
    """An `unknown` message turned out to have arrived, so its card no longer waits."""
    record_outcome(session, message, Outcome(SendStatus.SENT, mid=mid))
    draft = message.turn.draft
    if draft and draft.status == DraftStatus.OPEN and not is_notice(message):
        set_status([draft], DraftStatus.ANSWERED, message.agent)
        refresh_cards(session, message.conversation)


def _return_to_agents(session: Session, message: OutboxRow) -> None:
    if not message.text:  # the customer unsent what it answered
        return
    draft = show_on_card(session, message, DraftStatus.OPEN)
    if draft.status == DraftStatus.ANSWERED and not is_notice(message):
        refresh_cards(session, message.conversation)
        set_status([draft], DraftStatus.OPEN)
