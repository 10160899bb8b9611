"""A shop's shipping zones as rulings: where it ships, at what cost, and from what total free."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from ingest.records import Area, Rate, Zone
from knowledge.facts.listings import Source, ending
from knowledge.facts.rulings import Ruling
from knowledge.places.gazetteer import ABROAD, WORLD, load_gazetteer
from knowledge.statements.records import STANDARD
from knowledge.statements.values.money import write_money
from knowledge.statements.values.services import FASTER, names_the_standard, service_named
from knowledge.topics.shipping import cost, ships_to, threshold

SERVED, COST, FREE_OVER = (each.TOPIC.name for each in (ships_to, cost, threshold))
# Islands that shops list as provinces, and often leave out.
ISLANDS = {"ES-GC": "ES-CN", "ES-TF": "ES-CN", "ES-PM": "ES-IB"}
TERRITORIES = {f"US-{code}": code for code in ("PR", "GU", "VI", "AS", "MP")}
COLLECTION = re.compile(r"collect|pick[ -]?up", re.I)
UNKNOWN = (Rate("", None),)

# A place's values, by topic and service.
Values = dict[tuple[str, str], str]


def zoned(zones: Sequence[Zone], source: Source) -> list[Ruling]:
    """Each has its place's key as its variant, since names such as Georgia are not unique."""
    home, places = source.locale.home, load_gazetteer().by_key
    if not any(each.rates for each in zones):
        return []
    values = {
        key: {} if rates is None else _values(rates, source.locale.currency)
        for key, rates in {WORLD: (), **_rates_by_place(zones)}.items()
        if key in places
    }
    if home:
        far = {values[key].get((SERVED, STANDARD)) for key in values if places[key].country != home}
        if "yes" in far or None not in far:
            values[ABROAD] = {(SERVED, STANDARD): "yes" if "yes" in far else "no"}
    rulings = []
    for key, own in values.items():
        wider = (values.get(each, {}) for each in places[key].within)
        inherited = {about: value for each in wider for about, value in each.items()}
        for (topic, service), value in (inherited | own).items():
            ruling = replace(source.ruling(topic, places[key].name, value, key), service=service)
            # What a place has not got must not come to it from the country or the world.
            rulings.append(ruling if (topic, service) in own else ending(ruling, source))
    return rulings


def _rates_by_place(zones: Sequence[Zone]) -> Mapping[str, tuple[Rate, ...] | None]:
    listed: defaultdict[str, list[tuple[Area, Zone]]] = defaultdict(list)
    for zone in zones:
        for area in zone.areas:
            listed[area.country or WORLD].append((area, zone))
    rest = next((zone.rates for _, zone in listed.get(WORLD, ())), ())
    return {
        key: rates
        for country, own in listed.items()
        for key, rates in _within(country, own, rest).items()
    }


def _within(
    country: str, listed: Sequence[tuple[Area, Zone]], rest: tuple[Rate, ...]
) -> Mapping[str, tuple[Rate, ...] | None]:
    """The country's rates, and those of its parts that differ. `rest` are everywhere else's.

    With None, not even whether it is served is the same all over it.
    """
    places, parts, whole = load_gazetteer().by_key, _parts_of(country), None
    own: dict[str, tuple[Rate, ...]] = {}
    for area, zone in listed:
        if area.is_partial:
            is_served = zone.rates and (rest or any(z.rates for a, z in listed if not a.is_partial))
            return {country: UNKNOWN if is_served else None}
        if not area.provinces:
            whole = zone.rates
            break
        keys = (f"{country}-{code}" for code in area.provinces)
        own = {ISLANDS.get(key, key): zone.rates for key in keys} | own
    is_mapped = bool(parts) and not parts <= set(ISLANDS.values())
    rates = {key: own.get(key, rest if whole is None else whole) for key in sorted(parts)}
    if is_mapped:
        usual = Counter(rates.values()).most_common(1)[0][0]
    else:
        others = {each for key, each in own.items() if key not in places} | {whole} - {None}
        usual = (others.pop() or ()) if len(others) == 1 else UNKNOWN
    differing = {key: each for key, each in rates.items() if each != usual}
    differing |= {TERRITORIES[key]: each for key, each in own.items() if key in TERRITORIES}
    # A no to most of a country is no answer for all of it.
    return differing | {country: usual} if usual or not differing else rates


def _parts_of(country: str) -> set[str]:
    """The provinces that are on the map, and that shops name by the same codes."""
    gazetteer = load_gazetteer()
    islands = {key for key in ISLANDS.values() if key.startswith(country)}
    return islands | gazetteer.divisions.get(country, set())


def _values(rates: Sequence[Rate], currency: str | None) -> Values:
    if rates and not (rates := [each for each in rates if not COLLECTION.search(each.name)]):
        return {}
    values = {(SERVED, STANDARD): "yes" if rates else "no"}
    services: defaultdict[str, list[Rate]] = defaultdict(list)
    for rate in rates:
        service = service_named(rate.name)
        services[service if service in FASTER else STANDARD].append(rate)
    for service, own in services.items():
        for topic, amount in _amounts(own):
            values[topic, service] = write_money(amount, currency) if amount else "free"
    return values


def _amounts(rates: Sequence[Rate]) -> Iterator[tuple[str, Decimal]]:
    """One service's threshold, and its cost if that is the same for every order below it."""
    free = [each.over or Decimal(0) for each in rates if each.amount == 0 and not each.up_to]
    free_over = min(free, default=None)
    paid = [each for each in rates if each.amount != 0 or each.up_to]
    # Beside a paid rate, one that is always free is more likely for a few, such as the town's.
    if free_over or (free_over == 0 and not paid):
        yield FREE_OVER if free_over else COST, free_over
    paid = [each for each in paid if names_the_standard(each.name)] or paid
    is_flat = all(
        each.amount
        and not each.over
        and (not each.up_to or (free_over and each.up_to + 1 >= free_over))
        for each in paid
    )
    if paid and is_flat and free_over != 0:
        yield COST, min(each.amount for each in paid if each.amount)
