"""Reading with a trained model, on any back end. Nothing heavy is imported until it is used."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Generic, TypeVar

import numpy as np

from qa_model.backends.built import onnx_version
from qa_model.backends.choice import Backend, best_backend, has_gpu
from qa_model.backends.sources import Engine, OnnxSource, TorchSource
from qa_model.cues.blending import Cues
from qa_model.reading.marks import Marks, gather
from qa_model.reading.prompts import takes_marks
from qa_model.reading.records import NO_ANSWER, ModelError, Reading
from qa_model.reading.spans import Span, to_reading
from qa_model.reading.windows import OVERLAP_TOKENS, Window, make_windows
from qa_model.stored.config import Calibration
from qa_model.stored.folder import CUES_FILE, SHIPPED, cues_digest, digest, read_config

if TYPE_CHECKING:
    from tokenizers import Tokenizer

TOKENISED_AT_ONCE = 256

Part = TypeVar("Part")


class _Lazy(Generic[Part]):
    """Loads a part on the first call, once however many threads make it."""

    def __init__(self, load: Callable[[], Part]) -> None:
        self._load = load
        self._part: Part | None = None
        self._lock = Lock()

    def __call__(self) -> Part:
        with self._lock:
            if self._part is None:
                self._part = self._load()
            return self._part


class BertNetReader:
    """Safe to share between threads. The tokenizer and the engine each load at their first use."""

    def __init__(
        self,
        tokenizer: Callable[[], "Tokenizer"],
        engine: Callable[[], Engine],
        *,
        backend: Backend,
        version: str,
        calibration: Calibration,
        marks: tuple[str, ...] = (),
        cues: Callable[[], Cues] | None = None,
    ) -> None:
        self.backend = backend
        self.version = version
        self.calibration = calibration
        self.marks = marks
        self._tokenizer = _Lazy(tokenizer)
        self._engine = _Lazy(engine)
        self._cues = cues and _Lazy(cues)
        self._tokenising = Lock()  # a tokenizer's truncation is a setting, which each use changes

    def warm_up(self) -> None:
        """Load everything now, and build the ONNX model if it is not cached."""
        self.read([("Ready?", "Yes.")])

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
        """Read each (question, context) pair; a long context gives its likeliest window's."""
        best = [NO_ANSWER] * len(pairs)
        for windows in self._windows(pairs):
            spans = zip(windows, self._engine().find_spans(windows), strict=True)
            for pair, own in groupby(spans, lambda each: each[0].pair):
                best[pair] = self._reading(pairs[pair], list(own))
        return best

    def _reading(self, pair: tuple[str, str], spans: list[tuple[Window, Span]]) -> Reading:
        question, context = pair
        readings = [to_reading(span, w.offsets, context, self.calibration) for w, span in spans]
        best = max(reversed(readings), key=lambda each: each.probability)
        if not (parts := [(w, span.marks) for w, span in spans if span.marks is not None]):
            return best
        marks = self._marks(context, parts)
        marks = self._cues().revise(question, context, marks) if self._cues else marks
        return replace(best, marks=marks)

    def _marks(self, context: str, parts: list[tuple[Window, np.ndarray]]) -> Marks:
        """Where two windows overlap, each gives the half that is nearer to its middle."""
        offsets, logits, half = [], [], OVERLAP_TOKENS // 2
        for at, (window, own) in enumerate(parts):
            kept = slice(half if at else None, -half if at < len(parts) - 1 else None)
            offsets += [window.offsets[token] for token in window.context[kept]]
            logits.append(own[kept])
        chances = (1 + np.tanh(self.calibration.mark_slope * np.concatenate(logits) / 2)) / 2
        return gather(self.marks, context, offsets, chances)

    def _windows(self, pairs: Sequence[tuple[str, str]]) -> Iterator[list[Window]]:
        """Groups of pairs of about one length. Each is tokenised while the one before is read."""
        if not pairs:
            return
        order = sorted(range(len(pairs)), key=lambda at: sum(map(len, pairs[at])))
        first, *rest = (
            order[at : at + TOKENISED_AT_ONCE] for at in range(0, len(order), TOKENISED_AT_ONCE)
        )
        windows = self._tokenise(pairs, first)
        with ThreadPoolExecutor(1) as ahead:
            for group in rest:
                coming = ahead.submit(self._tokenise, pairs, group)
                yield windows
                windows = coming.result()
        yield windows

    def _tokenise(self, pairs: Sequence[tuple[str, str]], group: list[int]) -> list[Window]:
        with self._tokenising:
            windows = make_windows(self._tokenizer(), [pairs[at] for at in group])
        return [replace(window, pair=group[window.pair]) for window in windows]


class SecondOpinion:
    """A reader that has no marks answers the canonical questions, and `marker` all the others."""

    def __init__(self, marker: BertNetReader, own: BertNetReader) -> None:
        self._marker, self._own = marker, own
        self.backend = own.backend
        self.version = f"{marker.version.partition('-')[0]}+{own.version}"

    def warm_up(self) -> None:
        self._marker.warm_up()
        self._own.warm_up()

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
        sides = [takes_marks(question) for question, _ in pairs]
        read = {
            side: iter(reader.read([p for p, own in zip(pairs, sides, strict=True) if own is side]))
            for side, reader in ((True, self._marker), (False, self._own))
        }
        return [next(read[side]) for side in sides]


def load_reader(folder: Path | None = None, backend: Backend | None = None) -> BertNetReader:
    """A trained reader, by default the shipped one: on a GPU where there is one, else in int8."""
    folder = (folder or SHIPPED).absolute()
    config, weights = read_config(folder), digest(folder)
    if backend is Backend.CUDA and not has_gpu():
        raise ModelError("PyTorch finds no CUDA GPU here. Choose another back end.")
    backend = backend or best_backend()
    sources: dict[Backend, OnnxSource | TorchSource] = {
        Backend.ONNX: OnnxSource(folder, weights),
        Backend.PYTORCH: TorchSource(folder),
        Backend.CUDA: TorchSource(folder, "cuda", half=True),
    }
    both = weights + cues_digest(folder)
    return BertNetReader(
        sources[backend].tokenizer,
        sources[backend].engine,
        backend=backend,
        version=onnx_version(both) if backend is Backend.ONNX else f"{both}-{backend}",
        calibration=config.calibration,
        marks=config.marks,
        cues=partial(Cues.load, folder / CUES_FILE) if both != weights else None,
    )
