"""Turning a recipe's sources into examples."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import TypeVar

import httpx

from corpus.library import CALIBRATION, EVALUATION, inboxes, training_inboxes
from corpus.saved import Part
from qa_model.examples import examples_of, silent_examples, thinned, training_examples
from qa_model.examples.canonical import canonical_and_raw
from qa_model.examples.labels import inbox_labels, label_examples
from qa_model.examples.saved import saved_examples
from qa_model.reading.records import DataError, Example
from qa_model.reading.squad import read_squad
from qa_model.stored.cache import cache_folder
from qa_model.training.recipe import Source

SQUAD_URL = "https://rajpurkar.github.io/SQuAD-explorer/dataset"
SQUAD_FILES = {"squad-train": "train-v2.0.json", "squad-dev": "dev-v2.0.json"}

Item = TypeVar("Item")


@dataclass(frozen=True)
class Loader:
    """`squad` is the folder that holds SQuAD's files. Without one they are downloaded.

    Without `marked`, the corpus gives only the questions that one span answers. With
    `calibrating`, `held-back` is the inboxes kept for that, and not those that are evaluated on.
    """

    seed: int = 0
    squad: Path | None = None
    marked: bool = True
    calibrating: bool = False

    def load_all(self, sources: Sequence[Source]) -> list[Example]:
        """Several sources to evaluate on, in which an id must name one question."""
        examples = [each for source in sources for each in self.load(source)]
        owners: dict[str, Example] = {}
        for example in examples:
            if (owner := owners.setdefault(example.id, example)) != example:
                raise DataError(
                    f"{owner.source} and {example.source} both have a question {example.id}. "
                    "Evaluate them one at a time."
                )
        return examples

    def load(self, source: Source) -> list[Example]:
        seed = self.seed if source.seed is None else source.seed
        kept_back = CALIBRATION if self.calibrating else EVALUATION
        if source.name == "raw-questions":
            pairs = _counted(canonical_and_raw(inboxes(kept_back)), source.count, seed)
            canonical, raw = zip(*pairs, strict=True)
            return _named(canonical, "canonical") + _named(raw, "raw")
        if source.name == "generated":
            own = training_inboxes(source.folder)[: source.inboxes]
            made = training_examples(own, seed=seed, harder=source.harder, marked=self.marked)
            made = thinned(made, source.plain, seed)
            if source.every_reply and self.marked:
                made = list(dict.fromkeys([*made, *silent_examples(own)]))
            examples = _named(made, source.name)
        elif source.name == "held-back":
            made = examples_of(inboxes(kept_back))
            examples = _named([e for e in made if self.marked or not e.scopes], source.name)
        elif source.name == "labels":
            examples = _named(label_examples(training_inboxes(), seed), source.name)
        elif source.name == "labels-held-back":
            examples = _named(inbox_labels(inboxes(kept_back)), source.name)
        elif source.name == "saved":
            examples = _named(saved_examples(Part.TRAINING, seed), source.name)
        elif source.name == "saved-held-back":
            part = Part.CALIBRATION if self.calibrating else Part.EVALUATION
            examples = _named(saved_examples(part, seed), source.name)
        else:
            examples = read_squad(self._path(source.name), source.articles)
        return _counted(examples, source.count, seed)

    def _path(self, name: str) -> Path:
        if file := SQUAD_FILES.get(name):
            return self.squad / file if self.squad else download(file, cache_folder() / "squad")
        return Path(name)


def _counted(items: list[Item], count: int | None, seed: int) -> list[Item]:
    if count is None:
        return items
    copies, rest = divmod(count, len(items))
    return items * copies + Random(seed).sample(items, rest)


def _named(examples: Sequence[Example], source: str) -> list[Example]:
    """A change to the corpus puts another example at a position, so the id holds its digest."""
    digests = (hashlib.sha256(f"{e.question} {e.context}".encode()).hexdigest() for e in examples)
    return [
        replace(example, source=source, id=f"{source}-{at}-{digest[:8]}")
        for at, (example, digest) in enumerate(zip(examples, digests, strict=True))
    ]


def download(file: str, folder: Path, url: str = SQUAD_URL) -> Path:
    path = folder / file
    if not path.exists():
        try:
            response = httpx.get(f"{url}/{file}", follow_redirects=True, timeout=60)
            response.raise_for_status()
        except httpx.HTTPError as error:
            raise DataError(
                f"Cannot download {url}/{file} ({error}). "
                "Fetch it yourself, and name its folder with --squad."
            ) from error
        folder.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".part").write_bytes(response.content)
        path.with_suffix(".part").replace(path)
    return path
