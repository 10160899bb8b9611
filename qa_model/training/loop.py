"""The training loop, on Accelerate.

A step's windows, rate and random numbers depend on its number alone, so a run that resumes from
a checkpoint ends with the same weights as one that never stopped.
"""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import NamedTuple

import torch
from accelerate import Accelerator
from accelerate.utils import DistributedDataParallelKwargs, InitProcessGroupKwargs, send_to_device
from peft.tuners.lora import LoraLayer
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from transformers import PreTrainedTokenizerFast

from qa_model.networks.bertnet import BertNet
from qa_model.networks.embeddings import EncoderLayers
from qa_model.networks.tensors import Inputs, Logits, batch_inputs, batch_labels
from qa_model.reading.records import Example
from qa_model.reading.windows import Window, make_windows
from qa_model.training import int8
from qa_model.training.batches import dealt_into, epoch_steps, passes, shares
from qa_model.training.checkpoints import Checkpoint
from qa_model.training.losses import imitation_loss, label_loss
from qa_model.training.recipe import Recipe, Source, Stage

WARM_UP_SHARE = 0.04
MAX_GRADIENT_NORM = 1.0
INT8_SAMPLES = 64
WAIT_FOR_DATA = timedelta(hours=12)  # the others wait while one process back-translates

logger = logging.getLogger(__name__)


class Progress(NamedTuple):
    step: int
    steps: int
    loss: float


@dataclass(frozen=True)
class _Step:
    stage: Stage
    windows: list[Window]
    rate_factor: float
    opens_stage: bool


def make_accelerator(*, cpu_bf16: bool = False) -> Accelerator:
    """Mixed precision on a GPU: bf16, or fp16 where the card has none.

    With `cpu_bf16`, also on a processor that multiplies in bf16, about three times as fast.
    """
    if gpu := torch.cuda.is_available():
        has_bf16 = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        can = torch.cpu.get_capabilities()
        has_bf16 = cpu_bf16 and bool(can.get("amx_bf16") or can.get("avx512_bf16"))
    handlers = [
        DistributedDataParallelKwargs(find_unused_parameters=True),  # early stages skip layers
        InitProcessGroupKwargs(timeout=WAIT_FOR_DATA),
    ]
    precision = "bf16" if has_bf16 else "fp16" if gpu else "no"
    return Accelerator(cpu=not gpu, mixed_precision=precision, kwargs_handlers=handlers)


