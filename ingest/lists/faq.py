"""An FAQ file: questions, each with the answer that the brand has approved."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import ftfy

from ingest.files.formats import Format, format_of
from ingest.files.sheets import Line, find_columns, plain_name, read_sheets
from ingest.histories.table import is_message_header
from ingest.lists.fields import FALSE, flag, named_rows, why_withdrawn
from ingest.records import ExportError

LAYOUT = "FAQ"
HEADERS = {
    "question": "question questions faq faqquestion q",
    "answer": "answer answers faqanswer a",
    "status": "status published active visible",
}
# With any other column, such as a date or a customer, its rows may be past conversations.
BESIDE = {"", "id", "no", "number", "category", "topic", "section", "tags", "order"}
MAX_ANSWERS = 1000


@dataclass(frozen=True)
class Faq:
    """`entries` has each question and its answer by line."""

    entries: dict[Line, tuple[str, str]]
    skipped: Counter[str]


def is_faq(path: Path) -> bool:
    try:
        if not path.is_file() or format_of(path) is Format.ARCHIVE:
            return False
        sheets = read_sheets(path, lambda c: _is_header(c) or is_message_header(c), preview=True)
    except (ExportError, OSError):
        return False
    headers = [each.header for each in sheets if each.header]
    return bool(headers) and all(map(_is_header, headers))


def read_faq(path: Path) -> Faq:
    entries: dict[Line, tuple[str, str]] = {}
    skipped: Counter[str] = Counter()
    for sheet in read_sheets(path, _is_header):
        if not sheet.header:
            skipped[sheet.left_out] += len(sheet.rows)
            continue
        _check_columns(path, sheet.header)
        for line, row in named_rows(sheet, HEADERS).items():
            question, answer = (ftfy.fix_text(row[name]) for name in ("question", "answer"))
            if not (question and answer):
                skipped["a question or an answer alone"] += 1
            elif flag(row["status"]) in FALSE or why_withdrawn(row["status"]):
                skipped["an answer that is not published"] += 1
            else:
                entries[line] = question, answer
    if not entries:
        raise ExportError(f"{path} has a header but no answers.")
    if len(entries) > MAX_ANSWERS:
        raise ExportError(f"{path} has {len(entries)} answers. The limit is {MAX_ANSWERS}.")
    return Faq(entries, skipped)


def _is_header(cells: list[str]) -> bool:
    return {"question", "answer"} <= find_columns(cells, HEADERS).keys()


def _check_columns(path: Path, header: list[str]) -> None:
    own = find_columns(header, HEADERS).values()
    others = [c for at, c in enumerate(header) if at not in own and plain_name(c) not in BESIDE]
    if others:
        raise ExportError(
            f"{path} was not imported: with the column {others[0][:40]!r} it is not plainly an "
            "FAQ, whose answers are sent to anyone as they stand. If it is one, remove that column."
        )
