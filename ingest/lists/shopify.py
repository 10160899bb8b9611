"""Shopify's product export, in which the rows of one product share a handle."""

from collections import defaultdict

from ingest.files.sheets import Sheet, find_columns, plain_name
from ingest.lists.fields import (
    FALSE,
    TRUE,
    Fields,
    Rows,
    first,
    flag,
    last_category,
    named_rows,
    stock_in,
    terms_of,
    variant_of,
)
from ingest.lists.pricing import Reading
from ingest.records import Stock

# The older name of each column, then the newer.
HEADERS = {
    "handle": "handle urlhandle",
    "title": "title",
    "price": "variantprice price",
    "former_price": "variantcompareatprice compareatprice",
    "published": "published publishedononlinestore",
    "status": "status",
    "tracker": "variantinventorytracker inventorytracker",
    "count": "variantinventoryqty inventoryquantity",
    "oversells": "variantinventorypolicy continuesellingwhenoutofstock",
    "vendor": "vendor",
    "type": "type producttype customproducttype",
    "category": "productcategory",
    "link": "url link producturl",
    "option name": "option1name",
    "option 1": "option1value",
    "option 2": "option2value",
    "option 3": "option3value",
}
OPTIONS = ("option 1", "option 2", "option 3")


def is_header(cells: list[str]) -> bool:
    return {"handle", "title", "price"} <= find_columns(cells, HEADERS).keys()


def live_products(sheet: Sheet, reading: Reading) -> dict[str, Rows]:
    products: defaultdict[str, Rows] = defaultdict(dict)
    has_trackers = "tracker" in find_columns(sheet.header, HEADERS)
    for line, row in named_rows(sheet, HEADERS).items():
        stock = _stock(row, is_tracked=bool(row["tracker"]) or not has_trackers)
        products[row["handle"] or row["title"]][line] = row | {"stock": stock or ""}
    live = {}
    for handle, product in products.items():
        if reason := _why_not_live(product):
            reading.withdraw(first(product, "title"), reason, len(product))
        else:
            live[handle] = _variants(product)
            reading.skipped["an image only"] += len(product) - len(live[handle])
    return live


def _stock(row: Fields, *, is_tracked: bool) -> Stock | None:
    """Shopify sells what it does not track, whatever the count. Some exports have no counts."""
    counted = stock_in(row["count"])
    if not (counted and is_tracked):
        return counted and Stock.IN
    oversells = flag(row["oversells"]) in ("continue", *TRUE)
    return Stock.PRE_ORDER if counted is Stock.SOLD_OUT and oversells else counted


def _why_not_live(product: Rows) -> str | None:
    if not first(product, "title"):
        return "no product name"
    if (status := plain_name(first(product, "status"))) not in ("", "active"):
        return f"{status} product"
    return "unpublished product" if flag(first(product, "published")) in FALSE else None


def _variants(product: Rows) -> Rows:
    rows = {line: row for line, row in product.items() if row["price"] or row["option 1"]}
    kind = first(product, "type") or last_category(first(product, "category"), is_list=False)
    shared = {
        "product": first(product, "title"),
        "terms": terms_of(first(product, "vendor"), kind),
        "link": first(product, "link"),
    }
    # A product without options has one called Title, whose value is often its name again.
    has_options = len(rows) > 1 or first(product, "option name").lower() != "title"
    options = OPTIONS if has_options else ()
    return {
        line: row | shared | {"variant": variant_of(*(row[option] for option in options))}
        for line, row in rows.items()
    }
