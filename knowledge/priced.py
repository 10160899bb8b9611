"""Finding the prices in a reply, and what each is for."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, islice

from ingest.records import Passage
from knowledge.everyday import ORDINARY
from knowledge.labels import (
    NO_LABEL,
    Label,
    description,
    straighten,
    without_other_size,
)
from knowledge.names import NEVER_REGULAR, PACKAGING, SIZE, is_size
from knowledge.readings import SURE, View
from knowledge.terms import SHIPPING_WORDS
from knowledge.values import MONEY, Money, money_at
from knowledge.words import SENTENCE_END, words
from qa_model import prompts
from qa_model.records import Reader, Reading

MAX_PRICES_IN_A_REPLY = 12
LAST_NAME = re.compile(r"(?:[A-Z][\w'’-]* ?)+(?: [a-z-]+){0,2}$")
PLAIN_REPLY = re.compile(rf"([^.,!?]{{2,60}}) (?:is|are|costs?) (?:{MONEY.pattern})\W*", re.I)
OCCASION = re.compile(r"(?:\w+ (?:friday|monday)|today|tonight|this week(?:end)?)\b", re.I)


@dataclass(frozen=True)
class Priced:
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


def read_prices(reader: Reader, passages: Sequence[Passage]) -> list[Priced]:
    prices = _label(reader, _find_prices(reader, [View(passage) for passage in passages]))
    follow_ups = [p for p in prices if not p.product.text and p.view.passage.earlier]
    widened = [replace(price, view=replace(price.view, with_earlier=True)) for price in follow_ups]
    labelled = [price for price in [*prices, *_label(reader, widened)] if price.product.text]
    places = {passage: place for place, passage in enumerate(passages)}
    labelled += _passed_over(reader, labelled)
    labelled.sort(key=lambda price: (places[price.view.passage], price.reading.start))
    return list(accumulate(labelled, _carry_over))


def _passed_over(reader: Reader, prices: list[Priced]) -> list[Priced]:
    """The other amounts in a list of variants, where the reader is sure of a variant for each."""
    beside: defaultdict[View, list[Priced]] = defaultdict(list)
    for price in prices:
        beside[price.view].append(price)
    unread = [
        Priced(view, money, replace(own[0].reading, text=m[0], start=m.start(), end=m.end()))
        for view, own in beside.items()
        if any(price.variant.by_brand for price in own)
        if not SHIPPING_WORDS.search(view.passage.reply)
        for m in islice(MONEY.finditer(view.context, own[0].reading.end), MAX_PRICES_IN_A_REPLY)
        if (money := money_at(view.context, *m.span())) and all(p.money != money for p in own)
    ]
    return [
        price
        for price in _label(reader, unread)
        if price.product.text and price.variant.by_brand and price.sizing >= SURE
        if all(words(p.variant.text) != words(price.variant.text) for p in beside[price.view])
    ]


def _carry_over(before: Priced, price: Priced) -> Priced:
    """ "The Owl lamp is £20, or £35 for the large" has two prices for the product that it names."""
    if before.view != price.view or not (before.product.by_brand and price.variant.by_brand):
        return price
    between = price.view.context[before.reading.end : price.reading.end]
    own = price.product
    is_named = own.text.lower() in between.lower()
    is_other = is_named or (own.by_brand and own.text not in before.product.text)
    is_other = is_other and not re.match(rf"{re.escape(price.variant.text)} one\b", own.text)
    if is_other and not (own.text.islower() and own.text.split()[0] in NEVER_REGULAR):
        return price
    return replace(price, product=without_other_size(before.product, price.variant))


def _find_prices(reader: Reader, views: list[View]) -> list[Priced]:
    prices: list[Priced] = []
    asking = [(view, prompts.FIRST_PRICE, 0) for view in views]
    for _ in range(MAX_PRICES_IN_A_REPLY):
        readings = reader.read([(question, view.context) for view, question, _ in asking])
        found = [
            Priced(view, money, reading)
            for (view, _, after), reading in zip(asking, map(_one_amount, readings), strict=True)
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


def _one_amount(reading: Reading) -> Reading:
    """A span that runs from one price of a list on to a later one stands for the first."""
    first = MONEY.match(reading.text)
    if first and " for " in reading.text and MONEY.search(reading.text, first.end()):
        return replace(reading, text=first[0], end=reading.start + first.end())
    return reading


def _find_by_name(reader: Reader, views: list[View]) -> list[Priced]:
    """A second try on a reply of one short sentence, with the canonical question."""
    plain = [view for view in views if PLAIN_REPLY.fullmatch(view.passage.reply)]
    names = reader.read([(prompts.ASKED_PRODUCT, view.asked) for view in plain])
    named = [(view, name.text) for view, name in zip(plain, names, strict=True) if name.answer]
    readings = reader.read([(prompts.PRICE.format(subject=n), view.context) for view, n in named])
    return [
        Priced(view, money, reading)
        for (view, _), reading in zip(named, readings, strict=True)
        if reading.probability >= SURE and (money := view.value(reading, money_at))
        if not SHIPPING_WORDS.search(view.context)
    ]


def _label(reader: Reader, prices: list[Priced]) -> list[Priced]:
    products = reader.read([price.ask(prompts.PRICED_PRODUCT) for price in prices])
    variants = reader.read([price.ask(prompts.PRICED_VARIANT) for price in prices])
    named = [_with_product(*pair) for pair in zip(prices, products, strict=True)]
    return [_straightened(_with_variant(*pair)) for pair in zip(named, variants, strict=True)]


def _with_product(price: Priced, reading: Reading) -> Priced:
    """A reply that is just "<the span> is <the price>" bears out a name that the reader doubted."""
    plain = PLAIN_REPLY.fullmatch(price.view.passage.reply)
    if plain and words(plain[1]) == words(reading.text) != []:
        reading = replace(reading, probability=max(reading.probability, SURE))
    return replace(price, product=_as_label(price.view, reading), naming=reading.probability)


def _straightened(price: Priced) -> Priced:
    if not price.product.text:
        return price
    product, variant = straighten(
        price.product, price.variant, price.view.passage.reply, price.money.text
    )
    return replace(price, product=product, variant=variant)


def _with_variant(price: Priced, reading: Reading) -> Priced:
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


def _as_label(view: View, reading: Reading) -> Label:
    """A span that runs from the question into the reply ends on the name that was meant."""
    text = reading.answer or ""
    if prompts.REPLY_MARK in text:
        last = LAST_NAME.search(text.partition(prompts.REPLY_MARK)[2])
        text = last[0].removeprefix("The ") if last else ""
    text = re.split(r" is |, (?:our|an?|the) ", text)[0]
    return Label(text, text.lower() in view.passage.reply.lower()) if text else NO_LABEL
