"""The training loop."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from accelerate import Accelerator
from transformers import PreTrainedTokenizerBase, get_linear_schedule_with_warmup

from qa_model.bertnet import BertNet, Inputs, Labels, loss
from qa_model.records import Example
from qa_model.windows import Window, batch_inputs, batch_labels, make_windows

WARM_UP_SHARE = 0.04
BATCHES_SORTED_TOGETHER = 8


@dataclass(frozen=True)
class Recipe:
    examples: int
    held_back: int
    batch_size: int = 16
    adapter_rate: float = 5e-4
    head_rate: float = 7e-4
    seed: int = 0


def fit(
    model: BertNet, tokenizer: PreTrainedTokenizerBase, examples: Sequence[Example], recipe: Recipe
) -> Iterator[tuple[int, float]]:
    """Train for one pass, yielding each step's size in windows and its loss."""
    windows = make_windows(tokenizer, [(each.question, each.context) for each in examples])
    batches = _batches(windows, recipe)
    optimizer = _optimizer(model, recipe)
    warm_up = round(WARM_UP_SHARE * len(batches))
    schedule = get_linear_schedule_with_warmup(optimizer, warm_up, len(batches))
    accelerator = Accelerator()
    prepared, optimizer = accelerator.prepare(model, optimizer)
    for batch in batches:
        prepared.train()
        inputs = batch_inputs(batch, tokenizer.pad_token_id)
        labels = batch_labels(batch, examples)
        error = loss(
            prepared(Inputs(*(tensor.to(accelerator.device) for tensor in inputs))),
            Labels(*(tensor.to(accelerator.device) for tensor in labels)),
        )
        accelerator.backward(error)
        accelerator.clip_grad_norm_(prepared.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        yield len(batch), error.item()


def _optimizer(model: BertNet, recipe: Recipe) -> torch.optim.Optimizer:
    adapters = [weight for weight in model.checkpoint.parameters() if weight.requires_grad]
    groups = [
        {"params": adapters, "lr": recipe.adapter_rate},
        {"params": model.head.parameters(), "lr": recipe.head_rate},
    ]
    return torch.optim.AdamW(groups, fused=True)


def _batches(windows: list[Window], recipe: Recipe) -> list[list[Window]]:
    """Batches of about equal length, for little padding, in random order."""
    size, pool_size = recipe.batch_size, recipe.batch_size * BATCHES_SORTED_TOGETHER
    generator = random.Random(recipe.seed)
    shuffled = generator.sample(windows, len(windows))
    batches = []
    for first in range(0, len(shuffled), pool_size):
        pool = sorted(shuffled[first : first + pool_size], key=lambda w: len(w.input_ids))
        batches += [pool[index : index + size] for index in range(0, len(pool), size)]
    return generator.sample(batches, len(batches))
