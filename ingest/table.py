"""A delimited text file to a table with our own column names."""

import csv
import io
import re
from itertools import islice
from pathlib import Path

import charset_normalizer
import pandas as pd

from ingest.records import ExportError

MAX_FILE_BYTES = 500 * 2**20
MAX_TITLE_ROWS = 20
OTHER = "other:"  # before the name of a column that is none of ours
SEPARATORS = ",;\t|"

# Header names, without case, spaces or punctuation.
HEADERS = {
    "text": ("text", "message", "messagetext", "content", "body"),
    "sender": ("senderid", "sender", "authorid", "author", "from", "sendername", "userid"),
    "thread": ("threadid", "thread", "conversationid", "conversation"),
    "time": ("timestamp", "createdat", "sentat", "datetime", "date", "time"),
    "source_id": ("tweetid",),
    "reply_to": ("inresponsetotweetid",),
    "inbound": ("inbound",),
}


def read_table(path: Path) -> pd.DataFrame:
    """Read the rows that are not blank, as trimmed strings, indexed by their line in the file."""
    text = _read_text(path)
    try:
        separator, title_rows, header = _find_header(text, path)
        rows = _split_rows(text, separator, title_rows + 1)
    except csv.Error as error:
        raise ExportError(f"{path} is not a CSV file of messages: {error}.") from error
    _check_widths(rows, len(header), path)
    padded = [(cells + [""] * len(header))[: len(header)] for cells in rows.values()]
    table = pd.DataFrame(padded, index=list(rows), columns=range(len(header)), dtype=str)
    columns = _columns(header)
    named = pd.DataFrame({name: table[index] for name, index in columns.items()})
    for index in set(range(len(header))) - set(columns.values()):
        named[OTHER + header[index]] = table[index]
    names = [_plain(cell) for cell in header]
    if "date" in names and "time" in names:
        named["time"] = table[names.index("date")] + " " + table[names.index("time")]
    repeated_header = (named["sender"] == header[columns["sender"]].strip()) & (
        named["text"] == header[columns["text"]].strip()
    )
    return named[~repeated_header]


def _read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise ExportError(f"{path} is over {MAX_FILE_BYTES >> 20} MB. Import it in parts.")
        content = path.read_bytes()
    except OSError as error:
        raise ExportError(f"Cannot read {path}: {error.strerror}.") from error
    decoded = charset_normalizer.from_bytes(
        content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1
    ).best()
    text = str(decoded) if decoded is not None else "\0"
    if "\0" in text:
        raise ExportError(f"{path} is not a text file. Save the messages as CSV.")
    if not text.strip():
        raise ExportError(f"{path} is empty.")
    return text


def _find_header(text: str, path: Path) -> tuple[str, int, list[str]]:
    lines = islice(io.StringIO(text, newline=""), MAX_TITLE_ROWS + 1)
    for number, line in enumerate(lines):
        for separator in SEPARATORS:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            if {"text", "sender"} <= _columns(cells).keys():
                return separator, number, cells
    raise ExportError(
        f"{path} has no header row with the columns `text` and `sender_id`. Expected "
        "thread_id,timestamp,sender_id,text; or text,sender_id; or the Customer Support on "
        "Twitter columns."
    )


def _split_rows(text: str, separator: str, skipped_lines: int) -> dict[int, list[str]]:
    lines = islice(io.StringIO(text, newline=""), skipped_lines, None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows, line = {}, skipped_lines + 1
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                rows[line] = cells
            line = skipped_lines + reader.line_num + 1
    except csv.Error as error:
        raise csv.Error(f"the row at line {line} has unbalanced quotes ({error})") from error
    return rows


def _check_widths(rows: dict[int, list[str]], width: int, path: Path) -> None:
    for line, cells in rows.items():
        if any(cells[width:]):
            raise ExportError(
                f"{path}, line {line}: more cells than the header's {width}. "
                "Text that holds the separator must be in double quotes."
            )


def _columns(header: list[str]) -> dict[str, int]:
    names = [_plain(cell) for cell in header]
    found = {column: [n for n in known if n in names] for column, known in HEADERS.items()}
    return {column: names.index(present[0]) for column, present in found.items() if present}


def _plain(cell: str) -> str:
    return re.sub(r"[^a-z]", "", cell.lower())
