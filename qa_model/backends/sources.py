"""Where each back end gets its tokenizer and its engine. Libraries are imported on first use."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from qa_model.backends.built import TOKENIZER_FILE, ensure_built
from qa_model.reading.records import ModelError
from qa_model.reading.spans import Span
from qa_model.reading.windows import Window
from qa_model.stored.folder import read_config

if TYPE_CHECKING:
    from tokenizers import Tokenizer


class Engine(Protocol):
    def find_spans(self, windows: Sequence[Window]) -> Iterable[Span]:
        """Each window's best span, in order. Safe to call from several threads."""


@dataclass(frozen=True)
class OnnxSource:
    folder: Path
    digest: str

    def tokenizer(self) -> "Tokenizer":
        from tokenizers import Tokenizer

        with self._built() as built:
            return Tokenizer.from_file(str(built / TOKENIZER_FILE))

    def engine(self) -> Engine:
        from qa_model.backends.onnx_runtime import OnnxEngine

        with self._built() as built:
            return OnnxEngine(built)

    @contextmanager
    def _built(self) -> Iterator[Path]:
        built = ensure_built(self.folder, self.digest)
        try:
            yield built
        except Exception as error:  # neither library's errors share a narrower class
            raise ModelError(
                f"Cannot load {built}. Delete that folder, and it is built again. ({error})"
            ) from error


@dataclass(frozen=True)
class TorchSource:
    folder: Path
    device: str = "cpu"
    half: bool = False

    def tokenizer(self) -> "Tokenizer":
        from qa_model.networks import weights

        return weights.tokenizer(read_config(self.folder)).backend_tokenizer

    def engine(self) -> Engine:
        from qa_model.backends.pytorch import TorchEngine
        from qa_model.networks import weights

        model, config = weights.load(self.folder)
        weights.merge_adapters(model)
        placed = (model.half() if self.half else model).to(self.device)
        return TorchEngine(placed, weights.tokenizer(config).pad_token_id)
