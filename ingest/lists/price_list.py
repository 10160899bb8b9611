"""A price list: a shop's product export, a feed, or a spreadsheet of product, variant and price."""

from collections.abc import Callable
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from ingest.files.delimited import MAX_TITLE_ROWS, HeaderTest
from ingest.files.formats import Format, format_of
from ingest.files.sheets import Line, Sheet, find_columns, read_sheets
from ingest.histories.table import is_message_header
from ingest.lists import feed, shopify, squarespace, woocommerce
from ingest.lists.fields import Rows
from ingest.lists.lookalikes import is_lookalike_header, why_not_a_plain_list, why_not_a_shops_list
from ingest.lists.plain import plain_prices
from ingest.lists.price_columns import header_sign, inferred_columns, is_price_header
from ingest.lists.pricing import Reading, priced_products
from ingest.lists.tidying import tidy_ended, tidy_products, tidy_rows, tidy_withdrawn
from ingest.records import ExportError, ListedPrice, PriceList


class Shop(NamedTuple):
    layout: str
    is_header: HeaderTest
    live_products: Callable[[Sheet, Reading], dict[str, Rows]]
    in_utc: bool = False


SHOPS = (
    Shop("shopify", shopify.is_header, shopify.live_products),
    Shop("woocommerce", woocommerce.is_header, woocommerce.live_products),
    Shop("squarespace", squarespace.is_header, squarespace.live_products),
    Shop("product feed", feed.is_header, feed.live_products, in_utc=True),
)
SHOP_PRICE = {"price": "variantprice regularprice price"}


def is_price_list(path: Path) -> bool:
    """Judged by the first rows. False for messages, archives and files that cannot be read.

    True for orders, invoices and the like, which `read_price_list` refuses with the reason.
    """
    try:
        if not path.is_file() or format_of(path) is Format.ARCHIVE:
            return False
        sheets = _sheets(path, _is_list_or_message_header, preview=True)
    except (ExportError, OSError):
        return False
    has_messages = any(is_message_header(s.header) and not _shop(s.header) for s in sheets)
    return not has_messages and bool(_price_sheets(sheets))


def read_price_list(path: Path, *, day_first: bool | None = None) -> PriceList:
    """One price for each product and variant. `day_first` settles a sale's 03/04/2026."""
    reading = Reading(day_first)
    sheets = _list_sheets(path, reading)
    rows: dict[Line, ListedPrice] = {}
    products: dict[str, list[ListedPrice]] = {}
    for sheet in sheets:
        if shop := _shop(sheet.header):
            for handle, listed in _shop_prices(shop, sheet, reading).items():
                products.setdefault(handle, []).extend(listed)
        else:
            rows |= plain_prices(sheet, reading)
    prices = tidy_products(products, reading.skipped)
    if rows:
        others: dict[Line, ListedPrice] = {f"{p.product!r} {p.variant}".strip(): p for p in prices}
        prices = tidy_rows(others | rows, reading.skipped)
    skipped = +reading.skipped
    if not prices:
        reasons = "".join(f" Skipped {count}: {reason}." for reason, count in skipped.items())
        raise ExportError(f"{path} has a header but no prices.{reasons}")
    layout = shop.layout if (shop := _shop(sheets[0].header)) else "price list"
    withdrawn = tidy_withdrawn(reading.withdrawn, prices)
    return PriceList(layout, prices, skipped, withdrawn, tidy_ended(reading.discontinued, prices))


def _shop(header: list[str]) -> Shop | None:
    return next((shop for shop in SHOPS if shop.is_header(header)), None)


def _is_list_header(cells: list[str]) -> bool:
    return is_price_header(cells) or bool(_shop(cells))


def _is_list_or_message_header(cells: list[str]) -> bool:
    return _is_list_header(cells) or is_message_header(cells)


def _sheets(path: Path, is_header: HeaderTest, *, preview: bool = False) -> list[Sheet]:
    """A lookalike's header is sought last, since a title row may pass for one."""
    sheets = read_sheets(path, is_header, preview=preview)
    if any(sheet.header for sheet in sheets):
        return sheets
    lookalikes = read_sheets(path, is_lookalike_header, preview=True)
    return lookalikes if any(sheet.header for sheet in lookalikes) else sheets


def _price_sheets(sheets: list[Sheet]) -> list[Sheet]:
    named = [sheet for sheet in sheets if sheet.header]
    return named or [sheet for sheet in sheets if len(sheets) == 1 and inferred_columns(sheet)]


def _list_sheets(path: Path, reading: Reading) -> list[Sheet]:
    """Those that are plainly price lists. The others are counted."""
    sheets = _sheets(path, _is_list_header)
    tops = {top.name: top for top in read_sheets(path, lambda _: False, preview=True)}
    refusals = {s.name: _why_not_a_list(s, tops.get(s.name)) for s in _price_sheets(sheets)}
    if not refusals:
        raise ExportError(f"{path} has no header row with the columns `product` and `price`.")
    if all(refusals.values()):
        raise ExportError(f"{path} was not imported: {next(iter(refusals.values()))}")
    for sheet in sheets:
        if sheet.name not in refusals:
            reading.skipped[sheet.left_out] += len(sheet.rows)
        elif refusals[sheet.name]:
            reason = f"on the sheet {sheet.name!r}, which is not plainly a price list"
            reading.skipped[reason] += len(sheet.rows)
    return [sheet for sheet in sheets if sheet.name in refusals and not refusals[sheet.name]]


def _why_not_a_list(sheet: Sheet, top: Sheet | None) -> str | None:
    """`top` is the same sheet's first rows, with those above its header."""
    if _shop(sheet.header):
        return why_not_a_shops_list(sheet)
    rows = list(top.rows.values())[:MAX_TITLE_ROWS] if top else []
    above = takewhile(
        lambda cells: not _is_list_header(cells) if sheet.header else sum(map(bool, cells)) == 1,
        rows,
    )
    return why_not_a_plain_list(sheet, [sheet.name, *(cell for cells in above for cell in cells)])


def _shop_prices(shop: Shop, sheet: Sheet, reading: Reading) -> dict[str, list[ListedPrice]]:
    price = find_columns(sheet.header, SHOP_PRICE).get("price")
    sign = None if price is None else header_sign(sheet.header[price])
    products = shop.live_products(sheet, reading)
    return priced_products(products, reading, sign=sign, in_utc=shop.in_utc)
