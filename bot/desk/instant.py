"""Telling Meta's instant replies and away messages, which echo like a person's, from a person's."""

from datetime import timedelta

from rapidfuzz import fuzz
from rapidfuzz.utils import default_process
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from bot.settings import Settings
from knowledge.statements.values.money import amounts_in
from knowledge.store.desk_tables import EventKind, EventRow

# Meta puts the customer's name into an instant reply.
SAME_WORDING = 90
# Nobody reads a first message and types this much, this soon.
SHORTEST, CHARACTERS_A_SECOND, SOON = 40, 8, timedelta(seconds=15)
# A customer's messages this far back may be what a person was answering.
LULL = timedelta(minutes=10)
CLOCK_SKEW = timedelta(seconds=1)
OPENING = (EventKind.MESSAGE, EventKind.STANDBY, EventKind.REFERRAL)


def is_instant(session: Session, settings: Settings, echo: EventRow) -> bool | None:
    """None while the message that it may answer has not arrived."""
    if any(
        fuzz.ratio(echo.text, wording, processor=default_process) >= SAME_WORDING
        for wording in settings.brand.instant_replies
    ):
        return True
    if len(echo.text) < SHORTEST or any(money.sign for money, _, _ in amounts_in(echo.text)):
        return False
    recent = EventRow.occurred_at.between(echo.occurred_at - LULL, echo.occurred_at + CLOCK_SKEW)
    first = select(func.min(EventRow.occurred_at)).where(recent, EventRow.kind.in_(OPENING))
    if not (opened := session.scalar(first.filter_by(conversation_id=echo.conversation_id))):
        return None
    took = echo.occurred_at - opened
    return took <= SOON and len(echo.text) >= CHARACTERS_A_SECOND * took.total_seconds()
