"""A report in the terminal."""

from collections.abc import Mapping

from rich import box
from rich.console import Console
from rich.table import Table

from qa_model.evaluation.groups import GROUPINGS
from qa_model.evaluation.report import Report

COLUMNS = {
    "exact": "EM",
    "f1": "F1",
    "HasAns_exact": "HasAns EM",
    "HasAns_f1": "HasAns F1",
    "NoAns_exact": "NoAns",
    "stance": "Stance",
}


def print_report(report: Report) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    console.print(_table("", {"all": report}))
    for name in GROUPINGS:
        if len(report[name]) > 1:
            console.print(_table(name.removeprefix("by_").replace("_", " "), report[name]))
    for name, found in report["intervals"].items():
        console.print(f"{COLUMNS[name]}: {_interval(found, '.1f')}")
    for name, found in report.get("gain", {}).items():
        verdict = "includes" if found["low"] <= 0 <= found["high"] else "excludes"
        console.print(f"Gain in {COLUMNS[name]}: {_interval(found, '+.1f')}, which {verdict} zero")
    for source, threshold in report.get("thresholds", {}).items():
        console.print(f"Threshold for {source}: {threshold:.3f}")
    if calibration := report.get("calibration"):
        console.print(f"Expected calibration error: {calibration['error']:.3f}")
    for error in report["worst"]:
        sure = "" if error["probability"] is None else f" (probability {error['probability']:.3f})"
        console.print(f"\nError {error['id']}: {error['question']}", style="bold")
        console.print(error["context"], style="dim")
        console.print(f"Right: {' | '.join(error['answers']) or 'no answer'}")
        console.print(f"Given: {error['predicted'] or 'no answer'}{sure}")


def _table(title: str, groups: Mapping[str, Mapping[str, float]]) -> Table:
    shown = [key for key in COLUMNS if any(key in found for found in groups.values())]
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    table.add_column(title.capitalize(), overflow="fold")
    for heading in ("Questions", *(COLUMNS[key] for key in shown)):
        table.add_column(heading, justify="right")
    for name, found in groups.items():
        cells = (f"{found[key]:.1f}" if key in found else "" for key in shown)
        table.add_row(name, str(found["total"]), *cells)
    return table


def _interval(found: Mapping[str, float], form: str) -> str:
    return f"{found['value']:{form}}, 95% interval {found['low']:{form}} to {found['high']:{form}}"
