"""`dmdesk report`."""

from contextlib import closing, suppress
from dataclasses import asdict
from datetime import date, timedelta
from functools import cache, partial
from pathlib import Path

from bot.cli.display import plain, print_json
from bot.console.pages.weekly import weekly_page
from bot.curation.answers.wanted import most_wanted
from bot.home.database import open_existing
from bot.home.errors import UserError
from bot.home.files import write_private
from bot.home.opening import open_knowledge, zone_of
from bot.home.settings import Settings
from bot.proof.weekly import monday_of, report_lines, weekly_report


def show_report(settings: Settings, week: str | None, html: Path | None, *, as_json: bool) -> None:
    with closing(open_existing(settings)) as store:
        today = settings.now().astimezone(zone_of(settings, store)).date()
        first = monday_of(_day(week)) if week else today - timedelta(6)
        knowledge = cache(partial(open_knowledge, settings, store))
        report = weekly_report(store, settings, first, partial(most_wanted, settings, knowledge))
    if html:
        write_private(html, weekly_page(report))
    if as_json:
        print_json(asdict(report))
    else:
        print(plain("\n".join(report_lines(report))).plain)


def _day(text: str) -> date:
    with suppress(ValueError):
        if 2000 < (day := date.fromisoformat(text)).year < 3000:
            return day
    raise UserError(f"--week {text!r} is not a date. Write it like 2026-12-07.")
