"""Where each topic stands, and what that lets the bot send."""

import random
from collections.abc import Iterable
from dataclasses import asdict, dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.autonomy.evidence import Record, is_proven, still_needed, upper_bound, with_verdict
from bot.desk.accounts import accounts_by_id
from bot.desk.alerts import alert
from bot.desk.turns import claims_of
from bot.dialogue.turn import Decision, Turn
from bot.dialogue.wording import title_of
from bot.settings import Earned, Settings
from knowledge.store.database import Store, add_if_new
from knowledge.store.desk_tables import DraftRow, Hold, StandingRow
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


def hold_for(
    session: Session, earned: Earned, account: str, turn: Turn, otherwise: Hold | None
) -> Hold | None:
    """Small talk and notices have no topic, and wait for the account's first."""
    rows = session.scalars(select(StandingRow).filter_by(account=account, reader=turn.reader))
    proven = {row.topic for row in rows if is_proven(_record(row), earned.error_limit)}
    topics: Iterable[str | None] = ()
    if turn.decision is Decision.ANSWER:
        topics = [claim.topic for claim in turn.claims]
    elif turn.decision is Decision.CLARIFY:
        topics = [turn.state.get("topic")]
    if not (proven and proven.issuperset(topics)):
        return Hold.UNPROVEN
    is_drawn = turn.decision is Decision.ANSWER and random.random() < earned.audit_share
    return otherwise or (Hold.AUDIT if is_drawn else None)


def judge(session: Session, settings: Settings, draft: DraftRow, is_right: bool | None) -> None:
    """Count the first verdict on a draft that `auto` mode would have sent."""
    turn, account = draft.turn, accounts_by_id(settings).get(draft.conversation.account_id)
    is_answer = turn.decision == Decision.ANSWER and draft.text and draft.hold != Hold.CORRECTION
    if account and is_answer and is_right is not None and draft.was_right is None:
        draft.was_right = is_right
        for topic in sorted({claim.topic for claim in claims_of(turn)}):
            count_verdict(session, settings, account.name, topic, turn.reader, is_right=is_right)


def count_verdict(
    session: Session,
    settings: Settings,
    account: str,
    topic: str,
    reader: str | None,
    *,
    is_right: bool,
) -> None:
    key = {"account": account, "topic": topic, "reader": reader or ""}
    add_if_new(session, StandingRow, **key)
    row = session.get_one(StandingRow, key, with_for_update=True, populate_existing=True)
    before, limit = _record(row), settings.brand.earned.error_limit
    after = with_verdict(before, limit, is_right=is_right)
    for name, value in asdict(after).items():
        setattr(row, name, value)
    if settings.brand.mode == "earned" and is_proven(before, limit) != is_proven(after, limit):
        news = PROMOTED if is_proven(after, limit) else DEMOTED
        fields = {"topic": title_of(topic), "verdicts": after.verdicts, "limit": percent(limit)}
        inbox = next(each.id for each in settings.brand.accounts if each.name == account)
        alert(session, news.format(**fields), inbox)


def standings(store: Store, settings: Settings, reader: str) -> list[Standing]:
    """Every topic of every account. A new reader starts from nothing."""
    with store.read() as session:
        rows = session.scalars(select(StandingRow).filter_by(reader=reader))
        records = {(row.account, row.topic): _record(row) for row in rows}
    limit = settings.brand.earned.error_limit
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
