"""Taking the bursts of customer messages that are due through the assistant."""

import logging
import textwrap
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from time import perf_counter

from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import Session

from bot.desk.accounts import accounts_by_id
from bot.desk.conversations import locked_if_there, pending_events
from bot.desk.delivery.limits import comment_time_left
from bot.desk.intake.comments import CONCERN, kind_of_card
from bot.desk.intake.queue import LONGEST_BURST
from bot.desk.kinds import EventKind
from bot.desk.monitoring import TURN_SECONDS, TURNS, log_failure
from bot.desk.tables import ConversationRow, EventRow
from bot.desk.timers import machine_now
from bot.desk.turns import ordering
from bot.desk.turns.bursts import (
    GET_STARTED,
    MAX_MESSAGES,
    POINTING,
    Burst,
    is_wordless,
    next_burst,
    read_burst,
)
from bot.desk.turns.context import state_for
from bot.desk.turns.ordering import SCREENED_AT_ONCE, Arrivals, due, note_urgency, unscreened
from bot.desk.turns.routing import REACTION, Autonomy, for_an_agent, record_turn
from bot.dialogue.conversation import MAX_BYTES, MAX_CHARACTERS
from bot.dialogue.routing.orders import ASKER
from bot.dialogue.turn import Assistant, Decision, DialogueState, Said, Turn
from bot.dialogue.understanding.pointing import POINT, POST
from bot.dialogue.wording.voice import DISCLOSED
from bot.home.sentences import AUTOMATED, HANDOFF
from bot.home.settings import Settings
from knowledge.store.database import Store
from knowledge.store.tables import RulingRow
from knowledge.topics.phrasebook import Phrasebook

logger = logging.getLogger(__name__)

# Turns that are prepared together, and the most characters that one batch may have.
AT_ONCE, BATCH_CHARACTERS = 8, 3000
# With fewer waiting, each has its turn before screening could put it ahead.
FEW = 3
# What the Get Started button amounts to.
GREETING = "Hello"
# What is too long for one reading is screened in parts, of characters that may take four bytes.
SCREENED, PART = 10_000, MAX_BYTES // 4
CONVERSATIONS = select(ConversationRow).where(
    ConversationRow.id.in_(bindparam("ids")), ConversationRow.due_at.is_not(None)
)
LAST_RULING = select(func.max(RulingRow.id))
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
    say: Phrasebook
    last_ruling: int | None
    arrivals: Arrivals

    @property
    def said(self) -> Said:
        return self.burst.text or GREETING * (GET_STARTED in self.burst.notes), self.state


def work_next(
    store: Store,
    settings: Settings,
    assistant: Assistant,
    autonomy: Autonomy,
    *,
    hurry: bool = False,
    prepared: set[int] | None = None,
) -> bool:
    """Screen or prepare some that wait, take a turn that no other worker has, and say if it did.

    With `hurry`, no burst waits for more of it. Workers share the ids of those `prepared`.
    """
    is_screening = assistant.ready and _screen_next(store, settings, assistant)
    waiting = due(store, settings, hurry=hurry, is_ready=assistant.ready)
    has_worked = _take_a_turn(store, settings, assistant, autonomy, waiting)
    if prepared is not None and assistant.ready and not is_screening:
        prepared.intersection_update(waiting)
        if len(new := [each for each in waiting if each not in prepared]) >= AT_ONCE:
            prepared.update(new := new[:AT_ONCE])
            with suppress(Exception):  # each turn meets the same failure, and deals with it
                assistant.prepare([each.said for each in _batch(store, settings, new)])
    return has_worked or is_screening


def _take_a_turn(
    store: Store, settings: Settings, assistant: Assistant, autonomy: Autonomy, waiting: list[int]
) -> bool:
    """It holds one conversation only, so that a turn that hangs holds up no other."""
    for conversation_id in waiting:
        with store.lock("turn", conversation_id, wait=False) as held:
            if held and (jobs := _batch(store, settings, [conversation_id])):
                _work(store, settings, assistant, autonomy, jobs[0])
                return True
    return False


