"""Reading the product prices out of passages.

The reader finds each price in a reply and says what it is for. It is then asked the canonical
question about that product, and the quote is sure only if the same price comes back. None of this
depends on how a customer will ask, so each passage is read once.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from statistics import fmean

from ingest.records import Passage
from knowledge.everyday import ORDINARY
from knowledge.labels import (
    NO_LABEL,
    Label,
    complete,
    description,
    proper_names,
    straighten,
    without_other_size,
)
from knowledge.names import NEVER_REGULAR, PACKAGING, SIZE, is_size
from knowledge.offers import read_offers
from knowledge.readings import DOUBT, SURE, View
from knowledge.records import Statement
from knowledge.terms import SHIPPING_WORDS
from knowledge.values import MONEY, Money, money_at
from knowledge.words import words
from qa_model import prompts
from qa_model.records import Reader, Reading

MAX_PRICES_IN_A_REPLY = 12
# Three readings stand behind a quote: the price, its product, and the canonical question.
SURE_OF_THE_PRICE, SURE_ON_AVERAGE = 0.7, 0.85
LAST_NAME = re.compile(r"(?:[A-Z][\w'’-]* ?)+(?: [a-z-]+){0,2}$")
PLAIN_REPLY = re.compile(rf"([^.,!?]{{2,60}}) (?:is|are|costs?) (?:{MONEY.pattern})\W*", re.I)
OCCASION = re.compile(r"(?:\w+ (?:friday|monday)|today|tonight|this week(?:end)?)\b", re.I)
SENTENCE_END = re.compile(r"(?<=[.!?]) ")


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


@dataclass(frozen=True)
class _Price:
    """`naming` and `sizing` are the probabilities of the product and of the variant."""

    view: View
    money: Money
    reading: Reading
    product: Label = NO_LABEL
    variant: Label = NO_LABEL
    naming: float = 0.0
    sizing: float = 0.0

    def ask(self, prompt: str) -> tuple[str, str]:
        return prompt.format(value=self.reading.text), self.view.context


def read_quotes(reader: Reader, passages: Sequence[Passage]) -> list[Quote]:
    prices = _labelled_prices(reader, passages)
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
    prices = _labelled_prices(reader, passages)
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


def _labelled_prices(reader: Reader, passages: Sequence[Passage]) -> list[_Price]:
    prices = _label(reader, _find_prices(reader, [View(passage) for passage in passages]))
    follow_ups = [p for p in prices if not p.product.text and p.view.passage.earlier]
    widened = [replace(price, view=replace(price.view, with_earlier=True)) for price in follow_ups]
    labelled = [price for price in [*prices, *_label(reader, widened)] if price.product.text]
    return list(accumulate(labelled, _carry_over))


def _carry_over(before: _Price, price: _Price) -> _Price:
    """ "The Owl lamp is £20, or £35 for the large" has two prices for the product that it names."""
    if before.view != price.view or not (before.product.by_brand and price.variant.by_brand):
        return price
    between = price.view.context[before.reading.end : price.reading.end]
    own = price.product
    is_named = own.text.lower() in between.lower()
    is_other = is_named or (own.by_brand and own.text not in before.product.text)
    if is_other and not (own.text.islower() and own.text.split()[0] in NEVER_REGULAR):
        return price
    return replace(price, product=without_other_size(before.product, price.variant))


def _without_unconfirmed_variants(reader: Reader, prices: list[_Price]) -> list[_Price]:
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


def _names(prices: list[_Price]) -> list[tuple[str, str]]:
    return [(price.product.text, price.variant.text) for price in prices]


def _find_prices(reader: Reader, views: list[View]) -> list[_Price]:
    prices: list[_Price] = []
    asking = [(view, prompts.FIRST_PRICE, 0) for view in views]
    for _ in range(MAX_PRICES_IN_A_REPLY):
        readings = reader.read([(question, view.context) for view, question, _ in asking])
        found = [
            _Price(view, money, reading)
            for (view, _, after), reading in zip(asking, readings, strict=True)
            if reading.start >= after and (money := view.value(reading, money_at))
        ]
        prices += found
        asking = [
            (price.view, price.ask(prompts.NEXT_PRICE)[0], price.reading.end)
            for price in found
            if MONEY.search(price.view.context, price.reading.end)
        ]
    priced = {price.view for price in prices}
    return prices + _find_by_name(reader, [view for view in views if view not in priced])


def _find_by_name(reader: Reader, views: list[View]) -> list[_Price]:
    """A second try on a reply of one short sentence, with the canonical question."""
    plain = [view for view in views if PLAIN_REPLY.fullmatch(view.passage.reply)]
    names = reader.read([(prompts.ASKED_PRODUCT, view.asked) for view in plain])
    named = [(view, name.text) for view, name in zip(plain, names, strict=True) if name.answer]
    readings = reader.read([(prompts.PRICE.format(subject=n), view.context) for view, n in named])
    return [
        _Price(view, money, reading)
        for (view, _), reading in zip(named, readings, strict=True)
        if reading.probability >= SURE and (money := view.value(reading, money_at))
        if not SHIPPING_WORDS.search(view.context)
    ]


def _label(reader: Reader, prices: list[_Price]) -> list[_Price]:
    products = reader.read([price.ask(prompts.PRICED_PRODUCT) for price in prices])
    variants = reader.read([price.ask(prompts.PRICED_VARIANT) for price in prices])
    named = [_with_product(*pair) for pair in zip(prices, products, strict=True)]
    return [_straightened(_with_variant(*pair)) for pair in zip(named, variants, strict=True)]


def _with_product(price: _Price, reading: Reading) -> _Price:
    """A reply that is just "<the span> is <the price>" bears out a name that the reader doubted."""
    plain = PLAIN_REPLY.fullmatch(price.view.passage.reply)
    if plain and words(plain[1]) == words(reading.text) != []:
        reading = replace(reading, probability=max(reading.probability, SURE))
    return replace(price, product=_as_label(price.view, reading), naming=reading.probability)


def _straightened(price: _Price) -> _Price:
    if not price.product.text:
        return price
    product, variant = straighten(
        price.product, price.variant, price.view.passage.reply, price.money.text
    )
    return replace(price, product=product, variant=variant)


def _with_variant(price: _Price, reading: Reading) -> _Price:
    """Words of the name itself, or from another sentence of the reply, are no variant."""
    view, product = price.view, price.product
    variant = _as_label(view, replace(reading, probability=1))
    own = set(words(variant.text))
    between = view.context[price.reading.end : reading.start]
    is_aside = (
        view.by_brand(reading) and SENTENCE_END.search(between) and reading.probability < SURE
    )
    is_occasion = OCCASION.match(view.context, reading.start)
    is_faint = not reading.answer and product.by_brand and not any(map(is_size, own))
    if is_aside or is_occasion or is_faint:
        return price
    if reading.probability < SURE and own <= {
        *ORDINARY,
        *words(product.text),
        *description(product, view.passage),
    }:
        return price
    joined = re.search(
        rf"{re.escape(variant.text)} (?:of|the) {re.escape(product.text)}", view.context
    )
    if (
        joined
        and reading.probability < SURE
        and not any(map(SIZE.fullmatch, own))
        and own.isdisjoint(PACKAGING)
    ):
        return replace(
            price, product=_as_label(view, replace(reading, text=joined[0], probability=1))
        )
    kept = variant if reading.answer else NO_LABEL
    return replace(price, variant=kept, sizing=reading.probability)


def _is_sure(price: _Price, agreement: float) -> bool:
    may_lack_its_variant = price.sizing >= DOUBT and not price.variant.text
    average = fmean([price.reading.probability, price.naming, agreement])
    is_likely = price.reading.probability >= SURE_OF_THE_PRICE and average >= SURE_ON_AVERAGE
    is_plain = agreement >= SURE and PLAIN_REPLY.fullmatch(price.view.passage.reply)
    return bool(is_likely or (is_plain and price.naming >= SURE)) and not may_lack_its_variant


def _as_label(view: View, reading: Reading) -> Label:
    """A span that runs from the question into the reply ends on the name that was meant."""
    text = reading.answer or ""
    if prompts.REPLY_MARK in text:
        last = LAST_NAME.search(text.partition(prompts.REPLY_MARK)[2])
        text = last[0].removeprefix("The ") if last else ""
    text = re.split(r" is |, (?:our|an?|the) ", text)[0]
    return Label(text, text.lower() in view.passage.reply.lower()) if text else NO_LABEL


def _confirm(reader: Reader, prices: list[_Price], names: list[tuple[str, str]]) -> list[float]:
    """How likely the canonical question about each name is answered by that price."""
    questions = [prompts.PRICE.format(subject=" ".join(name).strip()) for name in names]
    readings = reader.read([(q, p.view.context) for q, p in zip(questions, prices, strict=True)])
    return [
        reading.probability if price.view.value(reading, money_at) == price.money else 0.0
        for price, reading in zip(prices, readings, strict=True)
    ]


def _aliases(reader: Reader, prices: list[_Price]) -> list[tuple[str, str]]:
    in_passage = Counter(price.view.passage for price in prices)
    alone = [price for price in prices if in_passage[price.view.passage] == 1]
    products = reader.read([(prompts.ASKED_PRODUCT, price.view.asked) for price in alone])
    variants = reader.read([(prompts.ASKED_VARIANT, price.view.asked) for price in alone])
    names = [
        (product.answer or price.product.text, variant.answer or "")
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
