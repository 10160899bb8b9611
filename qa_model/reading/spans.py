"""What every back end finds in a window, and the reading that follows from it."""

import math
from typing import NamedTuple

import numpy as np

from qa_model.reading.records import Reading, Stance
from qa_model.stored.config import Calibration

STANCES = (Stance.NEITHER, Stance.YES, Stance.NO)  # a tie, as in an untrained head, is neither
MAX_ANSWER_TOKENS = 30


class Span(NamedTuple):
    """A window's best span, from token `first` to token `last`. `no_answer` is a raw logit.

    So are `marks`, for each of the context's tokens, if the reader has any.
    """

    first: int
    last: int
    probability: float
    no_answer: float
    stance: int
    stance_probability: float
    marks: np.ndarray | None = None


def to_reading(
    span: Span, offsets: list[tuple[int, int]], context: str, scale: Calibration
) -> Reading:
    start, end = _widen(context, offsets[span.first][0], offsets[span.last][1])
    return Reading(
        context[start:end],
        start,
        end,
        _sigmoid(scale.intercept - scale.slope * span.no_answer),
        span.probability,
        STANCES[span.stance],
        span.stance_probability,
    )


def _sigmoid(logit: float) -> float:
    small = math.exp(-abs(logit))
    return (1 if logit >= 0 else small) / (1 + small)


def _widen(text: str, start: int, end: int) -> tuple[int, int]:
    """Move a span's ends out to the ends of their words, since a token may be part of one."""
    while start > 0 and text[start - 1 : start + 1].isalnum():
        start -= 1
    while end < len(text) and text[end - 1 : end + 1].isalnum():
        end += 1
    return start, end
