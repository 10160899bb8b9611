"""An account's catalogue: its products, and which of them some words mean."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from knowledge.catalogue.grouping import (
    Group,
    Usage,
    are_apart,
    are_siblings,
    clash,
    group,
    words_of,
)
from knowledge.catalogue.names import (
    Match,
    difference,
    is_measure,
    match,
    name_words,
    respelt,
    tells_apart,
)
from knowledge.catalogue.variants import (
    BEDS,
    HOLDERS,
    REGULAR,
    Names,
    bare_variant,
    bases_of,
    is_regular,
)
from knowledge.statements.money import Money
from knowledge.statements.records import Name, Origin, Role, Statement


class Priced(NamedTuple):
    """All that the catalogue needs of a statement. Many statements share one."""

    products: Names
    variants: Names
    amount: Decimal
    origin: Origin


@dataclass(frozen=True)
class Naming:
    """An agent's word that two names are one product, or that `other` is a product of its own."""

    name: str
    other: str
    is_same: bool


@dataclass(eq=False)
class Product:
    """`priced` gives the variant of each of its prices, which is None for one that names none."""

    group: Group
    priced: dict[Priced, Group | None] = field(default_factory=dict)
    chosen_name: str | None = None

    @cached_property
    def name(self) -> str:
        return self.chosen_name or name_of(self.group)

    @cached_property
    def is_listed(self) -> bool:
        return any(usage.is_listed for usage in self.group.usages)

    @cached_property
    def variants(self) -> list[Group]:
        return list(dict.fromkeys(filter(None, self.priced.values())))

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(n.text for usage in self.group.usages for n in usage.names))


class Found(NamedTuple):
    """Only a `sure` product may give a value. Any that is `possible` can hold one back."""

    sure: Product | None = None
    possible: tuple[Product, ...] = ()


def amount_of(statement: Statement) -> Decimal | None:
    return statement.value.amount if isinstance(statement.value, Money) else None


def priced_in(statement: Statement) -> Priced | None:
    """None for a statement that gives no product a price, now or formerly."""
    amount = amount_of(statement)
    names = tuple(name for name in statement.products if words_of(name))
    if amount is None or not names or statement.role not in (Role.STATES, Role.WITHDRAWS):
        return None
    variants = tuple(name for name in statement.variants if words_of(name))
    return Priced(names, variants, amount, statement.origin)


def name_of(group: Group) -> str:
    """A ruling's name, or else the one that the brand uses most, in its fullest form."""
    if ruled := [usage.main.text for usage in group.usages if usage.is_ruled]:
        return ruled[0]
    names = [name for usage in group.usages for name in usage.names]
    counts = Counter(words_of(name) for name in names)

    def merit(name: Name) -> tuple[object, ...]:
        own = words_of(name)
        capitals = sum(word[0].isupper() for word in name.text.split()) * (not name.text.isupper())
        return name.by_brand, min(len(own), 2), min(counts[own], 2), capitals, len(own), counts[own]

    best = max(names, key=merit)
    return (group.lead.main if len(words_of(best)) == 1 < len(group.words) else best).text


