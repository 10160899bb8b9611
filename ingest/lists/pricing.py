"""What each row costs: its regular price, its sale and its currency."""

from collections import Counter
from dataclasses import dataclass, field

from ingest.files.amounts import Amount, parse_amounts
from ingest.files.sheets import Line
from ingest.lists.fields import BLANK, FALSE, TRUE, Fields, Rows, flag, stock_in
from ingest.lists.sale_dates import sale_periods
from ingest.records import ExportError, ListedPrice, Sale, Stock

NO_SALE = {*BLANK, *FALSE, "#n/a", "na", "nan", "none", "null"}


@dataclass
class Reading:
    """How one file is read, and what has been left out of it so far."""

    day_first: bool | None = None
    skipped: Counter[str] = field(default_factory=Counter)
    withdrawn: set[str] = field(default_factory=set)
    discontinued: list[tuple[str, str]] = field(default_factory=list)

    def withdraw(self, name: str, reason: str, rows: int = 1, variant: str = "") -> None:
        self.skipped[reason] += rows
        self.withdrawn.add(name)
        if reason.startswith(Stock.DISCONTINUED):
            self.discontinued.append((name, variant))


def priced(
    rows: Rows, reading: Reading, *, sign: str | None = None, in_utc: bool = False
) -> dict[Line, ListedPrice]:
    """Rows need a `product`, a `variant` and a `price`. `sign` is the one in the header."""
    regular, former = (_amounts(rows, name, sign) for name in ("price", "former_price"))
    switched_on = {line: row for line, row in rows.items() if _is_switched_on(line, row)}
    sales = {
        line: sale
        for line, sale in _amounts(switched_on, "sale", sign).items()
        if sale.value and (line not in regular or sale.value < regular[line].value)
    }
    on_sale = {line: rows[line] for line in sales}
    periods = sale_periods(on_sale, day_first=reading.day_first, in_utc=in_utc)
    prices = {}
    for line, row in rows.items():
        usual, sale, period = regular.get(line), sales.get(line), periods.get(line, (None, None))
        if not (amount := usual or sale):
            reading.skipped["no price"] += 1
        elif line in switched_on and _is_in_words(row.get("sale", "")):
            reading.skipped["a sale price that is no figure"] += 1
        elif not usual and any(period):
            reading.skipped["a dated sale with no regular price"] += 1
        else:
            _check_one_currency(line, amount, sale)
            signs = amount.sign, row.get("currency"), sale.sign if sale else None, sign
            prices[line] = ListedPrice(
                row["product"],
                row["variant"],
                amount.value,
                _clearest_sign(*signs),
                row.get("condition") or None,
                sale=Sale(sale.value, *period) if usual and sale else None,
                is_reduced=not usual or former.get(line, amount).value > amount.value,
                terms=row.get("terms", ""),
                link=row.get("link") or None,
                stock=stock_in(row.get("stock") or row.get("availability", "")),
            )
    return prices


def priced_products(
    products: dict[str, Rows], reading: Reading, *, sign: str | None, in_utc: bool = False
) -> dict[str, list[ListedPrice]]:
    """By handle. They are read together, since one row may show how another is written."""
    rows = {line: row for product in products.values() for line, row in product.items()}
    prices = priced(rows, reading, sign=sign, in_utc=in_utc)
    return {
        handle: [prices[line] for line in product if line in prices]
        for handle, product in products.items()
    }


def _amounts(rows: Rows, name: str, sign: str | None) -> dict[Line, Amount]:
    return parse_amounts({line: row[name] for line, row in rows.items() if row.get(name)}, sign)


def _is_switched_on(line: Line, row: Fields) -> bool:
    """A list with no such column has every sale switched on."""
    if not row.get("sale") or "on_sale" not in row:
        return True
    if (switch := flag(row["on_sale"])) not in (*TRUE, *FALSE, *BLANK):
        raise ExportError(
            f"Line {line}: {row['on_sale'][:40]!r} does not say whether the sale is on. "
            "Write yes or no."
        )
    return switch in TRUE


def _is_in_words(sale: str) -> bool:
    """Such as "half price" or "#REF!", beside which the regular price may not be charged."""
    return (
        any(map(str.isalpha, sale))
        and not any(map(str.isdigit, sale))
        and flag(sale) not in NO_SALE
    )


def _check_one_currency(line: Line, amount: Amount, sale: Amount | None) -> None:
    signs = [each.sign.upper() for each in (amount, sale) if each and each.sign]
    if len(set(signs)) > 1 and len(signs[0]) == len(signs[1]):  # "£" may be "GBP"
        raise ExportError(
            f"Line {line}: the price is in {signs[0]} and the sale price in {signs[1]}. "
            "Give both in one currency."
        )


def _clearest_sign(*signs: str | None) -> str | None:
    """The nearest to the amount, unless it is one that several currencies share."""
    given = [sign for sign in signs if sign]
    return min(given, key=lambda sign: sign.lower() in ("$", "kr", "kr."), default=None)
