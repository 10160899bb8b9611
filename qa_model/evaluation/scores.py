"""Exact match and F1, as SQuAD 2.0 defines them (Rajpurkar, Jia and Liang, 2018)."""

import re
import string
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from qa_model.reading.marks import describe, found_in
from qa_model.reading.records import Example, Reading, Stance

_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ARTICLE = re.compile(r"\b(?:a|an|the)\b")


@dataclass(frozen=True, slots=True)
class Outcome:
    """`predicted` is empty for no answer. Marks, and predictions from a file, have no `reading`."""

    example: Example
    predicted: str
    exact: float
    f1: float
    reading: Reading | None = None


def judge(example: Example, predicted: str, reading: Reading | None = None) -> Outcome:
    ours = _tokens(predicted)
    right = [tokens for tokens in map(_tokens, example.answers) if tokens] or [[]]
    return Outcome(example, predicted, ours in right, max(_f1(ours, r) for r in right), reading)


def judge_readings(
    examples: Sequence[Example], readings: Sequence[Reading], threshold: Callable[[Example], float]
) -> list[Outcome]:
    return [
        judge(example, describe(found_in(reading.marks, example.scopes), example.context))
        if example.scopes
        else judge(example, reading.text * (reading.probability >= threshold(example)), reading)
        for example, reading in zip(examples, readings, strict=True)
    ]


def scores(outcomes: Sequence[Outcome]) -> dict[str, float]:
    """Percentages and counts under the official names. A group with no questions is left out.

    `stance` is ours: the share of yes/no questions that were answered, with the right stance.
    """
    groups = {
        "": outcomes,
        "HasAns_": [each for each in outcomes if each.example.answers],
        "NoAns_": [each for each in outcomes if not each.example.answers],
    }
    found: dict[str, float] = {}
    for prefix, group in groups.items():
        if group:
            found[f"{prefix}exact"] = 100 * fmean(each.exact for each in group)
            found[f"{prefix}f1"] = 100 * fmean(each.f1 for each in group)
            found[f"{prefix}total"] = len(group)
    sides = [
        bool(each.predicted) and each.reading.stance is each.example.stance
        for each in outcomes
        if each.reading and each.example.stance is not Stance.NEITHER
    ]
    return found | ({"stance": 100 * fmean(sides)} if sides else {})


def _tokens(text: str) -> list[str]:
    return _ARTICLE.sub(" ", text.lower().translate(_NO_PUNCTUATION)).split()


def _f1(ours: list[str], right: list[str]) -> float:
    shared = (Counter(ours) & Counter(right)).total()
    return 2 * shared / (len(ours) + len(right)) if ours or right else 1.0
