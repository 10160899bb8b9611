"""What every architecture takes and gives. Shapes: B batch, T tokens."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from qa_model.reading.prompts import FIRST
from qa_model.reading.records import Example, Stance
from qa_model.reading.spans import MAX_ANSWER_TOKENS, STANCES
from qa_model.reading.windows import Window

# A judgement on a whole stretch weighs as much as one on this many tokens.
WHOLE_WEIGHT = 4


class Inputs(NamedTuple):
    """Each is B by T. `question` and `context` mark the tokens of each."""

    input_ids: Tensor
    token_type_ids: Tensor
    attention_mask: Tensor
    question: Tensor
    context: Tensor


class Logits(NamedTuple):
    start: Tensor  # B, T
    end: Tensor  # B, T
    no_answer: Tensor  # B
    stance: Tensor  # B, 3
    marks: Tensor | None = None  # B, T, the reader's marks
    states: Tensor | None = None  # B, T, the encoder's top layer


class Labels(NamedTuple):
    """`start` and `end` are ignored where `no_answer` is set, and all four without `has_span`.

    `marks` and their weights, `judged`, are shaped as the logits' marks. The rest are of length B.
    """

    start: Tensor
    end: Tensor
    no_answer: Tensor
    stance: Tensor
    has_span: Tensor
    marks: Tensor
    judged: Tensor


def span_scores(start: Tensor, end: Tensor) -> Tensor:
    """B, T, MAX_ANSWER_TOKENS: the score of the span from each token to each of those after it."""
    padded = functional.pad(end, (0, MAX_ANSWER_TOKENS - 1), value=-torch.inf)
    return start[..., None] + padded.unfold(1, MAX_ANSWER_TOKENS, 1)


def batch_inputs(windows: Sequence[Window], pad_id: int) -> Inputs:
    shape = len(windows), max(len(window.input_ids) for window in windows)
    ids = np.full(shape, pad_id, np.int64)
    types, attended = np.zeros((2, *shape), np.int64)
    question, context = np.zeros((2, *shape), np.bool_)
    for row, window in enumerate(windows):
        length = len(window.input_ids)
        ids[row, :length] = window.input_ids
        types[row, :length] = window.token_type_ids
        attended[row, :length] = 1
        question[row, window.question.start : window.question.stop] = True
        context[row, window.context.start : window.context.stop] = True
    return Inputs(*map(torch.from_numpy, (ids, types, attended, question, context)))


def batch_labels(
    windows: Sequence[Window], examples: Sequence[Example], names: Sequence[str] = ()
) -> Labels:
    """A window that does not hold its example's whole answer is labelled no answer."""
    rows = []
    for window in windows:
        example = examples[window.pair]
        span = _token_span(window, example.answer) if example.answer else None
        stance = example.stance if span else Stance.NEITHER
        rows.append((*(span or (0, 0)), span is None, STANCES.index(stance), not example.scopes))
    start, end, no_answer, stances, has_span = torch.tensor(rows).unbind(1)
    shape = len(windows), max(len(window.input_ids) for window in windows), len(names)
    marks, judged = np.zeros((2, *shape), np.float32)
    for row, window in enumerate(windows):
        _fill(marks[row], judged[row], window, examples[window.pair], names)
    per_token = map(torch.from_numpy, (marks, judged))
    return Labels(start, end, no_answer.float(), stances, has_span.float(), *per_token)


def _fill(
    marks: np.ndarray, judged: np.ndarray, window: Window, example: Example, names: Sequence[str]
) -> None:
    columns = {name: column for column, name in enumerate(names)}
    offsets, first = np.array(window.offsets)[window.context], window.context.start

    def tokens(start: int, end: int) -> np.ndarray:
        return first + np.flatnonzero((offsets[:, 1] > start) & (offsets[:, 0] < end))

    for scope in example.scopes:
        known = [columns[name] for name in scope.names if name in columns]
        rows = tokens(scope.start, scope.end)
        weight = WHOLE_WEIGHT / max(1, len(rows)) if scope.is_whole else 1
        judged[np.ix_(rows, np.array(known, np.int64))] = weight
    for name, start, end in example.marks:
        if name in columns:
            marks[tokens(start, start + 1 if name == FIRST else end), columns[name]] = 1


def _token_span(window: Window, answer: tuple[int, int]) -> tuple[int, int] | None:
    context, offsets = window.context, window.offsets
    if offsets[context[0]][0] > answer[0] or offsets[context[-1]][1] < answer[1]:
        return None
    inside = [i for i in context if offsets[i][1] > answer[0] and offsets[i][0] < answer[1]]
    return (inside[0], inside[-1]) if inside else None
