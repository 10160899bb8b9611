"""Pretrained models, downloaded by name and then read from the Hugging Face cache."""

from typing import Any

from huggingface_hub.utils import enable_progress_bars
from transformers import AutoConfig, AutoTokenizer, PreTrainedTokenizerFast
from transformers.utils import logging

from qa_model.reading.records import ModelError
from qa_model.stored.config import Pretrained

ENCODER_FAMILIES = ("bert", "roberta", "xlm-roberta", "electra")


def fetch(auto_class: Any, model: Pretrained, **options: object) -> Any:
    """A model in full precision, however it was stored."""
    return _load(auto_class, model, dtype="float32", **options)


def fetch_encoder(auto_class: Any, model: Pretrained, **options: object) -> Any:
    family = _load(AutoConfig, model).model_type
    if family not in ENCODER_FAMILIES:
        raise ModelError(
            f"{model.name} is a {family} model. Choose one of: {', '.join(ENCODER_FAMILIES)}."
        )
    return fetch(auto_class, model, **options)


def _load(auto_class: Any, model: Pretrained, **options: object) -> Any:
    logging.set_verbosity_error()
    logging.disable_progress_bar()  # one for each load
    enable_progress_bars()  # but keep those for downloads
    try:
        return auto_class.from_pretrained(model.name, revision=model.revision, **options)
    except (OSError, ValueError) as error:
        raise ModelError(
            f"Cannot load the model {model.name}. The first run downloads it from huggingface.co, "
            f"so check its name, the network and the free disk space. ({error})"
        ) from error


def fetch_tokenizer(model: Pretrained) -> PreTrainedTokenizerFast:
    return _load(AutoTokenizer, model)
