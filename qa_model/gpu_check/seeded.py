"""Readers and examples made from a seed, so that nothing is downloaded."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch
from transformers import BertConfig, BertForQuestionAnswering, BertTokenizer
from transformers.utils import logging

from qa_model.networks import weights
from qa_model.reading.records import Example
from qa_model.stored.config import Pretrained, ReaderConfig

SPECIAL = ("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]")
QUESTION_WORDS = 8
SPECIAL_IN_A_WINDOW = 3
HEAD_SIZE = 64


@dataclass(frozen=True)
class Shape:
    layers: int
    hidden: int
    vocabulary: int

    @property
    def words(self) -> list[str]:
        return [f"w{number}" for number in range(self.vocabulary - len(SPECIAL))]


def with_seeded_checkpoint(config: ReaderConfig, shape: Shape, folder: Path) -> ReaderConfig:
    """`config` on a new encoder, which is written to `folder`."""
    logging.disable_progress_bar()
    torch.manual_seed(0)
    encoder = BertConfig(
        vocab_size=shape.vocabulary,
        hidden_size=shape.hidden,
        num_hidden_layers=shape.layers,
        num_attention_heads=shape.hidden // HEAD_SIZE,
        intermediate_size=4 * shape.hidden,
    )
    BertForQuestionAnswering(encoder).save_pretrained(folder)
    numbers = {token: number for number, token in enumerate([*SPECIAL, *shape.words])}
    BertTokenizer(vocab=numbers).save_pretrained(folder)
    return config.model_copy(update={"checkpoint": Pretrained(name=str(folder))})


def save_seeded_reader(config: ReaderConfig, folder: Path) -> None:
    """A reader in which the layers that start at zero do not, so that every layer counts."""
    torch.manual_seed(0)
    model = weights.build(config)
    for weight in weights.trained(model).values():
        if not weight.any():
            weight.normal_(std=0.05)
    weights.save(model, config, folder)


def seeded_examples(shape: Shape, lengths: Sequence[int]) -> list[Example]:
    """Each makes one window of that many tokens. The answer is the context's first word."""
    rng, words = Random(0), shape.words
    examples = []
    for length in lengths:
        question = rng.choices(words, k=QUESTION_WORDS)
        context = rng.choices(words, k=length - QUESTION_WORDS - SPECIAL_IN_A_WINDOW)
        examples.append(Example(" ".join(question), " ".join(context), (0, len(context[0]))))
    return examples
