"""Every customer's message: the history's, and those that only the desk has seen."""

from collections.abc import Iterator
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import joinedload, selectinload

from bot.desk.kinds import EventKind
from bot.desk.tables import EventRow, TurnRow
from bot.desk.turns.bursts import read_burst
from bot.home.settings import Settings
from knowledge.history.past import PastQuestion, past_questions
from knowledge.store.database import Store


def questions_of(store: Store, settings: Settings, account: str) -> tuple[list[PastQuestion], int]:
    """With the number that have no date."""
    past, undated = past_questions(store, account)
    # The history dates a question just before a reply of the same moment.
    moments = {
        each.asked_at + step for each in past for step in (timedelta(), timedelta.resolution)
    }
    live = _at_the_desk(store, settings, account)
    return [*past, *(each for each in live if each.asked_at not in moments)], undated


def _at_the_desk(store: Store, settings: Settings, account: str) -> Iterator[PastQuestion]:
    inboxes = [each.id for each in settings.brand.accounts if each.name == account]
    own = EventRow.account_id.in_(inboxes), EventRow.kind == EventKind.MESSAGE
    query = select(TurnRow).join(TurnRow.event).where(*own)
    with store.read() as session:
        for turn in session.scalars(
            query.options(joinedload(TurnRow.event), selectinload(TurnRow.events))
        ):
            if texts := read_burst(turn.events).texts:
                thread, at = f"live-{turn.event.conversation_id}", turn.event.occurred_at
                yield PastQuestion(account, thread, texts, at, None, was_answered=False)
