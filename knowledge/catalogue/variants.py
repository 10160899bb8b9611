"""Telling a product's name from its variant's, wherever a writer or the reader drew the line."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

from knowledge.catalogue.grouping import Group, words_of
from knowledge.catalogue.names import LETTER_SIZES, UNITS, Words, is_measure, name_words
from knowledge.statements.records import Name
from knowledge.words import word_set

Names = tuple[Name, ...]

# What a size comes in says nothing of which size it is.
HOLDERS = word_set("bag bottle tin jar box tub tube pot can pouch sack packet option")
REGULAR = word_set("regular standard full original basic plain usual")
QUALIFIERS = word_set("extra half double super without no non")
# Beside these, "full" is one size among others.
BEDS = word_set("twin queen king")
COLOURS = word_set(
    "black white grey gray red blue green yellow orange pink purple brown navy beige teal"
)
# Among a name's variant words where it comes in several numbers.
ANY_NUMBER = "0"
WORD = re.compile(r"\d[\d.,]* ?[^\W\d_]+|[\w.%'’\"+]+")


@dataclass(frozen=True)
class Bases:
    """The names that stand alone somewhere, each with the variant words that it has come with.

    `whole` has those that are never parted: a list's with variants of their own, and models.
    """

    variants: Mapping[frozenset[str], frozenset[str]]
    by_word: Mapping[str, list[frozenset[str]]]
    whole: Mapping[frozenset[str], Name]

    def parted(self, products: Names, variants: Names) -> tuple[Names, Names]:
        """ "Heron Stool Mini" as the Heron Stool's mini, if there is a Heron Stool."""
        both = {frozenset(words_of(a) + words_of(b)) for a in products for b in variants}
        if rejoined := next((self.whole[each] for each in both if each in self.whole), None):
            is_listed = frozenset(words_of(products[0])) in self.whole
            products, variants = (products, variants) if is_listed else ((rejoined,), ())
        elif variants:
            products, variants = self._with_model(products, variants)
        split = [self._split(name) for name in products]
        said = {word for name in variants for word in words_of(name)}
        added = [rest for _, rest in split if rest and not set(words_of(rest)) <= said]
        sides = {
            side: [n.text for n in (*variants, *added) if n.by_brand is side]
            for side in (True, False)
        }
        joined = (
            Name(" ".join(dict.fromkeys(texts)), side) for side, texts in sides.items() if texts
        )
        return tuple(dict.fromkeys(base for base, _ in split)), tuple(map(bare_variant, joined))

    def _with_model(self, products: Names, variants: Names) -> tuple[Names, Names]:
        """A model's number that was read as part of a variant goes back to the name."""
        for name, variant in product(products, variants):
            for number in filter(str.isdigit, variant.text.split()):
                own = frozenset(words_of(name))
                if own not in self.whole and (model := self.whole.get(own | {number})):
                    rest = (
                        " ".join(w for w in each.text.split() if w != number) for each in variants
                    )
                    kept = (replace(v, text=text) for v, text in zip(variants, rest, strict=True))
                    return (model,), tuple(each for each in kept if each.text)
        return products, variants

    def _split(self, name: Name) -> tuple[Name, Name | None]:
        own = frozenset(words_of(name))
        if own in self.whole:
            return name, None
        bases = [
            base
            for base in {base for word in own for base in self.by_word.get(word, ())}
            if base < own and _is_a_variant(own - base, self.variants[base])
        ]
        base = min(bases, key=lambda each: (len(each), sorted(each)), default=None)
        pieces = WORD.findall(name.text.replace("-", " "))
        rest = [piece for piece in pieces if base and not set(name_words(piece)) & base]
        kept = " ".join(piece for piece in pieces if piece not in rest)
        if not rest or frozenset(name_words(kept)) != base:
            return name, None
        return replace(name, text=kept), replace(name, text=" ".join(rest))


def bases_of(named: Iterable[tuple[Names, Names]], whole: Iterable[Name] = ()) -> Bases:
    variants: defaultdict[frozenset[str], frozenset[str]] = defaultdict(frozenset)
    names: dict[frozenset[str], Name] = {}
    for products, own in named:
        for name in products:
            names.setdefault(frozenset(words_of(name)), name)
            variants[frozenset(words_of(name))] |= {word for each in own for word in words_of(each)}
    numbered = defaultdict(list)
    for words, number in ((own, w) for own in variants for w in own if w.isdigit()):
        numbered[words - {number}].append(words)
    models = []
    for base, siblings in ((key, own) for key, own in numbered.items() if len(own) > 1):
        # Numbered names that come in sizes of their own are models, and the others sizes.
        if sum(any(map(is_measure, variants[each])) for each in siblings) > 1:
            models += [names[each] for each in siblings]
        elif base in variants:
            variants[base] |= {ANY_NUMBER}
    by_word = defaultdict(list)
    for base in variants:
        if not all(map(is_measure, base)):
            by_word[min(base)].append(base)
    return Bases(
        dict(variants), dict(by_word), {frozenset(words_of(n)): n for n in (*models, *whole)}
    )


def as_spelt(asked: Words, variants: Iterable[Group]) -> Words:
    """A size as the variants have it: in a letter, as in "Red / L", or in a word."""
    known = {word for each in variants for word in each.vocabulary}
    other = LETTER_SIZES | {word: letter for letter, word in LETTER_SIZES.items()}
    return tuple(other[w] if w not in known and other.get(w) in known else w for w in asked)


def is_regular(words: Iterable[str]) -> bool:
    own = set(words) - HOLDERS
    return bool(own) and own <= REGULAR


@lru_cache(maxsize=2**15)
def bare_variant(name: Name) -> Name:
    """Without its holder, so that "1kg bag" is "1kg"."""
    kept = [piece for piece in name.text.split() if not set(name_words(piece)) <= HOLDERS]
    text = " ".join(kept)
    return replace(name, text=text) if any(map(is_measure, name_words(text))) else name


def _is_a_variant(rest: frozenset[str], known: frozenset[str]) -> bool:
    """A number with no unit is more often a model, unless such numbers are its variants."""
    has_unit = bool(rest & set(UNITS)) or (any(map(str.isdigit, known)) and not known & set(UNITS))
    has_unit = has_unit or ANY_NUMBER in known
    return all(
        word in known or word in REGULAR or (is_measure(word) and (has_unit or word.isalpha()))
        for word in rest
    )
