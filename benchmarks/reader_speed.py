"""The reader on a CPU: int8 in ONNX Runtime beside the same weights in eager fp32 PyTorch."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from timeit import repeat
from typing import Annotated

import numpy as np
import torch
import typer
from rich.console import Console
from rich.table import Table
from tokenizers import Tokenizer

from qa_model.backends.choice import Backend
from qa_model.backends.onnx_runtime import OnnxEngine, thread_count
from qa_model.backends.sources import Engine, OnnxSource, TorchSource
from qa_model.export.model import export
from qa_model.networks import weights
from qa_model.networks.bertnet import BertNet
from qa_model.reader import load_reader
from qa_model.reading import prompts
from qa_model.reading.marks import found_in
from qa_model.reading.records import Example, ModelError, Reader
from qa_model.reading.windows import Window, make_windows
from qa_model.stored.folder import SHIPPED, digest
from qa_model.terminal import run_command
from qa_model.training.recipe import Source
from qa_model.training.sources import Loader

LENGTHS = (64, 384)
ROUNDS = 30
RUNS_IN_A_TURN = 2
THRESHOLD = 0.9  # from this probability a reading counts as sure
QUESTION = prompts.canonical("price", "heron stool")
CONTEXT = "The Heron stool is 52 pounds, and we send it out within three working days. " * 40


@dataclass(frozen=True)
class Timing:
    """Medians for one window, from tokens to span. `encoder_ms` is in int8, without the head."""

    tokens: int
    eager_ms: float
    int8_ms: float
    encoder_ms: float
    speed_up: float
    head_adds: float


@dataclass(frozen=True)
class ReaderSpeed:
    threads: int
    timings: list[Timing]


@dataclass(frozen=True)
class Drift:
    """How far int8 moves the probability of an answer, and the shares of readings that change.

    `crossed` is of all readings, and `other_span` of those that pass the threshold both ways.
    `other_marks` is of the questions that take marks: those with any likely mark changed.
    """

    examples: int
    mean: float
    percentile_99: float
    largest: float
    crossed: float
    other_span: float
    other_marks: float


def measure_speed(folder: Path = SHIPPED, rounds: int = ROUNDS) -> ReaderSpeed:
    """The engines take turns, so that a busy machine slows them alike.

    PyTorch has all the threads. Both int8 engines have the share that one window gets in use.
    """
    torch.set_num_threads(thread_count())
    source = OnnxSource(folder, digest(folder))
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        encoder = _encoder_alone(folder, Path(scratch) / "encoder")
        engines = (TorchSource(folder).engine(), source.engine(), encoder)
        windows = [_window(source.tokenizer(), tokens) for tokens in LENGTHS]
        return ReaderSpeed(thread_count(), [_time(engines, each, rounds) for each in windows])


def measure_drift(count: int, folder: Path = SHIPPED) -> Drift:
    """On inboxes that neither training nor quantising saw."""
    source = Source(name="held-back", count=count)
    readers = [load_reader(folder, backend) for backend in (Backend.ONNX, Backend.PYTORCH)]
    pairs = [(each.question, each.context) for each in Loader(marked=False).load(source)]
    ours, right = (reader.read(pairs) for reader in readers)
    int8, fp32 = (np.array([each.probability for each in side]) for side in (ours, right))
    moved = np.abs(int8 - fp32)
    sure = np.minimum(int8, fp32) >= THRESHOLD
    other = np.array([a.text != b.text for a, b in zip(ours, right, strict=True)])
    return Drift(
        examples=len(pairs),
        mean=float(moved.mean()),
        percentile_99=float(np.percentile(moved, 99)),
        largest=float(moved.max()),
        crossed=float(np.mean((int8 >= THRESHOLD) != (fp32 >= THRESHOLD))),
        other_span=float(other[sure].sum() / max(1, sure.sum())),
        other_marks=_other_marks(readers, Loader().load(source)) if readers[0].marks else 0.0,
    )


def _other_marks(readers: Sequence[Reader], examples: Sequence[Example]) -> float:
    marked = [each for each in examples if each.scopes]
    ours, right = (each.read([(e.question, e.context) for e in marked]) for each in readers)
    changed = (
        found_in(a.marks, example.scopes) != found_in(b.marks, example.scopes)
        for example, a, b in zip(marked, ours, right, strict=True)
    )
    return sum(changed) / max(1, len(marked))


def _encoder_alone(folder: Path, target: Path) -> Engine:
    model, config = weights.load(folder)
    if not isinstance(model, BertNet):
        raise ModelError(f"{folder} holds a BiDAF reader, which has no head to time.")
    weights.merge_adapters(model)
    headless = BertNet(model.checkpoint, None).eval()
    export(headless, weights.tokenizer(config).backend_tokenizer, target)
    return OnnxEngine(target)


def _window(tokenizer: Tokenizer, tokens: int) -> Window:
    full = make_windows(tokenizer, [(QUESTION, CONTEXT)])[0]
    _, end = full.offsets[tokens - 2]  # a separator follows the context
    return make_windows(tokenizer, [(QUESTION, CONTEXT[:end])])[0]


def _time(engines: Sequence[Engine], window: Window, rounds: int) -> Timing:
    seconds: dict[Engine, list[float]] = {engine: [] for engine in engines}
    for _ in range(rounds):
        for engine in engines:
            # The first run of a turn refills the caches, while the last engine's threads go idle.
            runs = repeat(partial(_read, engine, window), number=1, repeat=1 + RUNS_IN_A_TURN)
            seconds[engine] += runs[1:]
    eager, int8, encoder = (1000 * median(seconds[engine]) for engine in engines)
    return Timing(len(window.input_ids), eager, int8, encoder, eager / int8, int8 / encoder - 1)


def table(speed: ReaderSpeed) -> Table:
    columns = ("Tokens", "Eager fp32", "int8", "Speed-up", "Encoder alone", "Head adds")
    shown = Table(*columns, title=f"One window; threads: {speed.threads}")
    for row in speed.timings:
        shown.add_row(
            str(row.tokens),
            f"{row.eager_ms:.1f} ms",
            f"{row.int8_ms:.1f} ms",
            f"{row.speed_up:.2f}",
            f"{row.encoder_ms:.1f} ms",
            f"{row.head_adds:.0%}",
        )
    return shown


def main(
    reader: Annotated[Path, typer.Option(help="Default: the shipped reader.")] = SHIPPED,
    rounds: Annotated[int, typer.Option(min=1, help="Turns that each engine takes.")] = ROUNDS,
    drift: Annotated[
        int, typer.Option(min=0, help="Compare the probabilities too, on this many held-back DMs.")
    ] = 0,
) -> None:
    """Print JSON, and a table on standard error."""
    speed = measure_speed(reader, rounds)
    compared = {"drift": asdict(measure_drift(drift, reader))} if drift else {}
    print(json.dumps(asdict(speed) | compared, indent=2))
    Console(stderr=True).print(table(speed))


def _read(engine: Engine, window: Window) -> None:
    list(engine.find_spans([window]))


if __name__ == "__main__":
    run_command(main)
