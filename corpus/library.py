"""The inboxes and remarks on disk, and which inboxes are kept back from training."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from corpus.markup import Message, parse_message

FOLDER = Path(__file__).parent
# Kept back from training, whole.
EVALUATION = ("dreichtone", "sekelapop", "sovelavelha", "tallowthrush")
CALIBRATION = ("gudgeonshed", "shoufshams", "trundlelah", "dornabell")

Thread = tuple[Message, ...]


@dataclass(frozen=True)
class Inbox:
    name: str
    country: str
    currency: str
    threads: tuple[Thread, ...]


def files() -> list[Path]:
    """All but the saved answers."""
    folders = ("inboxes", "remarks", "messages")
    return sorted(path for each in folders for path in FOLDER.glob(f"{each}/**/*.txt"))


@cache
def conversations() -> tuple[Thread, ...]:
    """Customers' sides alone, with every label and no marked mentions."""
    texts = (path.read_text("utf-8") for path in sorted(FOLDER.glob("messages/*.txt")))
    return tuple(_messages(each) for text in texts for each in text.split("\n---\n"))


@cache
def read_inbox(path: Path) -> Inbox:
    head, *threads = path.read_text("utf-8").split("\n---\n")
    _, country, currency, *_ = (part.strip() for part in head.splitlines()[0].split("|"))
    return Inbox(path.stem, country, currency, tuple(map(_messages, threads)))


def inboxes(names: tuple[str, ...]) -> list[Inbox]:
    return [read_inbox(path) for path in _inbox_files() if path.stem in names]


def training_inboxes(folder: str | None = None) -> list[Inbox]:
    """In an order that mixes trades and writers, so that the first few are a fair sample."""
    paths = (path for path in _inbox_files() if folder in (None, path.parent.name))
    return [read_inbox(path) for path in paths if path.stem not in EVALUATION + CALIBRATION]


@cache
def remarks() -> Thread:
    """Customers' messages that stand alone. Their mentions are not marked."""
    paths = sorted(FOLDER.glob("remarks/*.txt"))
    return tuple(each for path in paths for each in _messages(path.read_text("utf-8")))


def _inbox_files() -> list[Path]:
    paths = FOLDER.glob("inboxes/**/*.txt")
    return sorted(paths, key=lambda path: hashlib.sha256(path.stem.encode()).digest())


def _messages(text: str) -> Thread:
    return tuple(filter(None, map(parse_message, text.splitlines())))
