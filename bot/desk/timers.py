"""Pacing that holds across restarts and processes. It goes by the machine's clock."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from bot.desk.tables import TimerRow
from knowledge.store.database import Store, add_if_new

NEVER_USED = datetime(2000, 1, 1, tzinfo=UTC)


def machine_now() -> datetime:
    """For waits, which must end even while the product's clock is frozen."""
    return datetime.now(UTC)


def running_timers(store: Store) -> set[str]:
    with store.read() as session:
        return set(session.scalars(select(TimerRow.name).where(TimerRow.due_at > machine_now())))


def count_use(session: Session, name: str, interval: timedelta, *, burst: int = 1) -> None:
    """Allow one use in each `interval`, and after a rest `burst` of them at once."""
    timer = _locked(session, name)
    timer.due_at = max(timer.due_at, machine_now() - (burst - 1) * interval) + interval


def take_turn(session: Session, name: str, interval: timedelta, *, burst: int = 1) -> bool:
    """Count a use if one is allowed now, and say whether it was."""
    if is_allowed := is_due(session, name):
        count_use(session, name, interval, burst=burst)
    return is_allowed


def is_due(session: Session, name: str) -> bool:
    return _locked(session, name).due_at <= machine_now()


def give_back(session: Session, name: str, interval: timedelta) -> None:
    _locked(session, name).due_at -= interval


def forget_rested(store: Store, prefix: str, rest: timedelta) -> None:
    with store.write() as session:
        is_rested = TimerRow.due_at < machine_now() - rest
        session.execute(delete(TimerRow).where(TimerRow.name.startswith(prefix), is_rested))


def postpone(store: Store, name: str, wait: timedelta) -> None:
    with store.write() as session:
        _locked(session, name).due_at = machine_now() + wait


def _locked(session: Session, name: str) -> TimerRow:
    add_if_new(session, TimerRow, name=name, due_at=NEVER_USED)
    return session.get_one(TimerRow, name, with_for_update=True)
