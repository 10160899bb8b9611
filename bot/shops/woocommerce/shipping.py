"""A WooCommerce shop's shipping zones."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import cache
from typing import Any

from pydantic import BaseModel

from bot.shops.client import Client
from bot.shops.woocommerce.paging import Item, list_of
from ingest.records import Area, Rate, Zone

REST = "/wp-json/wc/v3"
# The zone of all that the others leave.
ELSEWHERE = 0
PLAIN_AMOUNT = re.compile(r"\d{1,9}(?:[.,]\d\d?)?")


class _Zone(Item):
    order: int = 0


class _Location(BaseModel):
    code: str
    type: str


class _Value(BaseModel):
    value: Any = None


class _Method(BaseModel):
    method_id: str
    title: str = ""
    enabled: bool
    settings: dict[str, _Value] | list[object] = {}  # PHP writes an empty one as a list

    def setting(self, name: str) -> str:
        found = self.settings.get(name) if isinstance(self.settings, dict) else None
        return str(found.value or "").strip() if found else ""


class _Coded(BaseModel):
    code: str


class _Continent(_Coded):
    countries: list[_Coded]


def read_zones(
    client: Client, auth: tuple[str, str], settings: Mapping[str, Any]
) -> tuple[Zone, ...]:
    def get(path: str, item: type[BaseModel]) -> Any:
        return client.call(f"{REST}/{path}", auth=auth).shaped(list_of(item))

    @cache
    def continents() -> dict[str, list[str]]:
        return {c.code: [e.code for e in c.countries] for c in get("data/continents", _Continent)}

    def areas(zone: _Zone) -> Iterator[Area]:
        own = [] if zone.id == ELSEWHERE else get(f"shipping/zones/{zone.id}/locations", _Location)
        is_partial = any(each.type == "postcode" for each in own)
        if not (wider := [each for each in own if each.type != "postcode"]):
            yield Area(home if is_partial else None, (), is_partial)
        for each in wider:
            for code in (
                continents().get(each.code, []) if each.type == "continent" else [each.code]
            ):
                country, _, state = code.partition(":")
                yield Area(country, (state,) * bool(state), is_partial)

    if settings.get("woocommerce_ship_to_countries") == "disabled":
        return ()
    home = str(settings.get("woocommerce_default_country", "")).partition(":")[0]
    is_taxed = settings.get("woocommerce_calc_taxes") == "yes"
    zones = []
    for zone in sorted(get("shipping/zones", _Zone), key=lambda z: (z.id == ELSEWHERE, z.order)):
        methods = get(f"shipping/zones/{zone.id}/methods", _Method)
        rates = (_rate(each, is_taxed=is_taxed) for each in methods if each.enabled)
        zones.append(Zone(tuple(areas(zone)), tuple(filter(None, rates))))
    return tuple(_as_allowed(zones, settings))


def _as_allowed(zones: list[Zone], settings: Mapping[str, Any]) -> Iterator[Zone]:
    """The general settings may narrow down the countries, whatever the zones say."""
    shipped, sold = (settings.get(f"woocommerce_{k}_countries") for k in ("ship_to", "allowed"))
    kind = "ship_to" if shipped == "specific" else "allowed" if not shipped else None
    if kind == "allowed" and sold == "all_except":
        yield Zone(tuple(map(Area, settings.get("woocommerce_all_except_countries") or ())), ())
    if "specific" not in (shipped, kind and sold):
        yield from zones
        return
    allowed = settings.get(f"woocommerce_specific_{kind}_countries") or []
    for zone in zones:
        own = [each for each in zone.areas if each.country in allowed]
        yield Zone((*own, *map(Area, allowed * (Area(None) in zone.areas))), zone.rates)


def _rate(method: _Method, *, is_taxed: bool) -> Rate | None:
    """None for what is not shipping, or not for everyone."""
    if method.method_id in ("local_pickup", "pickup_location"):
        return None
    if method.method_id == "free_shipping":
        if not (requires := method.setting("requires")):
            return Rate(method.title, Decimal(0))
        over = _amount(method.setting("min_amount"))
        is_open = requires in ("min_amount", "either") and over is not None
        return Rate(method.title, Decimal(0), over) if is_open else None
    # Costs are entered without tax, and may be formulas or differ by a product's class.
    gets_tax = is_taxed and method.setting("tax_status") != "none"
    is_flat = method.method_id == "flat_rate" and not (gets_tax or method.setting("no_class_cost"))
    return Rate(method.title, _amount(method.setting("cost")) if is_flat else None)


def _amount(text: str) -> Decimal | None:
    return Decimal(text.replace(",", ".")) if PLAIN_AMOUNT.fullmatch(text) else None
