"""What an agent can say of a line of the price sheet, and what a price list says, as rulings."""

from dataclasses import replace
from datetime import datetime
from decimal import Decimal

from ingest.records import PriceList
from knowledge.catalogue.names import name_words
from knowledge.catalogue.products import Catalogue, Naming
from knowledge.facts.errors import VerdictError
from knowledge.facts.lines import Line
from knowledge.facts.rulings import Ruling
from knowledge.statements.money import FREE, Money, currencies_of, is_own, write_money
from knowledge.statements.records import PRICE, Origin
from knowledge.statements.values import write_value
from knowledge.topics.registry import parse_value, topic_named

MAX_CONDITION_CHARACTERS = 200
MAX_NAME_CHARACTERS = 100


def confirm(line: Line, author: str, now: datetime) -> Ruling:
    if line.fact.evidence[0].offer_ends:
        raise VerdictError(
            "That value is an offer, and a confirmed fact would outlast it. "
            "To set the regular value, correct it (`dmdesk facts correct`)."
        )
    return _ruling(line, write_value(line.fact.value), Origin.CONFIRMED, author, now)


def retire(line: Line, author: str, now: datetime) -> Ruling:
    return _ruling(line, write_value(line.fact.value), Origin.RETIRED, author, now)


def correct(
    line: Line, text: str, condition: str | None, currency: str | None, author: str, now: datetime
) -> Ruling:
    """A bare amount is in the account's `currency`. With None, the fact's condition stays."""
    topic, text = line.fact.topic, text.strip()
    if currency and text.replace(".", "", 1).isdecimal():
        text = write_money(Decimal(text), currency)
    value = parse_value(topic, text)
    if value is None or (topic == PRICE and value == FREE):
        raise VerdictError(
            f"{text!r} is no value for this fact. Give {topic_named(topic).values.example}."
        )
    if isinstance(value, Money) and not is_own(value.sign, currency):
        raise VerdictError(f"{text} is not in {line.account}'s currency, {currency}.")
    if len(condition or "") > MAX_CONDITION_CHARACTERS:
        raise VerdictError(f"A condition has at most {MAX_CONDITION_CHARACTERS} characters.")
    if condition is None and isinstance(value, bool) and value != line.fact.value:
        condition = ""
    return _ruling(line, write_value(value), Origin.CONFIRMED, author, now, condition)


def merge(line: Line, other: Line) -> Naming:
    """`line` keeps its name."""
    names = _product(line), _product(other)
    if line.account != other.account or names[0] == names[1]:
        raise VerdictError("Give the ids of two different products of one account.")
    return Naming(*names, is_same=True)


def split(line: Line, name: str) -> Naming:
    """`name` is one that the product has gone by, and becomes a product of its own."""
    product = _product(line)
    others = [each for each in line.fact.also_known_as if name_words(each) != name_words(product)]
    if not (own := next((each for each in others if name_words(each) == name_words(name)), None)):
        known = f"Its other names are: {', '.join(others)}." if others else "It has no other."
        raise VerdictError(f"{name!r} is not another name of {product}. {known}")
    return Naming(product, own, is_same=False)


def add_name(line: Line, name: str, catalogue: Catalogue | None) -> Naming:
    product, name = _product(line), " ".join(name.split())
    if not name_words(name) or len(name) > MAX_NAME_CHARACTERS:
        raise VerdictError(
            f"A name has a word in it, and at most {MAX_NAME_CHARACTERS} characters."
        )
    owner = catalogue.find(name).sure if catalogue else None
    if owner and owner.name != product and owner.group.uses(name_words(name)):
        raise VerdictError(f"{name!r} is a name of {owner.name}. If they are one, merge them.")
    return Naming(product, name, is_same=True)


def _product(line: Line) -> str:
    if "product" not in topic_named(line.fact.topic).mentions or not line.fact.subject:
        raise VerdictError(f"{line.id} is not about a product.")
    return line.fact.subject


def listed(prices: PriceList, currency: str | None, author: str, now: datetime) -> list[Ruling]:
    """`currency` is the account's, and is taken for prices that have no sign."""
    rulings = []
    for price in prices.prices:
        if price.sign and not (currencies_of(price.sign) and is_own(price.sign, currency)):
            raise VerdictError(
                f"{price.product} is priced in {price.sign}, and the account in "
                f"{currency or 'no known currency'}. Nothing was imported. Check --account."
            )
        if not (own := currency or price.sign):
            raise VerdictError("The list names no currency. Give it, as in --currency USD.")
        value = write_money(price.amount, own)
        if parse_value(PRICE, value) is None:
            raise VerdictError(f"Prices such as {value} cannot be read. Nothing was imported.")
        made = Ruling(PRICE, price.product, value, Origin.LIST, author, now, price.variant)
        rulings.append(replace(made, condition=price.condition))
    return rulings


def _ruling(
    line: Line, value: str, origin: Origin, author: str, now: datetime, condition: str | None = None
) -> Ruling:
    fact = line.fact
    kept = fact.condition if condition is None else condition or None
    subject, variant = fact.subject or "", fact.variant or ""
    return Ruling(fact.topic, subject, value, origin, author, now, variant, fact.service, kept)
