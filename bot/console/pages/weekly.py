"""The weekly report as a page."""

from datetime import date

from bot.console.pages.charts import Chart
from bot.console.pages.rendering import render
from bot.proof.activity import Ending
from bot.proof.weekly import WeeklyReport, measures

COLOURS = dict(
    zip(
        Ending,
        ("green", "sky", "blue", "violet", "teal", "pink", "orange", "slate", "grey"),
        strict=True,
    )
)


def weekly_page(report: WeeklyReport) -> str:
    """One file that needs nothing else."""
    return render("reports/weekly_file", **weekly_values(report))


def weekly_values(report: WeeklyReport) -> dict[str, object]:
    days = {
        f"{date.fromisoformat(day):%a %d}": list(own.values()) for day, own in report.days.items()
    }
    chart = Chart("Messages a day", {str(name): colour for name, colour in COLOURS.items()}, days)
    endings = {str(each): each.name.lower() for each in Ending}
    return {"report": report, "measures": measures(report), "chart": chart, "endings": endings}
