"""All the examples of a run, loaded and checked."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from qa_model.reading.records import DataError, Example
from qa_model.training.checks import check_offsets, without_overlap
from qa_model.training.recipe import Recipe, Source
from qa_model.training.sources import Loader
from qa_model.training.translation import with_paraphrases

# How many examples a recipe with none of its own is taken to have.
MIXED_ALONE = 2_000


@dataclass(frozen=True)
class Data:
    """`origins` has the source of each example in `train`."""

    train: list[Example]
    origins: list[Source]
    calibrate: list[Example]
    choose_threshold: list[Example]
    evaluate: list[Example]


def load_data(recipe: Recipe, squad: Path | None = None) -> Data:
    loader = Loader(recipe.seed, squad, recipe.learns_marks)
    parts = [loader.load(source) for source in recipe.train]
    originals = [example for part in parts for example in part]
    check_offsets(originals)
    # The run's seed does not move these, so that runs can be compared on the same questions.
    calibrate, choose_threshold, evaluate = (
        without_overlap(replace(loader, seed=0, calibrating=fits).load_all(sources), originals)
        for sources, fits in (
            (recipe.calibrate, True),
            (recipe.choose_threshold, True),
            (recipe.evaluate, False),
        )
    )
    train: list[Example] = []
    origins: list[Source] = []
    for source, part in zip(recipe.train, parts, strict=True):
        train += with_paraphrases(part, recipe.translation) if source.back_translate else part
        origins += [source] * (len(train) - len(origins))
    calibrate, choose_threshold = (
        without_overlap(each, evaluate) for each in (calibrate, choose_threshold)
    )
    return Data(train, origins, calibrate, choose_threshold, evaluate)


def mixed_in(recipe: Recipe, shares: Mapping[str, float], squad: Path | None = None) -> Recipe:
    """The recipe with files added, each sampled or repeated to be its share of the examples."""
    if not shares:
        return recipe
    if min(shares.values()) <= 0 or sum(shares.values()) >= 1:
        raise DataError("Each share must be above 0, and together they must stay below 1.")
    own = sum(
        (source.count or len(Loader(recipe.seed, squad, recipe.learns_marks).load(source)))
        * (2 if source.back_translate else 1)
        for source in recipe.train
    )
    total = (own or MIXED_ALONE) / (1 - sum(shares.values()))
    added = [
        Source(name=name, count=max(1, round(share * total))) for name, share in shares.items()
    ]
    return recipe.model_copy(update={"train": (*recipe.train, *added)})
