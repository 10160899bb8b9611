"""Which of a product's variants a question means, and which statements bear on each."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

from knowledge.catalogue.grouping import Group, clash, may_be_a_change, words_of
from knowledge.catalogue.names import SIZES, UNITS, Words, difference, tells_apart
from knowledge.catalogue.priced import Product, amount_of
from knowledge.catalogue.products import Catalogue
from knowledge.catalogue.usage import is_priced_as
from knowledge.catalogue.variants import (
    BEDS,
    COLOURS,
    HOLDERS,
    QUALIFIERS,
    REGULAR,
    as_spelt,
    bare_variant,
    is_regular,
)
from knowledge.statements.records import Name, Origin, Role, Statement
from knowledge.statements.values.money import Money

# One price with no variant may be a slip of the reader's. This many show a regular product.
SHOWS_A_REGULAR = 2
# Another name's price, first given this long before a product's last, may be in conflict with it.
LATELY = timedelta(days=14)


class Prices:
    """One product's statements by variant. None is the regular product."""

    def __init__(
        self,
        product: Product,
        catalogue: Catalogue,
        said_of: Callable[[Product], Sequence[Statement]],
    ) -> None:
        self._product, self._catalogue, self._said_of = product, catalogue, said_of
        self._priced: defaultdict[Group, list[Statement]] = defaultdict(list)
        self._bare: list[Statement] = []
        self._doubts: list[Statement] = []
        said = said_of(product)
        for each in (each for each in said if not _is_a_stray_figure(each, said, catalogue)):
            if placed := catalogue.place(each):
                (self._priced[placed[1]] if placed[1] else self._bare).append(each)
            else:
                self._doubts.append(each)
        amounts = {amount_of(each) for each in self._bare}
        # The variants that have been priced with no variant named, too.
        self._plain = [each for each in self._priced if each.amounts & amounts]

    def variants_meant(self, text: str | None) -> Sequence[Group | None]:
        """Several if the words leave it open, and none for a variant that was never quoted."""
        asked = as_spelt(words_of(bare_variant(Name(text))), self._priced) if text else ()
        own = tuple(word for word in asked if word not in self._product.group.vocabulary)
        whole = words_of(Name(text or ""))
        if named := [each for each in self._priced if difference(whole, each.words).is_none]:
            return named
        for words in filter(None, dict.fromkeys((asked, own))):
            exact = [each for each in self._priced if difference(words, each.words).is_none]
            covering = [v for v in self._priced if v.covers(words) and not _is_more(v, words)]
            if found := exact or [each for each in covering if each.uses(words)] or covering:
                return found
        known = {word for each in self._priced for word in each.vocabulary}
        rest = [w for w in own if w not in REGULAR and (w not in COLOURS or known & COLOURS)]
        rest = [w for w in rest if w in known or w not in HOLDERS]
        if any(w in known for w in rest):  # "the small one, 8 oz": the size that is known decides
            has_a_figure = any(w[0].isdigit() and w in known for w in rest)
            rest = [w for w in rest if w in known or not (has_a_figure and w in SIZES)]
        if rest and len(rest) < len(own):
            return self.variants_meant(" ".join(rest))
        if rest:
            return self._priced_as(rest) or self._by_size(rest)
        # "The standard one" is not the large one, though no other was ever priced.
        meant = self._regular()
        is_sized = len(meant) == 1 and meant[0] and _is_a_size(meant[0])
        return [] if is_sized and REGULAR & set(own) else meant

    def _by_size(self, words: Sequence[str]) -> Sequence[Group | None]:
        """Of just two measures in one unit, the small one or the large one."""
        sizes = {each.words[:2]: each for each in self._priced}
        measures = [
            (float(w[0]), w[1]) for w in sizes if w[0][0].isdigit() and set(w[1:]) & {*UNITS}
        ]
        is_pair = len(measures) == len(self._priced) == 2 and measures[0][1] == measures[1][1]
        if not is_pair or list(words) not in (["small"], ["large"]):
            return []
        return [sorted(self._priced, key=lambda each: float(each.words[0]))[words[0] == "large"]]

    def _priced_as(self, words: Sequence[str]) -> Sequence[Group | None]:
        """Those whose prices came with these words, though they were not read as a variant."""
        unread = {
            variant: [w for w in words if not (variant and w in variant.vocabulary)]
            for variant in (None, *self._priced)
        }
        return [
            variant
            for variant, own in unread.items()
            if any(is_priced_as(s, own) for s in (self._priced[variant] if variant else self._bare))
        ]

    def of(self, variant: Group | None) -> list[Statement]:
        own = self._of_variant(variant) if variant else self._of_regular()
        doubts = [each for each in self._doubts if self._may_concern(each, variant)]
        return [*own, *doubts, *self._under_other_names(own), *self._offers_on(own)]

    def _offers_on(self, own: Sequence[Statement]) -> Iterator[Statement]:
        """An offer beside this very price is on this, whichever variant it was read to be for."""
        amounts = {amount_of(each) for each in own if each.is_quote}
        others = [s for said in self._priced.values() for s in said if s.origin is Origin.REPLY]
        others = [each for each in others if each not in own]
        regular = {(s.passage, s.variants) for s in others if amount_of(s) in amounts}
        for each in others:
            if each.offer_ends and (each.passage, each.variants) in regular:
                yield replace(each, sure=False, role=Role.MAY_STATE)

    def _regular(self) -> Sequence[Group | None]:
        variants = [each for each, said in self._priced.items() if not _has_left(said)]
        if not variants:
            return [None] if self._bare else list(self._priced)
        if _has_left(self._bare):
            return variants
        is_bedding = any(BEDS & each.vocabulary for each in variants)
        if named := [each for each in variants if is_regular(each.words) and not is_bedding]:
            return named[:1]
        called = [each for each in variants if REGULAR & each.vocabulary and not is_bedding]
        if len(called) == 1 and not self._bare:
            return called
        if not self._bare:
            return variants
        if listed := self._listed():
            return listed
        others = [each for each in variants if each not in self._plain]
        is_explained = all(any(amount_of(s) in v.amounts for v in self._plain) for s in self._bare)
        is_sized = any(SIZES & each.vocabulary for each in self._plain)
        is_shown = len(self._bare) >= SHOWS_A_REGULAR or all(SIZES & v.vocabulary for v in others)
        if self._is_split() or (others and is_explained and (is_sized or not is_shown)):
            return variants
        return self._plain if len(self._plain) == 1 and not (is_sized and others) else [None]

    def _listed(self) -> list[Group]:
        """Where a list or the shop has it in several variants, replies make no regular one."""
        live = (each for each, said in self._priced.items() if not _has_left(said))
        listed = [v for v in live if any(each.origin.is_listed for each in self._priced[v])]
        is_unruled = all(each.origin is Origin.REPLY for each in self._bare)
        return listed if is_unruled and listed[1:] else []

    def _is_split(self) -> bool:
        """Whether prices with no variant have been those of variants that differ in price."""
        return any(not a.amounts & b.amounts for a in self._plain for b in self._plain)

    def _of_regular(self) -> list[Statement]:
        own = list(self._bare)
        for variant, said in self._priced.items():
            if variant in self._plain and len(self._plain) == 1:
                own += said
            elif not (_is_a_size(variant) or _are_listed_apart(said, self._bare)):
                own += _as_doubts(said, self._bare)
        return own

    def _of_variant(self, variant: Group) -> list[Statement]:
        own = list(self._priced[variant])
        for each in self._bare:
            if self._is_for(each, variant, own):
                own.append(each)
        taken = {amount for other in self._priced for amount in other.amounts}
        loose = [each for each in self._bare if each not in own and amount_of(each) not in taken]
        is_sized = _is_a_size(variant) and variant not in self._plain
        has_a_regular = any(not each.is_change for each in self._bare) and not self._listed()
        doubts = [] if is_sized and has_a_regular else list(_as_doubts(loose, own))
        for other, said in self._priced.items():
            found = difference(other.words, variant.words)
            is_nested = found.shared and not (found.added and found.lacked)
            is_akin = is_nested or (not found.shared and other.amounts & variant.amounts)
            is_akin = is_akin or (
                is_regular(variant.words) and not any(map(tells_apart, other.words))
            )
            if other is not variant and is_akin and not clash(found):
                doubts += () if _are_listed_apart(said, own) else _as_doubts(said, own)
        return own + doubts

    def _is_for(self, bare: Statement, variant: Group, own: Sequence[Statement]) -> bool:
        """Whether a price with no variant is this one's."""
        amount = amount_of(bare)
        beside = (s for s in self._priced[variant] if s.origin.source is bare.origin.source)
        is_shops = bare.origin.source is Origin.SHOP
        if bare.origin.source.is_listed and any(is_shops or s.dated == bare.dated for s in beside):
            return False  # it is a row of its own
        if amount in variant.amounts or is_regular(variant.words):
            return True
        if bare.origin is not Origin.REPLY and (usual := self._usual_before(bare)):
            before = [each for each in own if each.when <= bare.when and each.is_quote]
            return bool(before) and amount_of(max(before, key=_order)) == usual
        is_taken = any(amount in other.amounts for other in self._priced)
        return variant in self._plain and not is_taken and not self._is_split()

    def _usual_before(self, ruling: Statement) -> Decimal | None:
        """The price that a ruling on the whole product replaces, where it had one such."""
        latest = [
            amount_of(max(before, key=_order))
            for said in (self._bare, *self._priced.values())
            if (before := [s for s in said if s.is_quote and _order(s) < _order(ruling)])
        ]
        if any(_order(each) < _order(ruling) and each.is_quote for each in self._bare):
            return latest[0]
        (usual, count), (_, next_count) = [*Counter(latest).most_common(2), (None, 0), (None, 0)][
            :2
        ]
        is_sized = len(latest) == 1 and any(SIZES & each.vocabulary for each in self._priced)
        return usual if count > next_count and not is_sized else None

    def _may_concern(self, doubt: Statement, variant: Group | None) -> bool:
        _, variants = self._catalogue.parted(doubt.products, doubt.variants)
        if not variants:
            amount = amount_of(doubt)
            is_anothers = any(amount in v.amounts for v in self._priced if v is not variant)
            return not is_anothers
        meant = [each for name in variants for each in self.variants_meant(name.text)]
        is_sized = any(tells_apart(word) for name in variants for word in words_of(name))
        is_whole = doubt.role is Role.DISCONTINUES and not any(n.by_brand for n in variants)
        return (
            variant in meant if meant else is_whole or (doubt.role is Role.STATES and not is_sized)
        )

    def _under_other_names(self, own: Sequence[Statement]) -> Iterator[Statement]:
        for other in self._catalogue.near(self._product):
            rivals = (each for each in self._catalogue.near(other) if each is not self._product)
            explained = {amount for each in rivals for amount in each.group.amounts}
            said = (s for s in self._said_of(other) if amount_of(s) not in explained)
            yield from _as_doubts([each for each in said if self._catalogue.place(each)], own)


