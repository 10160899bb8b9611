"""The daily digest in Slack."""

from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta

from bot.answers.wanted import most_wanted
from bot.autonomy.standings import describe_standings, standings
from bot.desk.activity import Ending, handled_between, misses_between
from bot.desk.alerts import alert
from bot.desk.status import desk_status
from bot.dialogue.wording import title_of
from bot.gaps import rank_gaps
from bot.settings import Settings
from knowledge.facts.lines import Line
from knowledge.history.lookup import Knowledge
from knowledge.history.sheets import conflicts_since
from knowledge.store.database import Store, add_if_new
from knowledge.store.desk_tables import TimerRow

TIMER = "digest"
DAY = timedelta(days=1)
LISTED, MAX_CHARACTERS = 5, 100


def post_digest(store: Store, settings: Settings, knowledge: Knowledge) -> None:
    """Once a day, however many processes run. After an outage it covers the days missed."""
    if (at := settings.brand.digest_at) is False:
        return
    now = settings.now()
    upcoming = _next_time(settings, at, now)
    with store.read() as session:
        timer = session.get(TimerRow, TIMER)
    if timer is None:
        with store.write() as session:
            add_if_new(session, TimerRow, name=TIMER, due_at=upcoming)
    elif timer.due_at <= now:
        text = "\n".join(_lines(store, settings, knowledge, timer.due_at - DAY, now))
        with store.write() as session:
            if (locked := session.get_one(TimerRow, TIMER, with_for_update=True)).due_at <= now:
                locked.due_at = upcoming
                alert(session, text)


def _next_time(settings: Settings, at: time, now: datetime) -> datetime:
    zone = settings.brand.office.timezone if settings.brand.office else UTC
    today = datetime.combine(now.astimezone(zone).date(), at, zone)
    return today if today > now else today + DAY


def _lines(
    store: Store, settings: Settings, knowledge: Knowledge, start: datetime, now: datetime
) -> Iterator[str]:
    counts = Counter(each.ending for each in handled_between(store, start, now))
    yield f"Daily digest, since {start:%d %b %H:%M} UTC. Messages: {counts.total()}."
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
    if wanted := most_wanted(settings, knowledge, misses):
        times, step = wanted
        yield f"To take the most hand-offs ({times}), {step[: 3 * MAX_CHARACTERS]}"
    yield from describe_standings(standings(store, settings, knowledge.reader.version), settings)


def _conflict(line: Line) -> str:
    values = " or ".join([*dict.fromkeys(s.written for s in line.fact.timeline)][:3])
    about = f"{line.account}, {title_of(line.fact.topic).lower()}"
    return f"• {line.id} {about}: {line.subject[:MAX_CHARACTERS]}, {values}"
