"""Which other products may be the same thing under another name, and so can hold a price back."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from decimal import Decimal
from functools import cached_property

from knowledge.catalogue.grouping import Apart, Group, are_apart, are_siblings, clash
from knowledge.catalogue.kinship import Kinship
from knowledge.catalogue.names import difference, name_words
from knowledge.catalogue.priced import Product
from knowledge.statements.records import Origin


class _Candidates:
    """Products, indexed when they are first searched."""

    def __init__(self) -> None:
        self.products: list[Product] = []

    def like(self, group: Group) -> set[Product]:
        """By a name or a price."""
        by_name, by_amount = self._indexes
        priced = (each for amount in group.amounts for each in by_amount.get(amount, ()))
        return {*by_name.near(group.words[0], group.vocabulary), *priced}

    @cached_property
    def _indexes(self) -> tuple[Kinship[Product], dict[Decimal, list[Product]]]:
        by_name, by_amount = Kinship[Product](), defaultdict(list)
        for each in self.products:
            by_name.add(each, each.group.words[0], each.group.vocabulary)
            for amount in each.group.amounts:
                by_amount[amount].append(each)
        return by_name, by_amount


class Nearness:
    def __init__(self, products: Sequence[Product], apart: Apart) -> None:
        self._apart = apart
        self._near: dict[Product, list[Product]] = {}
        # How many products have had each price.
        self._amounts = Counter(amount for each in products for amount in each.group.amounts)
        self._places = {each: at for at, each in enumerate(products)}
        self._by_source: defaultdict[frozenset[Origin], _Candidates] = defaultdict(_Candidates)
        for each in products:
            self._by_source[each.listed_in].products.append(each)

    def of(self, product: Product) -> list[Product]:
        if product not in self._near:
            # Two rows of one list are never one product.
            sources = (own for key, own in self._by_source.items() if not key & product.listed_in)
            found = (
                sorted(own.like(product.group), key=self._places.__getitem__) for own in sources
            )
            others = (each for own in found for each in own if each is not product)
            self._near[product] = [each for each in others if self._are_near(product, each)]
        return self._near[product]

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
        is_nickname = is_only_pair and any(map(is_a_nickname, (own, theirs)))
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


def is_a_nickname(group: Group) -> bool:
    """Whether it is known only by one customer's words for it."""
    return len(group.usages) == 1 and not any(name.by_brand for name in group.lead.names)


def _is_proper(name: str, words: Collection[str]) -> bool:
    """Whether one of these words has a capital in the name, as a product's own name has."""
    return any(part.istitle() and set(name_words(part)) & set(words) for part in name.split())


def _is_another_kind(one: Group, other: Group) -> bool:
    """The list's "Heron Bench" is not the "Heron" that has been called a "Heron stool"."""
    for own, listed in ((one, other), (other, one)):
        stem, kind = listed.words[:-1], listed.words[-1]
        if listed.lead.is_listed and stem and own.uses(stem) and kind not in own.vocabulary:
            return bool(own.vocabulary - set(stem))
    return False
