"""BertNet (Limaye, Pandit and Sawal), on an encoder that is already fine-tuned for SQuAD 2.0.

- All encoder layers are concatenated and projected to a narrow head.
- Context-query attention feeds three stacked encoders, M0 to M2.
- Start reads [M0; M1], end [M0; M2], and the sigmoid no-answer output [M0; M1; M2].
- The stance output (yes, no or neither) is ours: "We sure do" has no span that says yes.
- So are the marks, a sigmoid for each token and mark, which read [M0; M1; M2] and the encoder's
  layers. They answer a question that has many spans, such as what a reply states.
- The other output layers start at zero and are added to the checkpoint's own logits, so an
  untrained head reads exactly as the checkpoint does.
"""

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

from qa_model.networks.layers import ContextQueryAttention, EncoderBlock, masked
from qa_model.networks.tensors import Inputs, Logits, span_scores
from qa_model.reading.spans import STANCES
from qa_model.stored.config import Depth, HeadConfig

ENCODER_BLOCKS = 3
UNMARKED = -3.0  # where the logits of marks start, since most tokens bear none


class Marker(nn.Module):
    """Each token's marks: from the head, from the encoder's layers, and from the whole context."""

    def __init__(self, head: int, layers: int, marks: int) -> None:
        super().__init__()
        self.of_head = nn.Linear(head, marks)
        self.of_layers = _zeroed(layers, marks)
        self.of_context = _zeroed(layers, marks)
        # The layers are so wide that at the head's rate they would overshoot.
        self.scale = (head / layers) ** 0.5
        nn.init.constant_(self.of_head.bias, UNMARKED)

    def forward(self, head: Tensor, layers: Tensor, context: Tensor) -> Tensor:
        shares = (context / context.sum(1, keepdim=True)).to(layers.dtype)
        wide = self.of_layers(layers) + self.of_context(shares[:, None] @ layers)
        return self.of_head(head) + self.scale * wide


class Head(nn.Module):
    def __init__(self, config: HeadConfig, *, layers: int, hidden: int, marks: int = 0) -> None:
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
        self.marker = Marker(3 * width, layers * hidden, marks) if marks else None

    def forward(self, layers: Tensor, inputs: Inputs, focus: Tensor, depth: Depth) -> Logits:
        """`focus` is a distribution over the tokens, by which the last two outputs pool them."""
        tokens = self.attention(self.project(layers), inputs.question, inputs.context)
        stack = []
        for encoder in self.encoders:
            if depth == "encoders":
                tokens = encoder(tokens, inputs.context)
            stack.append(self.norm(tokens))
        m0, m1, m2 = stack
        joined = torch.cat(stack, -1)
        pooled = (joined * focus[..., None]).sum(1)
        return Logits(
            start=self.start(torch.cat([m0, m1], -1)).squeeze(-1),
            end=self.end(torch.cat([m0, m2], -1)).squeeze(-1),
            no_answer=self.no_answer(pooled).squeeze(-1),
            stance=self.stance(pooled),
            marks=self.marker(joined, layers, inputs.context) if self.marker else None,
        )


class BertNet(nn.Module):
    def __init__(
        self, checkpoint: PreTrainedModel, config: HeadConfig | None, marks: int = 0
    ) -> None:
        """`checkpoint` is a transformers question-answering model.

        With no `config` there is no head: that is the papers' encoder with a plain output layer.
        """
        super().__init__()
        self.checkpoint = checkpoint
        shape = checkpoint.config
        self.depth: Depth = "encoders"
        self.layers = shape.num_hidden_layers if config and config.layers == "all" else 1
        self.head = (
            Head(config, layers=self.layers, hidden=shape.hidden_size, marks=marks)
            if config
            else None
        )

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
        top = base.hidden_states[-1]
        if self.head is None or self.depth == "output":
            return Logits(start, end, null - best, top.new_zeros(len(top), len(STANCES)), None, top)
        layers = torch.cat(base.hidden_states[-self.layers :], -1)
        head = self.head(layers, inputs, start.softmax(1).detach(), self.depth)
        no_answer = null - best + head.no_answer
        return Logits(start + head.start, end + head.end, no_answer, head.stance, head.marks, top)


def _zeroed(inputs: int, outputs: int) -> nn.Linear:
    layer = nn.Linear(inputs, outputs)
    nn.init.zeros_(layer.weight)
    nn.init.zeros_(layer.bias)
    return layer
