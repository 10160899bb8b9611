"""A delimited text file to rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import chardet

from ingest.files.formats import first_bytes, reading
from ingest.records import ExportError

MAX_FILE_BYTES = 500 * 2**20
MAX_TITLE_ROWS = 20
PREVIEW_CHARACTERS = 2**16
SEPARATORS = "\t;|,"  # the comma last, since it is also in "12,50"
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1250", "cp1251")
# A currency sign may be a file's only byte that is not ASCII, and then no language tells the page.
MEANT = {"Ł": "£", "z³": "zł"}
SIGNS = re.compile(r"(?<![^\W\d])(?:Ł(?=[\d) ])|z³(?!\w))")

Row = tuple[int, list[str]]
HeaderTest = Callable[[list[str]], bool]


def read_delimited(path: Path, is_header: HeaderTest, *, preview: bool) -> list[Row]:
    """The rows from the header on, or all where there is none, each with its line."""
    text = _read_text(path)
    lines = io.StringIO(text[:PREVIEW_CHARACTERS] if preview else text, newline="").readlines()
    csv.field_size_limit(MAX_FILE_BYTES)
    separator, start = _find_header(lines, is_header) or _find_separator(lines)
    try:
        return list(_split_rows(lines, separator, start, strict=not preview))
    except csv.Error as error:
        raise ExportError(f"{path} is not a CSV file: {error}.") from error


def _read_text(path: Path) -> str:
    with reading(path):
        if path.stat().st_size > MAX_FILE_BYTES:
            raise ExportError(f"{path} is over {MAX_FILE_BYTES >> 20} MB. Import it in parts.")
        content = first_bytes(path, MAX_FILE_BYTES)
        found = chardet.detect(content, max_bytes=MAX_FILE_BYTES, include_encodings=ENCODINGS)
        text = content.decode(found["encoding"]) if found["encoding"] else None
    if text is None or "\0" in text:
        raise ExportError(f"{path} is not a text file. Save it as CSV or .xlsx.")
    is_unicode = "utf" in str(found["encoding"]).lower()
    return text.removeprefix("\ufeff") if is_unicode else SIGNS.sub(lambda it: MEANT[it[0]], text)


def _find_header(lines: list[str], is_header: HeaderTest) -> tuple[str, int] | None:
    for start in range(min(len(lines), MAX_TITLE_ROWS + 1)):
        for separator in SEPARATORS:
            # A header cell may hold a line break.
            _, cells = next(_split_rows(lines[start : start + 5], separator, 0), (0, []))
            if is_header(cells):
                return separator, start
    return None


def _find_separator(lines: list[str]) -> tuple[str, int]:
    """Excel's `sep=` line, or else the separator that splits most rows into the same width."""
    if lines and (declared := lines[0].lower().lstrip('"')).startswith("sep="):
        return next((each for each in SEPARATORS if each == declared[4:5]), ","), 1

    def evenness(separator: str) -> int:
        rows = islice(_split_rows(lines[:200], separator, 0), 50)
        widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
        return max(widths.values(), default=0)

    return max(SEPARATORS, key=evenness), 0


def _split_rows(
    lines: list[str], separator: str, start: int, *, strict: bool = False
) -> Iterator[Row]:
    reader = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True, strict=strict)
    line = start + 1
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                yield line, cells
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise csv.Error(f"the row at line {line} has unbalanced quotes ({error})") from error
