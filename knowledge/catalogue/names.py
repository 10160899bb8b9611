"""Comparing two names, word by word and numbers exactly."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from knowledge.words import NUMBER_WORDS, fold, singular, spellings, word_set

Words = tuple[str, ...]

FILLER = re.compile(r"the|teh|an|your|ur|our|of|for|in|and|n|with|ones?|size[ds]?|version|pl[sz]")
SPELLINGS = {
    **NUMBER_WORDS,
    **{"ii": "2", "iii": "3", "iv": "4", "mark": "mk", "pk": "pack", "dozen": "12"},
    **{"big": "large", "bigger": "large", "larger": "large", "lg": "large", "med": "medium"},
    **{"little": "small", "smaller": "small", "sm": "small", "normal": "regular"},
}
LETTER_SIZES = {"s": "small", "m": "medium", "l": "large"}
# Metric masses and volumes are counted in these, so that "1kg" is "1000g".
COUNTED_IN = ("gram", "milliliter")
UNITS = (
    *("gram", "kilogram", "milligram", "ounce", "pound", "liter", "milliliter", "centiliter"),
    *("gallon", "pint", "meter", "centimeter", "millimeter", "inch", "foot", "watt", "kilowatt"),
    *("volt", "ampere", "gigabyte", "terabyte", "percent"),
)
UNIT_SPELLINGS = {"gm": "g", "gr": "g", "kilo": "kg", "ltr": "l", "mtr": "m", "amp": "ampere"}
UNIT_SPELLINGS |= {"w": "W", "kw": "kW", "v": "V", "gb": "GB", "tb": "TB", "pc": "pack"}
# Words that make another product or size of a name. They only ever keep two names apart.
SIZES = word_set(
    "mini small medium large xs xl xxl jumbo travel midi maxi tall short long half double "
    "single twin king queen junior jr kid kids baby giant sample"
)
MODELS = word_set("pro plus max lite ultra deluxe premium mk se used refurbished")
PARTS = word_set(
    "refill case cover strap cushion lid stand spare replacement adapter charger kit set bundle "
    "duo trio"
)


class Match(StrEnum):
    SAME = "same"
    POSSIBLE = "possible"
    DIFFERENT = "different"


@dataclass(frozen=True)
class Difference:
    """The words that one name has beyond another, and those that it lacks.

    It `trails` if an added word comes after all that they share, as in "stool cushion".
    """

    shared: frozenset[str]
    added: frozenset[str]
    lacked: frozenset[str]
    trails: bool

    @property
    def is_none(self) -> bool:
        return not (self.added or self.lacked)

    @property
    def is_part(self) -> bool:
        return bool(self.shared) and not self.added


def match(asked: str, name: str) -> Match:
    """Whether words that someone used mean the thing with this name."""
    own, other = name_words(asked), name_words(name)
    found = difference(own, other)
    if not found.shared or any(map(tells_apart, found.added)):
        return Match.DIFFERENT
    if found.is_none:
        return Match.SAME
    if not found.lacked:
        return Match.DIFFERENT if found.trails else Match.SAME if other[1:] else Match.POSSIBLE
    is_akin = not found.added or other[0] in found.shared or len(found.shared) > 1
    return Match.POSSIBLE if is_akin else Match.DIFFERENT


@lru_cache(maxsize=2**16)
def difference(own: Words, other: Words) -> Difference:
    """A slip of the finger, or a space in a compound, makes none."""
    spelt = respelt(own, other)
    shared = frozenset(spelt) & frozenset(other)
    trails = bool(shared) and spelt[-1] not in shared
    return Difference(shared, frozenset(spelt) - shared, frozenset(other) - shared, trails)


def respelt(own: Words, vocabulary: Collection[str]) -> Words:
    """Each word as the vocabulary has it, where it has just one such."""
    spelt: list[str] = []
    for word in own:
        if spelt and spelt[-1] + word in vocabulary and word.isalpha():
            spelt[-1] += word
        else:
            spelt.append(word)
    return tuple(part for word in spelt for part in _spelling(word, vocabulary, own))


def tells_apart(word: str) -> bool:
    is_code = word[0].isdigit() or len(word) == 1
    return is_code or word in SIZES or word in MODELS or word in PARTS


def is_measure(word: str) -> bool:
    return word[0].isdigit() or word in UNITS or word in SIZES


@lru_cache(maxsize=2**16)
def name_words(text: str) -> Words:
    """Letters and digits are parted, so that "MK2" is "mk 2" and "550" is part of "550W"."""
    plain = re.sub(r"(?<=[^\W\d_])\+(?!\w)", " plus", fold(text))
    plain = re.sub(r"\b1[/⁄]([24])\b", lambda found: str(1 / int(found[1])), plain)
    plain = re.sub(r"\b(half (?:a )?)?(?<!\d )(?:an? |one )?(kilo|kg|litre|liter)\b", _one, plain)
    plain = re.sub(r'(?<=\d)(?:"|”|″| ?in\b)', " inch", plain).replace("%", " percent")
    found = re.findall(r"\d+(?:\.\d+)?|[^\W\d_]+", re.sub(r"(?<=\d),(?=\d\d?(?!\d))", ".", plain))
    if len(found) > 1 and found[0] == "a":
        found = found[1:]
    kept = [word for word in found if not FILLER.fullmatch(word)] or found
    if len(kept) == 1 and kept[0] in LETTER_SIZES:
        return (LETTER_SIZES[kept[0]],)
    return tuple(dict.fromkeys(_with_units([SPELLINGS.get(word, word) for word in kept])))


def _one(found: re.Match[str]) -> str:
    is_counted = found.string[: found.start()].rstrip()[-1:].isdigit() and not found[1]
    return found[0] if is_counted else f" {0.5 if found[1] else 1} {found[2]}"


def _with_units(found: list[str]) -> Iterator[str]:
    factors = [
        None,
        *(_unit(b) if a[0].isdigit() else None for a, b in pairwise(found)),
    ]
    for word, unit, following in zip(found, factors, [*factors[1:], None], strict=False):
        if word[0].isdigit():
            yield f"{float(word) * (following[1] if following else 1):.10g}"
        else:
            yield unit[0] if unit else singular(word)


@lru_cache(maxsize=2**12)
def _unit(word: str) -> tuple[str, float] | None:
    """The unit that a word after a number is counted in, and the factor."""
    registry = _registry()
    spelt = UNIT_SPELLINGS.get(word) or UNIT_SPELLINGS.get(word.removesuffix("s"), word)
    units = registry.parse_unit_name(spelt) if spelt.isascii() else ()
    if not (name := next((p + unit for p, unit, _ in units[:1] if p + unit in UNITS), None)):
        return None
    is_metric = name.endswith(("gram", "liter"))
    base = next((b for b in COUNTED_IN if is_metric and registry(name).check(b)), name)
    return base, float(registry.convert(1, name, base))


@cache
def _registry() -> Any:
    import pint  # it takes half a second, and many names have no number

    return pint.UnitRegistry()


def _spelling(word: str, vocabulary: Collection[str], own: Words) -> Words:
    if word in vocabulary or not word.isalpha():
        return (word,)
    for cut in range(2, len(word) - 1):
        if word[:cut] in vocabulary and word[cut:] in vocabulary:
            return word[:cut], word[cut:]
    near = [other for other in spellings(word, vocabulary) if other not in own]
    if not near and any(a[0].isdigit() and b == word for a, b in pairwise(own)):
        near = [other for other in vocabulary if other not in own and _are_one_unit(word, other)]
    return (near[0] if len(near) == 1 else word,)


def _are_one_unit(word: str, other: str) -> bool:
    """Whether one is short for the other, as "spd" is for "speed". Known units are never."""
    short, long = sorted((word, other), key=len)
    is_short = len(short) > 1 and re.match(".*".join(map(re.escape, short)), long)
    return bool(is_short) and other.isalpha() and not {word, other} & {*UNITS, *SIZES}
