"""Score a reader, or a file of predictions."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from qa_model.backends.choice import Backend
from qa_model.evaluation.display import print_report
from qa_model.evaluation.predictions import judge_file
from qa_model.evaluation.report import WORST, build_report, write_report
from qa_model.evaluation.scores import judge_readings
from qa_model.reader import load_reader
from qa_model.reading.records import Example, Reader, Reading
from qa_model.stored.folder import SHIPPED, read_config
from qa_model.terminal import read_examples, run_command
from qa_model.training.recipe import Source, load_recipe
from qa_model.training.sources import Loader

DATA = "Files in SQuAD 2.0 format; or held-back, or raw-questions, for the corpus's inboxes."


def main(
    data: Annotated[list[str], typer.Argument(help=DATA)],
    predictions: Annotated[
        Path | None, typer.Option(help="Score this file, or this run's, and load no reader.")
    ] = None,
    reader: Annotated[
        Path | None, typer.Option(help="A folder that train.py wrote. Default: the shipped reader.")
    ] = None,
    backend: Annotated[
        Backend | None,
        typer.Option(help="onnx is int8, and pytorch fp32. Default: cuda with a GPU, else onnx."),
    ] = None,
    threshold: Annotated[
        float | None, typer.Option(min=0, max=1, help="Answer from this probability up.")
    ] = None,
    augment: Annotated[
        str | None,
        typer.Option(metavar="RECIPE", help="Read each question back-translated too, as there."),
    ] = None,
    compare: Annotated[
        Path | None, typer.Option(help="Report the gain over these predictions, or this run's.")
    ] = None,
    count: Annotated[int | None, typer.Option(min=1, help="Sample this many of each.")] = None,
    worst: Annotated[int, typer.Option(min=0, help="How many errors to show.")] = WORST,
    output: Annotated[
        Path | None, typer.Option(help="Write the report, predictions and plot to this folder.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Print exact match and F1, overall and by group, with intervals and the worst errors."""
    if predictions and (reader or backend or augment or threshold is not None):
        raise typer.BadParameter(
            "--predictions leaves no use for --reader, --backend, --threshold or --augment"
        )
    loader = Loader(marked=bool(read_config(reader or SHIPPED).marks))
    examples = list(dict.fromkeys(loader.load_all([Source(name=n, count=count) for n in data])))
    baseline = judge_file(compare, examples) if compare else None
    if predictions:
        outcomes, rule = judge_file(predictions, examples), None
    else:
        readings, own_rule = _read(examples, reader, backend, augment)
        rule = own_rule if threshold is None else lambda _: threshold
        outcomes = judge_readings(examples, readings, rule)
    report = build_report(outcomes, threshold=rule, baseline=baseline, worst=worst)
    if as_json:
        print(json.dumps(report, indent=2))
    else:
        print_report(report)
    if output:
        write_report(report, outcomes, output)


def _read(
    examples: Sequence[Example], folder: Path | None, backend: Backend | None, augment: str | None
) -> tuple[list[Reading], Callable[[Example], float]]:
    """The readings, and the reader's own thresholds."""
    own = load_reader(folder, backend)
    reader: Reader = own
    if augment:
        from qa_model.training.translation import ParaphrasingReader

        reader = ParaphrasingReader(own, load_recipe(augment).translation)
    return read_examples(reader, examples), own.calibration.threshold_for


if __name__ == "__main__":
    run_command(main)
