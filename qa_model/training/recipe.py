"""A recipe: what to train, on which data, in which stages. The named ones are in `recipes/`."""

import tomllib
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, ValidationError, model_validator

from qa_model.reading.records import DataError
from qa_model.reading.squad import first_fault
from qa_model.stored.config import Depth, Options, ReaderConfig, Translation

RECIPES = Path(__file__).parents[1] / "recipes"


class Source(Options):
    """`name` is generated, held-back, raw-questions, squad-train, squad-dev, or a file's path.
    For the matcher it is saved or saved-held-back.

    `generated` is made from the corpus's training inboxes: those in one `folder`, or the first
    `inboxes`. It keeps the share `plain` of the examples that have nothing unusual to teach.
    With `every_reply`, it leaves out none of the replies that state nothing.
    `count` samples that many examples, and repeats them where there are fewer. With `imitate`,
    the targets are the untrained reader's own outputs, so that it forgets nothing of this data.
    With a `stage`, counted from 1, the other stages do not see it.
    """

    name: str
    count: int | None = Field(default=None, gt=0)
    articles: tuple[str, ...] = ()
    inboxes: int | None = Field(default=None, gt=0)
    folder: Literal["everyday", "terse", "wordy", "mixed", "dense", "social"] | None = None
    every_reply: bool = False
    seed: int | None = None
    harder: bool = True
    plain: float = Field(default=1, ge=0, le=1)
    imitate: bool = False
    stage: int | None = Field(default=None, gt=0)
    back_translate: bool = False


class Stage(Options):
    """The checkpoint's own span layer learns at `span_rate`, by default the encoder's."""

    depth: Depth = "encoders"
    epochs: int = Field(default=1, gt=0)
    max_steps: int | None = Field(default=None, gt=0)
    encoder_rate: float = Field(default=5e-4, ge=0)
    span_rate: float | None = Field(default=None, ge=0)
    head_rate: float = Field(default=7e-4, ge=0)


class Recipe(Options):
    """A step takes `batch_size * accumulation` windows, however many processes share it.

    Imitated windows come on top, spread evenly over a stage's steps.
    """

    seed: int = Field(default=0, ge=0, le=10**6)
    batch_size: int = Field(default=16, gt=0)
    accumulation: int = Field(default=1, gt=0)
    span_loss: Literal["ends", "whole", "none"] = "ends"
    steps_between_checkpoints: int = Field(default=100, gt=0)
    cpu_bf16: bool = False
    cpu_int8: bool = False
    cues: bool = False
    keep: float = Field(default=1, gt=0, le=1)
    start_from: Literal["checkpoint", "shipped"] = "checkpoint"
    reader: ReaderConfig = ReaderConfig()
    stages: tuple[Stage, ...] = Field(default=(Stage(),), min_length=1)
    translation: Translation = Translation()
    train: tuple[Source, ...] = ()
    calibrate: tuple[Source, ...] = ()
    choose_threshold: tuple[Source, ...] = ()
    evaluate: tuple[Source, ...] = ()

    @property
    def learns_marks(self) -> bool:
        return self.start_from == "shipped" or self.reader.architecture == "bertnet"

    @model_validator(mode="after")
    def _stages_exist(self) -> Self:
        if any((source.stage or 1) > len(self.stages) for source in self.train):
            raise ValueError(f"a source names a stage beyond the {len(self.stages)} there are")
        if self.cues and not self.learns_marks:
            raise ValueError("cues revise marks, which only the architecture bertnet has")
        return self


def load_recipe(name: str) -> Recipe:
    """A named recipe, or the one in a TOML file."""
    path = Path(name) if name.endswith(".toml") else RECIPES / f"{name}.toml"
    if not path.is_file():
        names = ", ".join(sorted(each.stem for each in RECIPES.glob("*.toml")))
        raise DataError(f"There is no recipe {name}. Give a TOML file, or one of: {names}.")
    try:
        return Recipe.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except (tomllib.TOMLDecodeError, UnicodeError) as error:
        raise DataError(f"{path} is not TOML: {error}") from error
    except ValidationError as error:
        raise DataError(f"{path} is not a recipe: {first_fault(error)}") from error
