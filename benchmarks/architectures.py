"""Train both papers' architectures on the same data for the same steps, and compare them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer
from safetensors import safe_open

from qa_model.evaluation.intervals import intervals
from qa_model.evaluation.scores import Outcome, judge, judge_readings, scores
from qa_model.reader import load_reader
from qa_model.reading.records import Example
from qa_model.stored.config import BidafConfig
from qa_model.terminal import read_examples, run_command
from qa_model.training.checks import without_overlap
from qa_model.training.recipe import Recipe, Source, load_recipe
from qa_model.training.run import CHECKPOINT_FILE, run_recipe
from qa_model.training.sources import Loader

BASE = Path(__file__).with_suffix(".toml")
EMBEDDINGS = ("words", "first", "last", "sum_of_four", "four_joined")
GAINS = (("bertnet", "plain"), ("bertnet-augmented", "bertnet"))


def rows(base: Recipe, train: Source) -> Iterator[tuple[str, Recipe]]:
    """Two passes over the data. With augmentation, the second is over its paraphrases."""

    def recipe(*, augmented: bool = False, **reader: object) -> Recipe:
        changes = {
            "reader": base.reader.model_copy(update=reader),
            "stages": (base.stages[0].model_copy(update={"epochs": 1 if augmented else 2}),),
            "train": (train.model_copy(update={"back_translate": augmented}),),
        }
        return base.model_copy(update=changes)

    yield "plain", recipe(architecture="plain")
    yield "bertnet", recipe()
    yield "bertnet-augmented", recipe(augmented=True)
    for kind in EMBEDDINGS:
        bidaf = BidafConfig.model_validate({"embeddings": kind})
        yield f"bidaf-{kind}", recipe(architecture="bidaf", bidaf=bidaf)


def measure(recipe: Recipe, folder: Path, dev: Sequence[Example]) -> list[list[Outcome]]:
    """The outcomes at a threshold of one half, and with no leave to decline."""
    run_recipe(recipe, folder)
    readings = read_examples(load_reader(folder), dev)
    return [judge_readings(dev, readings, rule) for rule in (lambda _: 0.5, lambda _: 0.0)]


def main(
    train: Annotated[str, typer.Argument(help="A file in SQuAD 2.0 format to train on.")],
    dev: Annotated[str, typer.Argument(help="Another, to report on.")],
    train_count: int = 1_000,
    dev_count: Annotated[int | None, typer.Option(help="Default: all.")] = None,
    base: Annotated[Path, typer.Option(help="The recipe that the rows vary.")] = BASE,
    output: Path = Path("runs/architectures"),
) -> None:
    source = Source(name=train, count=train_count)
    sample = dict.fromkeys(Loader().load(Source(name=dev, count=dev_count)))
    questions = without_overlap(list(sample), Loader().load(source))
    declined = [judge(example, "") for example in questions]
    print("| Reader | Examples | Steps | EM | F1 | HasAns F1 | HasAns F1, never declining |")
    _print_row("always declines | 0 | 0", declined, declined)
    forced = {}
    for name, recipe in rows(load_recipe(str(base)), source):
        outcomes, forced[name] = measure(recipe, output / name, questions)
        with safe_open(output / name / CHECKPOINT_FILE, "pt") as checkpoint:
            steps = checkpoint.metadata()["step"]
        _print_row(f"{name} | {train_count} | {steps}", outcomes, forced[name])
    for ours, theirs in GAINS:
        gain = intervals(forced[ours], forced[theirs])["HasAns_f1"]
        bounds = f"{gain['low']:+.1f} to {gain['high']:+.1f}"
        print(f"{ours} over {theirs}, never declining: {gain['value']:+.1f} ({bounds})")


def _print_row(name: str, outcomes: list[Outcome], forced: list[Outcome]) -> None:
    found = scores(outcomes)
    figures = (found["exact"], found["f1"], found["HasAns_f1"], scores(forced)["HasAns_f1"])
    print(f"| {name} | {' | '.join(f'{figure:.1f}' for figure in figures)} |", flush=True)


if __name__ == "__main__":
    run_command(main)
