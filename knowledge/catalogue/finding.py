"""Which of an account's products some words mean."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache

from knowledge.catalogue.grouping import words_of
from knowledge.catalogue.names import (
    MODELS,
    SIZES,
    Match,
    Words,
    difference,
    is_measure,
    match,
    name_words,
    respelt,
    tells_apart,
)
from knowledge.catalogue.nearness import Nearness, is_a_nickname
from knowledge.catalogue.priced import Found, Product
from knowledge.catalogue.variants import HOLDERS, REGULAR, Bases, as_spelt, bare_variant
from knowledge.statements.records import Name

REMEMBERED = 2**15
SETS = {"set", "kit"}
FOR = re.compile(r"\s(?:for|fits?|to fit)\s", re.I)


class Finder:
    def __init__(self, products: Sequence[Product], bases: Bases, nearness: Nearness) -> None:
        self._products, self._bases, self._nearness = products, bases, nearness
        self._by_word: defaultdict[str, list[Product]] = defaultdict(list)
        for each in products:
            for word in (*each.group.vocabulary, *each.terms):
                self._by_word[word].append(each)
        self._terms = {word for each in products for word in each.terms}
        self._vocabulary = set(self._by_word)
        self.find = lru_cache(REMEMBERED)(self._find)

    @cached_property
    def _kinds(self) -> set[str]:
        """The words that end the names of several products."""
        ends = Counter(each.group.words[-1] for each in self._products if each.group.words[1:])
        return {word for word, count in ends.items() if count > 1 and not tells_apart(word)}

    def find_item(self, product: str | None, variant: str | None) -> tuple[Found, str | None]:
        """The product, and the words that are left to pick its variant."""
        if not product:
            exact = self._exactly(variant or "")
            return Found(exact), None
        if variant and (whole := self._exactly(f"{product} {variant}", used=True)):
            return Found(whole), None if not self._is_a_variant(whole, variant) else variant
        (base,), parts = self._bases.parted((Name(product),), (Name(variant),) if variant else ())
        rest = variant if base.text == product else " ".join(name.text for name in parts)
        found, rest = self.find(base.text), rest or None
        if found.sure and (not rest or self._is_a_variant(found.sure, rest)):
            return found, rest and self._with_options(found.sure, product, rest)
        plain = [each for each in product.split() if not set(name_words(each)) <= REGULAR | HOLDERS]
        if not found.sure and 0 < len(plain) < len(product.split()):
            said = [each for each in product.split() if each not in plain]
            shorter, size = self.find_item(" ".join(plain), " ".join([*said, variant or ""]))
            # A "stool bag" is no bag of stools, though "Heron bag" may be the Heron's.
            is_for_it = shorter.sure and said[-1] == product.split()[-1] and not plain[1:]
            if shorter.sure and not (is_for_it and _is_not_its_first(plain[0], shorter.sure)):
                return shorter, size
        asked = respelt(name_words(f"{product} {variant or ''}"), self._vocabulary)
        named = set(respelt(name_words(product), self._vocabulary))
        fitting = [
            (each, left)
            for each in self._with_any(sorted(named))
            if each.group.vocabulary & named
            and not all(map(is_measure, each.group.vocabulary & named))
            if not (left := " ".join(w for w in asked if not each.has(w)))
            or self._is_a_variant(each, left)
            if not _is_special(set(each.group.words) - set(asked))
        ]
        if len(fitting) == 1 and (fitting[0][1] or variant):
            return Found(fitting[0][0]), fitting[0][1] or None
        return found, rest

    def _with_options(self, product: Product, name: str, variant: str) -> str:
        """The variant with those of its words that were taken for part of the name."""
        said = {*name_words(variant), *name_words(product.name)}
        fuller = " ".join([*(word for word in name_words(name) if word not in said), variant])
        return fuller if self._is_a_variant(product, fuller) else variant

    def _exactly(self, text: str, *, used: bool = False) -> Product | None:
        """The one product of this very name, or with `used` that has been called by it."""
        asked = name_words(text)
        sure = self.find(text).sure
        is_named = sure and (
            sure.group.uses(asked) if used else difference(asked, sure.group.words).is_none
        )
        return sure if is_named else None

    def _is_a_variant(self, product: Product, text: str) -> bool:
        asked = as_spelt(words_of(bare_variant(Name(text))), product.variants)
        return any(each.covers(asked) for each in product.variants)

    def _with_any(self, words: Iterable[str]) -> list[Product]:
        return list(dict.fromkeys(p for word in words for p in self._by_word.get(word, ())))

    def _with_all(self, words: Words) -> list[Product]:
        """Among their names or their terms."""
        rarest = min((self._by_word.get(word, []) for word in words), key=len)
        return [p for p in rarest if set(words) - p.group.vocabulary <= set(p.terms)]

    def _find(self, text: str) -> Found:
        if not (asked := respelt(name_words(text), self._vocabulary)):
            return Found()
        described = self._with_all(asked)
        covering = [each for each in described if each.group.vocabulary.issuperset(asked)]
        exact = [each for each in covering if set(asked) == set(each.group.words)]
        if exact:
            return self._itself(exact[0], covering)
        called = [each for each in covering if set(asked) == set(name_words(each.name))]
        if len(called) == 1 and len(asked) > 1:
            return Found(called[0])
        # With its maker or its kind, the whole of a name is as exact as it is alone.
        whole = [each for each in described if set(each.group.words) <= set(asked)]
        if whole and (fullest := _fullest(whole)):
            return Found(fullest)
        if described:
            return self._among(text, asked, described)
        found, head = self._longer(asked), name_words(FOR.split(text)[0])
        # "A key for the Heron lock" is a key.
        is_for_it = found.sure and FOR.search(text) and not any(map(found.sure.has, head))
        return Found(possible=(found.sure,)) if found.sure and is_for_it else found

    def _itself(self, product: Product, covering: Sequence[Product]) -> Found:
        """A name that was only ever used in passing, and that others bear too, is no product."""
        lead = product.group.lead
        is_casual = not lead.is_ruled and (len(product.group.words) == 1 or not lead.main.by_brand)
        others = [each for each in covering if each in self._nearness.of(product)]
        if is_casual and len(others) > 1 and not lead.island:
            return Found(possible=tuple(others))
        if is_a_nickname(product.group) and len(others) == 1 and not lead.island:
            return Found(possible=(product, *others))
        return Found(product)

    def _among(self, text: str, asked: tuple[str, ...], covering: list[Product]) -> Found:
        """Part of a name is enough when only one product has it."""
        used = [each for each in covering if each.group.uses(asked)]
        plain = [
            each
            for each in covering
            if each in used or not _is_special(difference(asked, each.group.words).lacked)
        ]
        if len(covering) == 1 and any(each.terms for each in covering[0].priced) and not plain:
            # A shop has no other, so only an accessory is not what its name begins with.
            lacked = difference(asked, covering[0].group.words).lacked
            plain = [] if _is_special(lacked - SIZES - MODELS - SETS) else covering
        if len(covering) == 1 and covering[0].group.lead.is_ruled and not plain:
            # A word inside a listed name tells nothing apart if its family has no other such word.
            own = name_words(covering[0].name)
            lacked = difference(asked, own).lacked
            family = {word for each in self._with_any(own[:1]) for word in each.group.words}
            has_no_rival = not (family - lacked) & (SIZES | MODELS)
            plain = covering if has_no_rival and lacked.isdisjoint((own[0], own[-1])) else []
        # A word that all of a product's names lack was only some customer's word for another.
        named = [each for each in plain if set(asked) <= set(each.group.words)]
        rivals = [each for each in covering if each not in plain]
        if len(used) == 1 and used[0].group.uses(asked) > 1 and used[0] in named:
            names = (name for usage in used[0].group.usages for name in usage.names)
            is_brands = any(name.by_brand and words_of(name) == asked for name in names)
            plain = used if is_brands or used == named else plain
        if len(regular := [p for p in plain if set(p.group.words) - set(asked) <= REGULAR]) == 1:
            plain = regular
        if len(plain) > 1 and len(named) == 1 and name_words(named[0].name)[0] == asked[0]:
            plain = named
        if len(plain) == 1 and all(_extends(each, plain[0]) for each in rivals):
            return Found(plain[0])
        akin = (
            each for each in self._with_any(asked) if match(text, each.name) is not Match.DIFFERENT
        )
        return Found(possible=tuple(dict.fromkeys([*covering, *(() if plain else akin)])))

    def _longer(self, asked: tuple[str, ...]) -> Found:
        """An added word may only describe the product. One that names another does more."""
        spelt, sharing = " ".join(asked), self._with_any(asked)
        same = [each for each in sharing if match(spelt, each.name) is Match.SAME]
        if len(same) == 1:
            added = {word for word in asked if not same[0].has(word)}
            others = (each.group.vocabulary & set(asked) for each in sharing)
            is_anothers = (
                any(each.group.words[0] in added and each.name[0].isupper() for each in sharing)
                and len(asked) == 2
            ) or added & self._terms
            if not (is_anothers or any(shared & added and shared - added for shared in others)):
                return Found(same[0])
        if len(asked) == 2 and asked[1] in self._kinds:
            alone = [p for p in sharing if asked[0] in p.group.vocabulary]
            if len(alone) == 1 and alone[0].group.vocabulary == {asked[0]}:
                return Found(alone[0])
        within = (
            each
            for each in sharing
            if not (found := difference(asked, name_words(each.name))).lacked
            if not any(map(tells_apart, found.added))
        )
        return Found(possible=tuple(within))


def _is_not_its_first(word: str, product: Product) -> bool:
    return not difference(name_words(word), name_words(product.name)[:1]).shared


def _fullest(products: Sequence[Product]) -> Product | None:
    """The one whose name has all the words of the others' and more."""
    first, *others = sorted(products, key=lambda each: -len(each.group.words))
    return first if all(set(p.group.words) < set(first.group.words) for p in others) else None


def _is_special(lacked: Collection[str]) -> bool:
    """Whether a name has a size, a model or a part in it that was not asked for."""
    return any(tells_apart(word) for word in lacked if len(word) > 1 and word.isalpha())


def _extends(longer: Product, base: Product) -> bool:
    return difference(base.group.words, longer.group.words).is_part
