"""Reading the product prices out of passages.

The reader finds each price in a reply and says what it is for. It is then asked the canonical
question about that product, and the quote is sure only if the same price comes back. None of this
depends on how a customer will ask, so each passage is read once.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from ingest.records import Passage
from knowledge.labels import (
    NO_LABEL,
    Label,
    complete,
    proper_names,
    whole_variant,
    without_other_size,
)
from knowledge.offers import read_offers
from knowledge.priced import PLAIN_REPLY, Priced, read_prices
from knowledge.readings import DOUBT, SURE, View
from knowledge.records import Statement
from knowledge.values import MONEY, Money, money_at
from qa_model import prompts
from qa_model.records import Reader

# Three readings stand behind a quote: the price, its product, and the canonical question.
SURE_OF_THE_PRICE, SURE_ON_AVERAGE = 0.7, 0.85


@dataclass(frozen=True)
class Quote:
    """`alias` is the customer's own (product, variant) wording, where this is the only price.

    With `maybe_regular`, the variant may be no variant at all.
    """

    statement: Statement
    product: Label
    variant: Label
    alias: tuple[str, str] = ("", "")
    maybe_regular: bool = False


def read_quotes(reader: Reader, passages: Sequence[Passage]) -> list[Quote]:
    prices = read_prices(reader, passages)
    prices = _without_unconfirmed_variants(reader, prices)
    agreement = _confirm(reader, prices, _names(prices))
    statements = [
        Statement(price.money, price.view.passage, price.reading.text, _is_sure(price, agrees))
        for price, agrees in zip(prices, agreement, strict=True)
    ]
    rows = zip(read_offers(reader, statements), prices, _aliases(reader, prices), strict=True)
    quotes = [
        Quote(said, price.product, price.variant, alias, DOUBT <= price.sizing < SURE)
        for said, price, alias in rows
    ]
    return completed([*quotes, *_regular_prices(reader, quotes)])


def read_names(reader: Reader, passages: Sequence[Passage]) -> list[Label]:
    """What passages put a price on, at a third of the cost of their quotes."""
    prices = read_prices(reader, passages)
    return [complete(price.product, price.view.passage, ()) for price in prices]


def completed(quotes: Sequence[Quote]) -> list[Quote]:
    """The same quotes, with any name that was cut short made whole from the others."""
    known = {name for quote in quotes for name in proper_names(quote.product)}
    whole = (complete(quote.product, quote.statement.passage, known) for quote in quotes)
    return [
        quote
        if name == quote.product
        else replace(quote, product=without_other_size(name, quote.variant))
        for quote, name in zip(quotes, whole, strict=True)
    ]


def _without_unconfirmed_variants(reader: Reader, prices: list[Priced]) -> list[Priced]:
    """A customer's word that may be a variant is none, if the price is not confirmed for it."""
    doubtful = [
        price
        for price in prices
        if price.product.by_brand and not price.variant.by_brand and price.variant.text
        if price.sizing < SURE
    ]
    rows = zip(doubtful, _confirm(reader, doubtful, _names(doubtful)), strict=True)
    failed = {price for price, agreement in rows if agreement < 0.5}
    return [replace(p, variant=NO_LABEL, sizing=0) if p in failed else p for p in prices]


def _names(prices: list[Priced]) -> list[tuple[str, str]]:
    return [(price.product.text, price.variant.text) for price in prices]


def _is_sure(price: Priced, agreement: float) -> bool:
    may_lack_its_variant = price.sizing >= DOUBT and not price.variant.text
    average = fmean([price.reading.probability, price.naming, agreement])
    is_likely = price.reading.probability >= SURE_OF_THE_PRICE and average >= SURE_ON_AVERAGE
    is_plain = agreement >= SURE and PLAIN_REPLY.fullmatch(price.view.passage.reply)
    return bool(is_likely or (is_plain and price.naming >= SURE)) and not may_lack_its_variant


def _confirm(reader: Reader, prices: list[Priced], names: list[tuple[str, str]]) -> list[float]:
    """How likely the canonical question about each name is answered by that price."""
    questions = [prompts.PRICE.format(subject=" ".join(name).strip()) for name in names]
    readings = reader.read([(q, p.view.context) for q, p in zip(questions, prices, strict=True)])
    return [
        reading.probability if price.view.value(reading, money_at) == price.money else 0.0
        for price, reading in zip(prices, readings, strict=True)
    ]


def _aliases(reader: Reader, prices: list[Priced]) -> list[tuple[str, str]]:
    in_passage = Counter(price.view.passage for price in prices)
    alone = [price for price in prices if in_passage[price.view.passage] == 1]
    products = reader.read([(prompts.ASKED_PRODUCT, price.view.asked) for price in alone])
    variants = reader.read([(prompts.ASKED_VARIANT, price.view.asked) for price in alone])
    names = [
        (product.answer or price.product.text, whole_variant(variant, price.view.asked) or "")
        for price, product, variant in zip(alone, products, variants, strict=True)
    ]
    rows = zip(alone, names, _confirm(reader, alone, names), strict=True)
    aliases = {price: name for price, name, agreement in rows if agreement >= 0.5}
    return [aliases.get(price, ("", "")) for price in prices]


def _regular_prices(reader: Reader, quotes: list[Quote]) -> list[Quote]:
    """The price that a reply gives beside its one offer, as in "£30 today, normally £45"."""
    said_surely = [q.statement for q in quotes if q.statement.sure or q.statement.offer_ends]
    in_passage = Counter(statement.passage for statement in said_surely)
    offers = [
        (quote, View(said.passage))
        for quote in quotes
        if (said := quote.statement).offer_ends and in_passage[said.passage] == 1
        if len(MONEY.findall(said.passage.reply)) > 1
    ]
    readings = reader.read([(prompts.USUAL_PRICE, view.context) for _, view in offers])
    return [
        replace(quote, statement=replace(offer, value=usual, span=reading.text, offer_ends=None))
        for (quote, view), reading in zip(offers, readings, strict=True)
        if reading.probability >= SURE and (usual := view.value(reading, money_at))
        if isinstance((offer := quote.statement).value, Money) and usual.amount > offer.value.amount
    ]
