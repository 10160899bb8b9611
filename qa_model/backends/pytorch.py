"""Finding spans with PyTorch, in batches of windows of about one length."""

import logging
from collections.abc import Sequence
from threading import Lock

import torch
from torch import Tensor, nn

from qa_model.networks.tensors import Inputs, Logits, batch_inputs, span_scores
from qa_model.reading.spans import MAX_ANSWER_TOKENS, Span
from qa_model.reading.windows import Window

BATCH_SIZES = {"cpu": 16, "cuda": 256}

logger = logging.getLogger(__name__)


class TorchEngine:
    """Runs `model` where it lies, in the precision that it has. Threads take turns."""

    def __init__(self, model: nn.Module, pad_id: int) -> None:
        self._model = model.eval()
        self._pad_id = pad_id
        self._device = next(model.parameters()).device
        self._batch_size = BATCH_SIZES[self._device.type]
        self._lock = Lock()

    @torch.inference_mode()
    def find_spans(self, windows: Sequence[Window]) -> list[Span]:
        if not windows:
            return []
        order = sorted(range(len(windows)), key=lambda at: len(windows[at].input_ids))
        with self._lock:
            # Copies from the device wait until after the last batch.
            decoded, marks = zip(*self._read_all([windows[at] for at in order]), strict=True)
            rows = torch.cat(decoded).tolist()
            marked = [row for each in marks if each is not None for row in each.cpu().numpy()]
        found = {at: _span(*row) for at, row in zip(order, rows, strict=True)}
        for at, own in zip(order, marked, strict=False):
            found[at] = found[at]._replace(marks=own[windows[at].context])
        return [found[at] for at in range(len(windows))]

    def _read_all(self, windows: list[Window]) -> list[tuple[Tensor, Tensor | None]]:
        results, done = [], 0
        while batch := windows[done : done + self._batch_size]:
            try:
                results.append(self._read(batch))
                done += len(batch)
            except torch.OutOfMemoryError:
                if len(batch) == 1:
                    raise
                self._batch_size = len(batch) // 2
                logger.warning("Out of memory: reading %d windows at a time", self._batch_size)
        return results

    def _read(self, batch: list[Window]) -> tuple[Tensor, Tensor | None]:
        inputs = batch_inputs(batch, self._pad_id)
        moved = Inputs(*(each.to(self._device, non_blocking=True) for each in inputs))
        logits = self._model(moved)
        return _decode(logits), None if logits.marks is None else logits.marks.float()


def _decode(logits: Logits) -> Tensor:
    """A row for each window, with the fields of its `Span`."""
    start, end, no_answer, stance = (each.float() for each in logits[:4])
    score, span = span_scores(start.log_softmax(1), end.log_softmax(1)).flatten(1).max(1)
    first = span // MAX_ANSWER_TOKENS
    last = first + span % MAX_ANSWER_TOKENS
    of_side, side = stance.softmax(1).max(1)
    return torch.stack([first, last, score.exp(), no_answer, side, of_side], 1)


def _span(
    first: float, last: float, probability: float, no_answer: float, side: float, of_side: float
) -> Span:
    return Span(int(first), int(last), probability, no_answer, int(side), of_side)
