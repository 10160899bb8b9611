"""Telling the echoes of our own messages from replies that a person typed in Meta's apps."""

from datetime import timedelta

from sqlalchemy.orm import Session

from bot.desk.alerts import alert_in_thread
from bot.desk.cards.edits import disputes
from bot.desk.cards.life import Step
from bot.desk.cards.replying import changed_claims, verdict_on
from bot.desk.cards.scopes import ask_scope
from bot.desk.cards.verdicts import judge
from bot.desk.conversations import (
    is_correction,
    move,
    open_drafts,
    outgoing,
    pending_events,
    take_over,
)
from bot.desk.delivery.outcomes import Outcome, record_outcome
from bot.desk.intake.instant import is_instant
from bot.desk.kinds import EventKind, SendStatus
from bot.desk.tables import ConversationRow, EventRow, OutboxRow
from bot.desk.turns.stored import drafted_in
from bot.home.settings import Settings
from knowledge.store.digests import text_digest
from knowledge.store.tables import AutomaticRow

# The authors of an echo. Ours is followed by the outbox id.
OWN, OTHER_APP = "dmdesk:", "app"
# An instant reply can arrive before the message that set it off.
OVERTAKES_BY = timedelta(seconds=30)
OVERTAKEN = "A person replied in Meta's inbox while it waited."


def mark_of(message: OutboxRow) -> str:
    return f"{OWN}{message.id}"


def settle_echoes(session: Session, settings: Settings, conversation: ConversationRow) -> None:
    """Act on the waiting echoes, unless a send is in flight: its echo can outrun its id."""
    echoes = pending_events(session, conversation, EventKind.ECHO)
    if not echoes or outgoing(session, conversation, status=SendStatus.SENDING):
        return
    for echo in echoes:
        is_automatic = _is_ours(session, conversation, echo) or is_instant(session, settings, echo)
        if is_automatic is None and _can_wait(session, settings, conversation, echo):
            continue
        echo.pending = False
        if is_automatic:
            echo.text, echo.note = "", None  # the outbox holds ours, where an unsend can find it
        else:
            _give_way(session, settings, conversation, echo)


def _is_ours(session: Session, conversation: ConversationRow, echo: EventRow) -> bool:
    if echo.mid and outgoing(session, conversation, mid=echo.mid):
        return True
    for message in outgoing(session, conversation, status=SendStatus.UNKNOWN):
        if _is_echo_of(session, message, echo):
            record_outcome(session, message, Outcome(SendStatus.SENT, mid=echo.mid))
            return True
    return (echo.author or "").startswith(OWN)


def _is_echo_of(session: Session, message: OutboxRow, echo: EventRow) -> bool:
    if (echo.author or "").startswith(OWN):
        return echo.author == mark_of(message)
    if message.text or message.agent:
        return bool(echo.text) and text_digest(message.text) == text_digest(echo.text)
    return session.get(AutomaticRow, text_digest(echo.text)) is not None  # erased by an unsend


def _can_wait(
    session: Session, settings: Settings, conversation: ConversationRow, echo: EventRow
) -> bool:
    """Only while the bot has nothing to say there, and no card is open."""
    is_busy = conversation.due_at or outgoing(session, conversation, status=SendStatus.QUEUED)
    is_fresh = settings.now() - echo.received_at < OVERTAKES_BY
    return is_fresh and not (is_busy or open_drafts(session, conversation))


def _give_way(
    session: Session, settings: Settings, conversation: ConversationRow, echo: EventRow
) -> None:
    # An echo that was delivered late did not answer what the customer wrote after it.
    drafts = open_drafts(session, conversation)
    answered = [draft for draft in drafts if draft.turn.event.occurred_at <= echo.occurred_at]
    for draft in answered[-1:]:
        drafted, draft.echo_id = drafted_in(draft.turn), echo.id
        if any(disputes(claim, echo.text) for claim in drafted.claims):
            judge(session, settings, draft, False, None)
        elif verdict_on(drafted, echo.text):
            judge(session, settings, draft, True, None)
        if changed_claims(drafted, echo.text) and not echo.author:
            ask_scope(session, draft)
    move(answered, Step.REPLY_ELSEWHERE, at=echo.occurred_at)
    _cancel_overtaken(session, conversation, echo)
    previous = conversation.person_wrote_at or echo.occurred_at
    conversation.person_wrote_at = max(previous, echo.occurred_at)
    conversation.told_at = None
    conversation.unlearned_changes += 1
    take_over(session, conversation, settings.now())


def _cancel_overtaken(session: Session, conversation: ConversationRow, echo: EventRow) -> None:
    """An agent whose reply is held up, as by an expired token, may well type it again there."""
    for message in outgoing(session, conversation, status=SendStatus.QUEUED):
        if message.agent and message.turn.draft and message.created_at < echo.occurred_at:
            if is_correction(message.turn.draft):
                continue  # her words in the inbox may be about something else
            message.status, message.problem = SendStatus.CANCELLED, OVERTAKEN
            message.turn.draft.scope = None
            message.turn.draft.unshown_changes += 1
            alert_in_thread(session, conversation, f"A reply was not sent. {OVERTAKEN}")
