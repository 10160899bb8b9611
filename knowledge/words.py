"""Words in a plain form, and slips of the finger."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

_NUMBERS = "two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {word: str(number) for number, word in enumerate(_NUMBERS.split(), 2)}
FILLER = re.compile(r"the|teh|an?|your|ur|our|of|for|in|and|n|ones?|size[ds]?|version")
# Each unit, with the unit that it is counted in and the factor.
UNITS = {
    r"kgs?|kilos?|kilograms?": ("g", 1000),
    r"g|gr|gms?|grams?": ("g", 1),
    r"l|ltrs?|litres?|liters?": ("ml", 1000),
    r"mls?": ("ml", 1),
    r"oz|ounces?": ("oz", 1),
    r"lbs?": ("lb", 1),
    r"cm": ("cm", 1),
    r"mm": ("mm", 1),
    r"ft|foot|feet": ("ft", 1),
    r"inch(?:es)?": ("inch", 1),
    r"p|person|people|man|berth": ("person", 1),
}
QUANTITY = re.compile(
    rf"\b(?:(\d{{1,6}}(?:\.\d+)?)[ -]?({'|'.join(UNITS)})|(half (?:a )?)?(kilo|kg|litre|liter))\b"
)
PLUS = re.compile(r"(?<=[^\W\d_])\+(?!\w)")
LONGEST_REMEMBERED = 400
KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def fold(text: str) -> str:
    """Lower case, without accents or apostrophes."""
    return re.sub(r"[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text.lower()))


def words(text: str) -> list[str]:
    """A text's telling words. Facts' ids are digests of these, so they must not change."""
    return list(_words(text) if len(text) > LONGEST_REMEMBERED else _remembered_words(text))


def _words(text: str) -> tuple[str, ...]:
    plain = PLUS.sub(" plus", QUANTITY.sub(_quantity, fold(text)))
    found = re.findall(r"\d+\.\d+\w*|[^\W_]+", plain)
    return tuple(singular(NUMBER_WORDS.get(w, w)) for w in found if not FILLER.fullmatch(w))


_remembered_words = lru_cache(maxsize=2**13)(_words)


def spellings(word: str, vocabulary: Collection[str]) -> set[str]:
    """The words of a vocabulary that are `word`, or one slip of the finger away from it."""
    near = process.extract(word, vocabulary, scorer=OSA.distance, score_cutoff=2, limit=None)
    return {other for other, _, _ in near if other == word or is_slip(word, other)}


def correct(word: str, vocabulary: Collection[str]) -> str:
    """The vocabulary's spelling of a word, where it has exactly one."""
    near = set() if word in vocabulary else spellings(word, list(vocabulary))
    return near.pop() if len(near) == 1 else word


def is_slip(word: str, other: str) -> bool:
    """A letter dropped, added or swapped, or replaced by its neighbour or by another vowel.

    Any other replacement more often makes another word than a typo.
    """
    if word[0] != other[0] or OSA.distance(word, other, score_cutoff=2) > 2:
        return False
    longest = max(len(word), len(other))
    if not (word + other).isalpha() or longest < 5:
        return longest == 4 and _is_short_slip(word, other)
    if OSA.distance(word, other) > 1:
        return longest >= 9
    changed = {c for a, b in zip(word, other, strict=False) if a != b for c in (a, b)}
    if len(word) != len(other) or sorted(word) == sorted(other):
        return True
    pair = "".join(changed)
    return changed <= set("aeiouy") or any(pair in row or pair[::-1] in row for row in KEYBOARD)


def _is_short_slip(word: str, other: str) -> bool:
    swapped = sorted(word) == sorted(other)
    undoubled = re.sub(r"(.)\1", r"\1", word) == re.sub(r"(.)\1", r"\1", other)
    return (word + other).isalpha() and OSA.distance(word, other) == 1 and (swapped or undoubled)


def _quantity(found: re.Match[str]) -> str:
    amount = float(found[1]) if found[1] else 0.5 if found[3] else 1
    unit, factor = next(v for k, v in UNITS.items() if re.fullmatch(k, found[2] or found[4]))
    return f"{amount * factor:g}{unit}"


@lru_cache(maxsize=2**14)
def singular(word: str) -> str:
    return re.sub(r"(?:(?<=ss)|(?<=[cs]h)|(?<=x))es$|(?<=\w\w[^s])s$", "", word)


def is_or_are(name: str) -> str:
    return "are" if re.search(r" [a-z]+[^su'i ]s$", name) else "is"
