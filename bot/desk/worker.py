"""Taking the bursts of customer messages that are due through the assistant."""

import logging
import textwrap
from dataclasses import dataclass, replace
from datetime import timedelta
from time import perf_counter

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.desk.accounts import accounts_by_id
from bot.desk.bursts import Burst, read_burst
from bot.desk.conversations import pending_events
from bot.desk.failures import log_failure
from bot.desk.metrics import TURN_SECONDS, TURNS
from bot.desk.queue import LONGEST_BURST
from bot.desk.routing import REACTION, for_an_agent, record_turn
from bot.desk.timers import machine_now
from bot.dialogue.conversation import MAX_CHARACTERS
from bot.dialogue.handoffs import HANDOFF_TEXT
from bot.dialogue.turn import Assistant, Decision, DialogueState, Turn
from bot.dialogue.voice import AUTOMATED, DISCLOSED, without_subject
from bot.settings import Settings
from knowledge.store.database import Store
from knowledge.store.desk_tables import ConversationRow, EventKind, EventRow, OutboxRow

logger = logging.getLogger(__name__)

MEMORY = timedelta(hours=6)
# How long a message waits for a Rasa that has died, before it goes to an agent.
PATIENCE = timedelta(seconds=60)
CANDIDATES = 8
MAX_MESSAGES, MAX_PARTS_SCREENED = 500, 5
# The hand-offs that the desk makes by itself. The assistant words its own.
HANDOFFS = {
    "unseen_content": "The bot cannot see all of this message.",
    "assistant_failed": "The bot failed on this message.",
    "late": "It arrived after a message that was written later.",
    "too_fast": "The customer is writing faster than the limit for automatic replies.",
}


@dataclass(frozen=True)
class _Job:
    """`doubt` names a hand-off that is certain already. `state` is what the assistant is given."""

    conversation_id: int
    keys: list[str]
    account: str
    burst: Burst
    stored_state: DialogueState
    state: DialogueState
    doubt: str | None
    waited: timedelta
    started: float


def work_next(
    store: Store, settings: Settings, assistant: Assistant, *, hurry: bool = False
) -> bool:
    """Handle the longest-due burst that no other worker has, and say whether there was one.

    With `hurry`, a burst is taken without waiting for more of it.
    """
    for conversation_id in _due(store, settings, hurry=hurry, is_ready=assistant.ready):
        with store.lock("turn", conversation_id, wait=False) as held:
            if held:
                if job := _job(store, settings, conversation_id):
                    _work(store, settings, assistant, job)
                return True
    return False


def has_work(store: Store, settings: Settings) -> bool:
    return bool(_due(store, settings, hurry=True, is_ready=True))


def _due(store: Store, settings: Settings, *, hurry: bool, is_ready: bool) -> list[int]:
    due = ConversationRow.due_at.is_not(None) if hurry else ConversationRow.due_at <= machine_now()
    if not is_ready:
        due &= ConversationRow.waiting_since <= machine_now() - PATIENCE
    known = ConversationRow.account_id.in_(accounts_by_id(settings))
    query = select(ConversationRow.id).where(due, known).order_by(ConversationRow.due_at)
    with store.read() as session:
        return list(session.scalars(query.limit(CANDIDATES)))


def _job(store: Store, settings: Settings, conversation_id: int) -> _Job | None:
    started = perf_counter()
    with store.read() as session:
        conversation = session.get(ConversationRow, conversation_id)
        if conversation is None:
            return None
        events = pending_events(session, conversation, EventKind.MESSAGE)[:MAX_MESSAGES]
        burst = read_burst(events)
        return _Job(
            conversation.id,
            [event.key for event in events],
            accounts_by_id(settings)[conversation.account_id].name,
            burst,
            conversation.state,
            _state_for(session, conversation, events) if events else {},
            _doubt(settings, conversation, events, burst) if events else None,
            machine_now() - (conversation.waiting_since or machine_now()),
            started,
        )


