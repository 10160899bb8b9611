"""Grouping quotes into products, though the brand and its customers name each in several ways."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from knowledge.labels import description, other_sizes
from knowledge.names import TELLING_IN_A_LIST, Name, extends, generic_words, make_name
from knowledge.quotes import Quote
from knowledge.records import Origin, Statement
from knowledge.settle import when
from knowledge.values import Money
from knowledge.words import compounded, correct, words

# A price that moved by more than this factor is more likely an accessory's or a bundle's.
LARGEST_CHANGE = 1.6


@dataclass(frozen=True)
class Entry:
    """A quote, with its name and its alias in the brand's spelling."""

    quote: Quote
    name: Name
    alias: Name

    @property
    def statement(self) -> Statement:
        return self.quote.statement

    @property
    def other_variant_words(self) -> frozenset[str]:
        return self.alias.variant | other_sizes(self.quote.variant, self.statement.passage)


@dataclass
class Product:
    entries: list[Entry] = field(default_factory=list)

    @property
    def names(self) -> set[frozenset[str]]:
        return {entry.name.product for entry in self.entries}

    @property
    def name_words(self) -> frozenset[str]:
        """Every word that the brand or a customer has called it by."""
        return frozenset().union(*(e.name.product | e.alias.product for e in self.entries))

    @property
    def variant_words(self) -> frozenset[str]:
        return frozenset().union(*(e.name.variant | e.other_variant_words for e in self.entries))

    @property
    def description(self) -> frozenset[str]:
        """Words that say what it is, and so may be added to its name."""
        each = (description(e.quote.product, e.statement.passage) for e in self.entries)
        return frozenset().union(*each)

    @property
    def listed(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.statement.origin is Origin.LIST]

    @property
    def title(self) -> str | None:
        """Its fullest name in the brand's own words, if the brand ever wrote one."""
        return self.title_for(frozenset()) or self.title_for(self.variant_words)

    def title_for(self, variant: frozenset[str]) -> str | None:
        """The same, among the names that hold no other variant's words."""
        written = [
            entry.quote.product.text
            for entry in self.listed or self.entries
            if entry.quote.product.by_brand
            and entry.name.variant.intersection(words(entry.quote.product.text)) <= variant
        ]
        ranks = {text: (len(variant & set(words(text))), len(words(text))) for text in written}
        return max(sorted(ranks, reverse=True), key=ranks.__getitem__, default=None)

    def is_named(self, name: frozenset[str]) -> bool:
        """Whether the brand itself has called it exactly this, give or take a generic noun."""
        return any(
            entry.quote.product.by_brand
            and entry.name.product - generic_words(entry.quote.product.text)
            <= name
            <= entry.name.product
            for entry in self.entries
        )


def spell(product: str, variant: str, vocabulary: Collection[str]) -> Name:
    """A name with its slips put right."""
    return make_name(
        [correct(word, vocabulary) for word in compounded(words(product), vocabulary)],
        [correct(word, vocabulary) for word in words(variant)],
    )


def group_products(quotes: Sequence[Quote], vocabulary: Collection[str]) -> list[Product]:
    """A shorter name joins a longer one only where it fits no other, and the evidence agrees."""
    by_name: defaultdict[frozenset[str], Product] = defaultdict(Product)
    for entry in _entries(quotes, vocabulary):
        by_name[entry.name.product].entries.append(entry)
    products: list[Product] = []
    ranks = {n: (not p.listed, not p.title, -len(n), sorted(n)) for n, p in by_name.items()}
    for name_words in sorted(by_name, key=ranks.__getitem__):
        part = by_name[name_words]
        hosts = [product for product in products if _is_same(part, name_words, product)]
        hosts = [host for host in hosts if _has_same_stem(part, name_words, host)] or hosts
        if len(hosts) == 1:
            hosts[0].entries += part.entries
        else:
            products.append(part)
    return products


def _entries(quotes: Sequence[Quote], vocabulary: Collection[str]) -> list[Entry]:
    """What one reply gives as a variant and another as part of the name is a variant in both."""
    names = [spell(quote.product.text, quote.variant.text, vocabulary) for quote in quotes]
    names = [_less_asked_variant(*pair, vocabulary) for pair in zip(names, quotes, strict=True)]
    names = _told_apart(names, quotes)
    by_length = sorted(names, key=lambda name: -len(name.product))
    shortest = {name.product | name.variant: name for name in by_length if name.product}
    return [
        Entry(quote, shortest[name.product | name.variant], spell(*quote.alias, vocabulary))
        for quote, name in zip(quotes, names, strict=True)
        if name.product
    ]


def _told_apart(names: list[Name], quotes: Sequence[Quote]) -> list[Name]:
    """A list's "100g bag" is not its "100g tin", and its "Full" is a size like any other."""
    own = [TELLING_IN_A_LIST.intersection(words(quote.variant.text)) for quote in quotes]
    listed: defaultdict[Name, set[frozenset[str]]] = defaultdict(set)
    for name, telling, quote in zip(names, own, quotes, strict=True):
        if quote.statement.origin is Origin.LIST:
            listed[name].add(telling)
    return [
        Name(name.product, name.variant | telling)
        if len(listed[name]) > 1 or (listed[name] and quote.variant.text.lower() == "full")
        else name
        for name, telling, quote in zip(names, own, quotes, strict=True)
    ]


