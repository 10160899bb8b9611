"""A price list: Shopify's product export, or a spreadsheet of product, variant and price."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import ftfy

from ingest.files.amounts import Amount, parse_amounts
from ingest.files.formats import Format, format_of
from ingest.files.sheets import Line, Sheet, read_sheets
from ingest.histories.table import is_message_header
from ingest.lists.price_columns import Columns, inferred_columns, is_price_header, named_columns
from ingest.lists.shopify import FALSE, is_shopify_header, shopify_prices
from ingest.records import ExportError, ListedPrice, PriceList

MAX_NAME_CHARACTERS = 500
NO_VARIANT = ("", "-", "–", "—", "n/a", "default title")
SINGLY = (*NO_VARIANT, "1", "each", "ea", "item", "piece", "pc", "pcs", "unit")
TOTAL = re.compile(r"(?:sub ?|grand )?totals?:?|sum", re.I)


def is_price_list(path: Path) -> bool:
    """Judged by the first rows. False for messages, archives and files that cannot be read."""
    try:
        if not path.is_file() or format_of(path) is Format.ARCHIVE:
            return False
        sheets = read_sheets(path, _is_any_header, preview=True)
    except (ExportError, OSError):
        return False
    headers = [sheet.header for sheet in sheets]
    has_messages = any(is_message_header(h) and not is_shopify_header(h) for h in headers)
    return not has_messages and bool(_price_sheets(sheets))


def read_price_list(path: Path) -> PriceList:
    """One price for each product and variant, in the order of the file."""
    sheets = read_sheets(path, is_price_header)
    if not (chosen := _price_sheets(sheets)):
        raise ExportError(f"{path} has no header row with the columns `product` and `price`.")
    skipped = Counter({each.left_out: len(each.rows) for each in sheets if each not in chosen})
    found: dict[Line, ListedPrice] = {}
    for sheet in chosen:
        read = shopify_prices if is_shopify_header(sheet.header) else _plain_prices
        found |= read(sheet, skipped)
    if not (prices := _one_each(dict(_usable(found, skipped)), skipped)):
        reasons = "".join(f" Skipped {count}: {reason}." for reason, count in (+skipped).items())
        raise ExportError(f"{path} has a header but no prices.{reasons}")
    layout = "shopify" if is_shopify_header(chosen[0].header) else "price list"
    return PriceList(layout, prices, +skipped)


def _is_any_header(cells: list[str]) -> bool:
    return is_price_header(cells) or is_message_header(cells)


def _price_sheets(sheets: list[Sheet]) -> list[Sheet]:
    named = [sheet for sheet in sheets if sheet.header]
    return named or [sheet for sheet in sheets if len(sheets) == 1 and inferred_columns(sheet)]


def _plain_prices(sheet: Sheet, skipped: Counter[str]) -> dict[Line, ListedPrice]:
    columns = (not sheet.header and inferred_columns(sheet)) or named_columns(sheet.header)
    named = dict(_names(sheet, columns))
    listed, sales = (_amounts(sheet, index, columns) for index in (columns.price, columns.sale))
    prices = {}
    for line, cells in sheet.rows.items():
        on_sale = line in sales and sales[line].value > 0
        amount = sales[line] if on_sale else listed.get(line)
        if not amount:
            skipped["no price"] += 1
        elif _cell(cells, columns.published).lower() in (*FALSE, "-1"):
            skipped["unpublished product"] += 1
        elif on_sale and (_cell(cells, columns.sale_starts) or _cell(cells, columns.sale_ends)):
            skipped["a sale with dates, which a list cannot hold"] += 1
        else:
            usual = listed.get(line, amount).sign
            sign = _clearest_sign(amount.sign, _cell(cells, columns.currency), usual, columns.sign)
            condition = _condition(_cell(cells, columns.unit), columns.basis)
            prices[line] = ListedPrice(*named[line], amount.value, sign, condition)
    return prices


def _cell(cells: list[str], index: int | None) -> str:
    return "" if index is None else cells[index]


def _condition(unit: str, basis: str) -> str | None:
    unit = re.sub(r"^(?:per |/ ?)", "", unit, flags=re.I)
    per = "" if unit.lower() in SINGLY else f"per {unit}"
    return " ".join(", ".join(filter(None, (per, basis))).split()) or None


def _names(sheet: Sheet, columns: Columns) -> Iterator[tuple[Line, tuple[str, str]]]:
    """A variant with no product beside it belongs to the one above, as in merged cells."""
    product = ""
    for line, cells in sheet.rows.items():
        options = (cells[index] for index in columns.variants)
        variant = " / ".join(each for each in options if each.lower() not in NO_VARIANT)
        product = cells[columns.product] or (product if variant else "")
        yield line, (product, variant)


def _amounts(sheet: Sheet, index: int | None, columns: Columns) -> dict[Line, Amount]:
    if index is None:
        return {}
    return parse_amounts({line: cells[index] for line, cells in sheet.rows.items()}, columns.sign)


def _clearest_sign(*signs: str | None) -> str | None:
    """The nearest to the amount, unless it is one that several currencies share."""
    given = [sign for sign in signs if sign]
    return min(given, key=lambda sign: sign.lower() in ("$", "kr", "kr."), default=None)


def _usable(
    prices: dict[Line, ListedPrice], skipped: Counter[str]
) -> Iterator[tuple[Line, ListedPrice]]:
    for line, price in prices.items():
        if not price.product or TOTAL.fullmatch(price.product):
            skipped["no product name"] += 1
        elif len(price.product + price.variant) > MAX_NAME_CHARACTERS:
            skipped[f"a name over {MAX_NAME_CHARACTERS} characters"] += 1
        elif not price.amount:
            skipped["a price of zero"] += 1
        else:
            yield line, _tidied(price)


def _tidied(price: ListedPrice) -> ListedPrice:
    product, variant = (" ".join(ftfy.fix_text(n).split()) for n in (price.product, price.variant))
    return replace(price, product=product, variant=variant)


def _one_each(prices: dict[Line, ListedPrice], skipped: Counter[str]) -> list[ListedPrice]:
    first_lines: dict[tuple[str, str], Line] = {}
    for line, price in prices.items():
        first = first_lines.setdefault((price.product.casefold(), price.variant.casefold()), line)
        signs = {prices[first].sign, price.sign} - {None}
        if prices[first].amount != price.amount or len(signs) > 1:
            name = f"{price.product} {price.variant}".strip()
            raise ExportError(
                f"Lines {first} and {line} give {name!r} two prices, {_shown(prices[first])} and "
                f"{_shown(price)}. Remove one, or tell them apart in a `variant` column."
            )
        skipped["a repeated row"] += first != line
    return [prices[line] for line in first_lines.values()]


def _shown(price: ListedPrice) -> str:
    return f"{price.amount} {price.sign or ''}".strip()
