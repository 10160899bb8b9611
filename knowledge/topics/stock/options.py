"""Sizes and colours, compared strictly: two that cost the same need not both be in stock."""

import re
from collections.abc import Collection, Sequence

from knowledge.catalogue.names import LETTER_SIZES, SIZES, Words, name_words, tells_apart
from knowledge.catalogue.variants import COLOURS, QUALIFIERS

EXTRA = re.compile(r"\b((?:(?:extra|x)[ -]?){1,4}|[2-5] ?x[ -]?)(s|l)(?:mall|arge)?s?\b", re.I)
# What follows these is a size or a colour, or else something that stock online does not answer.
AFTER_IN = re.compile(
    r"\b(?:in|size|colou?r) (?:(?:an?|the|size|colou?r) )*"
    r"(?!(?:stoc?k|an?|the|size|colou?r|in|and|or|do|does|is|are|at|yet|now|again|please|pls|rn|"
    r"atm|right|today|available|left|options?)s?\b)(\w+)",
    re.I,
)


def option_words(text: str) -> Words:
    """ "Extra large", "X-Large" and "XL" are one size, and so are "M" and "medium"."""
    parts = (part for part in EXTRA.sub(_in_letters, text).split(" / ") if part.strip())
    return tuple(LETTER_SIZES.get(word, word) for part in parts for word in name_words(part))


def is_telling(word: str) -> bool:
    """Whether it picks a variant in any trade. One letter may be a word of its own."""
    return word in COLOURS or (tells_apart(word) and (len(word) > 1 or word.isdigit()))


def fits(asked: Sequence[str], variant: str) -> bool:
    """Every word is the variant's, and none leaves out what makes it another, as "twin XL".

    Several numbers must come in its order, since 34 by 32 is not 32 by 34.
    """
    own, lacked = option_words(variant), _lacked(asked, variant)
    given, listed = ([word for word in each if word[0].isdigit()] for each in (asked, own))
    is_in_order = len(given) < 2 or given == listed
    return is_in_order and set(asked) <= set(own) and not lacked & (SIZES | QUALIFIERS | {"xxs"})


def is_exact(asked: Collection[str], variant: str) -> bool:
    """Whether each option that is named is named in full, as "blue" is not "light blue"."""
    return not _lacked(asked, variant)


def _lacked(asked: Collection[str], variant: str) -> set[str]:
    options = (set(option_words(each)) for each in variant.split(" / "))
    return {word for own in options if own & set(asked) for word in own - set(asked)}


def _in_letters(found: re.Match[str]) -> str:
    prefix = found[1].lower()
    count = int(prefix[0]) if prefix[0].isdigit() else prefix.count("x")
    return "x" * count + found[2].lower()
