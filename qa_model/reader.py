"""Reading with BertNet in PyTorch: half precision on CUDA, full precision on a CPU."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from threading import Lock

import torch
from transformers import PreTrainedTokenizerBase

from qa_model import weights
from qa_model.config import Calibration
from qa_model.records import NO_ANSWER, Reading
from qa_model.tensors import MAX_ANSWER_TOKENS, STANCES, Inputs, span_scores
from qa_model.windows import Window, batch_inputs, make_windows

BATCH_SIZE = 16


class BertNetReader:
    """Safe to share between threads, which take turns."""

    def __init__(
        self,
        model: torch.nn.Module,
        tokenizer: PreTrainedTokenizerBase,
        version: str,
        calibration: Calibration,
    ) -> None:
        self.version = version
        self.calibration = calibration
        self._model = model.eval()
        self._tokenizer = tokenizer
        self._lock = Lock()

    @property
    def device(self) -> torch.device:
        return next(self._model.parameters()).device

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
        """Read each (question, context) pair; a long context gives its likeliest window's."""
        best = [NO_ANSWER] * len(pairs)
        with self._lock:
            windows = sorted(make_windows(self._tokenizer, pairs), key=lambda w: len(w.input_ids))
            for first in range(0, len(windows), BATCH_SIZE):
                for pair, reading in self._read_batch(windows[first : first + BATCH_SIZE], pairs):
                    best[pair] = max(reading, best[pair], key=lambda r: r.probability)
        return best

    def is_word(self, word: str) -> bool:
        with self._lock:
            return len(self._tokenizer.tokenize(f" {word}")) == 1

    @torch.inference_mode()
    def _read_batch(
        self, windows: list[Window], pairs: Sequence[tuple[str, str]]
    ) -> Iterator[tuple[int, Reading]]:
        inputs = batch_inputs(windows, self._tokenizer.pad_token_id)
        with torch.autocast("cuda", torch.float16, enabled=self.device.type == "cuda"):
            logits = self._model(Inputs(*(tensor.to(self.device) for tensor in inputs)))
        spans = span_scores(logits.start.float().log_softmax(1), logits.end.float().log_softmax(1))
        span_score, span = spans.flatten(1).max(1)
        stance_probability, stance = logits.stance.float().softmax(1).max(1)
        scale = self.calibration
        answerable = (scale.intercept - scale.slope * logits.no_answer.cpu().double()).sigmoid()
        columns = (span, answerable, span_score.exp(), stance, stance_probability)
        for window, index, probability, of_span, side, of_side in zip(
            windows, *(column.tolist() for column in columns), strict=True
        ):
            first, extra = divmod(index, MAX_ANSWER_TOKENS)
            text = pairs[window.pair][1]
            start, end = _widen(text, window.offsets[first][0], window.offsets[first + extra][1])
            yield (
                window.pair,
                Reading(text[start:end], start, end, probability, of_span, STANCES[side], of_side),
            )


def _widen(text: str, start: int, end: int) -> tuple[int, int]:
    """Move a span's ends out to the ends of their words, since a token may be part of one."""
    while start > 0 and text[start - 1 : start + 1].isalnum():
        start -= 1
    while end < len(text) and text[end - 1 : end + 1].isalnum():
        end += 1
    return start, end


def load_reader(folder: Path | None = None) -> BertNetReader:
    """Load a trained reader, by default the shipped one, onto the GPU where there is one."""
    folder = folder or weights.SHIPPED
    model, config = weights.load(folder)
    weights.merge_adapters(model)
    model.to("cuda" if torch.cuda.is_available() else "cpu")
    tokenizer = weights.tokenizer(config)
    return BertNetReader(model, tokenizer, weights.digest(folder), config.calibration)
