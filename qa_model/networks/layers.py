"""The layers of BertNet's head, after QANet (Yu et al., 2018).

Every layer takes a mask, so that padding and batch-mates never change a result.
Shapes: B batch, T tokens, W the head's width.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

MASKED = -1e4  # far enough for a softmax, and within half precision's range


def masked(logits: Tensor, keep: Tensor) -> Tensor:
    return logits.masked_fill(~keep, MASKED)


class TrilinearAttention(nn.Module):
    """Attention in both directions, over one sequence that holds question and context: B, T, 4W."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.context_weight = nn.Linear(width, 1, bias=False)
        self.query_weight = nn.Linear(width, 1, bias=False)
        self.product_weight = nn.Parameter(torch.full((width,), 1 / width))

    def forward(self, tokens: Tensor, question: Tensor, context: Tensor) -> Tensor:
        similarity = (  # B, T as context, T as question
            self.context_weight(tokens)
            + self.query_weight(tokens).transpose(1, 2)
            + (tokens * self.product_weight) @ tokens.transpose(1, 2)
        )
        over_question = masked(similarity, question[:, None, :]).softmax(2)
        over_context = masked(similarity, context[:, :, None]).softmax(1)
        to_query = over_question @ tokens
        to_context = over_question @ (over_context.transpose(1, 2) @ tokens)
        return torch.cat([tokens, to_query, tokens * to_query, tokens * to_context], -1)


class ContextQueryAttention(TrilinearAttention):
    """The same, brought back to the head's width."""

    def __init__(self, width: int) -> None:
        super().__init__(width)
        self.merge = nn.Linear(4 * width, width)

    def forward(self, tokens: Tensor, question: Tensor, context: Tensor) -> Tensor:
        return self.merge(super().forward(tokens, question, context))


class SeparableConvolution(nn.Module):
    def __init__(self, width: int, kernel: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.depthwise = nn.Conv1d(width, width, kernel, padding="same", groups=width)
        self.pointwise = nn.Linear(width, width)

    def forward(self, tokens: Tensor, mask: Tensor) -> Tensor:
        visible = self.norm(tokens) * mask[..., None]
        return self.pointwise(self.depthwise(visible.transpose(1, 2)).transpose(1, 2)).relu()


class EncoderBlock(nn.Module):
    """Convolutions, self-attention and a feed-forward layer, each inside a residual connection."""

    def __init__(
        self, width: int, *, heads: int, convolutions: int, kernel: int, dropout: float
    ) -> None:
        super().__init__()
        self.convolutions = nn.ModuleList(
            SeparableConvolution(width, kernel) for _ in range(convolutions)
        )
        self.attention_norm = nn.LayerNorm(width)
        self.attention = nn.MultiheadAttention(width, heads, batch_first=True)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, width), nn.ReLU(), nn.Linear(width, width)
        )
        self.dropout = nn.Dropout(dropout)

    def forward(self, tokens: Tensor, mask: Tensor) -> Tensor:
        tokens = tokens + positions(tokens)
        for convolution in self.convolutions:
            tokens = tokens + self.dropout(convolution(tokens, mask))
        tokens = tokens + self.dropout(self._attend(self.attention_norm(tokens), mask))
        return tokens + self.dropout(self.feed_forward(tokens))

    def _attend(self, tokens: Tensor, mask: Tensor) -> Tensor:
        """Fused attention, which the module's own forward passes over outside training."""
        own = self.attention
        projected = functional.linear(tokens, own.in_proj_weight, own.in_proj_bias)
        query, key, value = projected.unflatten(2, (3, own.num_heads, -1)).permute(2, 0, 3, 1, 4)
        attended = functional.scaled_dot_product_attention(query, key, value, mask[:, None, None])
        return own.out_proj(attended.transpose(1, 2).flatten(2))


def positions(tokens: Tensor) -> Tensor:
    """Sinusoidal position encodings, T by W."""
    _, length, width = tokens.shape
    rates = 10_000 ** -(torch.arange(0, width, 2, device=tokens.device) / width)
    angles = torch.arange(length, device=tokens.device)[:, None] * rates
    return torch.cat([angles.sin(), angles.cos()], -1).to(tokens.dtype)
