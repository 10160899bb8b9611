"""`dmdesk replay`."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import asdict, astuple
from pathlib import Path

from rich.console import Console
from rich.table import Column, Table

from bot.cli.display import plain, print_json, print_rows, source_text
from bot.console.pages.replay import replay_page
from bot.home.database import open_store
from bot.home.errors import UserError
from bot.home.files import write_private
from bot.home.opening import choose_account
from bot.home.settings import Settings
from bot.proof.replay.report import ReplayReport, Tally, replay
from bot.sidecar.assistant import open_assistant
from knowledge.history.accounts import account_names
from qa_model.terminal import track

COUNTS = ("Asked", "Answered", "Agreed", "Disagreed", "Not comparable")
GAPS_LISTED = 15


def replay_history(
    settings: Settings, account: str | None, html: Path | None, *, today: bool, as_json: bool
) -> None:
    if html and (html.is_dir() or not html.parent.is_dir()):
        raise UserError(f"--html {html} must be a file in a folder that exists.")
    with closing(open_store(settings)) as store:
        if not (known := account_names(store)):
            raise UserError("There is no history to replay. `dmdesk import` adds one.")
        accounts = [choose_account(known, account)] if account else known
        with open_assistant(settings, store) as assistant:
            report = replay(settings, assistant, accounts, track, today=today)
    if as_json:
        print_json(asdict(report))
    else:
        print_report(report)
    if html:
        write_private(html, replay_page(report))


def print_report(report: ReplayReport) -> None:
    would = "Today the bot would answer" if report.today else "The bot would have answered"
    print(
        f"Customers' messages: {report.asked}, of which no agent answered {report.no_reply}. "
        f"On the bot's topics: {report.on_topic}.\n"
        f"{would} {report.answered}, or {report.share_answered:.1%}. "
        f"Agreed: {report.agreed}. Disagreed: {report.disagreed}. "
        f"Not comparable: {report.not_comparable}."
    )
    if report.undated:
        print(f"Left out for having no date: {report.undated}.")
    tables = {"Kind": report.by_kind, "Account": report.by_account, "Month": report.by_month}
    for heading, tallies in tables.items():
        Console().print("", _table(heading, tallies))
    for each in report.disagreements:
        print(f"\nDisagreed on {each.asked_at:%Y-%m-%d}")
        rows = [("Account", plain(each.account)), ("Bot", plain(each.bot_said, "bold"))]
        rows += [("  Source", source_text(source)) for source in each.bot_sources]
        rows += [("Agent", plain(each.agent_said or "", "bold"))]
        print_rows(rows + [("  Source", source_text(s)) for s in [each.agent_source] if s])
    if gaps := report.unanswered[:GAPS_LISTED]:
        print(f"\nThe commonest of {len(report.unanswered)} unanswered questions")
        print_rows(
            [(f"{g.times} times", plain(f"{g.account}, {g.question} ({g.reason})")) for g in gaps]
        )


def _table(heading: str, tallies: Mapping[str, Tally]) -> Table:
    table = Table(heading, *(Column(name, justify="right") for name in COUNTS), box=None)
    for name, tally in tallies.items():
        shown = name.replace("_", " ") if heading == "Kind" else name
        table.add_row(plain(shown), *map(str, astuple(tally)))
    return table
