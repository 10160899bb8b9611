"""A product's variants: which there are, which is the regular one, and which a question means."""

from collections import defaultdict

from knowledge.names import NEVER_REGULAR
from knowledge.products import Entry, Product
from knowledge.settle import when
from knowledge.words import words

Key = frozenset[str]
Variants = dict[Key, list[Entry]]
REGULAR: Key = frozenset()


def group_variants(product: Product) -> Variants:
    """Entries by variant. The regular product may be one of the named variants as well."""
    variants: Variants = defaultdict(list)
    for entry in product.entries:
        variants[entry.name.variant].append(entry)
    plain = variants.pop(REGULAR, [])
    _pool_wordings(variants)
    candidates = {key: entries for key, entries in variants.items() if not key & NEVER_REGULAR}
    usual = [key for key, entries in candidates.items() if _keeps_step(entries, plain)]
    usual = usual or _volunteered(candidates)
    regular = [*plain, *(entry for key in usual for entry in variants[key])]
    return {**variants, **{key: regular for key in (*usual, REGULAR) if regular}}


def choose_variants(variants: Variants, wanted: Key, *, regular: bool) -> list[Key]:
    """The variants that fit. None named means the regular product, or else all that are priced."""
    if wanted in variants:
        return [wanted]
    if not wanted:
        return [] if regular else sorted(variants, key=sorted)
    return [
        key
        for key, entries in variants.items()
        if any(REGULAR < e.name.variant <= key and wanted <= key | e.alias.variant for e in entries)
    ]


def variant_label(entries: list[Entry], wanted: Key) -> str | None:
    """How to name a variant. Several that share the regular price need no name unless asked for."""
    named = [e for e in entries if e.quote.variant.text and e.name.variant]
    named = [e for e in named if wanted <= e.name.variant | e.alias.variant]
    keys = {entry.name.variant for entry in named}
    if REGULAR.union(*keys) not in keys:
        return None
    best = max(named, key=lambda e: (len(e.name.variant), e.quote.variant.by_brand))
    return best.quote.variant.text


def _keeps_step(entries: list[Entry], others: list[Entry]) -> bool:
    """Whether two runs of quotes can be one: a price in common at the time, and none at odds."""
    timeline = sorted((other.statement for other in others), key=when)
    agreed = False
    for said in (entry.statement for entry in entries):
        before = [other for other in timeline if when(other) <= when(said)][-1:]
        after = [other for other in timeline if when(other) >= when(said)][:1]
        agrees = any(other.value == said.value for other in before + after)
        if before and after and not agrees and not said.offer_ends:
            return False
        agreed |= agrees
    return agreed


def _pool_wordings(variants: Variants) -> None:
    """ "Green" is "sage green" where their prices keep step."""
    for short in list(variants):
        longer = [k for k in variants if short < k and _keeps_step(variants[short], variants[k])]
        if len(longer) == 1:
            variants[longer[0]] += variants.pop(short)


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