def _are_listed_apart(one: Sequence[Statement], other: Sequence[Statement]) -> bool:
    """Whether one list, or the shop, has a price for each."""
    return any(each.is_listed for each in {s.origin for s in one} & {s.origin for s in other})


def _has_left(said: Sequence[Statement]) -> bool:
    """Whether the last word on it is that the list or the shop has it no longer."""
    return bool(said) and max(said, key=_order).origin in (Origin.DROPPED, Origin.REMOVED)


def _is_a_size(variant: Group) -> bool:
    """A customer's "the big one" may only describe the product."""
    is_brands = any(name.by_brand for usage in variant.usages for name in usage.names)
    return bool(SIZES & variant.vocabulary) and is_brands


def _is_more(variant: Group, words: Words) -> bool:
    """Whether it has a word that changes what these mean, as "extra" does to "large"."""
    lacked = difference(words, variant.words).lacked
    is_multiplied = "x" in variant.words and any(word[0].isdigit() for word in lacked)
    return not variant.uses(words) and (is_multiplied or bool(lacked & QUALIFIERS))


def _is_a_stray_figure(
    statement: Statement, said: Sequence[Statement], catalogue: Catalogue
) -> bool:
    """An amount far from every other price, such as a total. It is a bare number that was not
    surely read, or a likelier price came with it or after it."""
    amount = amount_of(statement)
    is_news = statement.is_change or statement.offer_ends or statement.origin is not Origin.REPLY
    if not amount or (is_news and statement.sure):
        return False
    others = [s for s in said if s.sure and s.is_quote and s is not statement and amount_of(s)]
    if not others or any(may_be_a_change(amount, amount_of(s) or amount) for s in others):
        return False
    if not statement.sure:
        return not (isinstance(statement.value, Money) and statement.value.sign)
    own = catalogue.place(statement)
    alike = [s for s in others if catalogue.place(s) == own and not s.condition]
    return len(alike) > 1 and any(s.when >= statement.when for s in alike)


