"""Which names are one thing, on the evidence of how an account has used them.

Names that were given the same price and resemble each other are joined first, since a price tells
the "battery" of one reply from that of another. Those runs are then joined across prices, on
stricter evidence. The same serves for the products of an account and the variants of a product.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from knowledge.catalogue.kinship import Kinship
from knowledge.catalogue.names import Difference, Words, difference, name_words, tells_apart
from knowledge.statements.records import Name, Origin

# A price may change by up to this factor. Further apart, two prices are for two things.
LARGEST_CHANGE = Decimal("1.6")
SOURCES = (Origin.SHOP, Origin.LIST, None)


@dataclass(frozen=True)
class Usage:
    """Names that one statement gave for one thing. `island` keeps what an agent split off apart."""

    names: tuple[Name, ...]
    amount: Decimal
    is_ruled: bool = False
    listed_in: Origin | None = None
    has_variant: bool = False
    island: str = ""

    @property
    def is_listed(self) -> bool:
        return self.listed_in is not None

    @cached_property
    def main(self) -> Name:
        """The brand's fullest, unless the customer's says that and more."""
        best = max(self.names, key=lambda name: (name.by_brand, len(words_of(name))))
        fuller = [name for name in self.names if _is_within(words_of(best), words_of(name))]
        return max([best, *fuller], key=lambda name: len(words_of(name)))

    @property
    def rank(self) -> tuple[bool, bool, int]:
        return self.is_ruled, self.main.by_brand, len(words_of(self.main))


# Two usages that one reply priced side by side.
Apart = Collection[frozenset[Usage]]


@dataclass(eq=False)
class Group:
    """One product or variant. `lead` is the usage whose main name stands for it."""

    lead: Usage
    usages: list[Usage] = field(default_factory=list)
    labels: Counter[Words] = field(default_factory=Counter)
    vocabulary: set[str] = field(default_factory=set)
    amounts: set[Decimal] = field(default_factory=set)

    @property
    def words(self) -> Words:
        return words_of(self.lead.main)

    def add(self, usages: Iterable[Usage]) -> "Group":
        for usage in usages:
            self.usages.append(usage)
            self.amounts.add(usage.amount)
            for words in set(map(words_of, usage.names)):
                self.labels[words] += 1
                self.vocabulary.update(words)
            # One word is more often a kind of thing than its name.
            is_fuller = len(self.words) == 1 < len(words_of(usage.main)) and not self.lead.is_ruled
            if is_fuller and _is_within(self.words, words_of(usage.main)):
                self.lead = usage
        return self

    def uses(self, words: Words) -> int:
        """How many of its usages have this very name."""
        return sum(n for label, n in self.labels.items() if difference(words, label).is_none)

    def covers(self, words: Words) -> bool:
        return difference(words, tuple(sorted(self.vocabulary))).is_part


def words_of(name: Name) -> Words:
    return name_words(name.text)


def may_be_a_change(one: Decimal, other: Decimal) -> bool:
    return max(one, other) <= LARGEST_CHANGE * min(one, other)


def group(usages: Iterable[Usage], apart: Apart) -> list[Group]:
    rivals: defaultdict[Usage, set[Usage]] = defaultdict(set)
    for pair in apart:
        for usage in pair:
            rivals[usage] |= pair - {usage}
    by_amount: defaultdict[Decimal, list[Group]] = defaultdict(list)
    for usage in dict.fromkeys(usages):
        by_amount[usage.amount].append(Group(usage).add([usage]))
    runs = [run for same in by_amount.values() for run in _join(same, rivals, _at_one_price)]
    return _join(runs, rivals, _across_prices)


def are_apart(one: Group, other: Group, apart: Apart) -> bool:
    """Whether the account has shown them to be two things."""
    own, others = set(one.usages), set(other.usages)
    return _are_kept_apart(one, other) or any(pair & own and pair & others for pair in apart)


def are_siblings(one: Group, other: Group) -> bool:
    """Whether the brand itself has given each a word that the other never had."""
    own, others = (
        {w for u in each.usages for name in u.names if name.by_brand for w in words_of(name)}
        for each in (one, other)
    )
    return bool(own - other.vocabulary and others - one.vocabulary)


def clash(found: Difference) -> bool:
    """Whether two names differ in a size or a model, or each has a number of its own."""
    numbered = [any(word[0].isdigit() for word in side) for side in (found.added, found.lacked)]
    named = (word for word in found.added | found.lacked if len(word) > 1 and word.isalpha())
    return all(numbered) or (bool(found.shared) and any(map(tells_apart, named)))


# How firmly a newcomer belongs to a group: it joins all that it is FIRM with, or the one, if
# there is only one, that it is LOOSE with.
NOT, LOOSE, FIRM, EXACT = range(4)


def _join(
    parts: Sequence[Group], rivals: dict[Usage, set[Usage]], bond: Callable[[Group, Group], int]
) -> list[Group]:
    if len(parts) < 2:
        return list(parts)
    groups: dict[Group, None] = {}
    index = _Index(parts)
    for part in sorted(parts, key=lambda each: each.lead.rank, reverse=True):
        near = (each for each in index.near(part) if each in groups)
        bonds = {each: bond(part, each) for each in near if _may_join(part, each, rivals)}
        firm = sorted((g for g in bonds if bonds[g] >= FIRM), key=lambda g: -bonds[g])
        loose = [each for each in bonds if bonds[each] == LOOSE]
        home, *others = firm or (loose if len(loose) == 1 else [part])
        if not part.lead.main.by_brand:
            # A customer who asks about two things at once does not make them one.
            others = [each for each in others if not are_siblings(each, home)]
        if home is not part:
            home.add(part.usages)
        for other in (each for each in others if _may_join(each, home, rivals)):
            home.add(other.usages)
            del groups[other]
        groups[home] = None
        index.add(home)
    return list(groups)


class _Index:
    """Within one list, only the very same name can join."""

    def __init__(self, parts: Sequence[Group]) -> None:
        sources = {each.lead.listed_in for each in parts}
        is_one_list = len(sources) == 1 and None not in sources
        self._by_source = {
            each: Kinship[Group]() for each in SOURCES if each in sources and not is_one_list
        }
        self._by_name: defaultdict[frozenset[str], dict[Group, None]] = defaultdict(dict)

    def add(self, group: Group) -> None:
        for words in group.labels:
            self._by_name[frozenset(words)][group] = None
        if self._by_source:
            self._by_source[group.lead.listed_in].add(group, group.words[0], group.vocabulary)

    def near(self, part: Group) -> dict[Group, None]:
        own = part.lead.listed_in
        others = (kin for source, kin in self._by_source.items() if not own or source is not own)
        found = {each: None for kin in others for each in kin.near(part.words[0], part.vocabulary)}
        return found | self._by_name.get(frozenset(part.words), {})


def _may_join(one: Group, other: Group, rivals: dict[Usage, set[Usage]]) -> bool:
    if set(one.words) == set(other.words):
        return one.lead.island == other.lead.island
    priced_beside = (rivals.get(usage, ()) for usage in one.usages)
    return not _are_kept_apart(one, other) and not any(
        rival in other.usages for each in priced_beside for rival in each
    )


def _are_kept_apart(one: Group, other: Group) -> bool:
    def names(group: Group, source: Origin) -> set[frozenset[str]]:
        return {frozenset(words_of(u.main)) for u in group.usages if u.listed_in is source}

    listed = ((names(one, each), names(other, each)) for each in (Origin.LIST, Origin.SHOP))
    return one.lead.island != other.lead.island or any(a and b and not a & b for a, b in listed)


def _at_one_price(part: Group, whole: Group) -> int:
    found = difference(part.words, whole.words)
    if found.is_none:
        return EXACT
    if found.added and found.lacked and clash(found):
        return NOT
    if part.uses(whole.words):
        return FIRM
    is_within = any(_is_within(part.words, label) for label in whole.labels)
    is_around = any(_is_within(whole.words, label) for label in part.labels)
    is_akin = part.words[0] == whole.words[0] and not are_siblings(part, whole) and not clash(found)
    return LOOSE if is_within or is_around or is_akin else NOT


def _across_prices(part: Group, whole: Group) -> int:
    found = difference(part.words, whole.words)
    # At two prices, the brand's own "Marlin" and "Merlin" are more likely two things than a slip.
    is_spelt_alike = "".join(sorted("".join(part.words))) == "".join(sorted("".join(whole.words)))
    is_brands = part.lead.main.by_brand and whole.lead.main.by_brand
    are_proper = is_brands and all(each.lead.main.text[0].isupper() for each in (part, whole))
    if found.is_none and (is_spelt_alike or not are_proper):
        return EXACT
    if found.is_none or clash(found) or not _may_follow(part, whole):
        return NOT
    links = whole.uses(part.words) + part.uses(whole.words)
    is_nested = not (found.added and found.lacked)
    # One reply may have linked a price to the wrong name, so two names of the brand's need more.
    if links > 1 or (links and (is_nested or not is_brands)):
        return FIRM if part.uses(whole.words) and len(whole.words) > 1 else LOOSE
    is_inner = is_nested and (part.words[0], part.words[-1]) == (whole.words[0], whole.words[-1])
    if not found.added and whole.lead.is_ruled and part.covers(whole.words):
        return LOOSE
    both_named = all(any(name.by_brand for name in each.lead.names) for each in (part, whole))
    if is_inner and (whole.lead.is_ruled or not both_named):
        return LOOSE
    # "Stool" is the Heron stool's kind. "Heron" may be the plain one, beside a "Heron Folding".
    is_casual = len(part.words) == 1 or not part.lead.main.by_brand
    has_its_kind = any(part.words[-1] == label[-1] for label in whole.labels)
    is_close = any(may_be_a_change(a, b) for a in part.amounts for b in whole.amounts)
    if is_casual and has_its_kind and is_close and whole.covers(part.words):
        return LOOSE
    is_same_start = is_nested and is_close and part.words[0] == whole.words[0]
    return LOOSE if is_same_start and all(_only_describes(g, found) for g in (part, whole)) else NOT


def _only_describes(own: Group, found: Difference) -> bool:
    """Whether the words that it adds are customers', or in lower case beside a capital."""
    added = found.added | found.lacked
    names = (name.text.split() for u in own.usages for name in u.names if name.by_brand)
    cases = {
        (name[0].istitle(), each.islower())
        for name in names
        for each in name
        if added & set(name_words(each))
    }
    is_plain = not own.lead.is_ruled and not any(map(tells_apart, added))
    return is_plain and (not cases or ((True, True) in cases and (True, False) not in cases))


def _may_follow(one: Group, other: Group) -> bool:
    """Whether a change of price, or a variant, could account for their prices."""
    has_variants = any(usage.has_variant for usage in (*one.usages, *other.usages))
    return has_variants or any(may_be_a_change(a, b) for a in one.amounts for b in other.amounts)


def _is_within(words: Words, other: Words) -> bool:
    return difference(words, other).is_part
