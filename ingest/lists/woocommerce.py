"""WooCommerce's product export, in which each variation names its parent."""

import re
from collections import defaultdict

from ingest.files.sheets import Sheet, find_columns, plain_name
from ingest.lists.fields import (
    TRUE,
    Fields,
    Rows,
    flag,
    last_category,
    named_rows,
    terms_of,
    variant_of,
)
from ingest.lists.pricing import Reading

ATTRIBUTES = {f"attribute {n}": f"attribute{n}value attribute{n}values" for n in range(1, 31)}
HEADERS = {
    "id": "id",
    "type": "type",
    "sku": "sku",
    "name": "name",
    "published": "published",
    "visibility": "visibilityincatalog visibilityincatalogue",
    "sale_starts": "datesalepricestarts",
    "sale_ends": "datesalepriceends",
    "sale": "saleprice",
    "price": "regularprice",
    "categories": "categories",
    "brand": "brands brand",
    "stock": "instock",
    "parent": "parent",
    "link": "permalink url link",
    **ATTRIBUTES,
}
UNPUBLISHED = {"-1": "draft product", "2": "pending product", "0": "private product"}
SOLD = {"simple", "variable", "variation", "virtual", "downloadable"}


def is_header(cells: list[str]) -> bool:
    found = find_columns(cells, HEADERS).keys()
    is_its_own = found & {"visibility", "parent", "attribute 1"}
    return {"type", "name", "price"} <= found and bool(is_its_own)


def live_products(sheet: Sheet, reading: Reading) -> dict[str, Rows]:
    rows = {line: _unescaped(row) for line, row in named_rows(sheet, HEADERS).items()}
    parents = {
        key: row
        for row in rows.values()
        if not _is_variation(row)
        for key in (_key(row["sku"]), _key(f"id:{row['id']}"))
        if key not in ("", "id:")
    }
    products: defaultdict[str, Rows] = defaultdict(dict)
    for line, row in rows.items():
        if not (parent := parents.get(_key(row["parent"])) if _is_variation(row) else row):
            reading.skipped["a variation without its product"] += 1
        elif reason := _why_hidden(parent) or _why_hidden(row):
            reading.withdraw(parent["name"], reason)
        elif other := sorted((_types(parent) | _types(row)) - SOLD, key=len):
            reading.skipped[f"{other[0]} product"] += 1
        elif "variable" not in _types(row):
            products[parent["sku"] or parent["id"] or parent["name"]][line] = row | {
                "product": parent["name"],
                "variant": "" if row is parent else _variant(row, parent),
                "terms": terms_of(*(last_category(parent[n]) for n in ("brand", "categories"))),
                "link": row["link"] or parent["link"],
            }
    return products


def _unescaped(row: Fields) -> Fields:
    """The export puts an apostrophe before what a spreadsheet would take for a formula."""
    return {name: cell and re.sub(r"^['’](?=[=+@-])", "", cell) for name, cell in row.items()}


def _key(reference: str) -> str:
    return re.sub(r"^(id:) ?(\d+)(?:[.,]0+)?$", r"\1\2", reference.lower())


def _types(row: Fields) -> set[str]:
    return set(re.findall(r"[\w-]+", row["type"].lower()))


def _is_variation(row: Fields) -> bool:
    return "variation" in row["type"].lower()


def _why_hidden(row: Fields) -> str | None:
    if (published := flag(row["published"])) not in (*TRUE, ""):
        return UNPUBLISHED.get(published, "unpublished product")
    return "hidden product" if plain_name(row["visibility"]) == "hidden" else None


def _variant(row: Fields, parent: Fields) -> str:
    values = variant_of(*(row[name].replace("\\,", ",") for name in ATTRIBUTES))
    return values or row["name"].removeprefix(parent["name"]).lstrip(" -–")
