"""Paraphrasing questions by translating them into another language and back."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForSeq2SeqLM

from qa_model.networks.hub import fetch, fetch_tokenizer
from qa_model.reading.prompts import takes_marks
from qa_model.reading.records import Example, Reader, Reading
from qa_model.reading.windows import MAX_QUESTION_TOKENS
from qa_model.stored.cache import cache_folder
from qa_model.stored.config import Pretrained, Translation
from qa_model.terminal import track

BATCH_SIZE = 32
QUESTIONS_BETWEEN_SAVES = 50 * BATCH_SIZE


def back_translate(questions: Sequence[str], models: Translation) -> list[str]:
    """Each question's paraphrase, or itself where none came back. Each is translated once."""
    name = hashlib.sha256(models.model_dump_json().encode()).hexdigest()[:16]
    path = cache_folder() / "paraphrases" / f"{name}.json"
    known: dict[str, str] = json.loads(path.read_bytes()) if path.exists() else {}
    missing = sorted(set(questions) - known.keys(), key=lambda question: (len(question), question))
    try:
        for first in track(range(0, len(missing), BATCH_SIZE), "Back-translating"):
            batch = missing[first : first + BATCH_SIZE]
            foreign = _translate(batch, models.there, models.there_prefix)
            known |= zip(batch, _translate(foreign, models.back, models.back_prefix), strict=True)
            if first % QUESTIONS_BETWEEN_SAVES == 0:
                _store(known, path)
    finally:
        if missing:
            _store(known, path)
    return [known[question].strip() or question for question in questions]


def with_paraphrases(examples: Sequence[Example], models: Translation) -> list[Example]:
    """The examples, and then each again with its question back-translated."""
    questions = _reworded([example.question for example in examples], models)
    pairs = zip(examples, questions, strict=True)
    return [*examples, *(replace(example, question=question) for example, question in pairs)]


class ParaphrasingReader:
    """Augmentation at test time: the likelier wording's span, at the mean probability."""

    def __init__(self, reader: Reader, models: Translation) -> None:
        self._reader = reader
        self._models = models
        self.version = f"{reader.version}+{models.there.name}"

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
        questions = _reworded([question for question, _ in pairs], self._models)
        reworded = [(new, context) for new, (_, context) in zip(questions, pairs, strict=True)]
        return [
            replace(
                max(first, second, key=lambda each: each.probability * each.span_probability),
                probability=(first.probability + second.probability) / 2,
            )
            for first, second in zip(
                self._reader.read(pairs), self._reader.read(reworded), strict=True
            )
        ]


def _reworded(questions: Sequence[str], models: Translation) -> list[str]:
    """A question that takes marks is a fixed prompt, which means nothing in other words."""
    new = iter(back_translate([each for each in questions if not takes_marks(each)], models))
    return [each if takes_marks(each) else next(new) for each in questions]


@cache
def _load(model: Pretrained) -> tuple[Any, Any]:
    device = "cuda" if torch.cuda.is_available() else "cpu"
    return fetch(AutoModelForSeq2SeqLM, model).to(device).eval(), fetch_tokenizer(model)


def _translate(texts: list[str], name: Pretrained, prefix: str) -> list[str]:
    model, tokenizer = _load(name)
    limit = 2 * MAX_QUESTION_TOKENS
    prompts = [prefix + text for text in texts]
    inputs = tokenizer(
        prompts, padding=True, truncation=True, max_length=limit, return_tensors="pt"
    )
    longest = min(limit, 2 * inputs["input_ids"].shape[1] + 8)
    with torch.inference_mode():
        output = model.generate(
            **inputs.to(model.device), max_length=longest, num_beams=1, do_sample=False
        )
    return tokenizer.batch_decode(output, skip_special_tokens=True)


def _store(known: dict[str, str], path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".part").write_text(json.dumps(known), encoding="utf-8")
    path.with_suffix(".part").replace(path)
