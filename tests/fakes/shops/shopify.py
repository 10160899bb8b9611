"""Shopify. Its Admin API runs each query against `admin.graphql`."""

import re
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from graphql import build_schema, graphql_sync

from tests.fakes.loopback import Reply, http_server
from tests.fakes.shops import KEY, SECRET, TOKEN, FakeShop

SCHEMA = build_schema(Path(__file__).with_name("admin.graphql").read_text("utf-8"))
SCOPES = ("products", "markets", "publications", "shipping", "legal_policies", "orders")
MARKETS = {"US": "USD"}
THROTTLED = Reply(
    {
        "errors": [{"message": "Throttled", "extensions": {"code": "THROTTLED"}}],
        "extensions": {
            "cost": {
                "requestedQueryCost": 52,
                "throttleStatus": {"currentlyAvailable": 50, "restoreRate": 100.0},
            }
        },
    }
)


def connection(nodes, first, after=None, most=None):
    start = int(after or 0)
    stop = start + min(first, most or first)
    page = {"hasNextPage": stop < len(nodes), "endCursor": str(stop)}
    return {"pageInfo": page, "nodes": nodes[start:stop]}


@dataclass
class FakeShopify(FakeShop):
    scopes: list[str] = field(default_factory=lambda: [f"read_{each}" for each in SCOPES])
    tokens: set[str] = field(default_factory=lambda: {TOKEN})
    largest_page: int = 250
    has_meta: bool = True

    platform, signature_header = "shopify", "X-Shopify-Hmac-Sha256"

    def page_asked(self, call, query):
        if "query Variants" in call.body.get("query", ""):
            return int(call.body["variables"]["after"] or 0) // self.page_size + 1
        return super().page_asked(call, query)

    def route(self, path, query, call):
        if path == "/products.json":
            size = min(int(query.get("limit", 30)), self.page_size)
            start = (int(query.get("page", 1)) - 1) * size
            shown = [each for each in self.goods if each.state in ("live", "subscription")]
            return Reply({"products": list(map(self._public, shown[start : start + size]))})
        if path == "/meta.json" and self.has_meta:
            return Reply({"currency": self.currency, "country": self.country})
        if path == "/admin/oauth/access_token":
            return self._grant(call.body)
        if path == "/admin/api/2026-04/graphql.json":
            return self._query(call)
        return Reply("Not found", 404)

    def _public(self, goods):
        variants = [
            {
                "title": each.option or "Default Title",
                "option1": each.option or "Default Title",
                "option2": None,
                "price": each.price,
                "compare_at_price": each.usual,
                "available": each.in_stock,
            }
            for each in goods.variants
        ]
        own = {"handle": goods.handle, "title": goods.title, "body_html": "<p>Made here.</p>"}
        own |= {"requires_selling_plan": goods.state == "subscription"}
        return own | {"vendor": goods.vendor, "product_type": goods.kind, "variants": variants}

    def _grant(self, form):
        if form != {"grant_type": "client_credentials", "client_id": KEY, "client_secret": SECRET}:
            return Reply({"error": "invalid_client"}, 401)
        self.tokens.add(token := f"granted-{len(self.calls)}")
        return Reply({"access_token": token, "expires_in": 86399})

    def _query(self, call):
        if call.headers.get("x-shopify-access-token") not in self.tokens:
            return Reply({"errors": "[API] Invalid API key or access token"}, 401)
        variables = call.body["variables"]
        if variables.get("first", 0) > self.largest_page:
            cost = {"code": "MAX_COST_EXCEEDED", "cost": 1500, "maxCost": 1000}
            return Reply({"errors": [{"message": "Too costly", "extensions": cost}]})
        result = graphql_sync(SCHEMA, call.body["query"], self._root(), variable_values=variables)
        return Reply(result.formatted)

    def _needing(self, scope, value):
        def resolve(info, **arguments):
            if scope not in self.scopes:
                raise PermissionError(f"Access denied for {info.field_name} field.")
            return value(**arguments) if callable(value) else value

        return resolve

    def _root(self):
        pairs = [(goods, variant) for goods in self.goods for variant in goods.variants]
        policy = {"type": "REFUND_POLICY", "title": "Refunds", "body": "<p>30 days.</p>"}
        shop = {
            "currencyCode": self.currency,
            "ianaTimezone": "Europe/London",
            "shipsToCountries": ["GB", "FR", "DE", "US", "CA"],
            "shopAddress": {"countryCodeV2": self.country},
            "shopPolicies": self._needing("read_legal_policies", [policy | {"url": self.url}]),
        }

        def variants(first, after=None, query=None, **_):
            later = range(int((query or "id:>0").removeprefix("id:>")), len(pairs))
            page = connection(later, first, after, self.page_size)
            return page | {"nodes": [self._variant(at + 1, *pairs[at]) for at in page["nodes"]]}

        def orders(first, query):
            """Looser than Shopify's search, which also finds what is only alike."""
            terms = re.findall(r'"#?([^"]+)"', query.lower())
            found = (o for o in self.orders if any(t in f"{o.number} {o.email}" for t in terms))
            return connection(list(map(self._order, found)), first)

        return {
            "orders": self._needing("read_orders", orders),
            "currentAppInstallation": {"accessScopes": [{"handle": each} for each in self.scopes]},
            "shop": shop,
            "productVariantsCount": {"count": len(pairs)},
            "productVariants": self._needing("read_products", variants),
            "deliveryProfiles": self._needing("read_shipping", connection([self._profile()], 9)),
            "deliveryProfile": self._needing("read_shipping", self._profile()),
        }

    def _variant(self, number, goods, variant):
        def in_market(context):
            currency = MARKETS.get(context["country"], self.currency)
            if currency != self.currency:
                return {"price": self._money(variant.abroad or variant.price, currency)}
            usual = variant.usual and self._money(variant.usual)
            return {"price": self._money(variant.price), "compareAtPrice": usual}

        product = {
            "handle": goods.handle,
            "title": goods.title,
            "vendor": goods.vendor,
            "productType": goods.kind,
            "status": "DRAFT" if goods.state == "draft" else "ACTIVE",
            "onlineStoreUrl": None
            if goods.state == "hidden"
            else f"{self.url}/products/{goods.handle}",
            "requiresSellingPlan": goods.state == "subscription",
            "publishedInContext": self._needing("read_publications", True),
        }
        return {
            "id": f"gid://shopify/ProductVariant/{number}",
            "title": variant.option or "Default Title",
            "price": variant.price,
            "compareAtPrice": variant.usual,
            "availableForSale": variant.in_stock,
            "inventoryQuantity": 17 * (variant.in_stock and not variant.pre_order),
            "inventoryItem": {"tracked": True},
            "deliveryProfile": self._needing("read_shipping", {"default": not goods.ships_apart}),
            "contextualPricing": self._needing("read_markets", in_market),
            "product": product,
        }

    def _order(self, order):
        parcels = [
            {
                "status": "SUCCESS",
                "displayStatus": "IN_TRANSIT",
                "createdAt": f"{day}T10:00:00Z",
                "trackingInfo": [{"url": f"https://track.example/{order.number}-{at}"}],
            }
            for at, day in enumerate(order.parcels, 1)
        ]
        sent = "FULFILLED" if order.is_all_sent else "PARTIALLY_FULFILLED"
        paid = {"paid": "PAID", "unpaid": "PENDING", "cancelled": "REFUNDED"}[order.state]
        return {
            "name": f"#{order.number}",
            "email": order.email,
            "createdAt": f"{order.placed}T09:00:00Z",
            "cancelledAt": f"{order.placed}T11:00:00Z" if order.state == "cancelled" else None,
            "displayFinancialStatus": paid,
            "displayFulfillmentStatus": sent if parcels else "UNFULFILLED",
            "fulfillments": parcels,
        }

    def _money(self, amount, currency=None):
        return {
            "__typename": "MoneyV2",
            "amount": amount,
            "currencyCode": currency or self.currency,
        }

    def _profile(self):
        def method(name, price, over=None, active=True):
            fixed = {"__typename": "DeliveryRateDefinition", "price": self._money(price)}
            bound = {"field": "TOTAL_PRICE", "operator": "GREATER_THAN_OR_EQUAL_TO"}
            return {
                "name": name,
                "active": active,
                "rateProvider": fixed if price else {"__typename": "DeliveryParticipant"},
                "methodConditions": [bound | {"conditionCriteria": self._money(over)}] * bool(over),
            }

        def zone(codes, *methods):
            own = [
                {"code": {"countryCode": c, "restOfWorld": False}, "provinces": []} for c in codes
            ]
            return {"zone": {"countries": own}, "methodDefinitions": connection(methods, 20)}

        at_home = method("Standard", "4.5"), method("Free", "0.0", "60.0"), method("Express", "9.0")
        zones = [
            zone(["GB"], *at_home, method("Old rate", "1.0", active=False)),
            zone(["FR", "DE"], method("Tracked", "12.0")),
            zone(["US"], method("Courier", None)),
        ]
        group = {
            "locationGroup": {"id": "gid://shopify/DeliveryLocationGroup/1"},
            "locationGroupZones": lambda _, first, after=None: connection(zones, first, after, 2),
        }
        return {
            "id": "gid://shopify/DeliveryProfile/1",
            "default": True,
            "profileLocationGroups": [group],
        }


@contextmanager
def fake_shopify(**options):
    shop = FakeShopify(**options)
    with http_server(shop.answer) as shop.url:
        yield shop
