"""The zones of a Shopify shop's general shipping profile."""

from collections.abc import Iterator

from bot.shops.shopify import queries
from bot.shops.shopify.graph import Graph
from bot.shops.shopify.queries import DeliveryZone, Method, Profile, ShopDetails
from ingest.records import Area, Rate, Zone

PROFILES_A_PAGE, ZONES_A_PAGE = 50, 8
ZONES_AT = ("deliveryProfile", "profileLocationGroups", 0, "locationGroupZones")
EVERYWHERE = "ZZ"


def read_zones(graph: Graph, shop: ShopDetails, currency: str) -> tuple[Zone, ...]:
    profiles = graph.pages(queries.PROFILES, ("deliveryProfiles",), Profile, PROFILES_A_PAGE)
    if not (general := next((each for each in profiles if each.default), None)):
        return ()
    groups = [each.location_group.id for each in general.profile_location_groups]
    zones = [
        Zone(tuple(_areas(zone)), tuple(_rates(zone, currency)))
        for group in groups
        for zone in graph.pages(
            queries.ZONES, ZONES_AT, DeliveryZone, ZONES_A_PAGE, profile=general.id, group=group
        )
    ]
    if len(groups) > 1:  # the rate then depends on where the goods are
        zones = [Zone(z.areas, (Rate("", None),)) for z in zones if z.rates]
    return tuple(_as_sold(zones, shop))


def _areas(zone: DeliveryZone) -> Iterator[Area]:
    for each in zone.zone.countries:
        country = None if each.code.rest_of_world else each.code.country_code
        yield Area(country, tuple(province.code for province in each.provinces))


def _as_sold(zones: list[Zone], shop: ShopDetails) -> Iterator[Zone]:
    """The rest of the world is only those other countries that the shop sells to."""
    named = {area.country for zone in zones for area in zone.areas}
    others = [Area(each) for each in shop.ships_to_countries if each not in named]
    for zone in zones:
        if Area(None) in zone.areas and others and Area(EVERYWHERE) not in others:
            zone = Zone((*(each for each in zone.areas if each.country), *others), zone.rates)
        yield zone


def _rates(zone: DeliveryZone, currency: str) -> Iterator[Rate]:
    yield from (_rate(each, currency) for each in zone.method_definitions.nodes if each.active)
    if zone.method_definitions.page_info.has_next_page:
        yield Rate("", None)


def _rate(method: Method, currency: str) -> Rate:
    price, bounds = method.rate_provider.price, method.method_conditions
    totals = {each.operator: each.condition_criteria.amount for each in bounds}
    is_by_weight = any(each.condition_criteria.amount is None for each in bounds)
    if not price or price.currency_code != currency or is_by_weight:
        return Rate(method.name, None)
    over, up_to = totals.get("GREATER_THAN_OR_EQUAL_TO"), totals.get("LESS_THAN_OR_EQUAL_TO")
    return Rate(method.name, price.amount, over, up_to)
