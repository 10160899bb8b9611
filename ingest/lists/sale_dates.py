"""When each row's sale starts and ends."""

import re
from datetime import datetime, time

import pandas as pd

from ingest.files.sheets import Line
from ingest.histories.dates import NAMES_ITS_ZONE, parse_dates
from ingest.lists.fields import BLANK, Fields, Rows
from ingest.records import ExportError

Period = tuple[datetime | None, datetime | None]

BETWEEN = re.compile(r"\s+(?:-|to|until|/)\s+|\s*[–—]\s*|/(?=\d{4}-\d)", re.I)
HAS_TIME = re.compile(r"\d:\d\d|\d ?[ap]m\b|\dT\d|\d{4} \d\d?\.\d\d$", re.I)
# A month, a year or several days, of which a parser would pick one.
NOT_ONE_DAY = re.compile(
    r"(?:[^\W\d]+\W*|\d\d?[/.-])?\d{4}|\d{4}[/.-]\d\d?|\d\d?\w{,2} ?[-–&] ?\d\d?\w{,2} [^\W\d].*"
)


def sale_periods(rows: Rows, *, day_first: bool | None, in_utc: bool) -> dict[Line, Period]:
    """A time that names no zone is left without one, unless the format has them `in_utc`."""
    cells = {
        f"{line}, the sale's {side}": re.sub(r"(?<=\dT)(?=\d:)", "0", cell)
        for line, row in rows.items()
        for side, cell in zip(("start", "end"), _ends(line, row), strict=True)
        if cell.lower() not in BLANK
    }
    if not cells:
        return {}
    for place, cell in cells.items():
        if NOT_ONE_DAY.fullmatch(cell):
            raise ExportError(f"Line {place}: {cell[:40]!r} is not one day. Write 2026-03-31.")
    stamps = parse_dates(pd.Series(cells, dtype=str), day_first=day_first)
    moments = {
        place: _moment(cell, stamp.to_pydatetime(), in_utc, is_end=place.endswith("end"))
        for (place, cell), stamp in zip(cells.items(), stamps, strict=True)
    }
    periods = {}
    for line in rows:
        starts, ends = (moments.get(f"{line}, the sale's {side}") for side in ("start", "end"))
        if starts and ends and ends.replace(tzinfo=None) < starts.replace(tzinfo=None):
            raise ExportError(f"Line {line}: the sale ends before it starts. Correct its dates.")
        periods[line] = starts, ends
    return periods


def _ends(line: Line, row: Fields) -> list[str]:
    if (period := row.get("sale_period", "")).lower() in BLANK:
        return [row.get("sale_starts", ""), row.get("sale_ends", "")]
    if len(ends := BETWEEN.split(period[:200])) != 2:
        raise ExportError(
            f"Line {line}: {period[:60]!r} is not the start and end of a sale. "
            "Write it like 2026-03-01/2026-03-31."
        )
    return ends


def _moment(cell: str, moment: datetime, in_utc: bool, *, is_end: bool) -> datetime:
    has_zone = re.search(NAMES_ITS_ZONE, cell)
    is_bare = moment.time() == time.min and not HAS_TIME.search(cell) and len(cell) < 40
    if is_end and is_bare and not re.match(r"\d{9}", cell):
        moment = datetime.combine(moment, time.max, moment.tzinfo)
    return moment if has_zone or in_utc else moment.replace(tzinfo=None)
