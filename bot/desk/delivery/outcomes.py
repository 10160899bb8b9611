"""Recording what became of an outgoing message, and showing it on the card."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.desk.alerts import alert_in_thread
from bot.desk.cards.life import Step
from bot.desk.conversations import move, refresh_cards, show_on_card
from bot.desk.delivery.pauses import Trouble
from bot.desk.kinds import DraftStatus, SendStatus
from bot.desk.tables import DraftRow, OutboxRow
from bot.desk.turns.bursts import read_burst
from bot.dialogue.turn import Decision
from bot.home.settings import Account

ALERTS = {
    SendStatus.FAILED: "A reply was not delivered. Its card is open again.",
    SendStatus.UNKNOWN: "A reply may not have arrived. Its card is open again.",
}


@dataclass(frozen=True)
class Outgoing:
    """`mark` comes back in the echo, where the platform allows that.

    With a `comment_id` it is that comment's private reply. `options` are its quick replies.
    """

    account: Account
    customer_id: str
    text: str
    mark: str
    human_agent_tag: bool = False
    comment_id: str | None = None
    options: tuple[str, ...] = ()


@dataclass(frozen=True)
class Outcome:
    """The result of one attempt. QUEUED means that nothing went out and it is worth retrying."""

    status: SendStatus
    problem: str | None = None
    mid: str | None = None
    trouble: Trouble | None = None
    wait: timedelta | None = None


def is_notice(message: OutboxRow) -> bool:
    """Whether it only tells the customer that a person will reply."""
    return message.agent is None and message.turn.decision == Decision.HANDOFF


def record_outcome(session: Session, message: OutboxRow, outcome: Outcome) -> None:
    is_news = (message.status, message.problem) != (SendStatus.SENDING, outcome.problem)
    message.status, message.problem, message.mid = outcome.status, outcome.problem, outcome.mid
    if outcome.status in ALERTS:
        _return_to_agents(session, message, ALERTS[outcome.status])
    elif outcome.status == SendStatus.SENT:
        _close(session, message)
    elif is_news and message.turn.draft:
        message.turn.draft.unshown_changes += 1


def _close(session: Session, message: OutboxRow) -> None:
    """Its cards are open if the message was late, or was `unknown` until its echo came."""
    message.conversation.unlearned_changes += bool(message.agent)
    if draft := message.turn.draft:
        draft.unshown_changes += 1
        if draft.status == DraftStatus.OPEN and not is_notice(message):
            answered = {draft, *_answered_by(session, message)}
            move(answered, Step.REPLY, message.agent, message.created_at)
            refresh_cards(session, message.conversation)


def call_back(session: Session, message: OutboxRow, why: str) -> None:
    """Cancel a queued reply, whose question then waits for an agent."""
    message.status, message.problem = SendStatus.CANCELLED, why
    _return_to_agents(session, message, f"A reply was not sent. {why} Its card is open again.")


def _return_to_agents(session: Session, message: OutboxRow, news: str) -> None:
    if message.text or read_burst(message.turn.events):  # or else what it answered was unsent
        draft = show_on_card(session, message, DraftStatus.OPEN)
        if draft.answered_by == message.id and message.status != SendStatus.UNKNOWN:
            draft.scope = None
    reopened = [d for d in _answered_by(session, message) if d.status == DraftStatus.ANSWERED]
    if reopened:
        refresh_cards(session, message.conversation)
        move(reopened, Step.NOT_DELIVERED)
        alert_in_thread(session, message.conversation, news)


def _answered_by(session: Session, message: OutboxRow) -> Sequence[DraftRow]:
    own = select(DraftRow).filter_by(conversation_id=message.conversation_id)
    return session.scalars(own.filter_by(answered_by=message.id)).all()
