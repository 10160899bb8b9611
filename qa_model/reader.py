"""Reading with a trained model, on any back end. Nothing heavy is imported until it is used."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Generic, TypeVar

from qa_model.backends.built import onnx_version
from qa_model.backends.choice import Backend, best_backend, has_gpu
from qa_model.backends.sources import Engine, OnnxSource, TorchSource
from qa_model.config import Calibration
from qa_model.folder import SHIPPED, digest, read_config
from qa_model.records import NO_ANSWER, ModelError, Reading
from qa_model.spans import to_reading
from qa_model.windows import Window, count_tokens, make_windows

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
    ) -> None:
        self.backend = backend
        self.version = version
        self.calibration = calibration
        self._tokenizer = _Lazy(tokenizer)
        self._engine = _Lazy(engine)
        self._tokenising = Lock()  # a tokenizer's truncation is a setting, which each use changes

    def warm_up(self) -> None:
        """Load everything now, and build the ONNX model if it is not cached."""
        self.read([("Ready?", "Yes.")])

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
        """Read each (question, context) pair; a long context gives its likeliest window's."""
        best = [NO_ANSWER] * len(pairs)
        for windows in self._windows(pairs):
            for window, span in zip(windows, self._engine().find_spans(windows), strict=True):
                reading = to_reading(span, window.offsets, pairs[window.pair][1], self.calibration)
                if reading.probability >= best[window.pair].probability:
                    best[window.pair] = reading
        return best

    def is_word(self, word: str) -> bool:
        with self._tokenising:
            return count_tokens(self._tokenizer(), f" {word}") == 1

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
    return BertNetReader(
        sources[backend].tokenizer,
        sources[backend].engine,
        backend=backend,
        version=onnx_version(weights) if backend is Backend.ONNX else f"{weights}-{backend}",
        calibration=config.calibration,
    )