class Trainer:
    """`origins` has each example's source, where some are imitated or belong to one stage."""

    def __init__(
        self,
        accelerator: Accelerator,
        model: nn.Module,
        tokenizer: PreTrainedTokenizerFast,
        recipe: Recipe,
        examples: Sequence[Example],
        origins: Sequence[Source] = (),
        marks: Sequence[str] = (),
    ) -> None:
        self.accelerator = accelerator
        self._model = model
        self._attention: Callable[[], AbstractContextManager[object]] = nullcontext
        if accelerator.mixed_precision == "bf16" and accelerator.device.type == "cpu":
            _spare_conversions(model)
            # The fused kernel's backward pass is slow in bf16.
            self._attention = partial(sdpa_kernel, SDPBackend.MATH)
        self._prepared = self.accelerator.prepare(model)
        self._pad_id = tokenizer.pad_token_id
        self._recipe = recipe
        self._examples = examples
        self._marks = marks
        self._imitated = {at for at, source in enumerate(origins) if source.imitate}
        self._stage_of = {at: source.stage for at, source in enumerate(origins) if source.stage}
        pairs = [(example.question, example.context) for example in examples]
        self._windows = make_windows(tokenizer.backend_tokenizer, pairs)
        self._batch_size = recipe.batch_size
        self._targets: dict[int, Logits] = {}
        is_plain_cpu = accelerator.mixed_precision == "no" and accelerator.device.type == "cpu"
        if recipe.cpu_int8 and is_plain_cpu and int8.is_available():
            samples = self._windows[:: max(1, len(self._windows) // INT8_SAMPLES)]
            int8.quicken(model, (self._inputs([window]) for window in samples))

    @torch.no_grad()
    def _compute_once(self, windows: Iterable[Window]) -> None:
        """Record what no step changes: frozen embeddings, and the outputs to imitate."""
        self._model.eval()
        size = self._recipe.batch_size
        if isinstance(frozen := getattr(self._model, "embeddings", None), EncoderLayers):
            frozen.check_room(sum(len(window.input_ids) for window in self._windows))
            for batch in passes(self._windows, size):
                frozen.remember(self._inputs(batch))
        for window in windows:
            if window.pair in self._imitated and id(window) not in self._targets:
                logits = self._model(self._inputs([window]))
                states = None if logits.states is None else logits.states.half()
                self._targets[id(window)] = send_to_device(
                    logits._replace(marks=None, states=states), "cpu"
                )

    def fit(self, checkpoint: Checkpoint | None = None) -> Iterator[Progress]:
        """Train through every stage, from the checkpoint where there is one."""
        steps, done = self._plan(), checkpoint.steps_done() if checkpoint else 0
        optimizer = self._optimizer()
        if done < len(steps):
            left = enumerate(steps[done:], done + 1)
            self._compute_once(w for number, step in left for w in self._share(step, number))
        if checkpoint and done:
            checkpoint.restore_model(self._model)
            checkpoint.restore_optimizer(optimizer)
            checkpoint.restore_scaler(self.accelerator.scaler)
        for number, step in enumerate(steps[done:], done + 1):
            if step.opens_stage:
                optimizer.state.clear()
            loss = self._take(step, number, optimizer)
            closes_stage = number == len(steps) or steps[number].opens_stage
            is_due = number % self._recipe.steps_between_checkpoints == 0 or closes_stage
            if checkpoint and is_due and self.accelerator.is_main_process:
                checkpoint.save(number, self._model, optimizer, self.accelerator.scaler)
            yield Progress(number, len(steps), loss)

    def _plan(self) -> list[_Step]:
        recipe, plan = self._recipe, []
        size = recipe.batch_size * recipe.accumulation
        for index, stage in enumerate(recipe.stages):
            seeds = [f"{recipe.seed}/{index}/{epoch}" for epoch in range(stage.epochs)]
            own = [w for w in self._windows if self._stage_of.get(w.pair) in (None, index + 1)]
            labelled = [w for w in own if w.pair not in self._imitated] or own
            imitated = [w for w in own if w.pair in self._imitated] if labelled is not own else []
            steps = [step for seed in seeds for step in epoch_steps(labelled, size, seed)]
            dealt_into(steps, imitated * stage.epochs, seeds[0])
            plan += [
                _Step(stage, windows, _rate_factor(at, len(steps)), opens_stage=at == 0)
                for at, windows in enumerate(steps[: stage.max_steps])
            ]
        return plan

    def _share(self, step: _Step, number: int) -> list[Window]:
        rank, processes = self.accelerator.process_index, self.accelerator.num_processes
        return shares(step.windows, processes)[(rank + number) % processes]

    def _optimizer(self) -> torch.optim.Optimizer:
        """Its groups are the encoder, the span layer and the head."""
        groups: tuple[list[Tensor], ...] = ([], [], [])
        for name, weight in self._model.named_parameters():
            if weight.requires_grad:
                is_head = not name.startswith("checkpoint.")
                groups[2 if is_head else ".qa_outputs." in name].append(weight)
        optimizer = torch.optim.AdamW([{"params": group} for group in groups], fused=True)
        return self.accelerator.prepare(optimizer)

    def _take(self, step: _Step, number: int, optimizer: torch.optim.Optimizer) -> float:
        accelerator, stage = self.accelerator, step.stage
        if isinstance(self._model, BertNet):
            self._model.depth = stage.depth
        self._prepared.train()
        total = self._gradients_within_memory(step, number)
        accelerator.clip_grad_norm_(self._prepared.parameters(), MAX_GRADIENT_NORM)
        span_rate = stage.encoder_rate if stage.span_rate is None else stage.span_rate
        rates = (stage.encoder_rate, span_rate, stage.head_rate)
        for group, rate in zip(optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * step.rate_factor
        optimizer.step()
        optimizer.zero_grad()
        return accelerator.reduce(total, "mean").item()

    def _gradients_within_memory(self, step: _Step, number: int) -> Tensor:
        """Halve the batch until it fits. The step keeps its windows, and takes more passes."""
        while True:
            try:
                return self._gradients(step, number)
            except torch.OutOfMemoryError:
                # One of several processes cannot start again: the others await its gradients.
                if self._batch_size == 1 or self.accelerator.num_processes > 1:
                    raise
                self._batch_size //= 2
                self._model.zero_grad()
                logger.warning("Out of memory: training on %d windows a pass", self._batch_size)

    def _gradients(self, step: _Step, number: int) -> Tensor:
        """Add up the gradients of this process's share of a step, and return its loss."""
        accelerator = self.accelerator
        rank, processes = accelerator.process_index, accelerator.num_processes
        torch.manual_seed((self._recipe.seed * 10**8 + number) * processes + rank)
        # A process with no windows of its own must still join in the exchange of gradients.
        own = self._share(step, number)
        weight = processes / len(step.windows) if own else 0.0
        batches = passes(own or step.windows[:1], self._batch_size)
        total = torch.zeros((), device=accelerator.device)
        for batch in batches:
            with nullcontext() if batch is batches[-1] else accelerator.no_sync(self._prepared):
                loss = weight * self._loss(batch)
                accelerator.backward(loss)
            total += loss.detach()
        return total

    def _loss(self, batch: list[Window]) -> Tensor:
        device = self.accelerator.device
        with self._attention():
            logits = self._prepared(self._inputs(batch))
        labels = send_to_device(batch_labels(batch, self._examples, self._marks), device)
        losses = label_loss(logits, labels, self._recipe.span_loss)
        for row, window in enumerate(batch):
            if target := self._targets.get(id(window)):
                ours = _row_of(logits, row, len(window.input_ids))
                imitation = imitation_loss(ours, send_to_device(target, device))
                losses = losses.index_put((torch.tensor([row], device=device),), imitation)
        return losses.sum()

    def _inputs(self, batch: list[Window]) -> Inputs:
        return send_to_device(batch_inputs(batch, self._pad_id), self.accelerator.device)


def _row_of(logits: Logits, row: int, length: int) -> Logits:
    """One window's outputs, less its padding, as a batch of one."""
    own = slice(row, row + 1)
    ends = logits.start[own, :length], logits.end[own, :length]
    states = None if logits.states is None else logits.states[own, :length]
    return Logits(*ends, logits.no_answer[own], logits.stance[own], None, states)


def _spare_conversions(model: nn.Module) -> None:
    """Frozen weights would be cast at every step, and each adapter's input there and back."""
    for module in model.modules():
        if isinstance(module, nn.Linear) and not module.weight.requires_grad:
            module.bfloat16()
        elif isinstance(module, LoraLayer):
            module.cast_input_dtype_enabled = False


def _rate_factor(at: int, steps: int) -> float:
    """A linear rise over the first steps of a stage, then a linear fall to zero."""
    warm_up = max(1, round(WARM_UP_SHARE * steps))
    return min((at + 1) / warm_up, (steps - at) / max(1, steps - warm_up))
