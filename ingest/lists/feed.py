"""A product feed for Meta or Google, in which the variants of one product share a group id."""

import re
from collections import defaultdict

from ingest.files.sheets import Sheet, find_columns, plain_name
from ingest.lists.fields import (
    Fields,
    Rows,
    last_category,
    named_rows,
    terms_of,
    variant_of,
    why_withdrawn,
)
from ingest.lists.pricing import Reading
from ingest.lists.tidying import tidy_name

_NAMES = {
    "id": "id",
    "group": "itemgroupid",
    "title": "title",
    "price": "price",
    "currency": "currency",
    "sale": "saleprice",
    "sale_period": "salepriceeffectivedate",
    "availability": "availability",
    "status": "status visibility",
    "link": "link",
    "image": "imagelink",
    "brand": "brand",
    "type": "producttype",
    "category": "googleproductcategory fbproductcategory",
    "wear": "condition",
    "size": "size",
    "color": "color colour",
    "material": "material",
    "pattern": "pattern",
    "gender": "gender",
    "age": "agegroup",
    "instalments": "installment",
    "subscription": "subscriptioncost",
}
# A feed that was XML keeps its "g:".
HEADERS = {column: f"{names} g{names.split()[0]}" for column, names in _NAMES.items()}
WORN = re.compile("used|refurbished|openbox")
OTHER_OPTIONS = ("material", "pattern", "gender", "age")


def is_header(cells: list[str]) -> bool:
    found = find_columns(cells, HEADERS).keys()
    is_its_own = found & {"group", "image", "sale_period"} or {"availability", "link"} <= found
    return {"id", "title", "price"} <= found and bool(is_its_own)


def live_products(sheet: Sheet, reading: Reading) -> dict[str, Rows]:
    live: defaultdict[str, Rows] = defaultdict(dict)
    for handle, group in _groups(sheet).items():
        handles: dict[str, str] = {}  # a group may have several names
        for line, row in _named(group).items():
            if reason := why_withdrawn(row["availability"], row["status"]):
                reading.withdraw(row["product"], reason, variant=row["variant"])
            elif row["instalments"] or row["subscription"]:
                reading.skipped["a price with further payments"] += 1
            else:
                own = f"{handle}-{len(handles) + 1}" if handles else handle
                live[handles.setdefault(tidy_name(row["product"]).casefold(), own)][line] = row
    return live


def _groups(sheet: Sheet) -> dict[str, Rows]:
    """With no group id, items with a size or colour go by their title and brand."""
    groups: defaultdict[str, Rows] = defaultdict(dict)
    first_ids: dict[tuple[str, str], str] = {}
    for line, row in named_rows(sheet, HEADERS).items():
        if row["price"].startswith("#"):  # the remarks of Meta's template
            continue
        own = row["id"] or row["title"]
        if not row["group"] and (row["size"] or row["color"]):
            own = first_ids.setdefault((row["title"], row["brand"]), own)
        groups[row["group"] or own][line] = row
    return groups


def _named(group: Rows) -> Rows:
    """Titles lose their options where that leaves the whole group one name."""
    rows = list(group.values())
    varying = (name for name in OTHER_OPTIONS if len({row[name] for row in rows}) > 1)
    options = ("size", "color", *varying) if len(rows) > 1 or rows[0]["group"] else ()
    stems = {_stem(row, options) for row in rows} if len({r["title"] for r in rows}) > 1 else set()
    stem = stems.pop() if len(stems) == 1 else ""
    return {line: _item(row, stem, options) for line, row in group.items()}


def _item(row: Fields, stem: str, options: tuple[str, ...]) -> Fields:
    wear = row["wear"].replace("_", " ") if WORN.match(plain_name(row["wear"])) else ""
    kind = last_category(row["type"]) or last_category(row["category"], is_list=False)
    return row | {
        "product": stem or row["title"],
        "variant": variant_of(*(row[name] for name in options), wear),
        "terms": terms_of(row["brand"], kind),
    }


def _stem(row: Fields, options: tuple[str, ...]) -> str:
    title = row["title"]
    for value in sorted(filter(None, (row[name] for name in options)), key=len, reverse=True):
        option = rf"(?<![\w'’])(?:size:? |colou?r:? |in )?{re.escape(value)}(?![\w'’])"
        if found := list(re.finditer(option, title, re.I)):
            title = title[: found[-1].start()] + title[found[-1].end() :]
    return " ".join(re.sub(r"\([\s,/|–-]*\)", "", title).split()).strip(" ,/|:–-")
