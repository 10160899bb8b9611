"""Text to model inputs: sliding windows, their labels, and padded batches."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import PreTrainedTokenizerBase

from qa_model.records import Example, Stance
from qa_model.tensors import STANCES, Inputs, Labels

MAX_TOKENS = 384
MAX_QUESTION_TOKENS = 64
OVERLAP_TOKENS = 128


@dataclass(frozen=True, slots=True)
class Window:
    """A question with one stretch of its context. `pair` is the index of the pair it came from."""

    pair: int
    input_ids: list[int]
    token_type_ids: list[int]
    segments: list[int | None]  # 0 for the question, 1 for the context, None for special tokens
    offsets: list[tuple[int, int]]


def make_windows(
    tokenizer: PreTrainedTokenizerBase, pairs: Sequence[tuple[str, str]]
) -> list[Window]:
    """Cover each context with overlapping windows. A context with no tokens gets none."""
    if not pairs:
        return []
    encoded = tokenizer(
        _shorten(tokenizer, [question for question, _ in pairs]),
        [context for _, context in pairs],
        truncation="only_second",
        max_length=MAX_TOKENS,
        stride=OVERLAP_TOKENS,
        return_overflowing_tokens=True,
        return_offsets_mapping=True,
        return_token_type_ids=True,
    )
    windows = (
        Window(
            pair,
            encoded["input_ids"][index],
            encoded["token_type_ids"][index],
            encoded.sequence_ids(index),
            encoded["offset_mapping"][index],
        )
        for index, pair in enumerate(encoded["overflow_to_sample_mapping"])
    )
    return [window for window in windows if 1 in window.segments]


def batch_inputs(windows: Sequence[Window], pad_id: int) -> Inputs:
    def padded(rows: Sequence[Sequence[int]], value: int = 0) -> torch.Tensor:
        return pad_sequence([torch.tensor(row) for row in rows], True, value)

    return Inputs(
        input_ids=padded([window.input_ids for window in windows], pad_id),
        token_type_ids=padded([window.token_type_ids for window in windows]),
        attention_mask=padded([[1] * len(window.input_ids) for window in windows]),
        question=padded([[segment == 0 for segment in window.segments] for window in windows]),
        context=padded([[segment == 1 for segment in window.segments] for window in windows]),
    )


def batch_labels(windows: Sequence[Window], examples: Sequence[Example]) -> Labels:
    """A window that does not hold its example's whole answer is labelled no answer."""
    rows = []
    for window in windows:
        example = examples[window.pair]
        span = _token_span(window, example.answer) if example.answer else None
        stance = example.stance if span else Stance.NEITHER
        rows.append((*(span or (0, 0)), span is None, STANCES.index(stance)))
    start, end, no_answer, stances = torch.tensor(rows).unbind(1)
    return Labels(start, end, no_answer.float(), stances)


def _token_span(window: Window, answer: tuple[int, int]) -> tuple[int, int] | None:
    context = [index for index, segment in enumerate(window.segments) if segment == 1]
    if window.offsets[context[0]][0] > answer[0] or window.offsets[context[-1]][1] < answer[1]:
        return None
    inside = [
        i for i in context if window.offsets[i][1] > answer[0] and window.offsets[i][0] < answer[1]
    ]
    return (inside[0], inside[-1]) if inside else None


def _shorten(tokenizer: PreTrainedTokenizerBase, questions: list[str]) -> list[str]:
    encoded = tokenizer(
        questions,
        add_special_tokens=False,
        truncation=True,
        max_length=MAX_QUESTION_TOKENS,
        return_offsets_mapping=True,
    )
    ends = (offsets[-1][1] if offsets else 0 for offsets in encoded["offset_mapping"])
    return [question[:end] or "?" for question, end in zip(questions, ends, strict=True)]