def _less_asked_variant(name: Name, quote: Quote, vocabulary: Collection[str]) -> Name:
    """Asked for the "Night Owl, cordless", the brand may price the "Night Owl Cordless"."""
    alias = spell(*quote.alias, vocabulary)
    rest = name.product - alias.variant
    is_split = alias.variant and rest == alias.product and not extends(alias.variant)
    return (
        replace(name, product=rest, variant=name.variant | name.product - rest)
        if is_split
        else name
    )


def may_be_same(first: Product, second: Product) -> bool:
    """Whether two that were not joined could still be one product whose price changed."""
    nested = any(
        (a <= b or b <= a) and not extends(a ^ b) for a in first.names for b in second.names
    )
    if first.listed and second.listed:
        return False
    aliased = any(name <= first.name_words for name in second.names) and not second.title
    return (nested or aliased) and not _priced_side_by_side(first, second)


def _is_same(part: Product, name: frozenset[str], host: Product) -> bool:
    if part.listed or any(extends(name ^ other) for other in host.names):
        return False
    if _quoted_together(part, host):
        return _is_another_size(part, name, host)
    if any(name <= entry.name.product for entry in host.listed):
        return True  # whatever the prices: the list may well be correcting the history
    if any(entry.alias.product in host.names for entry in part.entries) and name <= host.name_words:
        return True  # asked about the host by its full name, the brand replied with this one
    related = name <= host.name_words or any(other <= name for other in host.names)
    same_stem = _has_same_stem(part, name, host)
    if not _share_a_price(part, host):
        is_repriced = same_stem and _is_one_kind(part, host) and is_near(part.entries, host.entries)
        return related and is_repriced and not _priced_side_by_side(part, host)
    return related


def _is_another_size(part: Product, name: frozenset[str], host: Product) -> bool:
    """ "The Owl lamp is £40 and the Owl Mini £20" prices two sizes of the lamp."""
    theirs = {(entry.statement.passage, entry.name.variant) for entry in host.entries}
    return (
        any(name < other for other in host.names)
        and _has_same_stem(part, name, host)
        and all(e.name.variant for e in part.entries)
        and not any((e.statement.passage, e.name.variant) in theirs for e in part.entries)
    )


def _has_same_stem(part: Product, name: frozenset[str], host: Product) -> bool:
    return any(
        stem and stem == other.name.product - generic_words(other.quote.product.text)
        for stem in {name - generic_words(entry.quote.product.text) for entry in part.entries}
        for other in host.entries
    )


def is_near(first: Sequence[Entry], second: Sequence[Entry]) -> bool:
    """Whether some price of the one could be a change to some price of the other."""
    ours, theirs = ({_amount(e.statement) for e in entries} for entries in (first, second))
    return any(max(a, b) <= LARGEST_CHANGE * min(a, b) for a in ours for b in theirs)


def _is_one_kind(first: Product, second: Product) -> bool:
    """ "Night Owl lamp" is the "Night Owl" or the "Night Owl desk lamp", and no "lamp shade"."""
    ours, theirs = (
        {words(text)[-1] for e in each.entries if generic_words(text := e.quote.product.text)}
        for each in (first, second)
    )
    return not (ours and theirs) or bool(ours & theirs)


def _share_a_price(first: Product, second: Product) -> bool:
    prices = {entry.statement.value for entry in first.entries}
    return any(entry.statement.value in prices for entry in second.entries)


def _quoted_together(first: Product, second: Product) -> bool:
    passages = {entry.statement.passage for entry in first.entries}
    return any(entry.statement.passage in passages for entry in second.entries)


def _priced_side_by_side(first: Product, second: Product) -> bool:
    """Whether one kept its price across a time when the other had a different one."""
    return _quoted_together(first, second) or _brackets(first, second) or _brackets(second, first)


def _brackets(outer: Product, inner: Product) -> bool:
    """Whether a price of `inner` comes between two of `outer`, and is no step between them."""
    for entry in inner.entries:
        run = [e.statement for e in outer.entries if e.name.variant == entry.name.variant]
        before = {_amount(each) for each in run if when(each) < when(entry.statement)}
        after = {_amount(each) for each in run if when(each) > when(entry.statement)}
        amount = _amount(entry.statement)
        is_apart = any(not min(a, b) <= amount <= max(a, b) for a in before for b in after)
        is_kept = before & after - {amount}
        if (
            is_kept or (is_apart and amount not in before | after)
        ) and not entry.statement.offer_ends:
            return True
    return False


def _amount(statement: Statement) -> float:
    return float(statement.value.amount) if isinstance(statement.value, Money) else 0.0
