"""What a reader's probability is worth, and how to make it worth more."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean

import numpy as np
from scipy.optimize import minimize, minimize_scalar
from scipy.special import log_expit, logit

from qa_model.evaluation.scores import judge
from qa_model.reading.marks import Mark
from qa_model.reading.records import Example, Reading

BINS = 10


@dataclass(frozen=True)
class Bin:
    """Readings of about one probability, and the share of them whose question has an answer."""

    probability: float
    answerable: float
    count: int


@dataclass(frozen=True)
class Cut:
    """What answering from `threshold` up gives. `risk` is the share of answers not exact."""

    threshold: float
    coverage: float
    risk: float
    f1: float


def reliability(examples: Sequence[Example], readings: Sequence[Reading]) -> list[Bin]:
    pairs = sorted(
        (r.probability, bool(e.answers)) for e, r in zip(examples, readings, strict=True)
    )
    bins = (list(held) for _, held in groupby(pairs, lambda p: min(int(p[0] * BINS), BINS - 1)))
    return [Bin(fmean(p for p, _ in held), fmean(a for _, a in held), len(held)) for held in bins]


def calibration_error(bins: Sequence[Bin]) -> float:
    """The expected calibration error: the mean gap between probability and frequency."""
    gaps = [abs(each.probability - each.answerable) for each in bins]
    return fmean(gaps, [each.count for each in bins])


def risk_coverage(examples: Sequence[Example], readings: Sequence[Reading]) -> list[Cut]:
    """A cut at each distinct probability, the strictest first."""
    ranked = sorted(zip(examples, readings, strict=True), key=lambda pair: -pair[1].probability)
    answered, wrong, f1 = 0, 0, sum(judge(example, "").f1 for example in examples)
    cuts = []
    for probability, tied in groupby(ranked, lambda pair: pair[1].probability):
        for example, reading in tied:
            outcome = judge(example, reading.text)
            answered += 1
            wrong += not outcome.exact
            f1 += outcome.f1 - judge(example, "").f1
        cuts.append(Cut(probability, answered / len(ranked), wrong / answered, f1 / len(ranked)))
    return cuts


def fit_scale(examples: Sequence[Example], readings: Sequence[Reading]) -> tuple[float, float]:
    """The slope and intercept of Platt's scaling, for uncalibrated readings.

    Its softened targets keep the slope finite where the readings make no mistake.
    """
    logits = logit(np.clip([reading.probability for reading in readings], 1e-12, 1 - 1e-12))
    answerable = np.array([bool(example.answers) for example in examples])
    yes, no = answerable.sum(), (~answerable).sum()
    targets = np.where(answerable, (yes + 1) / (yes + 2), 1 / (no + 2))

    def loss(scale: np.ndarray) -> float:
        scaled = scale[0] * logits + scale[1]
        return -np.mean(targets * log_expit(scaled) + (1 - targets) * log_expit(-scaled))

    slope, intercept = minimize(loss, [1.0, 0.0], bounds=[(0.01, None), (None, None)]).x.tolist()
    return slope, intercept


def fit_mark_slope(examples: Sequence[Example], readings: Sequence[Reading]) -> float:
    """One temperature for all marks, fitted on those that are judged of a whole stretch."""
    judged = [
        (reading.marks.chance(name, start, end), Mark(name, start, end) in example.marks)
        for example, reading in zip(examples, readings, strict=True)
        for names, start, end, is_whole in example.scopes
        for name in names
        if is_whole and name in reading.marks.names
    ]
    if not judged:
        return 1.0
    chances, truths = np.array(judged).T
    margins = logit(np.clip(chances, 1e-7, 1 - 1e-7)) * (2 * truths - 1)
    return float(minimize_scalar(lambda s: -log_expit(s * margins).mean(), bounds=(0.1, 4)).x)
