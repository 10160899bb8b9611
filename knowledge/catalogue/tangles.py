"""Statements that are linked to two products at once, as after a question about both.

Such a link may be wrong, so it does not make the two one product. It may also be right, so
whatever is new about one of them afterwards puts the other in doubt.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ingest.records import Passage
from knowledge.catalogue.names import difference, name_words
from knowledge.statements.records import Name, Origin, Role, Statement
from knowledge.statements.values.types import Value

Key = frozenset[str]


class _BrandNames:
    """The names under which the brand itself has given a price."""

    def __init__(self, prices: Sequence[Statement]) -> None:
        self._values: defaultdict[Key, set[Value | None]] = defaultdict(set)
        self._sources: defaultdict[Key, set[Passage | Origin]] = defaultdict(set)
        for each in (each for each in prices if each.is_quote and each.sure):
            for key in (_key(name) for name in each.products if name.by_brand):
                self._values[key].add(each.value)
                self._sources[key].add(each.origin if each.origin.is_listed else each.passage)

    def strays(self, names: Sequence[Name]) -> list[Name]:
        """The customer's, where another is a different product's. One word may be a mere kind."""
        known = [name for name in names if len(key := _key(name)) > 1 and key in self._values]
        brands = {_key(name) for name in known if name.by_brand}
        asked = (name for name in known if _key(name) not in brands)
        return [name for name in asked if any(self._are_two(name, other) for other in known)]

    def is_priced_in(self, name: Name, reply: Passage) -> bool:
        return reply in self._sources[_key(name)]

    def stand_side_by_side(self, one: Name, other: Name) -> bool:
        return not self._sources[_key(one)].isdisjoint(self._sources[_key(other)])

    def _are_two(self, one: Name, other: Name) -> bool:
        found = difference(name_words(one.text), name_words(other.text))
        is_neither_within = bool(found.added and found.lacked)
        return is_neither_within and self._values[_key(one)].isdisjoint(self._values[_key(other)])


def disentangled(prices: Sequence[Statement]) -> Iterator[Statement]:
    """`prices` are oldest first."""
    if all(len(each.products) < 2 for each in prices):
        yield from prices
        return
    brand = _BrandNames(prices)
    linked: defaultdict[Key, dict[Key, Name]] = defaultdict(dict)
    latest: dict[tuple[Key, tuple[Name, ...]], Value | None] = {}
    for each in prices:
        strays = brand.strays(each.products)
        yield from _split(each, strays, brand) if strays else [each]
        names = {_key(name): name for name in each.products}
        is_a_price = each.is_quote and not each.origin.is_ending
        if not (
            is_a_price and any(latest.get((key, each.variants)) == each.value for key in names)
        ):
            others = {k: name for key in names for k, name in linked[key].items() if k not in names}
            yield from (_may_have_changed(name, each) for name in others.values())
        if is_a_price and each.sure:
            latest |= {(key, each.variants): each.value for key in names if names[key].by_brand}
        for stray in strays:
            for key, name in names.items():
                if not brand.stand_side_by_side(stray, name):
                    linked[key][_key(stray)], linked[_key(stray)][key] = stray, name


def _split(said: Statement, strays: Sequence[Name], brand: _BrandNames) -> Iterator[Statement]:
    kept = tuple(name for name in said.products if name not in strays)
    is_named = any(name.by_brand for name in kept)
    if kept:
        yield replace(said, products=kept, sure=said.sure and (is_named or not said.is_quote))
    is_plain = said.is_quote and not (said.is_change or said.offer_ends or said.starts)
    for name in strays:
        if (is_named or is_plain) and brand.is_priced_in(name, said.passage):
            continue
        if not said.is_quote:
            yield replace(said, products=(name,), sure=said.sure and not is_named)
        elif is_plain:
            yield replace(said, products=(name,), sure=False, role=Role.MAY_STATE)
        else:
            yield _may_have_changed(name, said)


def _may_have_changed(name: Name, cause: Statement) -> Statement:
    """A doubt, and never a ruling, from the moment that its cause first held."""
    starts = cause.since or cause.when
    doubt = Statement(cause.topic, None, cause.passage, cause.span, (name,), cause.variants)
    return replace(doubt, role=Role.CHANGES, sure=False, starts=starts, may_last=cause.may_last)


def _key(name: Name) -> Key:
    return frozenset(name_words(name.text))
