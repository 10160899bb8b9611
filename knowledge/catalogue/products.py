"""An account's catalogue: its products, made from all that it has priced."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from knowledge.catalogue.finding import Finder
from knowledge.catalogue.grouping import Group, Usage, group, words_of
from knowledge.catalogue.names import difference, name_words
from knowledge.catalogue.nearness import Nearness
from knowledge.catalogue.priced import Found, Naming, Priced, Product, priced_in
from knowledge.catalogue.variants import BEDS, Names, bases_of, is_regular
from knowledge.statements.records import Name, Origin, Role, Statement


class Catalogue:
    """`side_by_side` has the pairs of prices that one reply gave to different things."""

    def __init__(
        self,
        priced: Sequence[Priced],
        side_by_side: Collection[tuple[Priced, Priced]] = (),
        namings: Sequence[Naming] = (),
    ) -> None:
        listed = [each for each in priced if each.origin.is_listed]
        whole = (each.products[0] for each in listed if each.variants)
        self._bases = bases_of(((each.products, each.variants) for each in priced), whole)
        self._namings = _in_force(namings)
        rows = {(each.products, each.variants) for each in listed}
        self._rows = Counter(self.parted(*row) for row in rows)
        usages = {each: self._usages(each) for each in priced}
        self._apart = _apart(side_by_side, {each: own[0] for each, own in usages.items()})
        self.products = list(map(Product, group((u for u, _ in usages.values()), self._apart)))
        for naming in (each for each in self._namings if each.is_same):
            self._merge(naming)
        self._fill(usages, side_by_side)
        self._owners = {priced: each for each in self.products for priced in each.priced}
        self._nearness = Nearness(self.products, self._apart)
        self._finder = Finder(self.products, self._bases, self._nearness)

    def parted(self, products: Names, variants: Names) -> tuple[Names, Names]:
        return self._bases.parted(products, variants)

    def find(self, text: str) -> Found:
        return self._finder.find(text)

    def find_item(self, product: str | None, variant: str | None) -> tuple[Found, str | None]:
        return self._finder.find_item(product, variant)

    def near(self, product: Product) -> list[Product]:
        """Others that may be this one under another name."""
        return self._nearness.of(product)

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

    def _usages(self, priced: Priced) -> tuple[Usage, Usage | None]:
        """Of its product, and of its variant."""
        products, variants = self.parted(priced.products, priced.variants)
        if priced.origin is not Origin.REPLY and self._rows[products, variants] > 1:
            variants = priced.variants or variants  # listed rows that differ only in their holder
        kinds = (
            priced.origin is not Origin.REPLY,
            priced.origin if priced.origin.is_listed else None,
        )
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
        # A copy is asked, since a product remembers what it has worked out of itself.
        copies = {replace(each): each for each in self.products}
        finder = Finder([*copies], self._bases, Nearness([*copies], self._apart))
        if not (found := finder.find(naming.name).sure):
            return
        kept, own = copies[found], name_words(naming.other)
        named = [each for each in self.products if each is not kept and each.group.uses(own)]
        if merged := max(named, key=lambda p: difference(own, p.group.words).is_none, default=None):
            kept.group.add(merged.group.usages)
            self.products.remove(merged)
        kept.group.add([Usage((Name(naming.other),), kept.group.lead.amount)])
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
