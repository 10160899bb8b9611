"""A column of prices, however they are spelled."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from babel.numbers import list_currencies

from ingest.records import ExportError

_WORDS = (
    r"(?i:usd|eur|gbp|cad|aud|nzd|chf|inr|euros?|dollars?|pounds?|quid|rupees?|yen"
    r"|kr\.?|zł|rs\.?|rp\.?|rm|fr\.|kč)|R"
)
_SIGN = (
    r"(?<![^\W\d_])(?:[A-Z]{0,3}[$£¥€\u20a0-\u20bf฿]"
    rf"|(?:{'|'.join(sorted(list_currencies()))}|{_WORDS})(?![^\W\d_]))"
)
SIGN = re.compile(_SIGN)
PRICE = re.compile(
    rf"(?:(?P<code>{_SIGN})\s?(?=\$))?(?P<before>{_SIGN})?\s*"
    r"(?P<whole>\d+|[1-9]\d{0,2}(?P<group>[.,'’\s])(?:\d{2,3}(?P=group))*\d{3}|(?=\.\d))"
    r"(?:(?P<point>[.,])(?P<cents>\d\d?(?:0{2,})?|[-–]{1,2})|[:/]-)?"
    rf"\s*(?P<after>{_SIGN})?"
)
NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | {ord("￥"): ord("¥")}
# Where these are the currency, 1.299 is more than a thousand.
POINT_GROUPS = re.compile(r"€|eur|kr|dkk|r\$|brl|rp|idr|₫|vnd|₺|try|clp|cop|ars", re.I)


class Amount(NamedTuple):
    value: Decimal
    sign: str | None


def parse_amounts(
    cells: Mapping[int | str, str], column_sign: str | None = None
) -> dict[int | str, Amount]:
    """By line. Cells without a figure ("", "on request") are left out."""
    found = {line: _match(line, cell) for line, cell in cells.items() if re.search(r"\d", cell)}
    points = {match["point"] for match in found.values()}
    return {line: _amount(line, match, points, column_sign) for line, match in found.items()}


def _match(line: int | str, cell: str) -> re.Match[str]:
    match = PRICE.fullmatch(cell.translate(NARROW)) if len(cell) < 40 else None
    if not match or (match["point"] and match["point"] == match["group"]):
        raise ExportError(
            f"Line {line}: {cell[:40]!r} is not one price. Write it like 12.50 or 12,50 €, "
            "or empty the cell."
        )
    return match


def _amount(
    line: int | str, match: re.Match[str], points: set[str], column_sign: str | None
) -> Amount:
    signs = [sign for sign in match.group("code", "before", "after") if sign]
    sign = max(signs, key=len, default=None)  # "$12 CAD" is in CAD
    if _could_be_decimals(match, points, sign or column_sign or ""):
        raise ExportError(
            f"Line {line}: {match[0]!r} could have thousands or three decimals. "
            "Write it without the separator, or with two decimals."
        )
    whole, cents = (re.sub(r"\D", "", part or "") for part in match.group("whole", "cents"))
    return Amount(Decimal(f"{whole or 0}.{cents[:2]}"), sign)


def _could_be_decimals(match: re.Match[str], points: set[str], sign: str) -> bool:
    """`points` are the decimal marks of the whole column."""
    group = match["group"]
    if match["point"] or group not in (".", ",") or match["whole"].count(group) > 1:
        return False
    return group in points or (group == "." and "," not in points and not POINT_GROUPS.match(sign))
