"""An account's prices, put right by what the rest of its history shows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from statistics import median

from knowledge.catalogue.lexicon import Lexicon
from knowledge.catalogue.names import SIZES, name_words, tells_apart
from knowledge.catalogue.priced import amount_of
from knowledge.catalogue.tangles import disentangled
from knowledge.catalogue.variants import COLOURS, is_regular
from knowledge.statements.records import PRICE, Name, Origin, Role, Statement
from knowledge.statements.values.money import Money

# A bare number this far below an account's usual price may have lost its "k".
THOUSANDS_DROPPED = 150

_lexicon = lru_cache(maxsize=8)(Lexicon)


def lexicon_of(prices: Sequence[Statement]) -> Lexicon:
    sure = (each for each in prices if each.is_quote and each.sure)
    return _lexicon(frozenset(name.text for each in sure for name in each.products))


def misfiled(costs: Sequence[Statement], lexicon: Lexicon) -> Iterator[Statement]:
    """The cost to a place that is on no map, and has a product's name, may be its price."""
    for each in costs:
        if each.place and not each.place.is_known and lexicon.knows(each.place.name):
            names = (Name(each.place.name, by_brand=False),)
            yield replace(each, topic=PRICE, products=names, place=None, sure=False)


def mended(prices: list[Statement], lexicon: Lexicon) -> list[Statement]:
    """A name is made whole by those known elsewhere, and its number is no price."""
    numbered = {
        (each.passage, name.text): f"{name.text} {each.span}"
        for each in prices
        for name in each.products
        if each.span.isdigit() and name.by_brand and lexicon.knows(f"{name.text} {each.span}")
        if f"{name.text} {each.span}" in each.passage.reply
    }

    def whole(statement: Statement) -> Iterator[Statement]:
        if statement.origin is not Origin.REPLY:
            yield statement
            return
        longer = [numbered.get((statement.passage, name.text)) for name in statement.products]
        if not any(each and each.endswith(f" {statement.span}") for each in longer):
            pairs = zip(longer, statement.products, strict=True)
            names = (Name(text) if text else lexicon.mended(name) for text, name in pairs)
            yield _parted(replace(statement, products=tuple(dict.fromkeys(names))))

    return list(disentangled([each for statement in prices for each in whole(statement)]))


def _parted(statement: Statement) -> Statement:
    """A variant that only repeats part of the name is none, and the regular one has no size."""
    names = {name: set(name_words(name.text)) for name in statement.products}
    variants = [
        each
        for each in statement.variants
        if any(tells_apart(word) or word in COLOURS for word in name_words(each.text))
        or not any(own > set(name_words(each.text)) for own in names.values())
    ]
    is_plain = any(is_regular(name_words(each.text)) for each in variants)
    products = [name for name, own in names.items() if not (is_plain and own & SIZES)]
    return replace(statement, products=tuple(products or names), variants=tuple(variants))


def in_scale(prices: list[Statement]) -> list[Statement]:
    amounts = [amount for each in prices if (amount := amount_of(each))]
    floor = median(amounts) / THOUSANDS_DROPPED if amounts else 0

    def checked(each: Statement) -> Statement:
        value = each.value
        if not isinstance(value, Money) or value.sign or value.amount >= floor or floor < 20:
            return each
        meant = replace(value, amount=value.amount * 1000)
        return replace(each, value=meant, sure=False, role=Role.MAY_STATE)

    return list(map(checked, prices))
