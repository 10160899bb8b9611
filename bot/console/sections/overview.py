"""What the desk has done, and where each topic stands."""

from collections import Counter
from datetime import date, datetime, time, timedelta
from functools import cached_property, partial

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from bot.console.pages.charts import Chart
from bot.console.pages.weekly import COLOURS, weekly_page, weekly_values
from bot.console.routing import (
    Access,
    Done,
    Section,
    download,
    person_of,
    route,
)
from bot.curation.answers.wanted import most_wanted
from bot.desk.delivery.pauses import pause_all, resume_all
from bot.home.errors import UserError
from bot.home.opening import open_reader, zone_of
from bot.proof.activity import Ending, Handled, gaps_between, median_wait
from bot.proof.autonomy.standings import standings
from bot.proof.status import describe_troubles, desk_status
from bot.proof.weekly import WEEK, by_day, monday_of, period, weekly_report
from bot.server.examining import MODES

PERIODS = (7, 30, 90)
GAPS_LISTED = 10


class Overview(Section):
    @route("GET", "/", Access.AGENTS)
    def overview(self, request: Request, days: int = 7) -> Response:
        settings, store = self.settings, self.store
        if person_of(request).is_lead and not self.accounts():
            return RedirectResponse("/setup", 303)
        days, zone = min(PERIODS, key=lambda each: abs(each - days)), zone_of(settings, store)
        figures, turns = period(store, zone, self._today() - timedelta(days - 1), days)
        start, status = datetime.combine(figures.first_day, time(), zone), desk_status(store)
        return self.show(
            request,
            "overview",
            periods=PERIODS,
            days=days,
            mode=MODES[settings.brand.mode],
            is_live=bool(settings.brand.accounts),
            status=status,
            troubles=[*describe_troubles(status, settings), *filter(None, [self.live.problem])],
            figures=figures,
            charts=_charts(by_day(turns, zone, figures)) if turns else [],
            limit=settings.brand.earned.error_limit,
            standings=standings(store, settings, self._reader),
            gaps=gaps_between(store, settings, start, start + timedelta(days))[:GAPS_LISTED],
        )

    @route("POST", "/pause", Access.AGENTS)
    def pause(self, request: Request) -> Response:
        with self.store.write() as session:
            pause_all(session, person_of(request).name)
        return Done("/", "Automatic replies are paused. Every message now goes to an agent.")

    @route("POST", "/resume")
    def resume(self, request: Request) -> Response:
        with self.store.write() as session:
            resume_all(session, person_of(request).name)
        return Done("/", "Sending is allowed again.")

    @route("GET", "/report", Access.AGENTS)
    def weekly(self, request: Request, week: date | None = None) -> Response:
        first = self._first_day(week)
        advise = partial(most_wanted, self.settings, None)
        report = weekly_report(self.store, self.settings, first, advise)
        later = first + WEEK if first + WEEK <= self._today() else None
        return self.show(
            request,
            "reports/weekly",
            **weekly_values(report),
            earlier=first - WEEK,
            later=later,
            week=week,
        )

    @route("GET", "/report/file", Access.AGENTS)
    def weekly_file(self, week: date | None = None) -> Response:
        advise = partial(most_wanted, self.settings, lambda: self.ready().knowledge)
        report = weekly_report(self.store, self.settings, self._first_day(week), advise)
        return download(weekly_page(report), f"week-{report.week.first_day}.html", "text/html")

    @cached_property
    def _reader(self) -> str:
        return open_reader(self.settings).version

    def _today(self) -> date:
        return self.settings.now().astimezone(zone_of(self.settings, self.store)).date()

    def _first_day(self, week: date | None) -> date:
        if week and not 2000 < week.year < 3000:
            raise UserError("There is no report for that week.")
        return monday_of(week) if week else self._today() - timedelta(6)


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
