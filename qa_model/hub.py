"""Pretrained models, downloaded by name and then read from the Hugging Face cache."""

from dataclasses import dataclass
from typing import Any

from huggingface_hub.utils import enable_progress_bars
from transformers import AutoTokenizer, PreTrainedTokenizerBase
from transformers.utils import logging

from qa_model.records import ModelError


@dataclass(frozen=True)
class Pretrained:
    """A model's name or folder. With a commit as `revision`, a cached copy needs no network."""

    name: str
    revision: str | None = None

    def load(self, auto_class: Any, **options: object) -> Any:
        logging.set_verbosity_error()
        logging.disable_progress_bar()  # one for each load
        enable_progress_bars()  # but keep those for downloads
        try:
            return auto_class.from_pretrained(self.name, revision=self.revision, **options)
        except OSError as error:
            raise ModelError(
                f"Cannot load the model {self.name}. The first run downloads it from "
                f"huggingface.co, so check the network and the free disk space. ({error})"
            ) from error

    def tokenizer(self) -> PreTrainedTokenizerBase:
        return self.load(AutoTokenizer)


SQUAD_CHECKPOINT = Pretrained(
    "deepset/tinyroberta-squad2", "12b287c9df677e28b07f0a023850dba68c997dbf"
)
