"""`python -m benchmarks.speed.run [PART]...`: JSON, and a table on standard error."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.speed.answering import commands, questions
from benchmarks.speed.load import burst, neighbours
from benchmarks.speed.programs import Measure, timed
from benchmarks.speed.scale import replay, scale, sheet
from benchmarks.speed.serving import late_turns, long_run, start


def reader(_: Path) -> Iterator[Measure]:
    timings = json.loads(timed(sys.executable, "-m", "benchmarks.reader_speed").output)["timings"]
    for row, speed_up in zip(timings, (2.5, 1.8), strict=True):
        name = f"The reader at {row['tokens']} tokens, against"
        yield Measure(f"{name} eager fp32", "ms", row["int8_ms"], row["eager_ms"], 1 / speed_up)
        yield Measure(f"{name} its encoder", "ms", row["int8_ms"], row["encoder_ms"], 1.25)


PARTS: dict[str, Callable[[Path], Iterator[Measure]]] = {
    part.__name__: part
    for part in (
        reader,
        questions,
        commands,
        start,
        late_turns,
        burst,
        neighbours,
        scale,
        sheet,
        long_run,
        replay,
    )
}


def table_row(measure: Measure) -> str:
    ours, against = (
        f"{n:.4g} {measure.unit}" if n else "" for n in (measure.ours, measure.against)
    )
    ratio = f"{measure.figure:.3f}" if measure.against else ""
    missed = ", **missed**" if measure.target and measure.figure > measure.target else ""
    target = f"{round(measure.target, 3):g}{missed}" if measure.target else ""
    return f"| {measure.name} | {ours} | {against} | {ratio} | {target} |"


def main(
    parts: Annotated[list[str] | None, typer.Argument(help=f"Default: {' '.join(PARTS)}")] = None,
) -> None:
    """Run nothing else meanwhile. All parts take about an hour on two cores."""
    if unknown := set(parts or ()) - PARTS.keys():
        raise typer.BadParameter(f"{', '.join(unknown)}. The parts are: {', '.join(PARTS)}.")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the peers' code is compiled too
    print(
        "| Measure | dmdesk | Against | Ratio | At most |",
        "|---|---|---|---|---|",
        sep="\n",
        file=sys.stderr,
    )
    with TemporaryDirectory() as folder:
        measures = []
        for measure in (each for name in parts or PARTS for each in PARTS[name](Path(folder))):
            measures.append(asdict(measure) | {"figure": measure.figure})
            print(table_row(measure), file=sys.stderr, flush=True)
    print(json.dumps(measures, indent=2))


if __name__ == "__main__":
    typer.run(main)
