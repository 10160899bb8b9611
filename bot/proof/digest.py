"""The daily digest and the weekly report in Slack."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, time, timedelta
from functools import partial

from bot.desk.alerts import alert
from bot.desk.tables import TimerRow
from bot.dialogue.wording.facts import title_of
from bot.home.opening import zone_of
from bot.home.settings import Settings
from bot.proof.activity import Ending, handled_between, misses_between
from bot.proof.autonomy.standings import describe_standings, standings
from bot.proof.gaps import rank_gaps
from bot.proof.status import desk_status
from bot.proof.weekly import WEEK, Advise, monday_of, report_lines, weekly_report
from knowledge.facts.lines import Line
from knowledge.history.lookup import Knowledge
from knowledge.history.sheets import conflicts_since
from knowledge.store.database import Store, add_if_new

USUAL_TIME = time(9)
DAY = timedelta(days=1)
LISTED, MAX_CHARACTERS = 5, 100


def post_digest(store: Store, settings: Settings, knowledge: Knowledge, advise: Advise) -> None:
    """Once a day. After an outage it covers the days missed."""
    if (at := settings.brand.digest_at) is not False:
        now = settings.now().astimezone(zone_of(settings, store))
        today = datetime.combine(now.date(), at, now.tzinfo)
        lines = partial(_lines, store, settings, knowledge, advise, now)
        _post_when_due(store, "digest", now, today if today > now else today + DAY, lines)


def post_weekly_report(store: Store, settings: Settings, advise: Advise) -> None:
    """On Monday, of the week that has ended."""
    if settings.brand.weekly_report:
        now, at = settings.now().astimezone(zone_of(settings, store)), settings.brand.digest_at
        monday = datetime.combine(
            monday_of(now.date()), USUAL_TIME if at is False else at, now.tzinfo
        )

        def lines(_due: datetime) -> Iterable[str]:
            return report_lines(weekly_report(store, settings, monday.date() - WEEK, advise))

        _post_when_due(
            store, "weekly report", now, monday if monday > now else monday + WEEK, lines
        )


def _post_when_due(
    store: Store,
    name: str,
    now: datetime,
    upcoming: datetime,
    lines: Callable[[datetime], Iterable[str]],
) -> None:
    """Once, however many processes run. `lines` is given the time at which it fell due."""
    with store.read() as session:
        timer = session.get(TimerRow, name)
    if timer is None:
        with store.write() as session:
            add_if_new(session, TimerRow, name=name, due_at=upcoming)
    elif timer.due_at <= now:
        text = "\n".join(lines(timer.due_at))
        with store.write() as session:
            if (locked := session.get_one(TimerRow, name, with_for_update=True)).due_at <= now:
                locked.due_at = upcoming
                alert(session, text)


def _lines(
    store: Store,
    settings: Settings,
    knowledge: Knowledge,
    advise: Advise,
    now: datetime,
    due: datetime,
) -> Iterator[str]:
    start = due.astimezone(now.tzinfo) - DAY
    counts = Counter(each.ending for each in handled_between(store, start, now))
    yield f"Daily digest, since {start:%d %b %H:%M %Z}. Messages: {counts.total()}."
    shown = (Ending.AUTOMATIC, Ending.UNCHANGED, Ending.EDITED, Ending.WRITTEN)
    yield " ".join(f"{ending}: {counts[ending]}." for ending in shown)
    yield f"Conversations waiting for an agent now: {desk_status(store).with_agents}."
    names = dict.fromkeys(account.name for account in settings.brand.accounts)
    conflicts = [line for name in names for line in conflicts_since(knowledge, name, start, now)]
    yield f"New conflicts: {len(conflicts)}."
    yield from map(_conflict, conflicts[:LISTED])
    misses = misses_between(store, settings, start, now)
    gaps = rank_gaps(misses)
    yield f"Questions that the history could not answer: {len(gaps)}."
    # A digest cannot be erased, so it quotes only what several customers have asked.
    for gap in [gap for gap in gaps if gap.customers > 1][:LISTED]:
        yield f"• {gap.account}, {gap.question[:MAX_CHARACTERS]} ({gap.times} times)"
    for step in advise(misses)[:1]:
        yield f"To take the most hand-offs ({step.times}): {step.action}"
    yield from describe_standings(standings(store, settings, knowledge.reader.version), settings)


def _conflict(line: Line) -> str:
    values = " or ".join([*dict.fromkeys(s.written for s in line.fact.timeline)][:3])
    about = f"{line.account}, {title_of(line.fact.topic).lower()}"
    return f"• {line.id} {about}: {line.subject[:MAX_CHARACTERS]}, {values}"
