"""Progress and errors for train.py and evaluate.py, on standard error."""

import logging
import sys
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import TypeVar

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from safetensors import SafetensorError

from qa_model.reading.records import DataError, Example, ModelError, Reader, Reading

READ_AT_ONCE = 1024
OUT_OF_MEMORY = (
    "Out of memory. In the recipe, lower batch_size and raise accumulation by the same factor, "
    "which leaves the steps as they are; or choose a smaller checkpoint."
)

Item = TypeVar("Item")


def progress_bar(*, shown: bool = True) -> Progress:
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(*columns, console=Console(stderr=True), disable=not shown)


def track(items: Sequence[Item], description: str) -> Iterable[Item]:
    with progress_bar(shown=len(items) > 1) as bar:
        yield from bar.track(items, description=description)


def read_examples(reader: Reader, examples: Sequence[Example]) -> list[Reading]:
    pairs = [(example.question, example.context) for example in examples]
    chunks = [pairs[first : first + READ_AT_ONCE] for first in range(0, len(pairs), READ_AT_ONCE)]
    return list(chain.from_iterable(map(reader.read, track(chunks, "Reading"))))


def run_command(main: Callable[..., None]) -> None:
    """Show our own log, and end with a message on any error that the user can put right."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(main)
    logging.basicConfig(level=logging.WARNING, format="%(message)s")
    logging.getLogger("qa_model").setLevel(logging.INFO)
    try:
        app()
    except (DataError, ModelError, OSError, SafetensorError) as error:
        sys.exit(f"Error: {error}")
    except MemoryError:
        sys.exit(f"Error: {OUT_OF_MEMORY}")
    except RuntimeError as error:
        # PyTorch's CPU allocator has no exception class of its own.
        if "out of memory" in str(error) or "can't allocate memory" in str(error):
            sys.exit(f"Error: {OUT_OF_MEMORY}")
        raise
