"""The reliability diagram and the risk-coverage curve, side by side."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from qa_model.evaluation.confidence import calibration_error, reliability, risk_coverage
from qa_model.reading.records import Example, Reading


def plot_confidence(
    examples: Sequence[Example],
    readings: Sequence[Reading],
    thresholds: Sequence[float],
    path: Path,
) -> None:
    figure = Figure(figsize=(10, 4.2), layout="constrained")
    left, right = figure.subplots(1, 2)

    bins = reliability(examples, readings)
    left.plot([0, 1], [0, 1], ":", color="grey")
    left.plot([each.probability for each in bins], [each.answerable for each in bins], "o-")
    for each in bins:
        point = (each.probability, each.answerable)
        left.annotate(
            str(each.count), point, (0, 7), textcoords="offset points", ha="center", size=8
        )
    left.set(
        xlabel="Probability of an answer (questions in each bin)",
        ylabel="Share that has one",
        ylim=(-0.03, 1.1),
    )
    left.set_title(f"Calibration (expected error {calibration_error(bins):.3f})")

    cuts = risk_coverage(examples, readings)
    right.plot([cut.coverage for cut in cuts], [cut.risk for cut in cuts])
    for threshold in thresholds:
        if reached := [cut for cut in cuts if cut.threshold >= threshold]:
            last = reached[-1]
            right.plot(last.coverage, last.risk, "o", label=f"Threshold {threshold:.2f}")
            right.legend(loc="upper left")
    right.set(xlabel="Coverage: questions answered", ylabel="Risk: answers that are not exact")
    right.set(title="Risk and coverage", xlim=(0, 1), ylim=(0, None))
    for axis in (right.xaxis, right.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    figure.savefig(path, dpi=120)