def _screen_next(store: Store, settings: Settings, assistant: Assistant) -> bool:
    if not (found := unscreened(store, settings)) or (
        len(found) < FEW and len(due(store, settings, hurry=True, is_ready=True)) < FEW
    ):
        return False
    with store.lock("screen"):
        if jobs := _batch(store, settings, unscreened(store, settings)):
            try:
                verdicts = assistant.screen([each.said for each in jobs])
            except Exception as error:
                log_failure("screen", error)
                verdicts = [False] * len(jobs)
            pairs = zip(jobs, verdicts, strict=True)
            note_urgency(
                store, [(j.conversation_id, j.arrivals, is_urgent) for j, is_urgent in pairs]
            )
    return len(found) == SCREENED_AT_ONCE


def _batch(store: Store, settings: Settings, ids: list[int]) -> list[_Job]:
    """In their order, and no more than is quick to read."""
    jobs, size = list[_Job](), 0
    with store.read() as session:
        found = {row.id: row for row in session.scalars(CONVERSATIONS, {"ids": ids})} if ids else {}
        last_ruling = session.scalar(LAST_RULING) if ids else None
        for conversation in (found[each] for each in ids if each in found):
            jobs.append(job := _job(session, settings, conversation, last_ruling))
            if (size := size + len(job.said[0])) > BATCH_CHARACTERS:
                break
    return jobs


def has_work(store: Store, settings: Settings) -> bool:
    return bool(due(store, settings, hurry=True, is_ready=True))


def _job(
    session: Session, settings: Settings, conversation: ConversationRow, last_ruling: int | None
) -> _Job:
    started = perf_counter()
    events = next_burst(pending_events(session, conversation, EventKind.MESSAGE))
    burst = read_burst(events)
    return _Job(
        conversation.id,
        [event.key for event in events],
        account := accounts_by_id(settings)[conversation.account_id].name,
        burst,
        conversation.state,
        state_for(session, conversation, events) if events else {},
        _doubt(settings, conversation, events, burst) if events else None,
        machine_now() - (conversation.waiting_since or machine_now()),
        started,
        settings.brand.phrasebook(account),
        last_ruling,
        (conversation.rate_count, conversation.due_at, conversation.waiting_since),
    )


def _doubt(
    settings: Settings, conversation: ConversationRow, events: list[EventRow], burst: Burst
) -> str | None:
    if conversation.rate_count > settings.brand.messages_per_minute or len(events) == MAX_MESSAGES:
        return "too_fast"
    if burst.has_unseen_content:
        return "unseen_content"
    last = conversation.decided_up_to
    return "late" if last and events[0].occurred_at < last and not events[0].is_comment else None


def _work(
    store: Store, settings: Settings, assistant: Assistant, autonomy: Autonomy, job: _Job
) -> None:
    try:
        with TURN_SECONDS.time():
            turn = _decide(assistant, settings, job)
        if turn.reason != "unavailable" or assistant.ready or job.waited >= ordering.PATIENCE:
            _commit(store, settings, autonomy, job, turn)
    except Exception as error:
        log_failure("assistant", error)
        _commit(store, settings, autonomy, job, _hand_off("assistant_failed", job))


