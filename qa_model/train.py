"""Train a reader by a recipe, and evaluate it."""

from pathlib import Path
from typing import Annotated

import typer

from qa_model.terminal import run_command


def main(
    recipe: Annotated[
        str, typer.Option(help="A name in qa_model/recipes, or a TOML file.")
    ] = "quick",
    output: Annotated[Path | None, typer.Option(help="Default: runs/RECIPE.")] = None,
    squad: Annotated[
        Path | None, typer.Option(help="The folder with SQuAD 2.0's files. Default: download them.")
    ] = None,
    mix: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE=SHARE", help="Train on this file too, as in train.json=0.3."),
    ] = None,
    evaluate: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="Evaluate on this file too.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, max=10**6, help="Default: the recipe's.")
    ] = None,
) -> None:
    """Train a reader and print its scores. The same command resumes a run that was stopped."""
    shares = dict(map(_share, mix or []))
    from qa_model.evaluation.display import print_report
    from qa_model.training.data import mixed_in
    from qa_model.training.recipe import Source, load_recipe
    from qa_model.training.run import run_recipe

    chosen = mixed_in(load_recipe(recipe), shares, squad)
    evaluated = (*chosen.evaluate, *(Source(name=name) for name in evaluate or []))
    changes = {"evaluate": evaluated, "seed": chosen.seed if seed is None else seed}
    folder = output or Path("runs") / Path(recipe).stem
    if report := run_recipe(chosen.model_copy(update=changes), folder, squad):
        print_report(report)


def _share(option: str) -> tuple[str, float]:
    name, _, share = option.rpartition("=")
    if not name or not share.replace(".", "", 1).isdecimal():
        raise typer.BadParameter(f"write {option} as FILE=SHARE", param_hint="--mix")
    return name, float(share)


if __name__ == "__main__":
    run_command(main)
