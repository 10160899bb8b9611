"""A list's rows by our own column names, and the cells that every format has."""

import re
from unicodedata import normalize

from ingest.files.sheets import Line, Sheet, find_columns, plain_name
from ingest.records import Stock

Fields = dict[str, str]
Rows = dict[Line, Fields]

BLANK = ("", "-", "–", "—", "n/a")
# Spreadsheets translate these.
TRUE = {"true", "yes", "y", "1", "on", "x", "✓", "✔", "ja", "wahr", "vrai", "verdadero", "waar"}
FALSE = {"false", "no", "n", "0", "off", "nein", "falsch", "faux", "falso", "onwaar"}
WITHDRAWN = re.compile(
    "archived|deleted|delisted|disabled|discontinued|draft|hidden|inactive|pending|private"
    "|retired|staging|unlisted|unpublished|withdrawn"
)
STOCK_WORDS = {
    Stock.IN: {"instock", "available", "unlimited", "limitedavailability", "lowstock", *TRUE},
    Stock.PRE_ORDER: {"preorder", "backorder", "onbackorder", "availablefororder"},
    Stock.SOLD_OUT: {"outofstock", "soldout", "unavailable", *FALSE},
}


def stock_in(cell: str) -> Stock | None:
    """A count, a yes or no, or a shop's own word. Anything else says nothing."""
    if re.fullmatch(r"-?\d+(?:[., ]\d{3})*(?:[.,]0+)?", count := flag(cell)):
        return Stock.IN if re.match(r"[0., ]*[1-9]", count) else Stock.SOLD_OUT
    own = {count, plain_name(cell)}
    return next((stock for stock, known in STOCK_WORDS.items() if own & known), None)


def named_rows(sheet: Sheet, names: dict[str, str]) -> Rows:
    """A column that the sheet lacks is empty."""
    return rows_at(sheet, find_columns(sheet.header, names), names)


def rows_at(sheet: Sheet, columns: dict[str, int], names: dict[str, str]) -> Rows:
    empty = dict.fromkeys(names, "")
    return {
        line: empty | {name: cells[index] for name, index in columns.items()}
        for line, cells in sheet.rows.items()
    }


def first(product: Rows, name: str) -> str:
    """What belongs to the product is on one row only, and a sort may have moved it."""
    return next((row[name] for row in product.values() if row[name]), "")


def flag(cell: str) -> str:
    """Without a spreadsheet's apostrophe or decimals, case or a full stop."""
    return re.sub(r"^['’]|[.,]0*$", "", normalize("NFKC", cell).lower()).replace("−", "-")


def why_withdrawn(*statuses: str) -> str | None:
    found = (WITHDRAWN.match(plain_name(status)) for status in statuses)
    return next((f"{each[0]} product" for each in found if each), None)


def variant_of(*options: str) -> str:
    return " / ".join(each for each in options if each.lower() not in (*BLANK, "default title"))


def terms_of(maker: str, kind: str) -> str:
    return " ".join(each for each in (maker, kind) if each.lower() not in BLANK)


def last_category(cell: str, *, is_list: bool = True) -> str:
    """The end of "Home > Lamps", and of the last such path where the cell `is_list` of them."""
    paths = re.split(r"(?<!\\),", cell) if is_list else [cell]
    ends = (path.rpartition(">")[2].replace("\\,", ",").strip() for path in reversed(paths))
    return next((end for end in ends if not re.fullmatch(r"\d*|(?i:uncategori[sz]ed)", end)), "")
