"""Taking stored customer messages through the assistant, to the outbox or to an agent."""

import logging
from dataclasses import dataclass, replace
from datetime import timedelta

from pydantic import TypeAdapter
from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.desk.accounts import accounts_by_id
from bot.desk.conversations import add_draft, lock_conversation, open_drafts
from bot.desk.failures import log_failure
from bot.desk.metrics import TURNS
from bot.dialogue.handoffs import HANDOFF_TEXT
from bot.dialogue.turn import Assistant, Decision, DialogueState, Source, Turn
from bot.dialogue.voice import DISCLOSED
from bot.settings import Settings
from knowledge.records import Question
from knowledge.store.database import Store
from knowledge.store.desk_tables import (
    ConversationRow,
    DraftStatus,
    EventKind,
    EventRow,
    Hold,
    OutboxRow,
    TurnRow,
)

logger = logging.getLogger(__name__)

SOURCES = TypeAdapter(tuple[Source, ...])
QUESTIONS = TypeAdapter(tuple[Question, ...])

# For the hand-offs that the desk makes by itself. The assistant words its own.
MEMORY = timedelta(hours=6)
UNSEEN = Turn(
    Decision.HANDOFF, "unseen_content", "The bot cannot see all of this message.", HANDOFF_TEXT
)
FAILED = Turn(Decision.HANDOFF, "assistant_failed", "The bot failed on this message.", HANDOFF_TEXT)


@dataclass(frozen=True)
class _Job:
    event_id: int
    conversation_id: int
    account: str
    text: str
    has_unseen_content: bool
    state: DialogueState
    starts_anew: bool


def work_next(store: Store, settings: Settings, assistant: Assistant) -> bool:
    """Handle the oldest waiting message, and say whether there was one."""
    job = _next_job(store, settings)
    if job is None:
        return False
    try:
        _commit(store, settings, job, _decide(assistant, settings, job))
    except Exception as error:
        log_failure("assistant", error)
        _commit(store, settings, job, FAILED)
    return True


def _next_job(store: Store, settings: Settings) -> _Job | None:
    accounts = accounts_by_id(settings)
    query = (
        select(EventRow, ConversationRow)
        .filter_by(pending=True, kind=EventKind.MESSAGE)
        .where(EventRow.account_id.in_(accounts))
        .join(ConversationRow)
        .order_by(EventRow.occurred_at, EventRow.id)
    )
    with store.read() as session:
        for event, conversation in session.execute(query.limit(1)).all():
            account, unseen = accounts[event.account_id].name, event.note is not None
            state, is_new = conversation.state, _starts_anew(session, event)
            return _Job(event.id, conversation.id, account, event.text, unseen, state, is_new)
    return None


def _starts_anew(session: Session, event: EventRow) -> bool:
    """After a long silence, "how much is it?" is not about the last product any more."""
    recent = (
        select(EventRow.id)
        .join(TurnRow)
        .filter(
            EventRow.conversation_id == event.conversation_id,
            EventRow.occurred_at >= event.occurred_at - MEMORY,
        )
    )
    return session.scalar(recent.limit(1)) is None


def _decide(assistant: Assistant, settings: Settings, job: _Job) -> Turn:
    if not job.text.strip():
        return UNSEEN
    # The words beside a photo are still read, because they may make it urgent.
    state = {} if job.starts_anew else job.state
    turn = assistant.take_turn(job.account, job.text, state, settings.now())
    if job.has_unseen_content and turn.decision != Decision.HANDOFF:
        suggestion = _for_an_agent(turn) if turn.decision == Decision.ANSWER else None
        questions = turn.questions if suggestion else ()
        return replace(UNSEEN, suggestion=suggestion, sources=turn.sources, questions=questions)
    return turn


def _for_an_agent(turn: Turn) -> str:
    return turn.text.removesuffix(turn.disclosure)


def _commit(store: Store, settings: Settings, job: _Job, turn: Turn) -> None:
    with store.write() as session:
        conversation = lock_conversation(session, job.conversation_id)
        event = session.get_one(EventRow, job.event_id)
        # An unsend or an agent got in during the turn. A message still pending is taken again.
        if not event.pending or conversation.state != job.state:
            return
        event.pending = False
        conversation.state = dict(turn.state)
        _route(session, settings, conversation, _record(session, settings, event, turn), turn)
    TURNS.labels(turn.decision).inc()
    logger.info("Event %d: %s (%s)", job.event_id, turn.decision, turn.reason)


def _record(session: Session, settings: Settings, event: EventRow, turn: Turn) -> TurnRow:
    row = TurnRow(
        event=event,
        decision=turn.decision,
        reason=turn.reason,
        explanation=turn.explanation,
        sources=SOURCES.dump_python(turn.sources, mode="json"),
        questions=QUESTIONS.dump_python(turn.questions, mode="json"),
        urgent=turn.urgent,
        decided_at=settings.now(),
    )
    session.add(row)
    return row


def _route(
    session: Session, settings: Settings, conversation: ConversationRow, row: TurnRow, turn: Turn
) -> None:
    silence = _reason_for_silence(session, settings, conversation)
    is_handoff = turn.decision == Decision.HANDOFF
    if silence is None and (turn.text or not is_handoff):
        now = settings.now()
        session.add(OutboxRow(conversation=conversation, turn=row, text=turn.text, created_at=now))
    elif turn.disclosure:  # it was not sent, so it is still owed
        conversation.state = {k: v for k, v in turn.state.items() if k != DISCLOSED}
    if silence or is_handoff:
        add_draft(
            session,
            conversation,
            turn=row,
            text=(turn.suggestion if is_handoff else _for_an_agent(turn)) or None,
            hold=Hold.HANDOFF if is_handoff else silence,
            status=_first_status(conversation, row.event),
        )


def _reason_for_silence(
    session: Session, settings: Settings, conversation: ConversationRow
) -> Hold | None:
    if settings.brand.mode == "suggest":
        return Hold.SUGGEST_MODE
    if conversation.taken_over:
        return Hold.TAKEN_OVER
    return Hold.EARLIER_WAITS if open_drafts(session, conversation) else None


def _first_status(conversation: ConversationRow, event: EventRow) -> DraftStatus:
    """A person may have answered in Meta's inbox while the message waited for the worker."""
    answered = conversation.person_wrote_at and event.occurred_at < conversation.person_wrote_at
    return DraftStatus.WITHDRAWN if answered else DraftStatus.OPEN
