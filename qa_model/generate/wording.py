"""Loads the wording in `text/`, and splits it into a training part and a held-back part."""

import hashlib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

PATTERN_FILES = ("messages", "prices", "shipping", "stockists", "asides")
HOLD_BACK_ONE_IN = 8
MAX_REPEATS = 3

Families = dict[str, list[str]]


@dataclass(frozen=True, slots=True)
class Trade:
    nouns: list[str]
    names: list[str]
    variant_kinds: list[str]


@dataclass(frozen=True, slots=True)
class Wording:
    """Trades and sentence patterns belong to one part; word lists are common to both."""

    trades: dict[str, Trade]
    patterns: Families
    words: Families

    def options(self, family: str) -> list[str]:
        return self.patterns.get(family) or self.words[family]


def read(name: str) -> dict[str, Any]:
    path = files("qa_model.generate") / "text" / f"{name}.yaml"
    return yaml.safe_load(path.read_text(encoding="utf-8"))


def split(text: str, separator: str) -> list[str]:
    return [item.strip() for item in text.split(separator) if item.strip()]


@cache
def load(held_back: bool, harder: bool = False) -> Wording:
    trades = read("trades")
    blocks = {family: block for name in PATTERN_FILES for family, block in read(name).items()}
    patterns, words = _patterns(blocks, held_back), _words(read("words"))
    if harder:
        patterns = _joined(patterns, _patterns(read("harder")["patterns"], held_back))
        words = _joined(words, _words(read("harder")["words"]))
    return Wording(
        {name: _trade(trades[name]) for name in _part(list(trades), held_back)}, patterns, words
    )


def _patterns(blocks: dict[str, str], held_back: bool) -> Families:
    return {family: _part(split(block, "\n"), held_back) for family, block in blocks.items()}


def _words(blocks: dict[str, str]) -> Families:
    return {family: split(block, ";") for family, block in blocks.items()}


def _joined(plain: Families, extra: Families) -> Families:
    """Extra options are repeated, up to a limit, until they are as many as the plain ones."""
    joined = dict(plain)
    for family, options in extra.items():
        own = plain.get(family, [])
        joined[family] = own + options * min(MAX_REPEATS, max(1, len(own) // len(options)))
    return joined


def _trade(line: str) -> Trade:
    kinds, nouns, names = line.split("/")
    return Trade(split(nouns, ","), split(names, ","), kinds.split())


def _part(items: list[str], held_back: bool) -> list[str]:
    """Ranking by hash, unlike a cut-off, leaves both parts of a small family non-empty."""
    ranked = sorted(set(items), key=lambda item: hashlib.sha256(item.encode()).digest())
    held = max(1, len(ranked) // HOLD_BACK_ONE_IN)
    return ranked[:held] if held_back else ranked[held:]
