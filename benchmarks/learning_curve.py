"""`python -m benchmarks.learning_curve [INBOXES]...`: F1 on the inboxes kept back, by corpus size.

Each point is one pass, as the shipped recipe trains, over that many everyday inboxes.
It is BertNet alone, without the cues.
"""

import json
from pathlib import Path
from typing import Annotated

import typer

from qa_model.stored.config import Pretrained
from qa_model.training.recipe import Source, load_recipe
from qa_model.training.run import run_recipe


def main(
    sizes: list[int],
    encoder: Annotated[str | None, typer.Option(help="Another checkpoint's name.")] = None,
    output: Path = Path("runs/curve"),
) -> None:
    shipped = load_recipe("shipped")
    reader = shipped.reader
    if encoder:
        reader = reader.model_copy(update={"checkpoint": Pretrained(name=encoder)})
    unused = {"calibrate": (), "choose_threshold": (), "cues": False}
    for size in sizes:
        train = (Source(name="generated", folder="everyday", inboxes=size, plain=0.8),)
        changes = {"train": train, "reader": reader}
        recipe = shipped.model_copy(update=changes | unused)
        report = run_recipe(recipe, output / f"{Path(reader.checkpoint.name).name}-{size}") or {}
        scores = {name: report[name] for name in ("exact", "f1", "total", "intervals")}
        print(json.dumps({"inboxes": size, **scores}), flush=True)


if __name__ == "__main__":
    typer.run(main)
