"""Train BertNet on generated DMs, then score it on trades and patterns that were held back."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer
from accelerate.utils import set_seed
from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from qa_model import weights
from qa_model.generate import generate
from qa_model.reader import load_reader
from qa_model.records import ModelError
from qa_model.scoring import score_by_question
from qa_model.training import Recipe, fit

RECIPES = {
    "smoke": Recipe(examples=160, held_back=160),
    "quick": Recipe(examples=5_000, held_back=1_000),
    "shipped": Recipe(examples=44_000, held_back=2_000),
}
STEPS_BETWEEN_SAVES = 200


def train(recipe: Recipe, output: Path) -> dict[str, Counter[str]]:
    """Write a reader to `output`, and return its held-back scores."""
    set_seed(recipe.seed)
    config = weights.ReaderConfig()
    model = weights.build(config)
    examples = generate(recipe.examples, seed=recipe.seed)
    steps = fit(model, config.checkpoint.tokenizer(), examples, recipe)
    with Progress(console=Console(stderr=True)) as progress:
        bar, recent = progress.add_task("Training", total=len(examples)), 0.0
        for step, (size, loss) in enumerate(steps, 1):
            progress.advance(bar, size)
            recent += loss / STEPS_BETWEEN_SAVES
            if step % STEPS_BETWEEN_SAVES == 0:
                weights.save(model, config, output)
                progress.console.print(f"step {step}: loss {recent:.3f}")
                recent = 0.0
    weights.save(model, config, output)
    held_back = generate(recipe.held_back, seed=recipe.seed, held_back=True)
    return score_by_question(load_reader(output), held_back)


def main(
    recipe: Annotated[str, typer.Option(help=f"One of {', '.join(RECIPES)}.")] = "quick",
    output: Annotated[Path | None, typer.Option(help="Default: runs/RECIPE.")] = None,
) -> None:
    """Train the reader on generated DMs and print its scores on held-back ones."""
    if recipe not in RECIPES:
        raise typer.BadParameter(f"choose from {', '.join(RECIPES)}", param_hint="--recipe")
    try:
        scores = train(RECIPES[recipe], output or Path("runs") / recipe)
    except ModelError as error:
        raise SystemExit(str(error)) from error
    table = Table("question", "right / answerable", "answered / unanswerable")
    for kind, n in scores.items():
        table.add_row(
            kind, f"{n['right']} / {n['answerable']}", f"{n['answered']} / {n['unanswerable']}"
        )
    Console().print(table)


if __name__ == "__main__":
    typer.run(main)