class Catalogue:
    """`side_by_side` has the pairs of prices that one reply gave to different things."""

    def __init__(
        self,
        priced: Sequence[Priced],
        side_by_side: Collection[tuple[Priced, Priced]] = (),
        namings: Sequence[Naming] = (),
    ) -> None:
        listed = [each for each in priced if each.origin is Origin.LIST]
        whole = (each.products[0] for each in listed if each.variants)
        self._bases = bases_of(((each.products, each.variants) for each in priced), whole)
        self._namings = _in_force(namings)
        rows = {(each.products, each.variants) for each in listed}
        self._rows = Counter(self.parted(*row) for row in rows)
        usages = {each: self._usages(each) for each in priced}
        self._apart = _apart(side_by_side, {each: own[0] for each, own in usages.items()})
        self.products = list(map(Product, group((u for u, _ in usages.values()), self._apart)))
        self._found: dict[str, Found] = {}
        self._near: dict[Product, list[Product]] = {}
        for naming in (each for each in self._namings if each.is_same):
            self._merge(naming)
        self._fill(usages, side_by_side)
        self._owners = {priced: each for each in self.products for priced in each.priced}

    @cached_property
    def _vocabulary(self) -> set[str]:
        return {word for each in self.products for word in each.group.vocabulary}

    @cached_property
    def _amounts(self) -> Counter[Decimal]:
        """How many products have had each price."""
        return Counter(amount for each in self.products for amount in each.group.amounts)

    @cached_property
    def _kinds(self) -> set[str]:
        """The words that end the names of several products."""
        ends = Counter(each.group.words[-1] for each in self.products if each.group.words[1:])
        return {word for word, count in ends.items() if count > 1 and not tells_apart(word)}

    def parted(self, products: Names, variants: Names) -> tuple[Names, Names]:
        return self._bases.parted(products, variants)

    def find(self, text: str) -> Found:
        if text not in self._found:
            self._found[text] = self._find(text)
        return self._found[text]

    def find_item(self, product: str | None, variant: str | None) -> tuple[Found, str | None]:
        """The product, and the words that are left to pick its variant."""
        if not product:
            exact = self._exactly(variant or "")
            return Found(exact), None
        if variant and (whole := self._exactly(f"{product} {variant}", used=True)):
            return Found(whole), None if not self._is_a_variant(whole, variant) else variant
        (base,), parts = self.parted((Name(product),), (Name(variant),) if variant else ())
        rest = variant if base.text == product else " ".join(name.text for name in parts)
        found, rest = self.find(base.text), rest or None
        if found.sure and (not rest or self._is_a_variant(found.sure, rest)):
            return found, rest
        plain = [each for each in product.split() if not set(name_words(each)) <= REGULAR | HOLDERS]
        if not found.sure and 0 < len(plain) < len(product.split()):
            said = [each for each in product.split() if each not in plain]
            shorter, size = self.find_item(" ".join(plain), " ".join([*said, variant or ""]))
            if shorter.sure:
                return shorter, size
        asked = respelt(name_words(f"{product} {variant or ''}"), self._vocabulary)
        named = set(respelt(name_words(product), self._vocabulary))
        fitting = [
            (each, left)
            for each in self.products
            if each.group.vocabulary & named
            and not all(map(is_measure, each.group.vocabulary & named))
            if not (left := " ".join(w for w in asked if w not in each.group.vocabulary))
            or self._is_a_variant(each, left)
            if not _is_special(set(each.group.words) - set(asked))
        ]
        if len(fitting) == 1 and (fitting[0][1] or variant):
            return Found(fitting[0][0]), fitting[0][1] or None
        return found, rest

    def place(self, statement: Statement) -> tuple[Product, Group | None] | None:
        """The product and variant of a price that the catalogue was made from."""
        priced = priced_in(statement)
        product = priced and self._owners.get(priced)
        return (product, product.priced[priced]) if priced and product else None

    def concerned(self, statement: Statement) -> list[Product]:
        """Those that a statement with no sure price may be about."""
        products, _ = self.parted(statement.products, statement.variants)
        found = [self.find(name.text) for name in products]
        if sure := [each.sure for each in found if each.sure]:
            return sure
        if statement.role is Role.DISCONTINUES and len(found[0].possible) == 1:
            return (
                list(found[0].possible)
                if found[0].possible[0].group.covers(words_of(products[0]))
                else []
            )
        return [product for each in found for product in each.possible]

    def are_listed(self, one: Sequence[Statement], other: Sequence[Statement]) -> bool:
        return all(any(s.origin is Origin.LIST for s in side) for side in (one, other))

    def near(self, product: Product) -> list[Product]:
        """Others that may be this one under another name."""
        if product not in self._near:
            # Two rows of a list are never one product.
            others = (
                p
                for p in self.products
                if not (p is product or (p.is_listed and product.is_listed))
            )
            self._near[product] = [each for each in others if self._are_near(product, each)]
        return self._near[product]

    def _exactly(self, text: str, *, used: bool = False) -> Product | None:
        """The one product of this very name, or with `used` that has been called by it."""
        asked = name_words(text)
        sure = self.find(text).sure
        is_named = sure and (
            sure.group.uses(asked) if used else difference(asked, sure.group.words).is_none
        )
        return sure if is_named else None

    def _is_a_variant(self, product: Product, text: str) -> bool:
        asked = words_of(bare_variant(Name(text)))
        return any(each.covers(asked) for each in product.variants)

    def _usages(self, priced: Priced) -> tuple[Usage, Usage | None]:
        """Of its product, and of its variant."""
        products, variants = self.parted(priced.products, priced.variants)
        if priced.origin is not Origin.REPLY and self._rows[products, variants] > 1:
            variants = priced.variants or variants  # listed rows that differ only in their holder
        kinds = priced.origin is not Origin.REPLY, priced.origin is Origin.LIST
        usage = Usage(products, priced.amount, *kinds, has_variant=bool(variants))
        for naming in (each for each in self._namings if not each.is_same):
            own = name_words(naming.other)
            if any(difference(words_of(name), own).is_none for name in priced.products):
                is_other = difference(words_of(usage.main), name_words(naming.name)).is_none
                if is_other and len(products) > 1:
                    kept = (n for n in products if not difference(words_of(n), own).is_none)
                    usage = replace(usage, names=tuple(kept))
                else:
                    usage = replace(usage, names=(Name(naming.other),), island=naming.other)
                    variants = priced.variants
        return usage, Usage(variants, priced.amount, *kinds) if variants else None

    def _merge(self, naming: Naming) -> None:
        """The first name stays. `other` may be a product, or a name that is new."""
        if not (kept := self._find(naming.name).sure):
            return
        own = name_words(naming.other)
        named = [each for each in self.products if each is not kept and each.group.uses(own)]
        if merged := max(named, key=lambda p: difference(own, p.group.words).is_none, default=None):
            kept.group.add(merged.group.usages)
            self.products.remove(merged)
        kept.group.add([Usage((Name(naming.other),), kept.group.lead.amount)])
        self._vocabulary.update(own)
        kept.chosen_name = kept.chosen_name or naming.name

    def _fill(
        self,
        usages: dict[Priced, tuple[Usage, Usage | None]],
        side_by_side: Collection[tuple[Priced, Priced]],
    ) -> None:
        owners = {usage: each for each in self.products for usage in each.group.usages}
        variants: defaultdict[Product, dict[Priced, Usage]] = defaultdict(dict)
        for priced, (usage, variant) in usages.items():
            owners[usage].priced[priced] = None
            variants[owners[usage]] |= {priced: variant} if variant else {}
        for product, own in variants.items():
            groups = group(own.values(), _apart(side_by_side, own)) if own else []
            groups = _with_one_regular(groups)
            of_usage = {usage: each for each in groups for usage in each.usages}
            product.priced |= {priced: of_usage[usage] for priced, usage in own.items()}

    def _find(self, text: str) -> Found:
        vocabulary = self._vocabulary
        if not (asked := respelt(name_words(text), vocabulary)):
            return Found()
        covering = [each for each in self.products if each.group.vocabulary.issuperset(asked)]
        exact = [each for each in covering if set(asked) == set(each.group.words)]
        if exact:
            return self._itself(exact[0], covering)
        called = [each for each in covering if set(asked) == set(name_words(each.name))]
        if len(called) == 1 and len(asked) > 1:
            return Found(called[0])
        if covering:
            return self._among(text, asked, covering)
        return self._longer(asked)

    def _itself(self, product: Product, covering: Sequence[Product]) -> Found:
        """A name that was only ever used in passing, and that others bear too, is no product."""
        lead = product.group.lead
        is_casual = not lead.is_ruled and (len(product.group.words) == 1 or not lead.main.by_brand)
        others = [each for each in covering if each in self.near(product)]
        if is_casual and len(others) > 1 and not lead.island:
            return Found(possible=tuple(others))
        if _is_a_nickname(product.group) and len(others) == 1 and not lead.island:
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
        akin = (each for each in self.products if match(text, each.name) is not Match.DIFFERENT)
        return Found(possible=tuple(dict.fromkeys([*covering, *(() if plain else akin)])))

    def _longer(self, asked: tuple[str, ...]) -> Found:
        """An added word may only describe the product. One that names another does more."""
        spelt = " ".join(asked)
        same = [each for each in self.products if match(spelt, each.name) is Match.SAME]
        if len(same) == 1:
            added = set(asked) - same[0].group.vocabulary
            others = (each.group.vocabulary & set(asked) for each in self.products)
            is_anothers = (
                any(
                    each.group.words[0] in added and each.name[0].isupper()
                    for each in self.products
                )
                and len(asked) == 2
            )
            if not (is_anothers or any(shared & added and shared - added for shared in others)):
                return Found(same[0])
        if len(asked) == 2 and asked[1] in self._kinds:
            alone = [p for p in self.products if asked[0] in p.group.vocabulary]
            if len(alone) == 1 and alone[0].group.vocabulary == {asked[0]}:
                return Found(alone[0])
        within = (
            each
            for each in self.products
            if not (found := difference(asked, name_words(each.name))).lacked
            if not any(map(tells_apart, found.added))
        )
        return Found(possible=tuple(within))

    def _are_near(self, one: Product, other: Product) -> bool:
        own, theirs = one.group, other.group
        found, shares_a_price = difference(own.words, theirs.words), own.amounts & theirs.amounts
        if not (own.vocabulary & theirs.vocabulary or found.shared or shares_a_price):
            return False
        is_nested = bool(found.shared) and not (found.added and found.lacked)
        is_linked = own.uses(theirs.words) or theirs.uses(own.words)
        are_proper = _is_proper(one.name, found.added) and _is_proper(other.name, found.lacked)
        are_apart_in_use = all(
            len(a.usages) > 1 and a.vocabulary - b.vocabulary
            for a, b in ((own, theirs), (theirs, own))
        )
        is_alike = found.shared and not (are_proper or are_apart_in_use)
        is_only_pair = any(self._amounts[each] == 2 for each in shares_a_price)
        is_nickname = is_only_pair and any(map(_is_a_nickname, (own, theirs)))
        is_akin = bool(shares_a_price) and (is_alike or is_nickname)
        is_covered = own.covers(theirs.words) or theirs.covers(own.words)
        has_its_name = own.words[0] in theirs.vocabulary or theirs.words[0] in own.vocabulary
        is_akin = is_akin or (
            has_its_name
            and not (
                are_siblings(own, theirs) or (are_apart_in_use and own.words[0] != theirs.words[0])
            )
        )
        if clash(found) or not (is_nested or is_linked or is_akin or is_covered):
            return False
        return not (are_apart(own, theirs, self._apart) or _is_another_kind(own, theirs))


