"""Price lists, what the shop said and agents' rulings, as statements."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from ingest.records import Passage, Stock
from knowledge.statements.locale import Locale
from knowledge.statements.records import (
    FOREVER,
    SALE,
    STANDARD,
    Listing,
    Name,
    Origin,
    Role,
    Statement,
)
from knowledge.statements.values.dates import UNDATED_OFFER
from knowledge.topics.registry import topic_named

SOURCES = {
    Origin.LIST: "Price list",
    Origin.SHOP: "Shop",
    Origin.CONFIRMED: "Confirmed",
    Origin.SALE: "Sale",
    Origin.RETIRED: "Retired",
    Origin.DROPPED: "Left out of the price list",
    Origin.REMOVED: "Not in the shop",
}

Key = tuple[str, str, str, str]


@dataclass(frozen=True, slots=True)
class Ruling:
    """`value` is as a reply would give it. `author` is an agent, a list's file name or a shop.

    `subject` is a name that the catalogue keeps for its product, whatever it is merged with.
    It holds from `starts` until `ends`, and `is_offer` if its value is itself a reduced one. A
    listed price may have a `sale_value` too. The last four are a `Listing`.
    """

    topic: str
    subject: str
    value: str
    origin: Origin
    author: str
    made_at: datetime
    variant: str = ""
    service: str = STANDARD
    condition: str | None = None
    starts: datetime | None = None
    ends: datetime | None = None
    is_offer: bool = False
    sale_value: str | None = None
    sale_starts: datetime | None = None
    sale_ends: datetime | None = None
    terms: str = ""
    link: str | None = None
    stock: str | None = None
    ships_apart: bool = False

    @property
    def key(self) -> Key:
        return self.topic, self.subject, self.variant, self.service


def replacements(rulings: Mapping[int, Ruling]) -> dict[int, datetime]:
    """When each of these, which are oldest first, gave way to a later one of its source.

    Retiring a fact withdraws what an agent has set to start later.
    """
    latest: dict[tuple[Origin, Key], int] = {}
    coming: defaultdict[Key, list[int]] = defaultdict(list)
    replaced = {}
    for number, each in rulings.items():
        if each.origin.source.is_listed:
            if (earlier := latest.get((each.origin.source, each.key))) is not None:
                replaced[earlier] = each.starts or each.made_at
            latest[each.origin.source, each.key] = number
        elif each.origin is Origin.CONFIRMED and each.starts:
            coming[each.key].append(number)
        elif each.origin is Origin.RETIRED:
            replaced |= dict.fromkeys(coming.pop(each.key, ()), each.made_at)
    return replaced


def statements_of(
    ruling: Ruling, number: int, locale: Locale, replaced_at: datetime | None = None
) -> Iterator[Statement]:
    """Its value's, and then its sale's. `number` orders the rulings of one moment."""
    topic = topic_named(ruling.topic)

    def stating(text: str, starts: datetime | None, ends: datetime | None) -> Statement:
        if (value := topic.values.parse(text)) is None and ruling.origin is not Origin.SALE:
            raise ValueError(f"Ruling {number} holds no {ruling.topic} value")
        stock = Stock(ruling.stock) if ruling.stock else None
        listing = Listing(ruling.terms, ruling.link, stock, ruling.ships_apart)
        return Statement(
            topic.mark,
            value,
            passage_of(ruling, text),
            text,
            service=ruling.service,
            condition=ruling.condition,
            may_last=ends,
            starts=starts,
            started_by=starts,
            origin=ruling.origin,
            number=number,
            replaced_at=replaced_at,
            listing=listing if ruling.origin.is_listed else None,
        )

    own = stating(ruling.value, ruling.starts, ruling.ends)
    if ruling.origin is Origin.SALE:
        products = (Name(ruling.subject),) * bool(ruling.subject)
        yield replace(own, topic=SALE, role=Role.DISCOUNTS, products=products)
        return
    own = replace(own, offer_ends=_end_of(own)) if ruling.is_offer else own
    yield topic.about(own, ruling.subject, ruling.variant, locale)
    if ruling.sale_value:
        starts = max(filter(None, (ruling.starts, ruling.sale_starts)), default=None)
        sale = stating(ruling.sale_value, starts, ruling.sale_ends)
        sale = replace(sale, offer_ends=_end_of(sale), may_last=_end_of(sale))
        yield topic.about(sale, ruling.subject, ruling.variant, locale)


def _end_of(offer: Statement) -> datetime:
    """One that names none runs for as long as the shop has it, and else for the usual days."""
    unnamed = FOREVER if offer.origin is Origin.SHOP else offer.when + UNDATED_OFFER
    return offer.may_last or unnamed


def passage_of(ruling: Ruling, value: str) -> Passage:
    unnamed = "Everything" if ruling.origin is Origin.SALE else "At home"
    about = ", ".join(filter(None, (ruling.subject, ruling.variant))) or unnamed
    said = ", ".join(filter(None, (f"{about}: {value}", ruling.stock)))
    is_faq = ruling.origin is Origin.LIST and not topic_named(ruling.topic).mentions
    return Passage(
        f"{'FAQ' if is_faq else SOURCES[ruling.origin]} ({ruling.author})",
        "",
        "",
        said,
        ruling.made_at,
    )
