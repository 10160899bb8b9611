"""A WooCommerce shop as its REST API gives it: with scheduled sales, and shipping."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime
from html import unescape
from typing import Any

from pydantic import BaseModel

from bot.shops.client import Client, secret
from bot.shops.gathering import Gathered, MaybeAmount, variant_of
from bot.shops.woocommerce.paging import Item, Named, items, list_of, terms_of, why_not_sold
from bot.shops.woocommerce.shipping import REST, read_zones
from ingest.lists.fields import stock_in
from ingest.records import ListedPrice, Sale, ShopRead

# Each variable product takes a call of its own.
AT_ONCE = 4


class _Option(BaseModel):
    option: str = ""


class _Priced(Item):
    status: str = "publish"
    purchasable: bool = True
    price: MaybeAmount = None
    regular_price: MaybeAmount = None
    sale_price: MaybeAmount = None
    date_on_sale_from_gmt: datetime | None = None
    date_on_sale_to_gmt: datetime | None = None
    stock_status: str = ""
    shipping_class: str = ""
    attributes: tuple[_Option, ...] = ()


class _Product(_Priced, Named):
    slug: str = ""
    type: str
    permalink: str | None = None
    catalog_visibility: str = "visible"
    post_password: str | None = None
    brands: tuple[Named, ...] = ()
    categories: tuple[Named, ...] = ()


class _Setting(BaseModel):
    id: str
    value: Any = None


def read_rest(client: Client) -> ShopRead:
    auth, gathered = key_of(client), Gathered()
    settings = _settings(client, auth)
    basis, sold = _tax_basis(settings), []
    for product in items(client, f"{REST}/products", _Product, auth, status="publish"):
        if reason := why_not_sold(product.type) or _why_hidden(product):
            gathered.skip(reason)
        else:
            sold.append(product)

    def priced(product: _Product) -> list[_Priced]:
        path = f"{REST}/products/{product.id}/variations"
        return [product] if product.type == "simple" else list(items(client, path, _Priced, auth))

    pool = ThreadPoolExecutor(AT_ONCE)
    try:
        for product, variations in zip(sold, pool.map(priced, sold), strict=True):
            for own in variations:
                if price := _price(product, own):
                    gathered.add(product.slug or str(product.id), replace(price, condition=basis))
                else:
                    gathered.skip("no price, or not for sale")
    finally:
        pool.shutdown(cancel_futures=True)
    return ShopRead(
        settings.get("woocommerce_currency"),
        gathered.prices(),
        gathered.skipped,
        str(settings.get("woocommerce_default_country", "")).partition(":")[0] or None,
        zones=read_zones(client, auth, settings),
    )


def check_rest(client: Client) -> str:
    auth = key_of(client)
    client.call(f"{REST}/products", params={"per_page": 1}, auth=auth).shaped(list_of(Item))
    read_zones(client, auth, _settings(client, auth))
    return "The key can read products, settings and shipping zones"


def key_of(client: Client) -> tuple[str, str]:
    return secret(client.shop.key_env), secret(client.shop.secret_env)


def _settings(client: Client, auth: tuple[str, str]) -> dict[str, Any]:
    def group(name: str) -> dict[str, Any]:
        page = client.call(f"{REST}/settings/{name}", auth=auth)
        return {each.id: each.value for each in page.shaped(list_of(_Setting))}

    general = group("general")
    return general | group("tax") if general.get("woocommerce_calc_taxes") == "yes" else general


def _tax_basis(settings: dict[str, Any]) -> str | None:
    """Prices come as they were entered, which need not be as the shop shows them."""
    is_included = settings.get("woocommerce_prices_include_tax") == "yes"
    is_shown_so = settings.get("woocommerce_tax_display_shop") == "incl"
    return None if is_included == is_shown_so else "including tax" if is_included else "plus tax"


def _why_hidden(product: _Product) -> str | None:
    if product.status != "publish":
        return "unpublished product"
    is_hidden = product.catalog_visibility == "hidden" or product.post_password
    return "hidden product" if is_hidden else None


def _price(product: _Product, own: _Priced) -> ListedPrice | None:
    if not (own.price and own.status == "publish" and own.purchasable):
        return None
    usual, dates = (
        own.regular_price or own.price,
        (own.date_on_sale_from_gmt, own.date_on_sale_to_gmt),
    )
    starts, ends = (each and each.replace(tzinfo=UTC) for each in dates)
    # A plug-in may charge what is neither the regular price nor the sale's.
    is_plain = own.price in (usual, own.sale_price)
    sale = Sale(own.sale_price, starts, ends) if own.sale_price and is_plain else None
    is_off = own.price == usual and not (starts or ends)
    return ListedPrice(
        unescape(product.name),
        "" if own is product else unescape(variant_of(*(each.option for each in own.attributes))),
        usual if is_plain else own.price,
        sale=None if is_off else sale,
        is_reduced=not is_plain and own.price < usual,
        terms=unescape(terms_of(product.brands, product.categories)),
        link=product.permalink,
        stock=stock_in(own.stock_status),
        ships_apart=bool(own.shipping_class or product.shipping_class),
    )
