"""A spreadsheet of product, variant and price."""

import re
from collections import defaultdict

from ingest.files.sheets import Line, Sheet
from ingest.lists.fields import (
    BLANK,
    FALSE,
    TRUE,
    Fields,
    Rows,
    flag,
    last_category,
    rows_at,
    terms_of,
    variant_of,
    why_withdrawn,
)
from ingest.lists.price_columns import HEADERS, Columns, inferred_columns, named_columns
from ingest.lists.pricing import Reading, priced
from ingest.records import ListedPrice

SINGLY = (*BLANK, "1", "each", "ea", "item", "piece", "pc", "pcs", "unit")
OF_THE_PRODUCT = (
    *("product", "maker", "kind", "link"),
    *("published", "hidden", "status", "availability"),
)
STATES = ("status", "availability", "stock")


def plain_prices(sheet: Sheet, reading: Reading) -> dict[Line, ListedPrice]:
    columns = (not sheet.header and inferred_columns(sheet)) or named_columns(sheet)
    live = {}
    for line, row in _named(sheet, columns).items():
        if reason := _why_not_live(row):
            reading.withdraw(row["product"], reason, variant=row["variant"])
        else:
            live[line] = row | {
                "condition": _condition(row["unit"], columns.basis),
                "terms": terms_of(row["maker"], last_category(row["kind"])),
            }
    return priced(live, reading, sign=columns.sign)


def _named(sheet: Sheet, columns: Columns) -> Rows:
    """A variant with no product beside it belongs to the one above, as in merged cells."""
    names = {name: known for name, known in HEADERS.items() if name != "on_sale"}
    rows = rows_at(sheet, columns.at, names)
    weight = columns.at.get("weight")
    above: Fields = {}
    weights: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for line, row in rows.items():
        cells = sheet.rows[line]
        if row["product"] or not variant_of(*(cells[index] for index in columns.variants)):
            above = row
        # A yes or no in that column may be its visibility. Stock is never the row above's.
        said = "" if flag(row["availability"]) in (*TRUE, *FALSE) else row["availability"]
        row["stock"] = row["stock"] or said or "-"
        row |= {name: row[name] or above.get(name, "") for name in OF_THE_PRODUCT}
        row["variant"] = variant_of(*(cells[i] for i in columns.variants if i != weight))
        weights[row["product"].casefold(), row["variant"]].add(row["weight"])
    if weight is not None and weight in columns.variants:
        for line, row in rows.items():
            differs = len(weights[row["product"].casefold(), row["variant"]]) > 1
            cells = list(sheet.rows[line])
            cells[weight] = _weight(row["weight"], sheet.header[weight], differs)
            row["variant"] = variant_of(*(cells[index] for index in columns.variants))
    return rows


def _weight(cell: str, header: str, differs: bool) -> str:
    """A bare figure is what the parcel weighs, unless nothing else tells two rows apart."""
    if re.fullmatch(r"0[0.,]* ?[a-z]*", cell, re.I):
        return ""
    if not re.fullmatch(r"[\d.,]+", cell):
        return cell
    unit = re.search(r"[(\[]\s*(?:in )?([a-z]+)", header, re.I)
    return f"{cell}{unit[1] if unit else ''}" if differs else ""


def _why_not_live(row: Fields) -> str | None:
    if flag(row["published"]) in (*FALSE, "-1", "2") or flag(row["hidden"]) in TRUE:
        return "unpublished product"
    return why_withdrawn(row["published"], row["hidden"], *(row[n] for n in STATES))


def _condition(unit: str, basis: str) -> str:
    unit = re.sub(r"^(?:per |/ ?)", "", unit, flags=re.I)
    per = "" if unit.lower() in SINGLY else f"per {unit}"
    return " ".join(", ".join(filter(None, (per, basis))).split())
