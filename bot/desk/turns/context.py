"""What the assistant is told of the conversation so far, and so what "it" and "this" mean."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from bot.desk.kinds import EventKind
from bot.desk.tables import ConversationRow, EventRow, OutboxRow
from bot.desk.turns.bursts import MENTION, read_burst
from bot.dialogue.turn import DialogueState
from bot.dialogue.understanding.pointing import pointed_at
from bot.dialogue.wording.voice import without_subject

MEMORY = timedelta(hours=6)
# A post that comes this soon after a question may be what the question was about.
GOES_ON = timedelta(minutes=10)
LAST_ADVERT = (
    select(EventRow.points_at)
    .filter_by(conversation_id=bindparam("own"), kind=EventKind.REFERRAL)
    .where(EventRow.occurred_at > bindparam("since"))
    .order_by(EventRow.occurred_at.desc())
    .limit(1)
)


def state_for(
    session: Session, conversation: ConversationRow, events: Sequence[EventRow]
) -> DialogueState:
    """After a long silence, or in reply to something else, "it" is not the last product."""
    last, burst = conversation.decided_up_to, read_burst(events)
    gap = events[0].occurred_at - last if last else timedelta.max
    state = conversation.state if gap <= MEMORY else {}
    if post := next(iter(burst.posts), None) or _advert_before(session, conversation, events):
        return pointed_at(state, post, goes_on=gap <= GOES_ON and not events[0].is_comment)
    if referred := {event.refers_to for event in events if event.refers_to}:
        replies = select(OutboxRow.mid).filter_by(conversation_id=conversation.id)
        if referred != {session.scalar(replies.order_by(OutboxRow.id.desc()).limit(1))}:
            return without_subject(state)
    return without_subject(state) if MENTION in burst.notes else state


def _advert_before(
    session: Session, conversation: ConversationRow, events: Sequence[EventRow]
) -> str | None:
    """A click on one is an event of its own, in a thread that exists already."""
    since = max(filter(None, (conversation.decided_up_to, events[0].occurred_at - MEMORY)))
    return session.scalar(LAST_ADVERT, {"own": conversation.id, "since": since})
