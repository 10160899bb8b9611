"""Whose turn comes next. Where several wait, all are screened first, and urgent ones go ahead."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache

from sqlalchemy import Select, bindparam, select, update

from bot.desk.accounts import accounts_by_id
from bot.desk.intake.comments import has_room
from bot.desk.intake.posts import awaits_a_post
from bot.desk.tables import ConversationRow
from bot.desk.timers import machine_now
from bot.home.settings import Settings
from knowledge.store.database import Store

# How long a message waits for a Rasa that has died, before it goes to an agent.
PATIENCE = timedelta(seconds=60)
CANDIDATES, SCREENED_AT_ONCE = 32, 16
WAITING = (
    select(ConversationRow.id)
    .where(ConversationRow.due_at.is_not(None), has_room())
    .where(ConversationRow.account_id.in_(bindparam("accounts")))
)
IN_ORDER = ConversationRow.only_comments, ConversationRow.due_at
UNSCREENED = (
    WAITING.where(ConversationRow.is_urgent.is_(None)).order_by(*IN_ORDER).limit(SCREENED_AT_ONCE)
)
# A conversation's `rate_count`, `due_at` and `waiting_since`, which change with what waits in it.
Arrivals = tuple[int, datetime | None, datetime | None]


def due(store: Store, settings: Settings, *, hurry: bool, is_ready: bool) -> list[int]:
    """With `hurry`, a burst does not wait for more of it."""
    now = machine_now()
    given = {"accounts": [*accounts_by_id(settings)], "now": now, "since": now - PATIENCE}
    with store.engine.connect() as connection:
        return list(connection.scalars(_due(hurry, is_ready), given))


def unscreened(store: Store, settings: Settings) -> list[int]:
    with store.engine.connect() as connection:
        return list(connection.scalars(UNSCREENED, {"accounts": [*accounts_by_id(settings)]}))


def note_urgency(store: Store, found: Sequence[tuple[int, Arrivals, bool]]) -> None:
    """Each conversation as it was then. If other messages wait now, it is screened again."""
    own = update(ConversationRow).filter_by(
        id=bindparam("own"),
        rate_count=bindparam("count"),
        due_at=bindparam("due"),
        waiting_since=bindparam("since"),
    )
    rows = [
        {"own": id_, "count": count, "due": due_at, "since": since, "is_urgent": is_urgent}
        for id_, (count, due_at, since), is_urgent in sorted(found)
    ]
    with store.write() as session:
        session.connection().execute(own, rows)


@cache
def _due(hurry: bool, is_ready: bool) -> Select[int]:
    query = WAITING
    if not hurry:
        query = query.where(ConversationRow.due_at <= bindparam("now"), ~awaits_a_post())
    if not is_ready:
        query = query.where(ConversationRow.waiting_since <= bindparam("since"))
    return query.order_by(ConversationRow.is_urgent.is_(True).desc(), *IN_ORDER).limit(CANDIDATES)
