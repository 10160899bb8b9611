"""An xlsx workbook to rows of cells, as text."""

import re
import warnings
import zipfile
from contextlib import closing
from datetime import datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl

from ingest.files.amounts import SIGN
from ingest.files.delimited import Row
from ingest.files.formats import reading
from ingest.records import ExportError

MAX_UNPACKED_BYTES = 200 * 2**20
MAX_ROWS = 2**20  # Excel's own limit
PREVIEW_ROWS = 50


def read_workbook(path: Path, *, preview: bool) -> dict[str, list[Row]]:
    """The rows of each visible sheet. A formula gives the value that was last saved with it."""
    with reading(path), zipfile.ZipFile(path) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
    if unpacked > MAX_UNPACKED_BYTES:
        raise ExportError(f"{path} unpacks to over {MAX_UNPACKED_BYTES >> 20} MB. Save it as CSV.")
    try:
        return _read_sheets(path, PREVIEW_ROWS if preview else MAX_ROWS)
    except Exception as error:  # openpyxl raises whatever the broken part leads to
        raise ExportError(f"{path} is a damaged workbook. Open it and save it again.") from error


def _read_sheets(path: Path, most_rows: int) -> dict[str, list[Row]]:
    with (
        warnings.catch_warnings(action="ignore"),
        path.open("rb") as file,
        closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book,
    ):
        visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
        return {sheet.title: _rows(sheet, most_rows) for sheet in visible}


def _rows(sheet: Any, most: int) -> list[Row]:
    sheet.reset_dimensions()  # some programs state too small a size
    rows = enumerate(islice(sheet.iter_rows(), most), 1)
    return [(line, cells) for line, row in rows if any(cells := [_text(cell) for cell in row])]


def _text(cell: Any) -> str:
    match cell.value:
        case None:
            return ""
        case bool() | time() as value:
            return str(value)
        case datetime() as moment:
            rounded = (moment + timedelta(milliseconds=500)).replace(microsecond=0)
            return str(rounded).removesuffix(" 00:00:00")
        case int() | float() as number:
            return _number(number, cell.number_format)
    # Excel writes a carriage return as _x000D_.
    return str(cell.value).replace("_x000D_", "").strip()


def _number(number: float, number_format: str) -> str:
    """With the currency and the cents that the cell shows."""
    shown = re.sub(r'\[\$([^-\]]*)[^\]]*\]|\[.*?\]|[_*].|["\\]', r"\1", number_format.split(";")[0])
    sign = SIGN.search(shown)
    whole = number == int(number)
    value = Decimal(int(number) if whole else f"{number:.15g}")
    if not whole and (sign or re.search(r"0\.00(?!0)", shown)):
        value = value.quantize(Decimal("0.01"), ROUND_HALF_UP)
    return f"{sign[0] if sign else ''}{value:f}"
