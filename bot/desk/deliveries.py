"""Recording what became of an outgoing message, and showing it on the card."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import takewhile

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.desk.alerts import alert_in_thread
from bot.desk.bursts import read_burst
from bot.desk.conversations import is_correction, refresh_cards, set_status, show_on_card
from bot.desk.pauses import Trouble
from bot.dialogue.turn import Decision
from bot.settings import Account
from knowledge.store.desk_tables import DraftRow, DraftStatus, Hold, OutboxRow, SendStatus
from knowledge.topics.findings import Reason

# By sending a draft that was held for one of these, an agent vouches for its value.
DOUBTS = set(Reason) - {Reason.NO_HISTORY, Reason.NO_SUBJECT, Reason.NEVER_STATED}
DOUBTS -= {Reason.SEVERAL_SHOWN, Reason.OTHERS_POST}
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


def is_evidence(message: OutboxRow) -> bool:
    """An answer that an agent only let through repeats the history, and must not renew it."""
    draft = message.agent and message.turn.draft
    return bool(draft and (message.turn.reason in DOUBTS or message.text != draft.text))


def record_outcome(session: Session, message: OutboxRow, outcome: Outcome) -> None:
    is_news = (message.status, message.problem) != (SendStatus.SENDING, outcome.problem)
    message.status, message.problem, message.mid = outcome.status, outcome.problem, outcome.mid
    if outcome.status in ALERTS:
        _return_to_agents(session, message)
    elif outcome.status == SendStatus.SENT:
        _close(session, message)
    elif is_news and message.turn.draft:
        message.turn.draft.unshown_changes += 1


def _close(session: Session, message: OutboxRow) -> None:
    """Its card is open if the message was late, or was `unknown` until its echo came."""
    message.conversation.unlearned_changes += bool(message.agent)
    if draft := message.turn.draft:
        draft.unshown_changes += 1
        if draft.status == DraftStatus.OPEN and not is_notice(message):
            earlier = _answered_with(session, message, DraftStatus.OPEN)
            set_status([draft, *earlier], DraftStatus.ANSWERED, message.agent)
            refresh_cards(session, message.conversation)


def _return_to_agents(session: Session, message: OutboxRow) -> None:
    reopened = _answered_with(session, message, DraftStatus.ANSWERED)
    if message.text or read_burst(message.turn.events):  # or else what it answered was unsent
        draft = show_on_card(session, message, DraftStatus.OPEN)
        reopened += [draft] * (draft.status == DraftStatus.ANSWERED and not is_notice(message))
    if reopened:
        refresh_cards(session, message.conversation)
        set_status(reopened, DraftStatus.OPEN)
        alert_in_thread(session, message.conversation, ALERTS[SendStatus(message.status)])


def _answered_with(session: Session, message: OutboxRow, status: DraftStatus) -> list[DraftRow]:
    """The earlier cards that an agent's reply stands for, having had no reply of their own."""
    if not (message.agent and message.turn.draft) or is_correction(message.turn.draft):
        return []
    earlier = select(DraftRow).where(
        DraftRow.conversation_id == message.conversation_id,
        DraftRow.turn_id < message.turn_id,
        DraftRow.status != DraftStatus.UNSENT,
        DraftRow.hold != Hold.CORRECTION,
    )
    drafts = session.scalars(earlier.order_by(DraftRow.turn_id.desc())).all()
    return list(
        takewhile(
            lambda d: d.status == status and not any(m.agent for m in d.turn.outgoing), drafts
        )
    )
