"""The overview: what the desk has done, and where each topic stands."""

from collections import Counter
from datetime import date, datetime, time, timedelta

from fastapi import APIRouter, Request, Response

from bot.console.pages.charts import Chart
from bot.console.pages.weekly import COLOURS
from bot.console.responses import Section, show
from bot.home.opening import open_reader, zone_of
from bot.proof.activity import Ending, Handled, gaps_between, median_wait
from bot.proof.autonomy.standings import standings
from bot.proof.status import describe_troubles, desk_status
from bot.proof.weekly import by_day, period

PERIODS = (7, 30, 90)
GAPS_LISTED = 10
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
        zone = zone_of(settings, store)
        figures, turns = period(
            store, zone, now.astimezone(zone).date() - timedelta(days - 1), days
        )
        start, status = datetime.combine(figures.first_day, time(), zone), desk_status(store)
        return show(
            request,
            "overview",
            periods=PERIODS,
            days=days,
            mode=MODES[settings.brand.mode],
            status=status,
            troubles=describe_troubles(status, settings),
            figures=figures,
            charts=_charts(by_day(turns, zone, figures)),
            limit=settings.brand.earned.error_limit,
            standings=standings(store, settings, open_reader(settings).version),
            gaps=gaps_between(store, settings, start, now + timedelta(1))[:GAPS_LISTED],
        )


def _charts(days: dict[date, list[Handled]]) -> list[Chart]:
    volumes, waits = {}, {}
    for day, own in days.items():
        counts, label = Counter(each.ending for each in own), f"{day.day} {day:%b}"
        volumes[label] = [counts[ending] for ending in Ending]
        waits[label] = [round((median_wait(own) or timedelta()).total_seconds() / 60, 2)]
    return [
        Chart("Messages a day", {str(name): colour for name, colour in COLOURS.items()}, volumes),
        Chart("Median time to reply, in minutes", {"Minutes": "teal"}, waits),
    ]
