"""Files that have products and amounts, but not what a customer pays today."""

import re
from collections.abc import Iterable

from ingest.files.sheets import Sheet, find_columns, plain_name
from ingest.lists.price_columns import HEADERS, holds_dates, is_price_header, unsigned

_NUMBER = "(?:id|no|nr|num|number|ref|reference|date|status|total)?"
_COUNT = "(?:quantity|qty|units|items)"
# Patterns for plain names.
ORDERS = re.compile(
    rf"order(?:id|no|nr|num|number|ref|date|status|total)|(?:customer|client|buyer)(?:name|email|id)?"
    rf"|lineitem\w+|(?:billing|shipping)(?:name|address\w*)|(?:ship|bill|sold)to|financialstatus"
    rf"|(?:net)?{_COUNT}(?:sold|ordered|shipped|received|purchased)|order(?:ed)?{_COUNT}|ordered"
    r"|date(?:sold|ordered)|solddate|kunde|bestellnummer"
)
TELLTALES = {
    "orders": re.compile(rf"{ORDERS.pattern}|orders?|revenue|(?:net|gross|total)sales"),
    "an invoice or a purchase order": re.compile(
        rf"(?:invoice|purchaseorder|po|receipt|purchase){_NUMBER}|duedate|rechnung\w*"
        r"|(?:line|sub|grand|row|net)?total|total(?:price|cost|amount)|line(?:amount|value)"
        r"|ext(?:ended)?(?:price|cost)|gesamt\w*"
    ),
    "payments": re.compile(
        r"(?:debit|credit)s?(?:amount)?|\w*balance|(?:paid|money)(?:in|out)|withdrawals?|payee|payer"
        rf"|merchant|paid(?:by|to|on|with|at)?|(?:date|amount|price)paid|payment(?:method|type)"
        rf"|(?:transaction|payment|expense)s?(?:type|category|{_NUMBER})|employee|reimburs\w+"
    ),
    "a stock valuation": re.compile(r"(?:stock|inventory|total|asset|cost)value|valuation"),
}
COST = re.compile(
    r"(?:unit|item|total|net|average|avg|landed)?costs?(?:price|each|per\w+)?"
    r"|(?:purchase|buy|buying|supplier|wholesale|trade)(?:price|cost)"
)
MONEY = re.compile(
    rf"{COST.pattern}|\w*(?:amount|total|balance)|(?:stock|inventory|total)?value|lineitemprice"
    r"|debit|credit|(?:paid|money)(?:in|out)|betrag"
)
SUBJECT = re.compile(r"\w*date|details|memo|narrative|reference|category|datum")
QUANTITY = re.compile(rf"{_COUNT}|qnty|count|menge|anzahl|quantité|cantidad")
SHOP_ONLY = {"tags", "image", "image1", "imageurl", "published", "visible", "saleprice"}
TITLE = re.compile(
    r"(?:(?:tax|vat|sales|supplier|commercial|pro ?-?forma) )?invoice\b|purchase order\b"
    r"|receipt\b|order confirmation\b|(?:bank|account) statement\b|(?:\w+ )?expenses\b"
    r"|expense (?:report|claim|sheet)\b|(?:stock|inventory) valuation\b",
    re.I,
)
RENAME_PRICE = "name the column of what customers pay `price`"


def is_lookalike_header(cells: list[str]) -> bool:
    """It has amounts and what they were for, but perhaps no column for a price list."""
    names = [plain_name(cell) for cell in unsigned(cells)]
    others = [name for name in names if not MONEY.fullmatch(name)]
    known = (SUBJECT, QUANTITY, *TELLTALES.values())
    has_subject = "product" in find_columns(others, HEADERS) or any(
        pattern.fullmatch(name) for pattern in known for name in others
    )
    return has_subject and len(others) < len(names)


def why_not_a_shops_list(sheet: Sheet) -> str | None:
    """A shop's export has columns of every sort, so only those of orders count against it."""
    found = (cell for cell in sheet.header if ORDERS.fullmatch(plain_name(cell)))
    return next((_refusal(cell, "orders", "remove that column") for cell in found), None)


def why_not_a_plain_list(sheet: Sheet, titles: Iterable[str]) -> str | None:
    """`titles` are the cells above the header."""
    if sheet.header:
        reason = _telltale(sheet.header) or _doubt(sheet.header)
    else:
        dated = (i for i in range(len(next(iter(sheet.rows.values())))) if holds_dates(sheet, i))
        way_out = "give it a header row with `product` and `price`"
        reason = next((_refusal(i + 1, "payments", way_out) for i in dated), None)
    title = next((cell for cell in titles if TITLE.match(cell)), None)
    if reason or not title:
        return reason
    return f"it is headed {title[:60]!r}. If it is a price list after all, remove that heading."


def _telltale(header: list[str]) -> str | None:
    way_out = "remove that column" + ("" if is_price_header(header) else f" and {RENAME_PRICE}")
    for kind, pattern in TELLTALES.items():
        for cell, bare in zip(header, unsigned(header), strict=True):
            if pattern.fullmatch(plain_name(bare)):
                return _refusal(cell, kind, way_out)
    return None


def _doubt(header: list[str]) -> str | None:
    """Columns that a price list may have too, but under a plainer name."""
    names = {plain_name(bare): cell for cell, bare in zip(header, unsigned(header), strict=True)}
    costs = [cell for name, cell in names.items() if COST.fullmatch(name)]
    if not is_price_header(header):
        amounts = costs or [cell for name, cell in names.items() if MONEY.fullmatch(name)]
        way_out = f"{RENAME_PRICE}, and that of the names `product`"
        return _refusal(amounts[0], "costs" if costs else "payments", way_out)
    found = find_columns(unsigned(header), HEADERS)
    price = header[found["price" if "price" in found else "sale"]]
    if re.search(r"cost|wholesale|trade|purchase|supplier|paid", price, re.I):
        return _refusal(price, "costs", RENAME_PRICE)
    is_for_sale = bool(SHOP_ONLY & names.keys() or re.search("retail|sell|rrp", price, re.I))
    for name, cell in names.items():
        if re.search(r"stock|hand|avail|updat", cell, re.I):
            continue
        if QUANTITY.fullmatch(name) and not is_for_sale:
            return _refusal(cell, "orders", "name that column `stock` or `pack size`")
        if name in ("date", "datum", "fecha"):
            return _refusal(cell, "orders or payments", "name that column `updated`")
        if name in ("supplier", "suppliername") and not (is_for_sale or costs):
            return _refusal(cell, "costs", f"name the column {price!r} `selling price`")
    return None


def _refusal(column: str | int, kind: str, way_out: str) -> str:
    return (
        f"its column {column!r} makes it look like {kind}. "
        f"If it is a price list after all, {way_out}."
    )
