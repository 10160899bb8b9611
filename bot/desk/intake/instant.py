"""Telling Meta's instant replies and away messages, which echo like a person's, from a person's."""

from datetime import timedelta

from rapidfuzz import fuzz
from rapidfuzz.utils import default_process
from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.desk.kinds import EventKind
from bot.desk.tables import EventRow
from bot.desk.turns.bursts import TAP
from bot.home.settings import Settings
from knowledge.statements.values.money import amounts_in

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
    own = select(EventRow).filter_by(conversation_id=echo.conversation_id)
    if not (before := session.scalars(own.where(recent, EventRow.kind.in_(OPENING))).all()):
        return None
    # A click or a tap may come well before the first words, and set it off only if none follow.
    typed = [e.occurred_at for e in before if e.text and not e.is_comment and e.note != TAP]
    opened = min(typed) if typed else max(event.occurred_at for event in before)
    took = echo.occurred_at - opened
    return took <= SOON and len(echo.text) >= CHARACTERS_A_SECOND * took.total_seconds()
