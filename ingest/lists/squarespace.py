"""Squarespace's product export, in which further variants follow their product untitled."""

from collections import defaultdict

from ingest.files.sheets import Sheet, find_columns
from ingest.lists.fields import (
    FALSE,
    Fields,
    Rows,
    first,
    flag,
    last_category,
    named_rows,
    variant_of,
)
from ingest.lists.pricing import Reading

OPTIONS = range(1, 7)
HEADERS = {
    "id": "productid",
    "url": "producturl",
    "title": "title",
    "price": "price",
    "sale": "saleprice",
    "on_sale": "onsale",
    "categories": "categories",
    "visible": "visible",
    "stock": "stock",
    **{f"name {n}": f"optionname{n}" for n in OPTIONS},
    **{f"value {n}": f"optionvalue{n}" for n in OPTIONS},
}


def is_header(cells: list[str]) -> bool:
    found = find_columns(cells, HEADERS).keys()
    has_switch = "on_sale" in found or "sale" not in found
    return {"title", "price", "name 1", "value 1"} <= found and has_switch


def live_products(sheet: Sheet, reading: Reading) -> dict[str, Rows]:
    live = {}
    for handle, product in _products(sheet, reading).items():
        if flag(first(product, "visible")) in FALSE:
            reading.withdraw(first(product, "title"), "hidden product", len(product))
            continue
        kind = last_category(first(product, "categories").replace("/", ">")).replace("-", " ")
        shared = {"product": first(product, "title"), "terms": kind, "link": first(product, "url")}
        live[handle] = {
            line: row | shared | {"variant": variant_of(*(row[f"value {n}"] for n in OPTIONS))}
            for line, row in product.items()
        }
    return live


def _products(sheet: Sheet, reading: Reading) -> dict[str, Rows]:
    products: defaultdict[str, Rows] = defaultdict(dict)
    handles: dict[str, str] = {}
    handle, head = "", None
    for line, row in named_rows(sheet, HEADERS).items():
        if row["title"] or row["id"]:
            slug = row["url"].rstrip("/").rpartition("/")[2]
            key = row["id"] or slug or row["title"]
            handle = handles.setdefault(key, slug if slug and slug not in products else key)
            head = row
        elif not head or not _continues(head, row):
            reading.skipped["a variant without its product"] += 1
            continue
        products[handle][line] = row
    return products


def _continues(head: Fields, row: Fields) -> bool:
    """A sort parts the variants from their product, and leaves them under one of other options."""
    names = ((head[f"name {n}"].lower(), row[f"name {n}"].lower()) for n in OPTIONS)
    return bool(head["value 1"] and row["value 1"]) and all(b in ("", a) for a, b in names)
