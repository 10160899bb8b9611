"""A product's name and variant, as sets of words that can be compared."""

import re
from dataclasses import dataclass

from knowledge.words import words

# The reader may put these on either side of the line between a name and its variant.
SIZE = re.compile(
    r"\d[\d.]*(?:g|ml|oz|lb|cm|mm|ft|inch|person)|mini|travel|small|medium|large|big|jumbo|x+[sl]|refill|"
    r"regular|standard|normal|full"
)
REGULAR = frozenset({"regular", "standard", "normal", "full", "usual", "ordinary", "original"})
NEVER_REGULAR = frozenset({"mini", "travel", "refill", "sample", "trial", "jumbo"})
LETTER_SIZES = {"s": "small", "m": "medium", "l": "large", "sm": "small", "lg": "large"}
KINDS = frozenset({"colour", "color", "shade", "flavour", "flavor", "scent"})
PACKAGING = frozenset({"bag", "bottle", "jar", "tub", "tube", "tin", "pair", "box"})
# A name mostly does without these, but a price list may tell its variants apart by them.
TELLING_IN_A_LIST = PACKAGING | {"full"}
COUNTED = frozenset({"pack", "pk", "count", "ct"})
# A name with one of these added is another product, whatever the prices.
EXTENSION = re.compile(
    r"pro|max|plu|ultra|lite|deluxe|xl|ii+|\d+|kit|set|bundle|duo|trio|subscription|sample|"
    r"case|cover|holder|stand|lid|sleeve|strap|charger|cleaner|mount|adapter|spare|"
    r"replacement|junior|kid|edition"
)


@dataclass(frozen=True)
class Name:
    """An empty `variant` is the regular product; `regular` is set where that was said outright."""

    product: frozenset[str]
    variant: frozenset[str]
    regular: bool = False


def make_name(product: list[str], variant: list[str]) -> Name:
    sizes = {word for word in product if SIZE.fullmatch(word)}
    core = frozenset(product) - sizes
    rest = (frozenset(LETTER_SIZES.get(word, word) for word in variant) | sizes) - core - KINDS
    dropped = REGULAR | PACKAGING if rest - PACKAGING else REGULAR
    if any(word[0].isdigit() for word in rest):
        dropped |= COUNTED
    return Name(core, rest - dropped, regular=bool(rest & REGULAR))


def without_sizes(written: str | None) -> str | None:
    """The name that another size would go with."""
    kept = (w for w in (written or "").split() if not any(map(SIZE.fullmatch, words(w))))
    return " ".join(kept) or None


def is_size(word: str) -> bool:
    return bool(SIZE.fullmatch(word) or EXTENSION.fullmatch(word)) or word[0].isdigit()


def extends(extra: frozenset[str]) -> bool:
    return any(EXTENSION.fullmatch(word) for word in extra)


def proper_part(written: str) -> str:
    """A capitalised name less its lower-case tail: "Night Owl desk lamp" is the "Night Owl"."""
    found = re.fullmatch(r"(.*[A-Z]\S*)(?: [a-z][a-z'’-]*)+", written)
    return found[1] if found else written


def generic_words(written: str) -> frozenset[str]:
    return frozenset(words(written.removeprefix(proper_part(written))))
