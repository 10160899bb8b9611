"""What the desk did in a period, for the console's overview and the daily digest."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from statistics import median
from typing import Any

from sqlalchemy import Row, and_, case, func, select

from bot.desk.accounts import accounts_by_id
from bot.desk.delivery.replies import LEFT, delivered
from bot.desk.kinds import DraftStatus, EventKind, Hold, SendStatus
from bot.desk.tables import DraftRow, EventRow, OutboxRow, RecallRow, TurnRow
from bot.desk.turns.stored import QUESTIONS
from bot.dialogue.turn import Decision
from bot.home.settings import Settings
from bot.proof.gaps import Gap, Miss, rank_gaps
from knowledge.store.database import Store


class Ending(StrEnum):
    """Every message has exactly one."""

    AUTOMATIC = "Answered by the bot"
    UNCHANGED = "Draft sent unchanged"
    EDITED = "Draft edited"
    WRITTEN = "Written by an agent"
    ELSEWHERE = "Answered in Meta's inbox"
    ALONG = "Answered with a later message"
    WAITING = "Waiting"
    DISMISSED = "Dismissed"
    NO_REPLY = "Unsent, or needed no reply"


ANSWERED = tuple(Ending)[: tuple(Ending).index(Ending.WAITING)]
# Of a card that has had no reply of its own.
ENDINGS = {
    DraftStatus.ANSWERED: Ending.ALONG,
    DraftStatus.WITHDRAWN: Ending.ELSEWHERE,
    DraftStatus.DISMISSED: Ending.DISMISSED,
}


@dataclass(frozen=True)
class Handled:
    """A turn. `wait` runs from the customer's last message to its reply, if it has had one.

    `handoff` is the reason, where the bot had no answer that it was sure of.
    """

    at: datetime
    ending: Ending
    wait: timedelta | None
    handoff: str | None


@dataclass(frozen=True)
class Sent:
    """The replies that left, as `dmdesk replies` lists them. Corrections are agents' too."""

    by_bot: int
    by_agents: int
    corrections: int


def handled_between(store: Store, start: datetime, end: datetime) -> list[Handled]:
    """From `start` up to `end`, which is left out."""
    is_reply = OutboxRow.agent.is_not(None) | (TurnRow.decision != Decision.HANDOFF)
    has_left = and_(OutboxRow.turn_id == TurnRow.id, OutboxRow.status.in_(LEFT), is_reply)
    is_queued = select(OutboxRow.id).where(
        OutboxRow.turn_id == TurnRow.id, OutboxRow.status == SendStatus.QUEUED
    )
    query = (
        select(
            TurnRow.id, TurnRow.decided_at, TurnRow.decision, TurnRow.reason, EventRow.occurred_at
        )
        .add_columns(DraftRow.status, DraftRow.closed_at, OutboxRow.created_at, OutboxRow.agent)
        .add_columns((OutboxRow.text == DraftRow.text).label("is_same"))
        .add_columns(is_queued.correlate(TurnRow).exists().label("is_queued"))
        .join(TurnRow.event)
        .outerjoin(TurnRow.draft)
        .outerjoin(OutboxRow, has_left)
        .where(TurnRow.decided_at >= start, TurnRow.decided_at < end)
        .where(EventRow.kind != EventKind.CORRECTION)
        .order_by(OutboxRow.id)
    )
    with store.read() as session:
        return list({row.id: _handled(row) for row in session.execute(query)}.values())


def sent_between(store: Store, start: datetime, end: datetime) -> Sent:
    then = delivered().where(OutboxRow.created_at >= start, OutboxRow.created_at < end)
    kinds = (
        func.count(),
        func.count(OutboxRow.agent),
        func.count(case((TurnRow.reason == Hold.CORRECTION, 1))),
    )
    ids = then.with_only_columns(OutboxRow.id).correlate(None)
    with store.read() as session:
        query = select(*kinds).join_from(OutboxRow, TurnRow).where(OutboxRow.id.in_(ids))
        total, by_agents, corrections = session.execute(query).one()
    return Sent(total - by_agents, by_agents, corrections)


def recalls_between(store: Store, start: datetime, end: datetime) -> int:
    """The customers who were then found to have been told a wrong value."""
    then = RecallRow.found_at >= start, RecallRow.found_at < end
    with store.read() as session:
        return (
            session.scalar(select(func.count(RecallRow.conversation_id.distinct())).where(*then))
            or 0
        )


def gaps_between(store: Store, settings: Settings, start: datetime, end: datetime) -> list[Gap]:
    return rank_gaps(misses_between(store, settings, start, end))


def misses_between(store: Store, settings: Settings, start: datetime, end: datetime) -> list[Miss]:
    query = (
        select(EventRow.account_id, EventRow.conversation_id, TurnRow.questions, TurnRow.reason)
        .join(TurnRow.event)
        .where(TurnRow.decided_at >= start, TurnRow.decided_at < end)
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
    waits = [each.wait.total_seconds() for each in turns if each.wait is not None]
    return timedelta(seconds=median(waits)) if waits else None


def _handled(row: Row[Any]) -> Handled:
    ending, replied_at = ENDINGS.get(row.status, Ending.NO_REPLY), row.closed_at
    if row.status == DraftStatus.OPEN or (row.is_queued and not row.created_at):
        ending = Ending.WAITING
    elif row.created_at:
        by_agent = {True: Ending.UNCHANGED, False: Ending.EDITED, None: Ending.WRITTEN}[row.is_same]
        ending, replied_at = by_agent if row.agent else Ending.AUTOMATIC, row.created_at
    wait = (
        max(timedelta(), replied_at - row.occurred_at)
        if replied_at and ending in ANSWERED
        else None
    )
    return Handled(
        row.decided_at, ending, wait, row.reason if row.decision == Decision.HANDOFF else None
    )
