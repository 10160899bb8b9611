"""How many sequences a second a recipe trains on."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from statistics import median
from time import perf_counter

import torch
from accelerate.utils import send_to_device
from torch.nn.attention import SDPBackend, sdpa_kernel

from qa_model.networks import weights
from qa_model.networks.tensors import batch_inputs, batch_labels
from qa_model.reading.records import Example
from qa_model.reading.windows import make_windows
from qa_model.training.batches import passes
from qa_model.training.loop import MAX_GRADIENT_NORM, Trainer, make_accelerator
from qa_model.training.losses import label_loss
from qa_model.training.recipe import Recipe


def tuned_training(recipe: Recipe, examples: Sequence[Example]) -> float:
    """As `train.py` does it."""
    model, tokenizer = weights.build(recipe.reader), weights.tokenizer(recipe.reader)
    trainer = Trainer(make_accelerator(), model, tokenizer, recipe, examples)
    return recipe.batch_size / _step_seconds(trainer.fit())


def eager_training(recipe: Recipe, examples: Sequence[Example], device: str) -> float:
    """A plain loop in fp32, with neither attention nor the optimiser fused."""
    with sdpa_kernel(SDPBackend.MATH):
        return recipe.batch_size / _step_seconds(_eager_steps(recipe, examples, device))


def _eager_steps(recipe: Recipe, examples: Sequence[Example], device: str) -> Iterator[float]:
    model, tokenizer = weights.build(recipe.reader).to(device), weights.tokenizer(recipe.reader)
    optimizer = torch.optim.AdamW(model.train().parameters(), recipe.stages[0].encoder_rate)
    pairs = [(example.question, example.context) for example in examples]
    for batch in passes(make_windows(tokenizer.backend_tokenizer, pairs), recipe.batch_size):
        inputs = send_to_device(batch_inputs(batch, tokenizer.pad_token_id), device)
        labels = send_to_device(batch_labels(batch, examples), device)
        loss = label_loss(model(inputs), labels).mean()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), MAX_GRADIENT_NORM)
        optimizer.step()
        optimizer.zero_grad()
        yield loss.item()  # which waits for the device


def _step_seconds(steps: Iterable[object]) -> float:
    """The median, less the first step, which warms up."""
    ends = [perf_counter() for _ in steps]
    return median(after - before for before, after in pairwise(ends))
