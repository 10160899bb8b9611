"""A CSV file or a workbook to sheets: a header, and rows of the same width."""

import re
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from ingest.files.delimited import MAX_TITLE_ROWS, HeaderTest, Row, read_delimited
from ingest.files.formats import Format, format_of
from ingest.records import ExportError

MAX_COLUMNS = 1000

# What follows "Line" in a message: 12, or "12 of sheet 'March'".
Line = int | str


@dataclass(frozen=True)
class Sheet:
    """`header` is empty where none was found. No row is blank, and cells are trimmed."""

    name: str
    header: list[str]
    rows: dict[Line, list[str]]

    @property
    def left_out(self) -> str:
        return f"on the sheet {self.name!r}, whose columns are not known"


def read_sheets(path: Path, is_header: HeaderTest, *, preview: bool = False) -> list[Sheet]:
    """The sheets that hold anything. A `preview` has their first rows only, unchecked."""
    is_workbook = format_of(path) is Format.WORKBOOK
    if is_workbook:
        from ingest.files.workbook import read_workbook

        grids = read_workbook(path, preview=preview)
    else:
        grids = {"": read_delimited(path, is_header, preview=preview)}
    if not (filled := {name: rows for name, rows in grids.items() if rows}):
        raise ExportError(f"{path} is empty.")
    sheets = []
    for name, rows in filled.items():
        header, body = _split_at_header(rows, is_header)
        if header and not (is_workbook or preview):
            _check_widths(body, len(header), path)
        sheets.append(_sheet(name, header, body, name_lines=len(filled) > 1))
    return sheets


def plain_name(cell: str) -> str:
    """A header's name without case, spaces, punctuation or a remark in brackets."""
    return re.sub(r"(?<=\w)\s*[(\[].*|[\W_]", "", normalize("NFKC", cell).lower(), flags=re.S)


def find_columns(header: list[str], names: dict[str, str]) -> dict[str, int]:
    """Where each column is. `names` gives its plain names, the likeliest first."""
    plain = [plain_name(cell) for cell in header]
    found = {column: [n for n in known.split() if n in plain] for column, known in names.items()}
    return {column: plain.index(present[0]) for column, present in found.items() if present}


def _split_at_header(rows: list[Row], is_header: HeaderTest) -> tuple[list[str], list[Row]]:
    for index, (_, header) in enumerate(rows[: MAX_TITLE_ROWS + 1]):
        if is_header(header):
            return header, [row for row in rows[index + 1 :] if row[1] != header]
    return [], rows


def _check_widths(rows: list[Row], width: int, path: Path) -> None:
    for line, cells in rows:
        if any(cells[width:]):
            raise ExportError(
                f"{path}, line {line}: more cells than the header's {width}. "
                "Text that holds the separator must be in double quotes."
            )


def _sheet(name: str, header: list[str], rows: list[Row], *, name_lines: bool) -> Sheet:
    width = len(header) or min(max(len(cells) for _, cells in rows), MAX_COLUMNS)
    padding = [""] * width
    lines: dict[Line, list[str]] = {
        f"{line} of sheet {name!r}" if name_lines else line: (cells + padding)[:width]
        for line, cells in rows
    }
    return Sheet(name, header, lines)
