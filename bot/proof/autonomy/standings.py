"""Where each topic stands, and what that lets the bot send."""

import random
from dataclasses import asdict, dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.desk.alerts import alert
from bot.desk.kinds import Hold
from bot.desk.tables import VerdictRow
from bot.dialogue.turn import Turn
from bot.dialogue.wording.facts import title_of
from bot.home.settings import Settings
from bot.proof.autonomy.evidence import (
    Record,
    hold_for,
    is_proven,
    still_needed,
    upper_bound,
    with_verdict,
)
from bot.proof.autonomy.tables import StandingRow
from knowledge.store.database import Store, add_if_new
from knowledge.topics.registry import all_topics

PROMOTED = "{topic} now sends by itself: {verdicts} verdicts put its error rate under {limit}."
DEMOTED = "{topic} is back to drafts, since agents have changed or dismissed its answers."


@dataclass(frozen=True)
class Standing:
    """`bound` is on the error rate. `needed` is in clean verdicts, and 0 once it is proven."""

    account: str
    topic: str
    verdicts: int
    errors: int
    bound: float
    needed: int


@dataclass(frozen=True)
class EarnedAutonomy:
    """The desk's `Autonomy`."""

    settings: Settings

    def hold(self, session: Session, account: str, turn: Turn) -> Hold | None:
        earned = self.settings.brand.earned
        records = _records(session, turn.reader, earned.error_limit).items()
        proven = {
            t for (own, t), r in records if own == account and is_proven(r, earned.error_limit)
        }
        return hold_for(turn, proven, random.random() < earned.audit_share)


def count_verdicts(store: Store, settings: Settings) -> None:
    """Take the new ones into their topics' standings, and tell agents what comes of that."""
    waiting = select(VerdictRow).filter_by(is_counted=False).order_by(VerdictRow.id)
    with store.read() as session:
        if not session.scalar(waiting.limit(1)):
            return
    with store.lock("verdicts"), store.write() as session:
        for verdict in session.scalars(waiting).all():
            _count(session, settings, verdict)
            verdict.is_counted = True


def _count(session: Session, settings: Settings, verdict: VerdictRow) -> None:
    key = {"account": verdict.account, "topic": verdict.topic, "reader": verdict.reader}
    add_if_new(session, StandingRow, **key)
    row = session.get_one(StandingRow, key)
    before, limit = _record(row), settings.brand.earned.error_limit
    after = with_verdict(before, limit, is_right=verdict.is_right)
    for name, value in asdict(after).items():
        setattr(row, name, value)
    if settings.brand.mode == "earned" and is_proven(before, limit) != is_proven(after, limit):
        news = PROMOTED if is_proven(after, limit) else DEMOTED
        fields = {"topic": title_of(row.topic), "verdicts": after.verdicts, "limit": percent(limit)}
        inbox = next((a.id for a in settings.brand.accounts if a.name == row.account), None)
        alert(session, news.format(**fields), inbox)


def _records(session: Session, reader: str, limit: float) -> dict[tuple[str, str], Record]:
    """By account and topic. A verdict holds from the moment that it is given."""
    # In this order, one that is counted meanwhile is left out for a moment, and never taken twice.
    rows = session.scalars(select(StandingRow).filter_by(reader=reader))
    records = {(row.account, row.topic): _record(row) for row in rows}
    waiting = select(VerdictRow).filter_by(reader=reader, is_counted=False)
    for each in session.scalars(waiting.order_by(VerdictRow.id)):
        before = records.get((each.account, each.topic), Record())
        records[each.account, each.topic] = with_verdict(before, limit, is_right=each.is_right)
    return records


def standings(store: Store, settings: Settings, reader: str) -> list[Standing]:
    """Every topic of every account. A new reader starts from nothing."""
    limit = settings.brand.earned.error_limit
    with store.read() as session:
        records = _records(session, reader, limit)
    return [
        Standing(name, topic, r.verdicts, r.errors, upper_bound(r), still_needed(r, limit))
        for name in dict.fromkeys(account.name for account in settings.brand.accounts)
        for topic in all_topics()
        for r in [records.get((name, topic), Record())]
    ]


def describe_standings(found: list[Standing], settings: Settings) -> list[str]:
    """Nothing in other modes, where the standing decides nothing."""
    if settings.brand.mode != "earned":
        return []
    lines = [
        f"{each.account}, {title_of(each.topic).lower()}: "
        + (f"drafts, for {each.needed} more clean verdicts" if each.needed else "sends by itself")
        + f" (errors: {each.errors} of {each.verdicts})."
        for each in found
        if each.verdicts
    ]
    rest = "Topics with no verdicts on this reader's answers give drafts."
    return lines + [rest] * (len(lines) < len(found))


def percent(share: float) -> str:
    return f"{round(100 * share, 1):g}%"


def _record(row: StandingRow) -> Record:
    return Record(row.verdicts, row.errors, row.suspicion)
