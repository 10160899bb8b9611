"""A price list's or a shop's prices as rulings, and what a newer list leaves out."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from ingest.records import ListedPrice, Stock
from knowledge.facts.errors import VerdictError
from knowledge.facts.rulings import Key, Ruling
from knowledge.statements.locale import Locale
from knowledge.statements.records import PRICE, STOCK, Origin
from knowledge.statements.values.money import currencies_of, is_own, write_money
from knowledge.topics.registry import parse_value
from knowledge.topics.saved import TOPIC as SAVED


@dataclass(frozen=True)
class Source:
    """Who lists prices, and when. With `starts` they hold only from then."""

    origin: Origin
    author: str
    made_at: datetime
    locale: Locale
    starts: datetime | None = None

    def ruling(self, topic: str, subject: str, value: str, variant: str = "") -> Ruling:
        given = value, self.origin, self.author, self.made_at, variant
        return Ruling(topic, subject, *given, starts=self.starts)


def listed(prices: Iterable[ListedPrice], source: Source) -> list[Ruling]:
    """The account's currency is taken for prices that have no sign."""
    return [_ruling(each, source) for each in prices]


def discontinued(names: Iterable[tuple[str, str]], source: Source) -> list[Ruling]:
    ended = (source.ruling(STOCK, product, "no", variant) for product, variant in names)
    return [replace(each, stock=Stock.DISCONTINUED) for each in ended]


def left_out(
    editions: Iterable[Sequence[Ruling]],
    latest: Collection[Ruling],
    new: Sequence[Ruling],
    withdrawn: Collection[str],
) -> list[Ruling]:
    """The prices of earlier lists that end with a `new` one, of those that are still the `latest`.

    A list may be partial. It is an earlier one's next edition if it has most of its products.
    An FAQ is also that of any with its file's name.
    """
    keys, names = {_plain(each.key) for each in new}, {each.subject.casefold() for each in new}
    gone = {name.casefold() for name in withdrawn} - names
    faqs, ended = {each.author for each in new if each.topic == SAVED.name}, []
    for edition in editions:
        own = {each.subject.casefold() for each in edition}
        is_same_faq = any(each.topic == SAVED.name and each.author in faqs for each in edition)
        is_replaced = 2 * len(own & names) > max(2, len(own)) or is_same_faq
        ended += [
            each
            for each in edition
            if each in latest and _plain(each.key) not in keys
            if is_replaced or each.subject.casefold() in gone
        ]
    return ended


def overruled(earlier: Sequence[Ruling], new: Iterable[Ruling]) -> set[Ruling]:
    """The rows of an FAQ that are as they were, and that an agent has reworded or retired since."""
    answers = [each for each in earlier if each.topic == SAVED.name]
    imported = {each.key: each.value for each in answers if each.origin is Origin.LIST}
    by_an_agent = {each.key: not each.origin.source.is_listed for each in answers}
    return {r for r in new if imported.get(r.key) == r.value and by_an_agent[r.key]}


def ending(ruling: Ruling, source: Source) -> Ruling:
    """A source's word that it has this no longer."""
    origin = Origin.REMOVED if source.origin is Origin.SHOP else Origin.DROPPED
    ended = source.ruling(ruling.topic, ruling.subject, ruling.value, ruling.variant)
    return replace(ended, origin=origin, service=ruling.service)


def _plain(key: Key) -> tuple[str, ...]:
    return tuple(part.casefold() for part in key)


def _ruling(price: ListedPrice, source: Source) -> Ruling:
    currency, sale = source.locale.currency, price.sale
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
    return replace(
        source.ruling(PRICE, price.product, value, price.variant),
        condition=price.condition,
        is_offer=price.is_reduced,
        sale_value=write_money(sale.amount, own) if sale else None,
        sale_starts=source.locale.placed(sale.starts) if sale and sale.starts else None,
        sale_ends=source.locale.placed(sale.ends) if sale and sale.ends else None,
        terms=price.terms,
        link=price.link,
        stock=price.stock,
        ships_apart=price.ships_apart,
    )
