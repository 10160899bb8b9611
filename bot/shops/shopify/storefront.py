"""The catalogue that any visitor can read, at /products.json."""

from collections.abc import Iterator
from itertools import count
from urllib.parse import quote

from pydantic import BaseModel, TypeAdapter

from bot.shops.client import Client, ShopError
from bot.shops.gathering import Amount, Gathered, MaybeAmount, variant_of
from ingest.records import ListedPrice, ShopRead, Stock

PAGE = 250


class _Variant(BaseModel):
    price: Amount
    compare_at_price: MaybeAmount = None
    available: bool = True
    requires_selling_plan: bool = False
    title: str = ""
    option1: str | None = None
    option2: str | None = None
    option3: str | None = None


class _Product(BaseModel):
    handle: str
    title: str
    vendor: str | None = None
    product_type: str | None = None
    requires_selling_plan: bool = False
    variants: list[_Variant]


class _Products(BaseModel):
    products: list[_Product]


class _Meta(BaseModel):
    currency: str | None = None
    country: str | None = None


PRODUCTS, META = TypeAdapter(_Products), TypeAdapter(_Meta)


def read_storefront(client: Client) -> ShopRead:
    gathered = Gathered()
    for product in _products(client):
        for variant in product.variants:
            if product.requires_selling_plan or variant.requires_selling_plan:
                gathered.skip("sold by subscription only")
            else:
                gathered.add(product.handle, _price(product, variant, client.shop.url))
        if not product.variants:
            gathered.skip("no price")
    meta = _meta(client)
    return ShopRead(meta.currency, gathered.prices(), gathered.skipped, meta.country)


def check_storefront(client: Client) -> str:
    client.call("/products.json", params={"limit": 1}).shaped(PRODUCTS)
    return "Its public catalogue can be read"


def _products(client: Client) -> Iterator[_Product]:
    """Until a page brings nothing new, since a short page need not be the last."""
    seen: set[str] = set()
    for number in count(1):
        page = client.call("/products.json", params={"limit": PAGE, "page": number})
        products = page.shaped(PRODUCTS).products
        if not (new := [each for each in products if each.handle not in seen]):
            if len(products) >= PAGE:
                raise ShopError("The shop gives the same page of /products.json again and again.")
            return
        seen.update(each.handle for each in new)
        yield from new


def _price(product: _Product, variant: _Variant, url: str) -> ListedPrice:
    options = variant_of(variant.option1 or variant.title, variant.option2, variant.option3)
    return ListedPrice(
        product.title,
        "" if options == product.title else options,
        variant.price,
        is_reduced=(variant.compare_at_price or 0) > variant.price,
        terms=f"{product.vendor or ''} {product.product_type or ''}",
        link=f"{url}/products/{quote(product.handle, safe='')}",
        stock=Stock.IN if variant.available else Stock.SOLD_OUT,
    )


def _meta(client: Client) -> _Meta:
    """Shopify does not document this page, so a shop may well not have it."""
    try:
        return client.call("/meta.json").shaped(META)
    except ShopError as error:
        if (error.status or 0) >= 429:
            raise
        return _Meta()