def _state_for(
    session: Session, conversation: ConversationRow, events: list[EventRow]
) -> DialogueState:
    """After a long silence, or in reply to something else, "it" is not the last product."""
    last = conversation.decided_up_to
    if last is None or events[0].occurred_at - last > MEMORY:
        return {}
    if referred := {event.refers_to for event in events if event.refers_to}:
        replies = select(OutboxRow.mid).filter_by(conversation_id=conversation.id)
        if referred != {session.scalar(replies.order_by(OutboxRow.id.desc()).limit(1))}:
            return without_subject(conversation.state)
    return conversation.state


def _doubt(
    settings: Settings, conversation: ConversationRow, events: list[EventRow], burst: Burst
) -> str | None:
    if conversation.rate_count > settings.brand.messages_per_minute or len(events) == MAX_MESSAGES:
        return "too_fast"
    if burst.has_unseen_content:
        return "unseen_content"
    last = conversation.decided_up_to
    return "late" if last and events[0].occurred_at < last else None


def _work(store: Store, settings: Settings, assistant: Assistant, job: _Job) -> None:
    try:
        with TURN_SECONDS.time():
            turn = _decide(assistant, settings, job)
        if turn.reason != "unavailable" or assistant.ready or job.waited >= PATIENCE:
            _commit(store, settings, job, turn)
    except Exception as error:
        log_failure("assistant", error)
        _commit(store, settings, job, _hand_off("assistant_failed", job))


def _decide(assistant: Assistant, settings: Settings, job: _Job) -> Turn:
    text = job.burst.text
    if not text:
        thumbs_up = Turn(Decision.CHAT, REACTION, "A thumbs-up.", "", state=job.state)
        return _hand_off("unseen_content", job) if job.burst.has_unseen_content else thumbs_up
    # Even where a hand-off is certain the words are read, because they may make it urgent.
    turn = assistant.take_turn(job.account, text, job.state, settings.now())
    rest = textwrap.wrap(text[: MAX_PARTS_SCREENED * MAX_CHARACTERS], MAX_CHARACTERS)[1:]
    if any(assistant.take_turn(job.account, part, {}, settings.now()).urgent for part in rest):
        turn = replace(turn, urgent=True)
    if job.doubt is None or turn.decision == Decision.HANDOFF:
        return turn
    suggestion = for_an_agent(turn) if turn.decision == Decision.ANSWER else None
    found = replace(_hand_off(job.doubt, job), sources=turn.sources, reader=turn.reader)
    if suggestion:
        return replace(found, suggestion=suggestion, questions=turn.questions, claims=turn.claims)
    return found


def _hand_off(reason: str, job: _Job) -> Turn:
    tail = "" if job.state.get(DISCLOSED) else f"\n\n{AUTOMATED}"
    turn = Turn(Decision.HANDOFF, reason, HANDOFFS[reason], HANDOFF_TEXT + tail)
    return replace(turn, state={DISCLOSED: "yes"}, disclosure=tail)


def _commit(store: Store, settings: Settings, job: _Job, turn: Turn) -> None:
    with store.write() as session:
        conversation = session.get(ConversationRow, job.conversation_id, with_for_update=True)
        if conversation is None:
            return
        pending = pending_events(session, conversation, EventKind.MESSAGE)
        events = [event for event in pending if event.key in job.keys]
        has_grown = len(events) < min(len(pending), MAX_MESSAGES)
        can_wait = job.waited.total_seconds() < LONGEST_BURST * settings.brand.burst_seconds
        # An unsend, an agent or more of the burst got in during the turn, which is taken again.
        is_outdated = len(events) < len(job.keys) or conversation.state != job.stored_state
        if is_outdated or (has_grown and can_wait):
            return
        conversation.waiting_since = machine_now() if len(pending) > len(events) else None
        conversation.due_at = conversation.due_at if conversation.waiting_since else None
        if not events:
            return
        row = record_turn(session, settings, conversation, events, turn)
    TURNS.labels(turn.decision).inc()
    fields = {"turn": row.id, "conversation": conversation.id, "messages": len(events)}
    fields["ms"] = round(1000 * (perf_counter() - job.started))
    logger.info("Decided: %s (%s)", turn.decision, turn.reason, extra=fields)
