"""WooCommerce's Store API and REST API."""

import base64
import html
import re
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Decimal

from tests.fakes.loopback import Reply, http_server
from tests.fakes.shops import KEY, SECRET, FakeShop

STORE, REST = "/wp-json/wc/store/v1/products", "/wp-json/wc/v3"
# A variation's id is its product's times this, plus its place.
VARIATIONS = 100_000


def method(kind, title, enabled=True, **settings):
    values = {name: {"id": name, "value": value} for name, value in settings.items()}
    return {"method_id": kind, "title": title, "enabled": enabled, "settings": values or []}


def usual_zones():
    at_home = [
        method("flat_rate", "Standard", cost="4.50"),
        method("free_shipping", "Free", requires="min_amount", min_amount="60"),
        method("flat_rate", "Express", cost="9"),
        method("flat_rate", "Old rate", enabled=False, cost="1"),
        method("local_pickup", "Collect"),
    ]
    return [
        ([], []),
        ([("country", "GB")], at_home),
        ([("continent", "EU")], [method("flat_rate", "Tracked", cost="12")]),
        ([("country", "US")], [method("flat_rate", "Courier", cost="10 + 2 * [qty]")]),
    ]


@dataclass
class FakeWoo(FakeShop):
    settings: dict = field(default_factory=dict)
    zones: list = field(default_factory=usual_zones)

    platform, signature_header = "woocommerce", "X-WC-Webhook-Signature"

    def route(self, path, query, call):
        if path == STORE:
            return self._store(query)
        basic = "Basic " + base64.b64encode(f"{KEY}:{SECRET}".encode()).decode()
        if not path.startswith(REST):
            return Reply({"code": "rest_no_route"}, 404)
        if call.authorization != basic:
            return Reply({"code": "woocommerce_rest_cannot_view"}, 401)
        return self._rest(path.removeprefix(REST), query)

    def _page(self, items, query, shape):
        size = min(int(query.get("per_page", 10)), self.page_size)
        start = (int(query.get("page", 1)) - 1) * size
        totals = {"X-WP-Total": str(len(items)), "X-WP-TotalPages": str(-(-len(items) // size))}
        return Reply([shape(*each) for each in items[start : start + size]], headers=totals)

    def _numbered(self, *left_out):
        return [(n, each) for n, each in enumerate(self.goods, 1) if each.state not in left_out]

    def _common(self, number, goods):
        kind = "variable" if goods.variants[0].option else "simple"
        return {
            "id": number,
            "name": html.escape(goods.title),
            "slug": goods.handle,
            "type": "subscription" if goods.state == "subscription" else kind,
            "permalink": f"{self.url}/products/{goods.handle}",
            "brands": [{"name": goods.vendor}],
            "categories": [{"name": goods.kind}],
        }

    def _store(self, query):
        hidden = ["hidden"] * (query.get("catalog_visibility") == "visible")
        listed = self._numbered("draft", *hidden)
        if query.get("type") != "variation":
            return self._page(listed, query, self._in_store)
        variations = [(n, g, at) for n, g in listed for at, v in enumerate(g.variants) if v.option]
        return self._page(variations, query, self._in_store)

    def _in_store(self, number, goods, at=None):
        variant = goods.variants[at or 0]
        price, usual = (
            str(int(Decimal(p) * 100)) for p in (variant.price, variant.usual or variant.price)
        )
        prices = {"price": price, "regular_price": usual, "sale_price": price, "price_range": None}
        prices |= {"currency_code": self.currency, "currency_minor_unit": 2}
        own = self._common(number, goods) | {"prices": prices, "is_in_stock": variant.in_stock}
        own |= {"is_on_backorder": variant.pre_order}
        if at is not None:
            return own | {"id": number * VARIATIONS + at, "type": "variation", "parent": number}
        options = [each.option for each in goods.variants if each.option]
        terms = [{"name": each, "slug": each.lower()} for each in options]
        variations = [
            {
                "id": number * VARIATIONS + at,
                "attributes": [{"name": "Size", "value": each.lower()}],
            }
            for at, each in enumerate(options)
        ]
        return own | {"attributes": [{"name": "Size", "terms": terms}], "variations": variations}

    def _rest(self, path, query):
        if path == "/products":
            drafts = ["draft"] * (query.get("status") == "publish")
            return self._page(self._numbered(*drafts), query, self._product)
        if found := re.fullmatch(r"/products/(\d+)/variations", path):
            own = enumerate(self.goods[int(found[1]) - 1].variants, int(found[1]) * VARIATIONS)
            return self._page(list(own), query, self._priced)
        if path == "/orders":
            found = (each for each in self.orders if query["search"] in each.email.lower())
            return Reply(list(map(self._order, found)))
        if path.startswith("/settings/"):
            own = {"currency": self.currency, "default_country": self.country} | self.settings
            return Reply([{"id": f"woocommerce_{name}", "value": own[name]} for name in own])
        if path == "/data/continents":
            return Reply([{"code": "EU", "countries": [{"code": c} for c in ("GB", "FR", "DE")]}])
        if path == "/shipping/zones":
            return Reply([{"id": at, "order": at} for at in range(len(self.zones))])
        number, part = re.fullmatch(r"/shipping/zones/(\d+)/(locations|methods)", path).groups()
        locations, methods = self.zones[int(number)]
        return Reply(
            methods if part == "methods" else [{"type": t, "code": c} for t, c in locations]
        )

    def _order(self, order):
        is_sent = order.parcels and order.is_all_sent
        paid = "completed" if is_sent else "processing"
        return {
            "number": order.number,
            "status": {"paid": paid, "unpaid": "on-hold"}.get(order.state, order.state),
            "billing": {"email": order.email, "first_name": "Imogen", "address_1": "4 Mill Lane"},
            "date_created_gmt": f"{order.placed}T09:00:00",
            "date_completed_gmt": f"{order.parcels[-1]}T10:00:00" if is_sent else None,
        }

    def _product(self, number, goods):
        own = {
            "status": "draft" if goods.state == "draft" else "publish",
            "catalog_visibility": "hidden" if goods.state == "hidden" else "visible",
            "shipping_class": "bulky" * goods.ships_apart,
            "attributes": [{"name": "Size", "options": [each.option for each in goods.variants]}],
        }
        return self._priced(number, goods.variants[0]) | self._common(number, goods) | own

    def _priced(self, number, variant):
        stock = "instock" if variant.in_stock else "outofstock"
        sale, starts, ends = variant.coming_sale or (variant.usual and variant.price, None, None)
        return {
            "id": number,
            "price": variant.price,
            "regular_price": variant.usual or variant.price,
            "sale_price": sale or "",
            "date_on_sale_from_gmt": starts,
            "date_on_sale_to_gmt": ends,
            "stock_status": "onbackorder" if variant.pre_order else stock,
            "attributes": [{"name": "Size", "option": variant.option}],
        }


@contextmanager
def fake_woo(**options):
    shop = FakeWoo(**options)
    with http_server(shop.answer) as shop.url:
        yield shop
