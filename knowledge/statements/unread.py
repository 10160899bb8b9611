"""Unread is doubt: what a reply holds that the reader made no statement of."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from ingest.records import Passage
from knowledge.places.gazetteer import Place
from knowledge.places.resolving import home_area, places_in, resolve
from knowledge.statements.locale import Locale
from knowledge.statements.mentions import Mention
from knowledge.statements.notes import MAX_VALUES, Notes, View
from knowledge.statements.records import PRICE, STANDARD, Name, Role, Statement
from knowledge.statements.values.durations import duration_at
from knowledge.statements.values.money import MEASURE, amounts_in, is_own
from knowledge.statements.values.services import service_named
from knowledge.statements.values.types import Span, ValueType
from qa_model.reading.marks import LIKELY


def unread_amounts(
    passage: Passage, view: View, notes: Notes, types: Mapping[str, ValueType], locale: Locale
) -> Iterator[Statement]:
    """An amount that the reader passed over may be that of any product or place that is named."""
    spans = [(each.start, each.end) for each in notes.values]
    spans += [(each.start, each.end) for each in notes.mentions]
    named = [each for each in notes.mentions if each.kind in ("product", "place")]
    for money, start, end in islice(amounts_in(passage.reply), MAX_VALUES):
        span = Span(view.context, start + view.reply_start, end + view.reply_start, {})
        is_read = any(first < span.end and last > span.start for first, last in spans)
        is_measure = re.match(MEASURE, passage.reply[end:], re.I)
        is_time = duration_at(view.context, span.start, span.end)
        is_figure = not money.sign and (notes.values or is_measure or is_time)
        if is_read or is_figure or not is_own(money.sign, locale.currency):
            continue
        base = _doubt(Statement(PRICE, money, passage, span.text, number=span.start))
        rates = [m for m, kind in types.items() if m != PRICE and kind.read(span) == money]
        for each in named:
            text = view.context[each.start : each.end]
            is_at_hand = money.sign or view.is_asked(each.start) or view.in_reply(each.start)
            if each.kind == "product" and is_at_hand:
                yield replace(base, products=(Name(text, view.is_brands(each.start)),))
            elif each.kind == "place" and money.sign:
                place = resolve(text, locale.home, each.reach)
                yield from (replace(base, topic=mark, place=place) for mark in rates)


def all_in_doubt(
    passage: Passage, view: View, notes: Notes, types: Mapping[str, ValueType], locale: Locale
) -> Iterator[Statement]:
    """A reply that is too much to read may say anything of whatever it names."""
    texts = [(each, view.context[each.start : each.end]) for each in notes.mentions]
    services = {STANDARD, *(service_named(text) for each, text in texts if each.kind == "service")}
    for topic in sorted({PRICE, *(each.topic for each in notes.values)} & types.keys()):
        base = _doubt(Statement(topic, None, passage, ""))
        rates = [replace(base, service=each) for each in sorted(services) if topic != PRICE]
        yield from rates
        for each, text in texts:
            name = Name(text, view.is_brands(each.start))
            if each.kind == "product":
                yield replace(base, products=(name,))
            elif each.kind == "place" and rates:
                place = resolve(text, locale.home, each.reach)
                yield from (replace(rate, place=place) for rate in rates)
            elif each.kind == "retailer" and rates:
                yield replace(base, retailers=(name,))


def with_exceptions(
    said: Sequence[Statement], view: View, notes: Notes, locale: Locale
) -> Iterator[Statement]:
    """A place or a product that a reply names, and that no value has, may be an exception."""
    if not said:
        return
    own = [m for m in notes.mentions if m.start >= view.reply_start and m.probability >= LIKELY]
    texts = [(each, view.context[each.start : each.end]) for each in own]
    places = [resolve(text, locale.home, m.reach) for m, text in texts if m.kind == "place"]
    reply = view.context[view.reply_start :]
    places += [p for p in places_in(reply) if p not in places and not _is_a_products(p, texts)]
    places = [p for p in places if p.is_known and all(s.place != p for s in said if s.is_quote)]
    claimed = {name.text for each in said for name in each.products}
    products = [Name(text) for m, text in texts if m.kind == "product" and text not in claimed]
    for each in said:
        if each.topic == PRICE or each.retailers or not each.is_quote:
            yield each
            continue
        whole = each.place.key if each.place else locale.home
        parts = [place for place in places if whole in place.within and not _is_mainland(place)]
        limited = products if each.value is False and not each.products else []
        is_narrowed = bool(limited) or (bool(parts) and each.place is None)
        yield replace(each, sure=each.sure and not is_narrowed)
        yield from (_doubt(replace(each, value=None, place=place)) for place in parts)
        yield from (_doubt(replace(each, products=(name,), place=None)) for name in limited)


def _is_mainland(place: Place) -> bool:
    return place == home_area(place.country)


def _is_a_products(place: Place, texts: Sequence[tuple[Mention, str]]) -> bool:
    return any(place.name.lower() in text.lower() for each, text in texts if each.kind != "place")


def _doubt(statement: Statement) -> Statement:
    return replace(statement, sure=False, role=Role.MAY_STATE)
