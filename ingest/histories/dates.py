"""A column of dates, however it is spelled. A time with no offset is parsed as if it were UTC."""

import warnings

import pandas as pd

from ingest.records import ExportError

# Day and month in figures, in either order, perhaps after a weekday or a time.
NUMERIC_DATE = (
    r"^(?:[A-Za-z]+[., ]+)?(?:\d\d?:[\d:]+ ?(?:[AaPp][Mm])?[, ]+)?"
    r"(\d{1,2})(?:[/.-] ?| )(\d{1,2})(?:[/.-] ?| )\d{2,4}\b(?!:)"
)
LOOKS_LIKE_A_DATE = (
    r"(?:\w+,? )?\d{1,4}[/.-]\d{1,2}[/.-]\d{2,4}|(?=.{,45}$).*\b20\d\d\b.*\d:\d\d"
    r"|(?:\w+,? )?(?:\d\d?\w{,2}[ -][A-Za-z]{3,9}[ -]|[A-Za-z]{3,9} \d\d?\w{,2},? )(?:20)?\d\d\b"
    r"|\w{3} \w{3} \d\d \d\d:|1\d{9}(?:\d{3}|\.\d+)?$|4\d{4}[.,]\d{3,}$"
)
TWITTER_FORMAT = "%a %b %d %H:%M:%S %z %Y"
# Hours from UTC. CST and IST are left out, since each names several zones.
ZONES = {
    **{"PST": -8, "PDT": -7, "MST": -7, "MDT": -6, "CDT": -5, "EST": -5, "EDT": -4},
    **{"BST": 1, "CET": 1, "CEST": 2, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13},
}
ZONE = rf" ({'|'.join(ZONES)})$"
# An offset after a time, the name of a zone, or Unix time.
NAMES_ITS_ZONE = (
    rf"(?i:\d:\d\d[\d:.,]* ?(?:[ap]m ?)?(?:z\b|[+-]\d))|\b(?:UTC|GMT|{'|'.join(ZONES)})|^\d{{9}}"
)
EARLIEST, LATEST = "1995", "2200"
# The range of plain numbers that each stands for: spreadsheet days, Unix seconds, milliseconds.
COUNTS = (
    (3e4, 1e5, "D", "1899-12-30"),
    (8e8, 8e9, "s", "unix"),
    (8e11, 8e12, "ms", "unix"),
)


def parse_dates(cells: pd.Series, *, day_first: bool | None = None) -> pd.Series:
    """`cells` is indexed by line. `day_first` settles 03/04/2026 where no other row does."""
    dates = _from_counts(cells)
    for spelling in ("ISO8601", TWITTER_FORMAT):
        dates = dates.fillna(_parse(cells[dates.isna()], spelling))
    # dateutil would take GMT+2 for two hours behind.
    rest = cells[dates.isna()].str.replace(r"(?:GMT|UTC)(?=[+-]\d)| \(.*\)$", "", regex=True)
    rest = rest.str.replace(ZONE, lambda zone: f" {ZONES[zone[1]]:+03}:00", regex=True)
    rest = rest.str.replace(r"(?<=\d{4} )(\d\d?)\.(\d\d)$", r"\1:\2", regex=True)
    numeric = rest[rest.str.match(NUMERIC_DATE)]
    if day_first is None:
        _check_year_is_last(numeric)
    _check_not_half_converted(dates.dropna(), numeric)
    dates = dates.fillna(_parse(numeric, "mixed", day_first=_is_day_first(numeric, day_first)))
    dates = dates.fillna(_parse(rest[rest.str.contains(r"\d{4}|\d-\w{3}-\d")], "mixed"))
    bad = cells[~dates.between(EARLIEST, LATEST)]
    if len(bad):
        raise ExportError(
            f"Line {bad.index[0]}: {bad.iloc[0][:40]!r} is not a date. "
            "Write it like 2026-03-31 14:05, or remove the row."
        )
    return dates


def _parse(cells: pd.Series, spelling: str, *, day_first: bool = False) -> pd.Series:
    with warnings.catch_warnings(action="ignore"):
        dates = pd.to_datetime(
            cells, format=spelling, dayfirst=day_first, utc=True, errors="coerce"
        )
    return dates.dt.as_unit("us")


def _from_counts(cells: pd.Series) -> pd.Series:
    numbers = pd.to_numeric(cells.str.replace(",", "."), errors="coerce")
    dates = pd.Series(pd.NaT, index=cells.index, dtype="datetime64[us, UTC]")
    for low, high, unit, origin in COUNTS:
        counted = numbers[numbers.between(low, high)]
        read = pd.to_datetime(counted, unit=unit, origin=origin, utc=True)  # type: ignore[call-overload]
        dates = dates.fillna(read.dt.round("s").dt.as_unit("us"))
    return dates


def _check_not_half_converted(converted: pd.Series, numeric: pd.Series) -> None:
    """A spreadsheet that expects the other order swaps the dates it can, and leaves the rest."""
    swappable = (converted.dt.day <= 12).all() and (converted.dt.day != converted.dt.month).any()
    left = numeric.str.extract(NUMERIC_DATE).astype(int).max(axis=1) > 12
    if swappable and len(left) and left.all():
        raise ExportError(
            f"Line {numeric.index[0]}: {numeric.iloc[0][:40]!r} is text among converted dates, "
            "so a spreadsheet may have swapped day and month in the others. Import the original "
            "file, or write every date like 2026-03-31 14:05."
        )


def _check_year_is_last(cells: pd.Series) -> None:
    """Of three two-figure numbers, the year is the one that changes least."""
    parts = cells.str.extract(r"^(\d\d)[/.-]\d\d?[/.-](\d\d)\b").dropna()
    if parts[0].nunique() < parts[1].nunique():
        raise ExportError(
            f"Line {parts.index[0]}: {cells[parts.index[0]][:40]!r} may have the year first. Write "
            "years with four figures, or say --day-first or --month-first if the year is last."
        )


def _is_day_first(cells: pd.Series, stated: bool | None) -> bool:
    parts = cells.str.extract(NUMERIC_DATE).astype(int)
    days_lead, months_lead = cells[parts[0] > 12], cells[parts[1] > 12]
    if stated is None and len(days_lead) + len(months_lead):
        stated = len(days_lead) > len(months_lead)
    if stated is None and len(unclear := cells[parts[0] != parts[1]]):
        raise ExportError(
            f"Line {unclear.index[0]}: {unclear.iloc[0][:40]!r} could have the day or the month "
            "first. Say which with --day-first or --month-first."
        )
    if len(against := months_lead if stated else days_lead):
        raise ExportError(
            f"Line {against.index[0]}: {against.iloc[0][:40]!r} does not have the "
            f"{'day' if stated else 'month'} first. Write every date in the same order."
        )
    return bool(stated)
