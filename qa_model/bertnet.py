"""BertNet (Limaye, Pandit and Sawal), on an encoder that is already fine-tuned for SQuAD 2.0.

- All encoder layers are concatenated and projected to a narrow head.
- Context-query attention feeds three stacked encoders, M0 to M2.
- Start reads [M0; M1], end [M0; M2], and the sigmoid no-answer output [M0; M1; M2].
- The stance output (yes, no or neither) is ours: "We sure do" has no span that says yes.
- The output layers start at zero and are added to the checkpoint's own logits, so an untrained
  head reads exactly as the checkpoint does.
"""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import PreTrainedModel

from qa_model.layers import ContextQueryAttention, EncoderBlock, masked
from qa_model.records import Stance

STANCES = (Stance.NEITHER, Stance.YES, Stance.NO)  # a tie, as in an untrained head, is neither
MAX_ANSWER_TOKENS = 30
ENCODER_BLOCKS = 3


@dataclass(frozen=True)
class HeadConfig:
    width: int = 128
    heads: int = 4
    convolutions: int = 2
    kernel: int = 5
    dropout: float = 0.1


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


class Head(nn.Module):
    def __init__(self, config: HeadConfig, *, layers: int, hidden: int) -> None:
        super().__init__()
        width = config.width
        self.project = nn.Sequential(nn.Linear(layers * hidden, width), nn.LayerNorm(width))
        self.attention = ContextQueryAttention(width)
        self.encoders = nn.ModuleList(
            EncoderBlock(
                width,
                heads=config.heads,
                convolutions=config.convolutions,
                kernel=config.kernel,
                dropout=config.dropout,
            )
            for _ in range(ENCODER_BLOCKS)
        )
        self.norm = nn.LayerNorm(width)
        self.start = _zeroed(2 * width, 1)
        self.end = _zeroed(2 * width, 1)
        self.no_answer = _zeroed(3 * width, 1)
        self.stance = _zeroed(3 * width, len(STANCES))

    def forward(self, layers: Tensor, inputs: Inputs, focus: Tensor) -> Logits:
        """`focus` is a distribution over the tokens, by which the last two outputs pool them."""
        tokens = self.attention(self.project(layers), inputs.question, inputs.context)
        stack = []
        for encoder in self.encoders:
            tokens = encoder(tokens, inputs.context)
            stack.append(self.norm(tokens))
        m0, m1, m2 = stack
        pooled = (torch.cat(stack, -1) * focus[..., None]).sum(1)
        return Logits(
            start=self.start(torch.cat([m0, m1], -1)).squeeze(-1),
            end=self.end(torch.cat([m0, m2], -1)).squeeze(-1),
            no_answer=self.no_answer(pooled).squeeze(-1),
            stance=self.stance(pooled),
        )


class BertNet(nn.Module):
    def __init__(self, checkpoint: PreTrainedModel, config: HeadConfig) -> None:
        """`checkpoint` is a transformers question-answering model."""
        super().__init__()
        self.checkpoint = checkpoint
        shape = checkpoint.config
        self.head = Head(config, layers=shape.num_hidden_layers, hidden=shape.hidden_size)

    def forward(self, inputs: Inputs) -> Logits:
        base = self.checkpoint(
            input_ids=inputs.input_ids,
            token_type_ids=inputs.token_type_ids,
            attention_mask=inputs.attention_mask,
            output_hidden_states=True,
        )
        start = masked(base.start_logits, inputs.context)
        end = masked(base.end_logits, inputs.context)
        null = base.start_logits[:, 0] + base.end_logits[:, 0]
        best = span_scores(start, end).flatten(1).amax(1)
        head = self.head(torch.cat(base.hidden_states[1:], -1), inputs, start.softmax(1).detach())
        return Logits(start + head.start, end + head.end, null - best + head.no_answer, head.stance)


def span_scores(start: Tensor, end: Tensor) -> Tensor:
    """B, T, MAX_ANSWER_TOKENS: the score of the span from each token to each of those after it."""
    padded = functional.pad(end, (0, MAX_ANSWER_TOKENS - 1), value=-torch.inf)
    return start[..., None] + padded.unfold(1, MAX_ANSWER_TOKENS, 1)


def loss(logits: Logits, labels: Labels) -> Tensor:
    """The paper's loss, with full binary cross-entropy for no-answer, plus the stance's."""
    start = functional.cross_entropy(logits.start, labels.start, reduction="none")
    end = functional.cross_entropy(logits.end, labels.end, reduction="none")
    return (
        ((start + end) / 2 * (1 - labels.no_answer)).mean()
        + functional.binary_cross_entropy_with_logits(logits.no_answer, labels.no_answer)
        + functional.cross_entropy(logits.stance, labels.stance)
    )


def _zeroed(inputs: int, outputs: int) -> nn.Linear:
    layer = nn.Linear(inputs, outputs)
    nn.init.zeros_(layer.weight)
    nn.init.zeros_(layer.bias)
    return layer
