"""What an agent can say of a line of the price sheet, and what a price list says, as rulings."""

from dataclasses import replace
from datetime import datetime
from decimal import Decimal

from ingest.records import PriceList
from knowledge.lines import Line
from knowledge.records import Origin, Topic
from knowledge.rulings import YES_OR_NO, Ruling, parse_value
from knowledge.store.errors import VerdictError
from knowledge.values import (
    Money,
    currency_in,
    is_own_currency,
    may_be_one_currency,
    write_money,
    write_value,
)

MAX_CONDITION_CHARACTERS = 200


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
    if value is None:
        raise VerdictError(f"{text!r} is no value for this fact. Give {example_for(topic)}.")
    if isinstance(value, Money) and not is_own_currency(value.currency, currency):
        raise VerdictError(f"{text} is not in {line.account}'s currency, {currency}.")
    if len(condition or "") > MAX_CONDITION_CHARACTERS:
        raise VerdictError(f"A condition has at most {MAX_CONDITION_CHARACTERS} characters.")
    if condition is None and isinstance(value, bool) and value != line.fact.value:
        condition = ""
    return _ruling(line, write_value(value), Origin.CONFIRMED, author, now, condition)


def example_for(topic: Topic) -> str:
    if topic is Topic.SHIPPING_TIME:
        return 'a time, such as "3-5 days"'
    return "yes or no" if topic in YES_OR_NO else "an amount, such as 12.50"


def listed(prices: PriceList, currency: str | None, author: str, now: datetime) -> list[Ruling]:
    """`currency` is the account's, and is taken for prices that have no sign."""
    rulings = []
    for price in prices.prices:
        written = price.sign and currency_in(f"{price.sign}1")
        if price.sign and not (written and may_be_one_currency(written, currency)):
            raise VerdictError(
                f"{price.product} is priced in {price.sign}, and the account in "
                f"{currency or 'no known currency'}. Nothing was imported. Check --account."
            )
        if not (own := currency or written):
            raise VerdictError("The list names no currency. Give it, as in --currency USD.")
        value = write_money(price.amount, own)
        if parse_value(Topic.PRICE, value) is None:
            raise VerdictError(f"Prices such as {value} cannot be read. Nothing was imported.")
        made = Ruling(Topic.PRICE, price.product, value, Origin.LIST, author, now, price.variant)
        rulings.append(replace(made, condition=price.condition))
    return rulings


def _ruling(
    line: Line, value: str, origin: Origin, author: str, now: datetime, condition: str | None = None
) -> Ruling:
    fact = line.fact
    kept = fact.condition if condition is None else condition or None
    subject, variant = fact.subject or "", fact.variant or ""
    return Ruling(fact.topic, subject, value, origin, author, now, variant, fact.service, kept)