def _with_one_regular(variants: list[Group]) -> list[Group]:
    """ "Full size" and "the original" are one variant, but for beds."""
    regular = [each for each in variants if is_regular(each.words) and not each.lead.is_listed]
    if len(regular) < 2 or any(BEDS & each.vocabulary for each in variants):
        return variants
    first, *others = sorted(regular, key=lambda each: len(each.words))
    first.add(usage for each in others for usage in each.usages)
    return [each for each in variants if each not in others]


def _in_force(namings: Iterable[Naming]) -> list[Naming]:
    """Of those on one pair of names, the latest."""
    pairs = {frozenset(map(name_words, (each.name, each.other))): each for each in namings}
    return list(pairs.values())


def _apart(
    side_by_side: Collection[tuple[Priced, Priced]], usages: dict[Priced, Usage]
) -> set[frozenset[Usage]]:
    pairs = ((usages[a], usages[b]) for a, b in side_by_side if a in usages and b in usages)
    return {
        frozenset((a, b))
        for a, b in pairs
        if words_of(a.main) not in map(words_of, b.names)
        if words_of(b.main) not in map(words_of, a.names)
    }


def _is_special(lacked: Collection[str]) -> bool:
    """Whether a name has a size, a model or a part in it that was not asked for."""
    return any(tells_apart(word) for word in lacked if len(word) > 1 and word.isalpha())


def _is_proper(name: str, words: Collection[str]) -> bool:
    """Whether one of these words has a capital in the name, as a product's own name has."""
    return any(part.istitle() and set(name_words(part)) & set(words) for part in name.split())


def _is_a_nickname(group: Group) -> bool:
    """Whether it is known only by one customer's words for it."""
    return len(group.usages) == 1 and not any(name.by_brand for name in group.lead.names)


def _extends(longer: Product, base: Product) -> bool:
    return difference(base.group.words, longer.group.words).is_part


def _is_another_kind(one: Group, other: Group) -> bool:
    """The list's "Heron Bench" is not the "Heron" that has been called a "Heron stool"."""
    for own, listed in ((one, other), (other, one)):
        stem, kind = listed.words[:-1], listed.words[-1]
        if listed.lead.is_listed and stem and own.uses(stem) and kind not in own.vocabulary:
            return bool(own.vocabulary - set(stem))
    return False
