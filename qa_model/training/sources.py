"""Turning a recipe's sources into examples."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import httpx

from qa_model.cache import cache_folder
from qa_model.generate import generate
from qa_model.generate.raw import canonical_and_raw
from qa_model.records import DataError, Example
from qa_model.squad import read_squad
from qa_model.training.recipe import Source

SQUAD_URL = "https://rajpurkar.github.io/SQuAD-explorer/dataset"
SQUAD_FILES = {"squad-train": "train-v2.0.json", "squad-dev": "dev-v2.0.json"}
GENERATED = ("generated", "held-back", "raw-questions")
DEFAULT_GENERATED = 2_000


def load_sources(
    sources: Sequence[Source], *, seed: int, squad: Path | None = None
) -> list[Example]:
    """Several sources to evaluate on, in which an id must name one question."""
    examples = [each for source in sources for each in load_source(source, seed=seed, squad=squad)]
    owners: dict[str, Example] = {}
    for example in examples:
        if (owner := owners.setdefault(example.id, example)) != example:
            raise DataError(
                f"{owner.source} and {example.source} both have a question {example.id}. "
                "Evaluate them one at a time."
            )
    return examples


def load_source(source: Source, *, seed: int, squad: Path | None = None) -> list[Example]:
    """`squad` is the folder that holds SQuAD's files. Without one they are downloaded."""
    seed = seed if source.seed is None else source.seed
    if source.name in GENERATED:
        made = _generated(source, seed)
        return [replace(each, id=_identify(at, each)) for at, each in enumerate(made)]
    path = Path(source.name)
    if file := SQUAD_FILES.get(source.name):
        path = squad / file if squad else download(file, cache_folder() / "squad")
    examples = read_squad(path, source.articles)
    if source.count is None:
        return examples
    copies, rest = divmod(source.count, len(examples))
    return examples * copies + Random(seed).sample(examples, rest)


def _identify(position: int, example: Example) -> str:
    """Another count or seed puts another example at a position, so the id holds its digest."""
    digest = hashlib.sha256(f"{example.question} {example.context}".encode()).hexdigest()
    return f"{example.source}-{position}-{digest[:8]}"


def _generated(source: Source, seed: int) -> list[Example]:
    name, count = source.name, source.count or DEFAULT_GENERATED
    if name == "raw-questions":
        return canonical_and_raw(count, seed=seed)
    made = generate(count, seed=seed, held_back=name == "held-back", harder=source.harder)
    return [replace(example, source=name) for example in made]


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
