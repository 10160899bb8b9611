"""BiDAF (Seo et al., 2017) without character embeddings: both papers' baseline.

Its embeddings are projected to the hidden size first. That is what lets four joined BERT layers
fit in memory. No-answer and stance are outputs of their own, as in BertNet, so that one loss and
one decoder serve every architecture. Shapes: B batch, T tokens, H the hidden size.
"""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from qa_model.networks.embeddings import EncoderLayers, WordVectors
from qa_model.networks.layers import TrilinearAttention, masked
from qa_model.networks.tensors import Inputs, Logits
from qa_model.reading.spans import STANCES
from qa_model.stored.config import BidafConfig

HIGHWAY_LAYERS = 2


class Highway(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.gate = nn.Linear(width, width)
        self.transform = nn.Linear(width, width)

    def forward(self, tokens: Tensor) -> Tensor:
        gate = self.gate(tokens).sigmoid()
        return gate * self.transform(tokens).relu() + (1 - gate) * tokens


class Recurrent(nn.Module):
    """A bidirectional LSTM over the marked tokens alone. The others' outputs are zero."""

    def __init__(self, width: int, config: BidafConfig, layers: int = 1) -> None:
        super().__init__()
        self.lstm = nn.LSTM(width, config.hidden, layers, batch_first=True, bidirectional=True)
        self.dropout = nn.Dropout(config.dropout)

    def forward(self, tokens: Tensor, mask: Tensor) -> Tensor:
        marked_first = (~mask).int().argsort(dim=1, stable=True)[..., None]
        moved = tokens.take_along_dim(marked_first, 1)
        lengths = mask.sum(1).clamp(min=1).cpu()
        packed = pack_padded_sequence(moved, lengths, batch_first=True, enforce_sorted=False)
        output, _ = pad_packed_sequence(self.lstm(packed)[0], True, total_length=mask.shape[1])
        return self.dropout(output.take_along_dim(marked_first.argsort(1), 1)) * mask[..., None]


class Bidaf(nn.Module):
    def __init__(self, embeddings: WordVectors | EncoderLayers, config: BidafConfig) -> None:
        super().__init__()
        hidden = config.hidden
        self.embeddings = embeddings
        self.project = nn.Sequential(
            nn.LayerNorm(embeddings.width),
            nn.Dropout(config.dropout),
            nn.Linear(embeddings.width, hidden, bias=False),
            *(Highway(hidden) for _ in range(HIGHWAY_LAYERS)),
        )
        self.contextual = Recurrent(hidden, config)
        self.attention = TrilinearAttention(2 * hidden)
        self.modelling = Recurrent(8 * hidden, config, layers=2)
        self.end_modelling = Recurrent(2 * hidden, config)
        self.start = nn.Linear(10 * hidden, 1)
        self.end = nn.Linear(10 * hidden, 1)
        self.no_answer = nn.Linear(10 * hidden, 1)
        self.stance = nn.Linear(10 * hidden, len(STANCES))

    def forward(self, inputs: Inputs) -> Logits:
        question, context = inputs.question, inputs.context
        words = self.project(self.embeddings(inputs))  # B, T, H
        tokens = self.contextual(words, question) + self.contextual(words, context)  # B, T, 2H
        attended = self.attention(tokens, question, context)  # B, T, 8H
        modelled = self.modelling(attended, context)
        for_start = torch.cat([attended, modelled], -1)
        for_end = torch.cat([attended, self.end_modelling(modelled, context)], -1)
        start = masked(self.start(for_start).squeeze(-1), context)
        end = masked(self.end(for_end).squeeze(-1), context)
        pooled = (for_start * start.softmax(1).detach()[..., None]).sum(1)
        return Logits(start, end, self.no_answer(pooled).squeeze(-1), self.stance(pooled))
