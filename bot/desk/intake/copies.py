"""Knowing a message that came both by webhook and by a fetch, which may give it another id."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from bot.desk.intake.events import FETCHED, Address, Event
from bot.desk.kinds import EventKind
from bot.desk.tables import ConversationRow, EventRow

SAME_MOMENT = timedelta(seconds=2)
WRITTEN = (EventKind.MESSAGE, EventKind.ECHO, EventKind.STANDBY)
SINCE = select(EventRow).where(
    EventRow.conversation_id.in_(bindparam("conversations")),
    EventRow.occurred_at >= bindparam("since", type_=EventRow.occurred_at.type),
    EventRow.kind.in_(WRITTEN),
)
FETCHED_SINCE = SINCE.where(EventRow.refers_to == FETCHED)


def without_copies(
    session: Session, events: Sequence[Event], conversations: dict[Address, ConversationRow]
) -> list[Event]:
    """A fetched row takes the webhook's id, by which an unsend will name it."""
    among = {
        "conversations": [each.id for each in conversations.values()],
        "since": min(event.occurred_at for event in events) - SAME_MOMENT,
    }
    has_fetched = any(event.refers_to == FETCHED for event in events)
    rows = session.scalars(SINCE if has_fetched else FETCHED_SINCE, among).all()
    kept = []
    for event in events:
        own = conversations.get(event.address)
        same = (row for row in rows if own and row.conversation_id == own.id and _is(row, event))
        if not (copy := next(same, None)):
            kept.append(event)
        elif event.refers_to != FETCHED:
            copy.mid = event.mid
    return kept


def _is(row: EventRow, event: Event) -> bool:
    """Our own echoes, and what was unsent, have lost their text."""
    if FETCHED not in (row.refers_to, event.refers_to) or event.kind not in WRITTEN or event.edit:
        return False
    is_then = abs(row.occurred_at - event.occurred_at) < SAME_MOMENT
    is_same_side = (row.kind == EventKind.ECHO) == (event.kind == EventKind.ECHO)
    is_alike = row.text == event.text or not (row.text or row.note)
    return row.mid == event.mid or (is_then and is_same_side and is_alike)
