"""What every architecture takes and gives. Shapes: B batch, T tokens."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from qa_model.records import Stance

STANCES = (Stance.NEITHER, Stance.YES, Stance.NO)  # a tie, as in an untrained head, is neither
MAX_ANSWER_TOKENS = 30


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


class Labels(NamedTuple):
    """Each is of length B. `start` and `end` are ignored where `no_answer` is set."""

    start: Tensor
    end: Tensor
    no_answer: Tensor
    stance: Tensor


def span_scores(start: Tensor, end: Tensor) -> Tensor:
    """B, T, MAX_ANSWER_TOKENS: the score of the span from each token to each of those after it."""
    padded = functional.pad(end, (0, MAX_ANSWER_TOKENS - 1), value=-torch.inf)
    return start[..., None] + padded.unfold(1, MAX_ANSWER_TOKENS, 1)
