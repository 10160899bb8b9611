"""Reading the product prices out of passages.

The reader finds each price in a reply and says what it is for. It is then asked the canonical
question about that product, and the quote is sure only if the same price comes back. None of this
depends on how a customer will ask, so each passage is read once.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ingest.records import Passage
from knowledge.offers import read_offers
from knowledge.readings import DOUBT, SURE, View
from knowledge.records import Statement
from knowledge.values import Money, money_at
from qa_model import prompts
from qa_model.records import Reader, Reading

MAX_PRICES_IN_A_REPLY = 12


@dataclass(frozen=True)
class Label:
    """A product or variant as a passage words it."""

    text: str = ""
    by_brand: bool = False


NO_LABEL = Label()


@dataclass(frozen=True)
class Quote:
    """`alias` is the customer's own (product, variant) wording, where this is the only price."""

    statement: Statement
    product: Label
    variant: Label
    alias: tuple[str, str] = ("", "")


@dataclass(frozen=True)
class _Price:
    view: View
    money: Money
    reading: Reading
    product: Label = NO_LABEL
    variant: Label = NO_LABEL
    sure_of_labels: bool = False

    def ask(self, prompt: str) -> tuple[str, str]:
        return prompt.format(value=self.reading.text), self.view.context


def read_quotes(reader: Reader, passages: Sequence[Passage]) -> list[Quote]:
    prices = _label(reader, _find_prices(reader, [View(passage) for passage in passages]))
    follow_ups = [p for p in prices if not p.product.text and p.view.passage.earlier]
    widened = [replace(price, view=replace(price.view, with_earlier=True)) for price in follow_ups]
    prices = [price for price in [*prices, *_label(reader, widened)] if price.product.text]
    confirmed = _confirm(reader, prices, [(p.product.text, p.variant.text) for p in prices])
    statements = [
        Statement(
            price.money,
            price.view.passage,
            price.reading.text,
            sure=agrees and price.sure_of_labels and price.reading.probability >= SURE,
        )
        for price, agrees in zip(prices, confirmed, strict=True)
    ]
    rows = zip(read_offers(reader, statements), prices, _aliases(reader, prices), strict=True)
    return [Quote(said, price.product, price.variant, alias) for said, price, alias in rows]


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
            if any(character.isdigit() for character in price.view.context[price.reading.end :])
        ]
    return prices


def _label(reader: Reader, prices: list[_Price]) -> list[_Price]:
    products = reader.read([price.ask(prompts.PRICED_PRODUCT) for price in prices])
    variants = reader.read([price.ask(prompts.PRICED_VARIANT) for price in prices])
    return [
        replace(
            price,
            product=_as_label(price.view, product),
            variant=_as_label(price.view, variant),
            sure_of_labels=_is_sure_of_name(product, variant),
        )
        for price, product, variant in zip(prices, products, variants, strict=True)
    ]


def _is_sure_of_name(product: Reading, variant: Reading) -> bool:
    """Where exactly a name ends matters little, since names are compared word by word."""
    is_settled = variant.probability < DOUBT or variant.probability >= SURE
    return product.probability >= SURE and (is_settled or variant.text in product.text)


def _as_label(view: View, reading: Reading) -> Label:
    if reading.answer is None or prompts.REPLY_MARK in reading.text:
        return NO_LABEL
    text = reading.text.partition(" is ")[0]
    return Label(text, text.lower() in view.passage.reply.lower())


def _confirm(reader: Reader, prices: list[_Price], names: list[tuple[str, str]]) -> list[bool]:
    """Whether the canonical question about each name is answered by that price."""
    questions = [prompts.PRICE.format(subject=" ".join(name).strip()) for name in names]
    readings = reader.read([(q, p.view.context) for q, p in zip(questions, prices, strict=True)])
    return [
        reading.answer is not None and price.view.value(reading, money_at) == price.money
        for price, reading in zip(prices, readings, strict=True)
    ]


def _aliases(reader: Reader, prices: list[_Price]) -> list[tuple[str, str]]:
    products = reader.read([(prompts.ASKED_PRODUCT, price.view.asked) for price in prices])
    variants = reader.read([(prompts.ASKED_VARIANT, price.view.asked) for price in prices])
    names = [
        (product.answer or price.product.text, variant.answer or "")
        for price, product, variant in zip(prices, products, variants, strict=True)
    ]
    confirmed = _confirm(reader, prices, names)
    in_passage = Counter(price.view.passage for price in prices)
    return [
        name if fits and in_passage[price.view.passage] == 1 else ("", "")
        for price, name, fits in zip(prices, names, confirmed, strict=True)
    ]
