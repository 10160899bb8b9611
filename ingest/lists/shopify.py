"""Shopify's product export, in which the rows of one product share a handle."""

from collections import Counter, defaultdict
from dataclasses import replace

from ingest.files.amounts import Amount, parse_amounts
from ingest.files.sheets import Line, Sheet, find_columns, plain_name
from ingest.records import ListedPrice

# The older name of each column, then the newer.
HEADERS = {
    "handle": "handle urlhandle",
    "title": "title",
    "price": "variantprice price",
    "published": "published publishedononlinestore",
    "status": "status",
    "option name": "option1name",
    "option 1": "option1value",
    "option 2": "option2value",
    "option 3": "option3value",
}
OPTIONS = ("option 1", "option 2", "option 3")
FALSE = {"false", "no", "0", "falsch", "faux", "falso", "onwaar"}  # spreadsheets translate it

Fields = dict[str, str]
Product = dict[Line, Fields]


def is_shopify_header(cells: list[str]) -> bool:
    return {"handle", "title", "price"} <= find_columns(cells, HEADERS).keys()


def shopify_prices(sheet: Sheet, skipped: Counter[str]) -> dict[Line, ListedPrice]:
    """The prices of the products that are on sale to the public."""
    listed: dict[str, dict[Line, ListedPrice]] = {}
    products = _live_products(sheet, skipped)
    rows = {line: row for product in products.values() for line, row in product.items()}
    amounts = parse_amounts({line: row["price"] for line, row in rows.items()})
    for handle, product in products.items():
        listed[handle] = _prices(product, amounts)
        unpriced = (row for line, row in product.items() if line not in amounts)
        skipped.update("no price" if row["option 1"] else "an image only" for row in unpriced)
    return _with_distinct_names(listed)


def _live_products(sheet: Sheet, skipped: Counter[str]) -> dict[str, Product]:
    columns = find_columns(sheet.header, HEADERS)
    products: defaultdict[str, Product] = defaultdict(dict)
    for line, cells in sheet.rows.items():
        row = {name: cells[columns[name]] if name in columns else "" for name in HEADERS}
        products[row["handle"] or row["title"]][line] = row
    reasons = {handle: _why_not_live(product) for handle, product in products.items()}
    skipped.update(reason for handle, reason in reasons.items() if reason for _ in products[handle])
    return {handle: product for handle, product in products.items() if not reasons[handle]}


def _why_not_live(product: Product) -> str | None:
    if not _first(product, "title"):
        return "no product name"
    if (status := plain_name(_first(product, "status"))) not in ("", "active"):
        return f"{status} product"
    return "unpublished product" if plain_name(_first(product, "published")) in FALSE else None


def _first(product: Product, name: str) -> str:
    """What belongs to the product is on one row only, and a sort may have moved it."""
    return next((row[name] for row in product.values() if row[name]), "")


def _prices(product: Product, amounts: dict[Line, Amount]) -> dict[Line, ListedPrice]:
    priced = [line for line in product if line in amounts]
    title = _first(product, "title")
    # A product without options has one called Title, whose value is often its name again.
    has_options = len(priced) > 1 or _first(product, "option name").lower() != "title"
    return {
        line: ListedPrice(title, _variant(product[line]) if has_options else "", *amounts[line])
        for line in priced
    }


def _variant(row: Fields) -> str:
    values = (row[option] for option in OPTIONS)
    return " / ".join(value for value in values if value.lower() not in ("", "default title"))


def _with_distinct_names(listed: dict[str, dict[Line, ListedPrice]]) -> dict[Line, ListedPrice]:
    """Products that share a title but not a price get their handle added to it."""
    by_title: defaultdict[str, set[tuple[str, object]]] = defaultdict(set)
    for handle, prices in listed.items():
        for price in prices.values():
            by_title[price.product.casefold()].add((handle, price.amount))
    shared = {
        title
        for title, pairs in by_title.items()
        if all(len(set(values)) > 1 for values in zip(*pairs, strict=True))
    }
    return {
        line: replace(price, product=f"{price.product} ({handle})")
        if price.product.casefold() in shared
        else price
        for handle, prices in listed.items()
        for line, price in prices.items()
    }
