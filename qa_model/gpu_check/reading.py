"""Reading in half precision: how it agrees with the CPU, and how fast it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median
from timeit import repeat

import numpy as np
from torch.nn.attention import SDPBackend, sdpa_kernel

from qa_model.backends.choice import Backend
from qa_model.backends.sources import TorchSource
from qa_model.reader import BertNetReader
from qa_model.reading.records import Example
from qa_model.reading.spans import Span
from qa_model.reading.windows import make_windows
from qa_model.stored.config import Calibration
from qa_model.stored.folder import read_config

MAX_LOGIT_ERROR = 0.1
MIN_SAME = 0.9  # rounding may break a near tie the other way
BULK_ROUNDS = 3


@dataclass(frozen=True)
class Agreement:
    """The largest error in a no-answer or mark logit, and the shares of windows that read alike."""

    logit_error: float
    same_span: float
    same_stance: float

    @classmethod
    def between(cls, ours: Sequence[Span], right: Sequence[Span]) -> "Agreement":
        pairs = list(zip(ours, right, strict=True))
        errors = [abs(a.no_answer - b.no_answer) for a, b in pairs]
        errors += [
            np.abs(a.marks - b.marks).max()
            for a, b in pairs
            if a.marks is not None and b.marks is not None
        ]
        return cls(
            float(np.max(errors)),  # unlike the built-in, this passes on an overflow's NaN
            fmean((a.first, a.last) == (b.first, b.last) for a, b in pairs),
            fmean(a.stance == b.stance for a, b in pairs),
        )

    @property
    def passed(self) -> bool:
        same = min(self.same_span, self.same_stance)
        return self.logit_error <= MAX_LOGIT_ERROR and same >= MIN_SAME


@dataclass(frozen=True)
class ReadingSpeed:
    """From text to readings, tokenising included."""

    sequences_per_second: float
    one_question_ms: float


def check_agreement(folder: Path, device: str, examples: Sequence[Example]) -> Agreement:
    """Half precision on `device`, in padded batches, against each window alone in fp32 on a CPU."""
    source = TorchSource(folder)
    windows, engine = make_windows(source.tokenizer(), _pairs(examples)), source.engine()
    right = [span for window in windows for span in engine.find_spans([window])]
    ours = list(TorchSource(folder, device, half=True).engine().find_spans(windows))
    return Agreement.between(ours, right)


def tuned_reading(folder: Path, device: str, examples: Sequence[Example]) -> ReadingSpeed:
    return _time(TorchSource(folder, device, half=True), examples)


def eager_reading(folder: Path, device: str, examples: Sequence[Example]) -> ReadingSpeed:
    """The same batches in fp32, with attention as separate products."""
    with sdpa_kernel(SDPBackend.MATH):
        return _time(TorchSource(folder, device), examples)


def _time(source: TorchSource, examples: Sequence[Example]) -> ReadingSpeed:
    reader = BertNetReader(
        source.tokenizer,
        source.engine,
        backend=Backend.CUDA if source.device == "cuda" else Backend.PYTORCH,
        version="seeded",
        calibration=Calibration(),
        marks=read_config(source.folder).marks,
    )
    pairs = _pairs(examples)
    reader.read(pairs)
    bulk = median(repeat(lambda: reader.read(pairs), number=1, repeat=BULK_ROUNDS))
    alone = median(repeat(lambda: reader.read(pairs[:1]), number=1, repeat=min(200, len(pairs))))
    return ReadingSpeed(len(pairs) / bulk, 1000 * alone)


def _pairs(examples: Sequence[Example]) -> list[tuple[str, str]]:
    return [(example.question, example.context) for example in examples]
