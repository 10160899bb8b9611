"""The overview: what the desk has done, and where each topic stands."""

from collections import Counter
from datetime import UTC, date, datetime, time, timedelta

from fastapi import APIRouter, Request, Response

from bot.autonomy.standings import standings
from bot.console.responses import Section, show
from bot.desk.activity import Ending, Handled, gaps_between, handled_between, median_wait
from bot.desk.status import describe_troubles, desk_status
from bot.home import open_reader
from bot.pages.charts import Chart

PERIODS = (7, 30, 90)
GAPS_LISTED = 10
COLOURS = dict(zip(Ending, ("green", "sky", "blue", "violet", "orange", "grey"), strict=True))
MODES = {
    "suggest": "Suggest mode: every reply waits for an agent.",
    "earned": "Earned mode: the bot sends by itself on the topics that have earned it.",
    "auto": "Auto mode: the bot sends every answer that it is sure of.",
}


class Overview(Section):
    def add_to(self, router: APIRouter) -> None:
        router.get("/")(self.overview)

    def overview(self, request: Request, days: int = 30) -> Response:
        settings, store, now = self.settings, self.store, self.settings.now()
        days = min(PERIODS, key=lambda each: abs(each - days))
        dates = [now.astimezone(UTC).date() - timedelta(back) for back in reversed(range(days))]
        start = datetime.combine(dates[0], time(), UTC)
        turns, status = handled_between(store, start, now), desk_status(store)
        return show(
            request,
            "overview",
            periods=PERIODS,
            days=days,
            mode=MODES[settings.brand.mode],
            status=status,
            troubles=describe_troubles(status, settings),
            counts=Counter(each.ending for each in turns),
            endings=(Ending.AUTOMATIC, Ending.UNCHANGED, Ending.EDITED),
            wait=median_wait(turns),
            charts=_charts(turns, dates),
            limit=settings.brand.earned.error_limit,
            standings=standings(store, settings, open_reader(settings).version),
            gaps=gaps_between(store, settings, start, now)[:GAPS_LISTED],
        )


def _charts(turns: list[Handled], dates: list[date]) -> list[Chart]:
    by_day: dict[date, list[Handled]] = {day: [] for day in dates}
    for each in turns:
        by_day[each.at.date()].append(each)
    volumes, waits = {}, {}
    for day, own in by_day.items():
        counts, label = Counter(each.ending for each in own), f"{day.day} {day:%b}"
        volumes[label] = [counts[ending] for ending in Ending]
        waits[label] = [round((median_wait(own) or timedelta()).total_seconds() / 60, 2)]
    return [
        Chart("Messages a day", {str(name): colour for name, colour in COLOURS.items()}, volumes),
        Chart("Median time to reply, in minutes", {"Minutes": "teal"}, waits),
    ]
