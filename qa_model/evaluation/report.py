"""One evaluation's findings, as JSON and as files."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from qa_model.evaluation.confidence import calibration_error, reliability
from qa_model.evaluation.groups import GROUPINGS, grouped_scores
from qa_model.evaluation.intervals import intervals
from qa_model.evaluation.predictions import write_predictions
from qa_model.evaluation.scores import Outcome, scores
from qa_model.reading.records import Example

Report = dict[str, Any]
WORST = 10


def build_report(
    outcomes: Sequence[Outcome],
    *,
    threshold: Callable[[Example], float] | None = None,
    baseline: Sequence[Outcome] | None = None,
    worst: int = WORST,
) -> Report:
    """The official scores come first, at the top level."""
    report: Report = {**scores(outcomes), "intervals": intervals(outcomes)}
    for name, name_of in GROUPINGS.items():
        report[name] = grouped_scores(outcomes, name_of)
    if readings := [each.reading for each in outcomes if each.reading]:
        bins = reliability([each.example for each in outcomes if each.reading], readings)
        report["calibration"] = {"error": calibration_error(bins), "bins": list(map(asdict, bins))}
    if threshold:
        report["thresholds"] = {each.example.source: threshold(each.example) for each in outcomes}
    if baseline:
        report["gain"] = intervals(outcomes, baseline)
    errors = sorted((each for each in outcomes if not each.exact), key=_badness, reverse=True)
    return report | {"worst": [_error(each) for each in errors[:worst]]}


def write_report(report: Report, outcomes: Sequence[Outcome], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "report.json").write_text(json.dumps(report, indent=2), encoding="utf-8")
    write_predictions(outcomes, folder)
    if readings := [each.reading for each in outcomes if each.reading]:
        from qa_model.evaluation.plots import plot_confidence

        examples = [each.example for each in outcomes if each.reading]
        thresholds = sorted(set(report["thresholds"].values()))
        plot_confidence(examples, readings, thresholds, folder / "confidence.png")


def _badness(outcome: Outcome) -> tuple[bool, float, float]:
    """A wrong answer is worse than none, and a confident one is worst."""
    return (
        bool(outcome.predicted),
        -outcome.f1,
        outcome.reading.probability if outcome.reading else 0,
    )


def _error(outcome: Outcome) -> dict[str, object]:
    example = outcome.example
    return {
        "id": example.id,
        "question": example.question,
        "context": example.context,
        "answers": list(dict.fromkeys(example.answers)),
        "predicted": outcome.predicted,
        "probability": outcome.reading and outcome.reading.probability,
    }