def _decide(assistant: Assistant, settings: Settings, job: _Job) -> Turn:
    burst, text = job.burst, job.said[0]
    silent = Turn(Decision.CHAT, REACTION, "It asks nothing.", "", state=job.state)
    silent = replace(silent, post=job.state.get(POST), is_remark=True)
    if not text and burst.has_unseen_content:
        return _hand_off("unseen_content", job)
    is_a_reaction = is_wordless(text) and POINTING["story"] in burst.notes and not job.doubt
    if is_a_reaction or not (text or burst.posts):
        return silent
    # Even where a hand-off is certain the words are read, because they may make it urgent.
    state = {**job.state, ASKER: str(job.conversation_id)}
    turn = assistant.take_turn(job.account, text, state, settings.now())
    is_long = len(text) > MAX_CHARACTERS or len(text.encode(errors="replace")) > MAX_BYTES
    rest = textwrap.wrap(text[:SCREENED], PART)[1:] if is_long and not turn.urgent else []
    if rest and any(assistant.screen([(part, {}) for part in rest])):
        turn = replace(turn, urgent=True)
    if turn.is_remark and POINTING["story"] in burst.notes and not (job.doubt or turn.urgent):
        return silent
    if job.doubt is None or turn.decision == Decision.HANDOFF:
        return turn
    suggestion = for_an_agent(turn) if turn.decision == Decision.ANSWER else None
    found = replace(_hand_off(job.doubt, job), sources=turn.sources, reader=turn.reader)
    found = replace(found, is_remark=turn.is_remark)
    if suggestion:
        return replace(found, suggestion=suggestion, questions=turn.questions, claims=turn.claims)
    return found


def _hand_off(reason: str, job: _Job) -> Turn:
    tail = "" if job.state.get(DISCLOSED) else f"\n\n{job.say(AUTOMATED)}"
    turn = Turn(Decision.HANDOFF, reason, HANDOFFS[reason], job.say(HANDOFF) + tail)
    return replace(turn, state={DISCLOSED: "yes"}, disclosure=tail, post=job.state.get(POST))


def _commit(store: Store, settings: Settings, autonomy: Autonomy, job: _Job, turn: Turn) -> None:
    with store.write() as session:
        conversation = locked_if_there(session, job.conversation_id)
        if conversation is None:
            return
        pending = pending_events(session, conversation, EventKind.MESSAGE)
        events = [event for event in pending if event.key in job.keys]
        has_grown = len(events) < len(next_burst(pending))
        can_wait = job.waited.total_seconds() < LONGEST_BURST * settings.brand.burst_seconds
        # An unsend, an agent, a ruling or more of the burst got in, so the turn is taken again.
        is_outdated = len(events) < len(job.keys) or conversation.state != job.stored_state
        is_outdated |= bool(turn.claims) and session.scalar(LAST_RULING) != job.last_ruling
        if is_outdated or (has_grown and can_wait):
            return
        conversation.waits_for, conversation.is_urgent, row = None, None, None
        if events and _is_passed_over(events[-1], turn, settings):
            for comment in events:
                comment.text, comment.note, comment.pending, comment.check_at = (
                    "",
                    None,
                    False,
                    None,
                )
        elif events:
            row = record_turn(session, settings, conversation, events, turn, autonomy)
        left = [event for event in pending if event.pending]
        if not all(event.is_screened for event in left):
            conversation.waits_for = None
        conversation.only_comments = all(event.is_comment for event in left)
        conversation.waiting_since = machine_now() if left else None
        conversation.due_at = conversation.due_at if left else None
    if row is None:
        return
    TURNS.labels(turn.decision).inc()
    fields = {"turn": row.id, "conversation": conversation.id, "messages": len(events)}
    fields["ms"] = round(1000 * (perf_counter() - job.started))
    logger.info("Decided: %s (%s)", turn.decision, turn.reason, extra=fields)


def _is_passed_over(event: EventRow, turn: Turn, settings: Settings) -> bool:
    """A comment that needs no reply, or can have none any more, is not kept."""
    if not event.is_comment or turn.urgent:
        return False
    is_idle = turn.is_remark or turn.decision == Decision.CHAT or turn.reason == "spam"
    is_too_old = not comment_time_left(event.occurred_at, settings.now())
    return (is_idle and turn.reason != POINT) or (
        is_too_old and kind_of_card(turn.reason) != CONCERN
    )
