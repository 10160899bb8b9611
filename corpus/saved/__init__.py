"""Brands' saved answers, each with messages that it answers and near misses. See README.md."""

import zlib
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
STANDING = "standing"
SIGNS = ("Q:", "A:", "+", "-", "=", "!")


class Part(StrEnum):
    TRAINING = "training"
    CALIBRATION = "calibration"
    EVALUATION = "evaluation"


@dataclass(frozen=True)
class Entry:
    question: str
    answer: str
    covered: tuple[str, ...]
    near: tuple[str, ...]
    agreeing: tuple[str, ...]
    contradicting: tuple[str, ...]


Faq = tuple[Entry, ...]


def files() -> list[Path]:
    return sorted(FOLDER.glob("*/*.txt"))


def faqs(part: Part) -> list[Faq]:
    """Brands are kept back whole."""
    own = (path for path in files() if path.parent.name != STANDING)
    return [read_faq(path) for path in own if _part_of(path.stem) is part]


def standing(part: Part) -> list[Entry]:
    """What a topic's own answer covers. Their messages are kept back one by one."""

    def kept(texts: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(text for text in texts if _part_of(text) is part)

    entries = (each for path in files() if path.parent.name == STANDING for each in read_faq(path))
    return [replace(each, covered=kept(each.covered), near=kept(each.near)) for each in entries]


@cache
def read_faq(path: Path) -> Faq:
    entries = []
    for block in filter(str.strip, path.read_text("utf-8").split("\n---\n")):
        lines: dict[str, list[str]] = {sign: [] for sign in ("#", *SIGNS)}
        for line in filter(str.strip, block.splitlines()):
            sign, _, text = line.partition(" ")
            if sign not in lines:
                raise ValueError(f"{path.name}: a line begins with {sign!r}")
            lines[sign].append(text.strip())
        (question,), (answer,), *rest = (tuple(lines[sign]) for sign in SIGNS)
        entries.append(Entry(question, answer, *rest))
    return tuple(entries)


def _part_of(name: str) -> Part:
    return {0: Part.EVALUATION, 1: Part.CALIBRATION}.get(
        zlib.crc32(name.encode()) % 16, Part.TRAINING
    )
