"""What a reader is made of. It is stored beside the weights, as `reader.json`."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from qa_model.reading.records import Example

# How far up BertNet runs, which the paper's stages of training raise one at a time.
Depth = Literal["output", "attention", "encoders"]


class Options(BaseModel):
    """Immutable, and a misspelt key is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Pretrained(Options):
    """A model's name or folder. With a commit as `revision`, a cached copy needs no network."""

    name: str
    revision: str | None = None


SQUAD_CHECKPOINT = Pretrained(
    name="deepset/tinyroberta-squad2", revision="12b287c9df677e28b07f0a023850dba68c997dbf"
)


class HeadConfig(Options):
    layers: Literal["all", "top"] = "all"
    width: int = Field(default=128, gt=0, multiple_of=2)
    heads: int = Field(default=4, gt=0)
    convolutions: int = Field(default=2, ge=0)
    kernel: int = Field(default=5, gt=0)
    dropout: float = Field(default=0.1, ge=0, lt=1)

    @model_validator(mode="after")
    def _heads_divide_width(self) -> Self:
        if self.width % self.heads:
            raise ValueError(f"{self.heads} heads do not divide a width of {self.width}")
        return self


class BidafConfig(Options):
    """`words` is the GloVe file's vectors, or without one the encoder's static embeddings."""

    embeddings: Literal["words", "first", "last", "sum_of_four", "four_joined"] = "words"
    glove: Annotated[Path, AfterValidator(Path.absolute)] | None = None
    hidden: int = Field(default=100, gt=0)
    dropout: float = Field(default=0.2, ge=0, lt=1)


class Calibration(Options):
    """The answer's logit x becomes `slope * x + intercept`, and a mark's `mark_slope * x`.

    `squad_threshold` is the calibrated probability from which answering gave the best F1.
    """

    slope: float = Field(default=1.0, gt=0)
    intercept: float = 0.0
    mark_slope: float = Field(default=1.0, gt=0)
    squad_threshold: float = Field(default=0.5, ge=0, le=1)

    def threshold_for(self, example: Example) -> float:
        """The corpus's DMs are what the scale was fitted on, so for them it is one half."""
        return 0.5 if example.kind else self.squad_threshold


class Translation(Options):
    """A model for each direction, and the instruction that each wants before its text."""

    there: Pretrained = Pretrained(name="Helsinki-NLP/opus-mt-en-ar")
    back: Pretrained = Pretrained(name="Helsinki-NLP/opus-mt-ar-en")
    there_prefix: str = ""
    back_prefix: str = ""


class ReaderConfig(Options):
    """`marks` names the outputs for each token. Format 1 had none."""

    format: Literal[1, 2] = 2
    architecture: Literal["bertnet", "plain", "bidaf"] = "bertnet"
    checkpoint: Pretrained = SQUAD_CHECKPOINT
    encoder: Literal["adapters", "fine_tuned", "frozen"] = "adapters"
    adapter_rank: int = Field(default=16, gt=0)
    # The lowest layers get no adapters, and so training's backward pass stops above them.
    frozen_layers: int = Field(default=0, ge=0)
    # None by default: it costs much on a CPU, and examples are seen only a few times.
    encoder_dropout: float = Field(default=0.0, ge=0, lt=1)
    head: HeadConfig = HeadConfig()
    bidaf: BidafConfig = BidafConfig()
    marks: tuple[str, ...] = ()
    calibration: Calibration = Calibration()
