"""The catalogue that any visitor can read, through the Store API."""

from decimal import Decimal
from html import unescape

from pydantic import BaseModel, Field, TypeAdapter

from bot.shops.client import Client, ShopError
from bot.shops.gathering import Gathered, MaybeAmount, variant_of
from bot.shops.woocommerce.paging import Item, Named, items, list_of, terms_of, why_not_sold
from ingest.records import ListedPrice, Sale, ShopRead, Stock

PRODUCTS = "/wp-json/wc/store/v1/products"


class _Prices(BaseModel):
    """In minor units. `sale_price` is left out, since it is filled even off sale."""

    price: MaybeAmount
    regular_price: MaybeAmount = None
    currency_code: str
    currency_minor_unit: int = Field(ge=0, le=8)
    price_range: object = None


class _Value(BaseModel):
    name: str = ""
    value: str | None = None


class _Variation(Item):
    attributes: tuple[_Value, ...] = ()


class _Term(Named):
    slug: str = ""


class _Attribute(Named):
    terms: tuple[_Term, ...] = ()


class _Product(Item, Named):
    slug: str = ""
    type: str = "simple"
    permalink: str | None = None
    prices: _Prices
    is_in_stock: bool = True
    is_on_backorder: bool = False
    is_purchasable: bool = True
    is_password_protected: bool = False
    brands: tuple[Named, ...] = ()
    categories: tuple[Named, ...] = ()
    attributes: tuple[_Attribute, ...] = ()
    variations: tuple[_Variation, ...] = ()

    @property
    def stock(self) -> Stock:
        if not self.is_in_stock:
            return Stock.SOLD_OUT
        return Stock.PRE_ORDER if self.is_on_backorder else Stock.IN


PRODUCT = TypeAdapter(_Product)


def read_store(client: Client) -> ShopRead:
    gathered = Gathered()
    listed = items(client, PRODUCTS, _Product, catalog_visibility="visible")
    products = [each for each in listed if each.type != "variation"]
    has_variations = any(each.variations for each in products)
    variations = items(client, PRODUCTS, _Product, type="variation") if has_variations else ()
    by_id = {each.id: each for each in variations}
    for product in products:
        if reason := why_not_sold(product.type) or _why_hidden(product):
            gathered.skip(reason)
        elif product.variations:
            for each in product.variations:
                own = by_id.get(each.id) or client.call(f"{PRODUCTS}/{each.id}").shaped(PRODUCT)
                _add(gathered, product, own, _options(product, each))
        elif product.prices.price_range:
            gathered.skip("a range of prices with no variations")
        else:
            _add(gathered, product, product, "")
    if len(currencies := {each.prices.currency_code for each in products}) > 1:
        raise ShopError("The shop gave its prices in several currencies.")
    return ShopRead(next(iter(currencies), None), gathered.prices(), gathered.skipped)


def check_store(client: Client) -> str:
    client.call(PRODUCTS, params={"per_page": 1}).shaped(list_of(_Product))
    return "Its public catalogue can be read"


def _why_hidden(product: _Product) -> str | None:
    is_sold = product.is_purchasable or not product.is_in_stock
    return None if is_sold and not product.is_password_protected else "not for sale"


def _options(product: _Product, variation: _Variation) -> str:
    """A variation gives its values' slugs, and none for an attribute that may be any."""
    names = {(a.name, term.slug): term.name for a in product.attributes for term in a.terms}
    values = (names.get((each.name, each.value or ""), each.value) for each in variation.attributes)
    return unescape(variant_of(*values))


def _add(gathered: Gathered, product: _Product, own: _Product, variant: str) -> None:
    prices, unit = own.prices, Decimal(10) ** own.prices.currency_minor_unit
    if not prices.price or _why_hidden(own):
        gathered.skip("no price")
        return
    usual = max(prices.regular_price or 0, prices.price)
    price = ListedPrice(
        unescape(product.name),
        variant,
        usual / unit,
        sale=Sale(prices.price / unit) if prices.price < usual else None,
        terms=unescape(terms_of(product.brands, product.categories)),
        link=product.permalink,
        stock=own.stock,
    )
    gathered.add(product.slug or str(product.id), price)
