"""What the desk did in a period, for the console's overview and the daily digest."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from sqlalchemy import Row, and_, select

from bot.desk.accounts import accounts_by_id
from bot.desk.turns import QUESTIONS
from bot.dialogue.turn import Decision
from bot.gaps import Gap, Miss, rank_gaps
from bot.settings import Settings
from knowledge.store.database import Store
from knowledge.store.desk_tables import (
    DraftRow,
    DraftStatus,
    EventKind,
    EventRow,
    OutboxRow,
    SendStatus,
    TurnRow,
)


class Ending(StrEnum):
    AUTOMATIC = "Answered by the bot"
    UNCHANGED = "Draft sent unchanged"
    EDITED = "Draft edited"
    WRITTEN = "Written by an agent"
    WAITING = "Waiting"
    CLOSED = "Closed otherwise"


@dataclass(frozen=True)
class Handled:
    """A turn. `wait` runs from the customer's last message to our reply, where we sent one."""

    at: datetime
    ending: Ending
    wait: timedelta | None


def handled_between(store: Store, start: datetime, end: datetime) -> list[Handled]:
    is_reply = OutboxRow.agent.is_not(None) | (TurnRow.decision != Decision.HANDOFF)
    is_sent = and_(OutboxRow.turn_id == TurnRow.id, OutboxRow.status == SendStatus.SENT, is_reply)
    query = (
        select(TurnRow.id, TurnRow.decided_at, EventRow.occurred_at, DraftRow.status)
        .add_columns(OutboxRow.created_at, OutboxRow.agent)
        .add_columns((OutboxRow.text == DraftRow.text).label("is_same"))
        .join(TurnRow.event)
        .outerjoin(TurnRow.draft)
        .outerjoin(OutboxRow, is_sent)
        .where(TurnRow.decided_at > start, TurnRow.decided_at <= end)
        .where(EventRow.kind != EventKind.CORRECTION)
    )
    with store.read() as session:
        return list({row.id: _handled(row) for row in session.execute(query)}.values())


def gaps_between(store: Store, settings: Settings, start: datetime, end: datetime) -> list[Gap]:
    return rank_gaps(misses_between(store, settings, start, end))


def misses_between(store: Store, settings: Settings, start: datetime, end: datetime) -> list[Miss]:
    query = (
        select(EventRow.account_id, EventRow.conversation_id, TurnRow.questions, TurnRow.reason)
        .join(TurnRow.event)
        .where(TurnRow.decided_at > start, TurnRow.decided_at <= end)
        .where(TurnRow.decision == Decision.HANDOFF)
    )
    accounts = accounts_by_id(settings)
    with store.read() as session:
        return [
            Miss(accounts[inbox].name, customer, QUESTIONS.validate_python(asked or ()), reason)
            for inbox, customer, asked, reason in session.execute(query)
            if inbox in accounts
        ]


def median_wait(turns: Iterable[Handled]) -> timedelta | None:
    waits = sorted(each.wait for each in turns if each.wait is not None)
    return waits[len(waits) // 2] if waits else None


def _handled(row: Row) -> Handled:
    if row.created_at is None:
        by_status = {DraftStatus.OPEN: Ending.WAITING, DraftStatus.WITHDRAWN: Ending.WRITTEN}
        return Handled(row.decided_at, by_status.get(row.status, Ending.CLOSED), None)
    by_agent = {True: Ending.UNCHANGED, False: Ending.EDITED, None: Ending.WRITTEN}[row.is_same]
    wait = max(timedelta(), row.created_at - row.occurred_at)
    return Handled(row.decided_at, by_agent if row.agent else Ending.AUTOMATIC, wait)