def _as_doubts(others: Sequence[Statement], own: Sequence[Statement]) -> Iterator[Statement]:
    """Those that may be a change to `own` prices: new lately or since, and not far off."""
    if not (quotes := [each for each in own if each.is_quote]):
        return
    last = max(quotes, key=_order)
    is_set_apart = any(name.by_brand for each in others for name in each.variants)
    since = last.when if is_set_apart else last.when - LATELY
    known = {amount_of(each) for each in (*quotes, *(s for s in others if s.when <= since))}
    known |= {amount_of(s) for s in others if any(s.passage == q.passage for q in quotes)}
    for each in (each for each in others if each.is_quote):
        amount, ours = amount_of(each), amount_of(last)
        is_ruled = each.origin is not Origin.REPLY
        is_news = each.is_change or each.offer_ends
        is_new = all(amount != amount_of(quote) for quote in quotes)
        is_new = is_new and not _has_another_variant(each, last) and each.passage != last.passage
        is_in_time = each.sure or each.when >= last.when
        if (
            amount
            and ours
            and is_in_time
            and (amount not in known or (each.is_change and each.when > last.when and is_new))
            and (is_news or may_be_a_change(amount, ours))
        ):
            origin = Origin.REPLY if is_ruled else each.origin
            role = Role.MAY_STATE if each.when >= last.when or is_ruled else Role.STATES
            yield replace(each, sure=False, role=role, origin=origin)


def _has_another_variant(one: Statement, other: Statement) -> bool:
    """Whether it names a variant that has no word in common with the other's."""
    own, theirs = ({w for name in s.variants for w in words_of(name)} for s in (one, other))
    return bool(own) and not own & theirs


def _order(statement: Statement) -> tuple[object, ...]:
    return statement.when, statement.number
