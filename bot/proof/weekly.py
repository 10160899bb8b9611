"""A week's work beside the week before, and what would have spared agents the most."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo

from bot.desk.cards import scopes
from bot.desk.cards.scopes import IN_QUESTION
from bot.desk.turns.worker import HANDOFFS
from bot.dialogue.routing.handoffs import EXPLANATIONS
from bot.dialogue.wording.facts import WHY_NOT
from bot.home.opening import zone_of
from bot.home.settings import Settings
from bot.proof.activity import (
    ANSWERED,
    Ending,
    Handled,
    Sent,
    handled_between,
    median_wait,
    misses_between,
    recalls_between,
    sent_between,
)
from bot.proof.gaps import Miss
from knowledge.store.database import Store
from knowledge.topics.order import TOPIC as ORDER

WEEK = timedelta(days=7)
REASONS_LISTED = 5


@dataclass(frozen=True)
class Figures:
    """`endings` add up to `messages`, and so do `answered`, `waiting` and `closed`.

    Those count the messages of the period. `replies` counts what was sent in it.
    """

    first_day: date
    last_day: date
    messages: int
    answered: int
    waiting: int
    closed: int
    endings: dict[str, int]
    handed_off: int
    median_seconds: float | None
    replies: Sent
    told_wrong: int


@dataclass(frozen=True)
class Cause:
    reason: str
    explanation: str
    times: int
    times_before: int


@dataclass(frozen=True)
class Step:
    """What to do, and how many of the week's hand-offs it would have taken."""

    action: str
    times: int


@dataclass(frozen=True)
class WeeklyReport:
    """The `times` of the `handoffs` add up to the week's `handed_off`."""

    timezone: str
    week: Figures
    before: Figures
    days: dict[str, dict[str, int]]
    handoffs: list[Cause]
    steps: list[Step]


Advise = Callable[[Sequence[Miss]], list[Step]]


def monday_of(day: date) -> date:
    return day - timedelta(day.weekday())


def period(store: Store, zone: tzinfo, first: date, days: int) -> tuple[Figures, list[Handled]]:
    """Of whole days, the brand's own."""
    span = _span(zone, first, days)
    turns = handled_between(store, *span)
    counts, wait = Counter(each.ending for each in turns), median_wait(turns)
    return Figures(
        first,
        first + timedelta(days - 1),
        messages=len(turns),
        answered=sum(counts[each] for each in ANSWERED),
        waiting=counts[Ending.WAITING],
        closed=counts[Ending.DISMISSED] + counts[Ending.NO_REPLY],
        endings={each.name.lower(): counts[each] for each in Ending},
        handed_off=sum(bool(each.handoff) for each in turns),
        median_seconds=wait.total_seconds() if wait is not None else None,
        replies=sent_between(store, *span),
        told_wrong=recalls_between(store, *span),
    ), turns


def by_day(turns: Sequence[Handled], zone: tzinfo, figures: Figures) -> dict[date, list[Handled]]:
    count = (figures.last_day - figures.first_day).days + 1
    days: dict[date, list[Handled]] = {figures.first_day + timedelta(n): [] for n in range(count)}
    for each in turns:
        days[each.at.astimezone(zone).date()].append(each)
    return days


def weekly_report(store: Store, settings: Settings, first: date, advise: Advise) -> WeeklyReport:
    zone = zone_of(settings, store)
    (week, turns), (before, earlier) = (
        period(store, zone, day, 7) for day in (first, first - WEEK)
    )
    now, then = (Counter(t.handoff for t in own if t.handoff) for own in (turns, earlier))
    days = {
        str(day): {e.name.lower(): sum(each.ending is e for each in own) for e in Ending}
        for day, own in by_day(turns, zone, week).items()
    }
    causes = [
        Cause(reason, why_handed_off(reason), n, then[reason]) for reason, n in now.most_common()
    ]
    steps = advise(misses_between(store, settings, *_span(zone, first, 7)))
    return WeeklyReport(str(zone), week, before, days, causes, steps)


def why_handed_off(reason: str) -> str:
    own = {IN_QUESTION: scopes.WHY, ORDER.name: "A question on an order needed a person."}
    known: dict[str, str] = {
        **EXPLANATIONS,
        **HANDOFFS,
        **own,
        **{str(k): v for k, v in WHY_NOT.items()},
    }
    return known.get(reason, EXPLANATIONS["not_understood"])


def measures(report: WeeklyReport) -> list[tuple[str, str, str]]:
    """Each with the week's figure and the one before."""

    def shown(of: Figures) -> dict[str, str]:
        def with_share(count: int) -> str:
            return f"{count:,} ({count / of.messages:.0%})" if of.messages else "0"

        return {
            "Messages": f"{of.messages:,}",
            "Answered": with_share(of.answered),
            "Answered by the bot alone": with_share(of.endings["automatic"]),
            "Handed off": with_share(of.handed_off),
            "Still waiting": f"{of.waiting:,}",
            "Median time to reply": duration(of.median_seconds),
            "Replies sent": f"{of.replies.by_bot + of.replies.by_agents:,}",
            "Customers told a wrong value": f"{of.told_wrong:,}",
            "Corrections sent": f"{of.replies.corrections:,}",
        }

    before = shown(report.before)
    return [(name, value, before[name]) for name, value in shown(report.week).items()]


def report_lines(report: WeeklyReport) -> Iterator[str]:
    week = report.week
    yield f"Weekly report, {week.first_day:%d %b} to {week.last_day:%d %b %Y} ({report.timezone})"
    yield from (f"{name}: {now}. The week before: {then}." for name, now, then in measures(report))
    yield from ["Why messages were handed off:"] * bool(report.handoffs)
    for each in report.handoffs[:REASONS_LISTED]:
        yield f"• {each.times} (before: {each.times_before}). {each.explanation}"
    if rest := sum(each.times for each in report.handoffs[REASONS_LISTED:]):
        yield f"• {rest} for other reasons."
    yield from ["What would remove the most:"] * bool(report.steps)
    yield from (f"• {each.times}: {each.action}" for each in report.steps)


def duration(seconds: float | None) -> str:
    if seconds is None:
        return "–"
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


def _span(zone: tzinfo, first: date, days: int) -> tuple[datetime, datetime]:
    start = datetime.combine(first, time(), zone)
    return start, start + timedelta(days)
