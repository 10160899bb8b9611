"""Where a decided turn goes: to the outbox, to an agent, or to both."""

from typing import Protocol

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from bot.desk.accounts import accounts_by_id
from bot.desk.conversations import add_draft, was_answered_in_inbox
from bot.desk.delivery.pauses import is_restricted, is_switched_off
from bot.desk.intake.comments import full_crowd, kind_of_card
from bot.desk.kinds import DraftStatus, Hold
from bot.desk.tables import ConversationRow, DraftRow, EventRow, OutboxRow, TurnRow
from bot.desk.turns.bursts import REFERRED, TAP
from bot.desk.turns.silence import Circumstances, away, is_owed_notice, reason_for_silence
from bot.desk.turns.stored import CLAIMS, QUESTIONS, SOURCES
from bot.dialogue.turn import Decision, Turn
from bot.dialogue.wording.voice import DISCLOSED
from bot.home.settings import Settings

# The reason of a turn that needs no reply, though a person in the conversation should see it.
REACTION = "reaction"
SILENCING = (
    select(DraftRow.id)
    .filter_by(conversation_id=bindparam("own"), status=DraftStatus.OPEN)
    .where(DraftRow.hold != Hold.OPENER, DraftRow.hold != Hold.CORRECTION)
    .limit(1)
)


class Autonomy(Protocol):
    """All that the desk asks of the proof."""

    def hold(self, session: Session, account: str, turn: Turn) -> Hold | None:
        """In `earned` mode, why this may not be sent without an agent."""


def record_turn(
    session: Session,
    settings: Settings,
    conversation: ConversationRow,
    events: list[EventRow],
    turn: Turn,
    autonomy: Autonomy,
) -> TurnRow | None:
    """None for a comment that must wait for room. It stays undecided."""
    silence = reason_for_silence(_circumstances(session, settings, conversation, turn, autonomy))
    if events[-1].is_comment and not turn.urgent:
        is_carded = silence or turn.decision == Decision.HANDOFF
        card = kind_of_card(turn.reason) if is_carded else None
        if crowd := full_crowd(session, events[-1], card):
            conversation.waits_for = crowd
            for event in events:
                event.is_screened = True
            return None
    row = TurnRow(
        event=events[-1],
        decision=turn.decision,
        reason=turn.reason,
        explanation=turn.explanation,
        sources=SOURCES.dump_python(turn.sources, mode="json"),
        questions=QUESTIONS.dump_python(turn.questions, mode="json"),
        claims=CLAIMS.dump_python(turn.claims, mode="json"),
        reader=turn.reader,
        post=turn.post,
        options=list(turn.options),
        urgent=turn.urgent,
        decided_at=settings.now(),
    )
    session.add(row)
    session.flush()
    for event in events:
        event.pending, event.turn_id = False, row.id
    last = events[-1].occurred_at
    conversation.decided_up_to = max(conversation.decided_up_to or last, last)
    conversation.state = dict(turn.state)
    if turn.reason != REACTION or conversation.taken_over or _has_waiting(session, conversation):
        _route(session, settings, conversation, row, turn, silence)
    return row


def for_an_agent(turn: Turn) -> str:
    return turn.text.removesuffix(turn.disclosure)


def _route(
    session: Session,
    settings: Settings,
    conversation: ConversationRow,
    row: TurnRow,
    turn: Turn,
    silence: Hold | None,
) -> None:
    account, now = accounts_by_id(settings)[conversation.account_id], settings.now()
    is_handoff = turn.decision == Decision.HANDOFF
    # A notice would use up a comment's one reply.
    has_notice = is_handoff and turn.text and not row.event.is_comment
    if has_notice and is_owed_notice(conversation.told_at, silence, now):
        office = account.office or settings.brand.office
        text = (
            for_an_agent(turn)
            + away(office, now, settings.brand.phrasebook(account.name))
            + turn.disclosure
        )
        session.add(OutboxRow(conversation=conversation, turn=row, text=text, created_at=now))
        conversation.told_at = now
    elif silence is None and not is_handoff:
        session.add(OutboxRow(conversation=conversation, turn=row, text=turn.text, created_at=now))
    elif turn.disclosure:  # it was not sent, so it is still owed
        conversation.state = {k: v for k, v in turn.state.items() if k != DISCLOSED}
    if silence or is_handoff:
        # A person may have answered in Meta's inbox while the message waited for the worker.
        answered = was_answered_in_inbox(conversation, row.event)
        add_draft(
            session,
            conversation,
            turn=row,
            text=(turn.suggestion if is_handoff else for_an_agent(turn)) or None,
            hold=_kind_of_handoff(row) if is_handoff else silence,
            status=DraftStatus.WITHDRAWN if answered else DraftStatus.OPEN,
        )


def _kind_of_handoff(row: TurnRow) -> Hold:
    """A button's words and an advert's opener are ready-made, and the real question follows."""
    notes = [(event.note or "").split("; ") for event in row.events]
    is_tapped = all(TAP in each for each in notes)
    is_from_advert = row.reason == "not_understood" and row.event.refers_to == REFERRED
    return Hold.OPENER if (is_tapped or is_from_advert) and not row.urgent else Hold.HANDOFF


def _circumstances(
    session: Session,
    settings: Settings,
    conversation: ConversationRow,
    turn: Turn,
    autonomy: Autonomy,
) -> Circumstances:
    mode, account = settings.brand.mode, accounts_by_id(settings)[conversation.account_id]
    return Circumstances(
        mode,
        conversation.taken_over,
        is_paused=is_switched_off(session) or is_restricted(session, account.id),
        has_waiting=_has_waiting(session, conversation),
        unearned=autonomy.hold(session, account.name, turn) if mode == "earned" else None,
    )


def _has_waiting(session: Session, conversation: ConversationRow) -> bool:
    return session.scalar(SILENCING, {"own": conversation.id}) is not None
