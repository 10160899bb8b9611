"""The replay's report as a page."""

from bot.console.pages.charts import Chart
from bot.console.pages.rendering import render
from bot.proof.replay.report import ReplayReport

OUTCOMES = {"Agreed": "green", "Not comparable": "blue", "Disagreed": "red"}


def replay_page(report: ReplayReport) -> str:
    """One file that needs nothing else."""
    return render("reports/replay_file", report=report, charts=replay_charts(report))


def replay_charts(report: ReplayReport) -> list[Chart]:
    months = report.by_month.items()
    outcomes = {month: (t.agreed, t.not_comparable, t.disagreed) for month, t in months}
    shares = {month: (round(100 * t.answered / t.asked, 1),) for month, t in months}
    return [
        Chart("The bot's answers, by month", OUTCOMES, outcomes),
        Chart("Share that the bot would answer, in %", {"Answered": "teal"}, shares),
    ]
