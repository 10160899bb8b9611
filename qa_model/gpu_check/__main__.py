"""Check half precision on a GPU against the CPU, and time it beside eager PyTorch."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import numpy as np
import torch
import typer

from qa_model.gpu_check.reading import check_agreement, eager_reading, tuned_reading
from qa_model.gpu_check.seeded import (
    Shape,
    save_seeded_reader,
    seeded_examples,
    with_seeded_checkpoint,
)
from qa_model.gpu_check.training import eager_training, tuned_training
from qa_model.reading.records import ModelError
from qa_model.reading.windows import MAX_TOKENS
from qa_model.stored.folder import SHIPPED, read_config
from qa_model.terminal import run_command
from qa_model.training.recipe import load_recipe

READING_TOKENS = 128
SHORTEST = 16


@dataclass(frozen=True)
class Size:
    """The encoders that read and train, and how many windows or steps each part takes."""

    reading: Shape
    training: Shape
    compared: int
    timed: int
    steps: int
    batch_size: int | None = None  # the recipe's


FULL = Size(Shape(6, 768, 50_265), Shape(12, 768, 30_522), compared=128, timed=8192, steps=30)
SMALL = Size(Shape(2, 64, 200), Shape(2, 64, 200), compared=20, timed=4, steps=3, batch_size=2)


def check(size: Size, device: str) -> dict[str, Any]:
    with TemporaryDirectory() as folder:
        return {
            "device": torch.cuda.get_device_name() if device == "cuda" else "cpu",
            "torch": torch.__version__,
            **_reading(size, device, Path(folder)),
            "training": _training(size, device, Path(folder)),
        }


def _reading(size: Size, device: str, scratch: Path) -> dict[str, Any]:
    """With the shipped reader's architecture."""
    shape, folder = size.reading, scratch / "reader"
    config = with_seeded_checkpoint(read_config(SHIPPED), shape, scratch / "reading")
    save_seeded_reader(config, folder)
    lengths = np.linspace(SHORTEST, MAX_TOKENS, size.compared, dtype=int).tolist()
    agreement = check_agreement(folder, device, seeded_examples(shape, lengths))
    examples = seeded_examples(shape, [READING_TOKENS] * size.timed)
    return {
        "agreement": asdict(agreement) | {"passed": agreement.passed},
        "reading": {
            "tokens": READING_TOKENS,
            "tuned": asdict(tuned_reading(folder, device, examples)),
            "eager": asdict(eager_reading(folder, device, examples)),
        },
    }


def _training(size: Size, device: str, scratch: Path) -> dict[str, Any]:
    """The last stage of the `paper` recipe, which runs every layer."""
    paper = load_recipe("paper")
    changes = {
        "reader": with_seeded_checkpoint(paper.reader, size.training, scratch / "training"),
        "stages": paper.stages[-1:],
        "batch_size": size.batch_size or paper.batch_size,
    }
    recipe = paper.model_copy(update=changes)
    examples = seeded_examples(size.training, [MAX_TOKENS] * size.steps * recipe.batch_size)
    return {
        "tokens": MAX_TOKENS,
        "tuned": {"sequences_per_second": tuned_training(recipe, examples)},
        "eager": {"sequences_per_second": eager_training(recipe, examples, device)},
    }


def main(
    small: Annotated[
        bool, typer.Option("--small", help="Tiny models and few steps, which a CPU can run.")
    ] = False,
) -> None:
    """Print the findings as JSON, and fail if half precision disagrees with the CPU."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    if device == "cpu" and not small:
        raise ModelError("PyTorch finds no CUDA GPU here. With --small, this runs on the CPU.")
    report = check(SMALL if small else FULL, device)
    print(json.dumps(report, indent=2))
    if not report["agreement"]["passed"]:
        raise ModelError(f"Half precision on {report['device']} disagrees with fp32 on the CPU.")


if __name__ == "__main__":
    run_command(main)
