"""A Shopify shop as an app sees it: prices in a market, stock, shipping and policies."""

from collections.abc import Iterator
from itertools import islice

from bot.shops.client import Client, ShopError
from bot.shops.gathering import Gathered, check_size, variant_of
from bot.shops.shopify import queries
from bot.shops.shopify.graph import Graph, part_of
from bot.shops.shopify.queries import Product, Scope, ShopDetails, Variant
from bot.shops.shopify.shipping import read_zones
from ingest.records import ListedPrice, ShopPolicy, ShopRead, Stock

PAGE = 250
# One list pages to 25,000 objects at most, so the next starts after the last id.
IN_ONE_LIST = 20_000
NEEDED = "read_products"
# What each of the other scopes adds.
OPTIONAL = {
    "read_markets": "prices in the account's own market",
    "read_publications": "which products that market has",
    "read_shipping": "shipping zones",
    "read_legal_policies": "policies",
    "read_orders": "orders",
}


def read_admin(client: Client, home: str | None) -> ShopRead:
    """Prices are those of the market that `home` is in."""
    graph, gathered = Graph(client), Gathered()
    scopes = _scopes(graph)
    data = graph.ask(queries.SHOP, {"policies": "read_legal_policies" in scopes})
    check_size(part_of(data, ("productVariantsCount", "count"), int))
    shop = part_of(data, ("shop",), ShopDetails)
    currencies = set()
    for variant in _variants(graph, scopes, home):
        if reason := _why_not_sold(variant.product):
            gathered.skip(reason)
        else:
            gathered.add(variant.product.handle, _price(variant))
            market = variant.contextual_pricing
            currencies.add(market.price.currency_code if market else shop.currency_code)
    if len(currencies) > 1:
        raise ShopError("Shopify gave one market's prices in several currencies.")
    currency = next(iter(currencies), shop.currency_code)
    return ShopRead(
        currency,
        gathered.prices(),
        gathered.skipped,
        shop.shop_address.country_code_v2,
        shop.iana_timezone,
        read_zones(graph, shop, currency) if "read_shipping" in scopes else (),
        tuple(ShopPolicy(p.type.lower(), p.title, p.body, p.url) for p in shop.shop_policies),
    )


def check_admin(client: Client) -> str:
    scopes = _scopes(Graph(client))
    lacking = [f"{what} ({scope})" for scope, what in OPTIONAL.items() if scope not in scopes]
    without = f"It cannot read {'; '.join(lacking)}" if lacking else "It has every scope"
    return f"The app can read products. {without}"


def _scopes(graph: Graph) -> set[str]:
    granted = part_of(
        graph.ask(queries.SCOPES), ("currentAppInstallation", "accessScopes"), list[Scope]
    )
    scopes = {each.handle.replace("write_", "read_") for each in granted}
    if NEEDED not in scopes:
        raise ShopError(f"The Shopify app lacks the scope {NEEDED}.")
    return scopes


def _variants(graph: Graph, scopes: set[str], home: str | None) -> Iterator[Variant]:
    asked = {
        "country": home,
        "market": bool(home) and "read_markets" in scopes,
        "publication": bool(home) and "read_publications" in scopes,
        "shipping": "read_shipping" in scopes,
    }
    later, taken = None, IN_ONE_LIST
    while taken == IN_ONE_LIST:
        found = graph.pages(
            queries.VARIANTS, ("productVariants",), Variant, PAGE, filter=later, **asked
        )
        taken = 0
        for variant in islice(found, IN_ONE_LIST):
            later, taken = f"id:>{variant.id.rpartition('/')[2]}", taken + 1
            yield variant


def _why_not_sold(product: Product) -> str | None:
    if product.status != "ACTIVE":
        return f"{product.status.lower()} product"
    if not (product.online_store_url and product.published_in_context):
        return "unpublished product"
    return "sold by subscription only" if product.requires_selling_plan else None


def _price(variant: Variant) -> ListedPrice:
    product, amount, usual = variant.product, variant.price, variant.compare_at_price
    if market := variant.contextual_pricing:
        amount = market.price.amount
        usual = market.compare_at_price.amount if market.compare_at_price else None
    return ListedPrice(
        product.title,
        "" if variant.title == product.title else variant_of(variant.title),
        amount,
        is_reduced=(usual or 0) > amount,
        terms=f"{product.vendor} {product.product_type}",
        link=product.online_store_url,
        stock=_stock(variant),
        ships_apart=bool(variant.delivery_profile and not variant.delivery_profile.default),
    )


def _stock(variant: Variant) -> Stock:
    if not variant.available_for_sale:
        return Stock.SOLD_OUT
    has_none = variant.inventory_item.tracked and (variant.inventory_quantity or 0) <= 0
    return Stock.PRE_ORDER if has_none else Stock.IN
