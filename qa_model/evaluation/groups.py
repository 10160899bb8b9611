"""Scores for groups of questions. The first two groupings are the BertNet paper's tables."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean

from qa_model.evaluation.scores import Outcome, scores
from qa_model.reading.records import Example

LENGTHS = ("1-5", "6-10", "11-15", "16-20", "over 20")
_QUESTION_WORD = re.compile(r"\b(which|when|what|who|how|where|why)(?:m|se)?\b", re.I)


def answer_length(example: Example) -> str | None:
    """By the mean length in words of the labellers' answers."""
    if not example.answers:
        return None
    words = fmean(len(answer.split()) for answer in example.answers)
    return LENGTHS[min(max(1, math.ceil(words / 5)), len(LENGTHS)) - 1]


def question_type(example: Example) -> str:
    """By the first question word, wherever it stands."""
    found = _QUESTION_WORD.search(example.question)
    return found[1].lower() if found else "other"


GROUPINGS: dict[str, Callable[[Example], str | None]] = {
    "by_source": lambda example: example.source,
    "by_answer_length": answer_length,
    "by_question_type": question_type,
    "by_prompt": lambda example: example.kind,
}


def grouped_scores(
    outcomes: Sequence[Outcome], name_of: Callable[[Example], str | None]
) -> dict[str, dict[str, float]]:
    """The largest group comes first."""
    groups: defaultdict[str, list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        if name := name_of(outcome.example):
            groups[name].append(outcome)
    return {name: scores(groups[name]) for name in sorted(groups, key=lambda n: -len(groups[n]))}
