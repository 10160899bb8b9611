"""A product's variants: which there are, which is the regular one, and which a question means."""

import re
from collections import defaultdict
from dataclasses import replace

from knowledge.names import NEVER_REGULAR
from knowledge.products import Entry, Product
from knowledge.records import Origin, Statement
from knowledge.settle import when
from knowledge.words import words

Key = frozenset[str]
Variants = dict[Key, list[Entry]]
REGULAR: Key = frozenset()
BIGGER = frozenset({"big", "bigger", "biggest", "large", "larger", "largest"})
SMALLER = frozenset({"small", "smaller", "smallest", "little", "lil", "wee"})


def group_variants(product: Product) -> Variants:
    """Entries by variant. The regular product may be one of the named variants as well."""
    variants: Variants = defaultdict(list)
    for entry in product.entries:
        variants[entry.name.variant].append(entry)
    if product.listed:
        return _under_the_list(variants, {entry.name.variant for entry in product.listed})
    plain = variants.pop(REGULAR, [])
    _pool_wordings(variants)
    candidates = {key: entries for key, entries in variants.items() if not key & NEVER_REGULAR}
    usual = [key for key, entries in candidates.items() if _keeps_step(entries, plain)]
    usual = usual or _called_regular(candidates) or _volunteered(candidates)
    if not usual and len(candidates) == 1 and plain and all(e.statement.offer_ends for e in plain):
        usual = list(candidates)  # an offer is on something, and only this was ever priced
    regular = [*plain, *(entry for key in usual for entry in variants[key])]
    return {**variants, **{key: regular for key in (*usual, REGULAR) if regular}}


def choose_variants(variants: Variants, wanted: Key, *, regular: bool) -> list[Key]:
    """The variants that fit. None named means the regular product, or else all that are priced."""
    if wanted in variants:
        return [wanted]
    if not wanted:
        return [] if regular else sorted(variants, key=sorted)
    named = [
        key
        for key, entries in variants.items()
        for e in entries
        if REGULAR < e.name.variant <= key and wanted <= key | e.other_variant_words
    ]
    if named or not (relative := wanted & (BIGGER | SMALLER)):
        return list(dict.fromkeys(named))
    rest = wanted - relative
    return choose_variants(variants, rest, regular=False) if rest else _by_size(variants, wanted)


def statements_for(variants: Variants, key: Key) -> list[Statement]:
    """A variant's statements. One that may be about the regular product casts doubt on that."""
    own = [entry.statement for entry in variants[key]]
    if variants[key] is not variants.get(REGULAR):
        return own
    doubtful = (e.statement for each in variants.values() for e in each if e.quote.maybe_regular)
    return own + [replace(each, sure=False) for each in doubtful if each not in own]


def _by_size(variants: Variants, wanted: Key) -> list[Key]:
    """ "The big one" and "the small one", where there are just two sizes to mean."""
    if len(wanted) == 1 and (exact := [k for k in variants if k & _synonyms(wanted)]):
        return exact
    sizes = {
        key: found
        for key in variants
        if (found := re.fullmatch(r"([\d.]+)(\D*)", "".join(sorted(key))))
    }
    others = [k for k in variants if not any(variants[k] is variants[size] for size in sizes)]
    if len(sizes) != 2 or others or len({found[2] for found in sizes.values()}) != 1:
        return []
    return [(max if wanted & BIGGER else min)(sizes, key=lambda key: float(sizes[key][1]))]


def _synonyms(wanted: Key) -> Key:
    return BIGGER if wanted & BIGGER else SMALLER


def _under_the_list(variants: Variants, listed: set[Key]) -> Variants:
    """The list says which variants there are. A reply that names none, or only part of one, is
    about those that had its price, or else about all that it could mean."""
    for key in set(variants) - listed:
        meant = [other for other in listed if key < other]
        for entry in variants.pop(key) if meant else ():
            agreeing = [k for k in meant if any(_has_listed(e, entry) for e in variants[k])]
            for other in agreeing or meant:
                variants[other].append(entry)
    return dict(variants)


def _has_listed(listed: Entry, entry: Entry) -> bool:
    return (
        listed.statement.origin is Origin.LIST and listed.statement.value == entry.statement.value
    )


def variant_label(entries: list[Entry], wanted: Key) -> str | None:
    """How to name a variant. Several that share the regular price need no name unless asked for."""
    named = [e for e in entries if e.quote.variant.text and e.name.variant]
    named = [e for e in named if wanted <= e.name.variant | e.other_variant_words] or named
    named = [e for e in named if e.statement.origin is Origin.LIST] or named
    keys = {entry.name.variant for entry in named}
    if REGULAR.union(*keys) not in keys:
        return None
    best = max(named, key=lambda e: (len(e.name.variant), e.quote.variant.by_brand))
    return best.quote.variant.text


def _keeps_step(entries: list[Entry], others: list[Entry]) -> bool:
    """Whether two runs of quotes can be one: a price in common at the time, and none at odds."""
    timeline = sorted(_replies(others), key=when)
    agreed = False
    for said in _replies(entries):
        before = [other for other in timeline if when(other) <= when(said)][-1:]
        after = [other for other in timeline if when(other) >= when(said)][:1]
        agrees = any(other.value == said.value for other in before + after)
        if before and after and not agrees and not said.offer_ends:
            return False
        agreed |= agrees
    return agreed


def _replies(entries: list[Entry]) -> list[Statement]:
    """A verdict corrects a price, and says nothing about which variants are one."""
    return [entry.statement for entry in entries if entry.statement.origin is Origin.REPLY]


def _pool_wordings(variants: Variants) -> None:
    """ "Green" is "sage green" where their prices keep step."""
    for short in list(variants):
        longer = [k for k in variants if short < k and _keeps_step(variants[short], variants[k])]
        if len(longer) == 1:
            variants[longer[0]] += variants.pop(short)


def _called_regular(variants: Variants) -> list[Key]:
    """The one variant that the brand calls so, as in "the regular 200ml"."""
    called = [
        key
        for key, entries in variants.items()
        if any(entry.name.regular and entry.quote.variant.by_brand for entry in entries)
    ]
    return called if len(called) == 1 else []


def _volunteered(variants: Variants) -> list[Key]:
    """The one variant that the brand quotes to customers who name none."""
    offered = [
        key
        for key, entries in variants.items()
        if any(
            e.alias.product
            and not e.alias.variant
            and not key & set(words(e.statement.passage.asked))
            for e in entries
        )
    ]
    return offered if len(offered) == 1 else []
