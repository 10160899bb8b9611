"""Training the judges, and weighing each against BertNet on inboxes that neither has seen."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from random import Random

import numpy as np
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from corpus.library import Inbox
from corpus.markup import CONCERNS, TOPICS
from qa_model.cues.blending import PROPOSED, Cues, values_in
from qa_model.cues.cases import NAMES, Case, at_random, cases_of, common_words, remark_cases
from qa_model.cues.judges import LINKS, MESSAGES, VALUES, WORDS, Judge, logit, rows_of
from qa_model.cues.text import Span, Text
from qa_model.reading import prompts
from qa_model.reading.records import Reader

WIDTH = 24
# A feature gets a row if this many cases have it, and is left out of this share of them.
SEEN, DROPPED = 6, 0.3
# Passes, and the cases in a step.
SCHEDULES = {WORDS: (3, 512), VALUES: (6, 64), LINKS: (6, 128), MESSAGES: (5, 64)}
TABLE_RATE, LAYER_RATE = 0.04, 3e-3
# An even blend, from which a fit on few cases is kept from straying far.
EVEN, PULL = (0.5, 0.5, 0.0), 2.0
# Marks that share their blend, since few have enough cases for one of their own.
SHARING = ((prompts.VALUE,), TOPICS, tuple(map(prompts.label_mark, CONCERNS)))


def train_cues(inboxes: Sequence[Inbox], seed: int) -> Cues:
    rng, common = Random(seed), common_words(inboxes)
    cases = [
        *cases_of(inboxes, common, partial(at_random, rng)),
        *remark_cases(inboxes, common, rng),
    ]
    torch.manual_seed(seed)
    with torch.sparse.check_sparse_tensor_invariants(enable=False):
        judges = {name: _trained(name, [c for c in cases if c.judge == name]) for name in NAMES}
    return Cues(judges, common)


def weigh(cues: Cues, reader: Reader, inboxes: Sequence[Inbox]) -> Cues:
    """`reader` is BertNet alone."""
    read = cache(lambda asked: reader.read([asked])[0].marks)

    def proposed(context: str, text: Text) -> list[Span]:
        return values_in(text, read((prompts.STATED, context)), PROPOSED)

    cases = list(cases_of(inboxes, cues.common, proposed))
    judges = {}
    for name, judge in cues.judges.items():
        own = [each for each in cases if each.judge == name]
        chances = [[read(c.asked).chance(n, *c.stretch) for n in judge.names] for c in own]
        opinions = logit(np.array(chances)), judge.logits([each.hashes for each in own])
        inputs = torch.tensor(np.stack([*opinions, np.ones_like(opinions[0])], -1)).float()
        true, judged = _targets(own, judge.names)
        if name == VALUES:
            judged[:, 0] *= torch.tensor(chances)[:, 0] >= PROPOSED
        groups = np.array(
            [sum(i * (n in g) for i, g in enumerate(SHARING, 1)) for n in judge.names]
        )
        blend = np.zeros((len(groups), 3), np.float32)
        for group in set(groups.tolist()):
            kept = (judged > 0) & torch.tensor(groups == group)
            blend[groups == group] = _fitted(inputs[kept], true[kept])
        judges[name] = replace(judge, blend=blend)
    return replace(cues, judges=judges)


def _fitted(inputs: torch.Tensor, true: torch.Tensor) -> np.ndarray:
    even = torch.tensor(EVEN)
    blend = even.clone().requires_grad_()
    optimiser = torch.optim.LBFGS([blend], max_iter=50, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        total = cross_entropy(inputs @ blend, true, reduction="sum")
        total = total + PULL * (blend - even).square().sum()
        total.backward()
        return total

    optimiser.step(loss)
    return blend.detach().numpy()


def _targets(cases: Sequence[Case], names: Sequence[str]) -> tuple[torch.Tensor, torch.Tensor]:
    """Which marks are true, and which are judged at all."""

    def table(sets: Iterable[Iterable[str]]) -> torch.Tensor:
        return torch.from_numpy(np.array([[n in each for n in names] for each in sets], np.float32))

    return table(each.true for each in cases), table(each.judged for each in cases)


def _trained(name: str, cases: Sequence[Case]) -> Judge:
    keys, counts = np.unique(np.concatenate([each.hashes for each in cases]), return_counts=True)
    keys = keys[counts >= SEEN]
    rows = [rows_of(keys, each.hashes) for each in cases]
    true, judged = _targets(cases, NAMES[name])
    table = nn.EmbeddingBag(len(keys), WIDTH, mode="sum", sparse=True)
    nn.init.zeros_(table.weight)
    hidden_bias, layer = nn.Parameter(torch.rand(WIDTH)), nn.Linear(WIDTH, len(NAMES[name]))
    optimisers = (
        torch.optim.Adagrad(table.parameters(), TABLE_RATE, initial_accumulator_value=0.1),
        torch.optim.Adam([hidden_bias, *layer.parameters()], LAYER_RATE),
    )
    passes, size = SCHEDULES[name]
    batches = [each for _ in range(passes) for each in torch.randperm(len(cases)).split(size)]
    for step, batch in enumerate(batches):
        optimisers[1].param_groups[0]["lr"] = LAYER_RATE * (1 - step / len(batches))
        own = [rows[at] for at in batch.tolist()]
        shown = torch.from_numpy(np.concatenate(own))
        offsets = torch.from_numpy(np.cumsum([0, *map(len, own[:-1])]))
        kept = nn.functional.dropout(torch.ones(len(shown)), DROPPED)
        logits = layer((table(shown, offsets, kept) + hidden_bias).relu())
        cross_entropy(logits, true[batch], judged[batch], reduction="sum").backward()
        for optimiser in optimisers:
            optimiser.step()
            optimiser.zero_grad()
    arrays = (table.weight.half(), hidden_bias, layer.weight.T.contiguous(), layer.bias)
    blend = np.array([EVEN] * len(NAMES[name]), np.float32)
    learned, hidden, weights, bias = (each.detach().numpy() for each in arrays)
    return Judge(NAMES[name], keys, learned, hidden, weights, bias, blend)
