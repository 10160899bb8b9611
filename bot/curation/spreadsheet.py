"""The price sheet out to a spreadsheet, and back with what was edited there."""

import csv
import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

from bot.curation.importing.report import ImportReport
from bot.curation.ruling import Verdicts
from bot.curation.sheet import line_fields, line_value
from bot.home.opening import choose_account
from ingest.files.formats import Format, format_of
from ingest.files.sheets import plain_name, read_sheets
from ingest.records import ExportError
from knowledge.facts import additions, verdicts
from knowledge.facts.book import Book
from knowledge.facts.errors import VerdictError
from knowledge.facts.lines import Line
from knowledge.facts.rulings import Ruling
from knowledge.history.accounts import account_names
from knowledge.history.adding import summarise
from knowledge.history.derivation import Track
from knowledge.history.imports.log import Entry, log_import
from knowledge.history.rulings import insert_rulings, open_account
from knowledge.history.sheets import price_sheet
from knowledge.statements.records import PRICE
from knowledge.statements.values.money import Money
from knowledge.statements.values.types import Value, write_value
from knowledge.topics.findings import Reason
from knowledge.words import fold, words

LAYOUT = "dmdesk's sheet"
COLUMNS = (
    *("id", "account", "topic", "subject", "value", "condition", "status", "reason"),
    *("source", "as_of", "since", "times", "other_values", "offer_ends", "coming", "coming_from"),
    "version",
)
NEEDED = {"account", "topic", "subject", "value", "condition", "status"}
FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
CONTROL_CODES = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
RETIRE, CONFIRM = ("retire", "retired"), ("confirm",)


def write_csv(lines: Sequence[Line], file: TextIO) -> None:
    """Excel needs a byte-order mark before it, to show a currency sign."""
    writer = csv.writer(file, quoting=csv.QUOTE_ALL)
    writer.writerow(COLUMNS)
    for line in lines:
        row = line_fields(line) | {"version": _version(line.fact.value, line.fact.condition)}
        writer.writerow([_cell(row[name]) for name in COLUMNS])


def is_sheet(path: Path) -> bool:
    try:
        if not path.is_file() or format_of(path) is Format.ARCHIVE:
            return False
        return any(each.header for each in read_sheets(path, _is_header, preview=True))
    except (ExportError, OSError):
        return False


def add_edited_sheet(by: Verdicts, path: Path, track: Track) -> ImportReport:
    """Only rows that were edited count, so it undoes nothing that was ruled since it went out."""
    rows: defaultdict[str, dict[int | str, dict[str, str]]] = defaultdict(dict)
    known, now = account_names(by.store), by.settings.now()
    for sheet in (each for each in read_sheets(path, _is_header) if each.header):
        if "version" not in map(plain_name, sheet.header):
            raise ExportError(
                "The sheet has no version column, which tells what was edited. Export it again."
            )
        for number, cells in sheet.rows.items():
            row = dict(zip(map(plain_name, sheet.header), map(_uncelled, cells), strict=True))
            if not (row["subject"] or row["value"]):
                continue
            named = next(
                (each for each in known if fold(each) == fold(row["account"])), row["account"]
            )
            rows[choose_account(known, named or None)][number] = row
    skipped: Counter[str] = Counter()
    found = {}
    for account, own in rows.items():
        sheet_ = price_sheet(by.knowledge, account, now, track)
        lines = {(each.fact.topic, fold(_uncelled(_cell(each.subject)))): each for each in sheet_}
        book, found[account] = by.book(account), list[Ruling]()
        for number, row in own.items():
            try:
                line = lines.get((row["topic"].lower(), fold(row["subject"])))
                found[account] += _rulings(row, line, book, by.agent)
            except VerdictError as problem:
                skipped[f"line {number}, {row['subject']}: {problem}"] += 1
    added = sum(map(len, found.values()))
    with by.store.write() as session:
        entry = Entry(path.name, LAYOUT, now, by.agent)
        import_id = log_import(session, entry, list(found), added)
        for account, rulings in found.items():
            open_account(by.store, session, account)
            insert_rulings(session, account, rulings, import_id)
    summaries = [summarise(by.store, name) for name in found]
    return ImportReport(LAYOUT, 0, added, dict(skipped), summaries, sum(map(len, rows.values())))


def _rulings(row: dict[str, str], line: Line | None, book: Book, author: str) -> list[Ruling]:
    status, topic, condition = row["status"].lower(), row["topic"].lower(), row["condition"]
    if not line:
        if row["version"]:
            raise VerdictError("It is not on the sheet under this name any more.")
        new, _ = additions.addition(
            book, topic or PRICE, row["subject"], row["value"], condition, author
        )
        return [additions.for_a_time(new, additions.period_of(None, None, book, condition), None)]
    present = _version(line.fact.value, line.fact.condition)
    is_as_listed = fold(row["value"]) == fold(write_value(line.fact.value))
    value = (
        line.fact.value
        if is_as_listed
        else verdicts.value_meant(topic, row["value"], book.locale.currency)
    )
    typed, exported = _version(value, condition), row["version"].lower() or present
    if typed in (exported, present) and status not in (*RETIRE, *CONFIRM):
        return []
    if exported != present:
        raise VerdictError(f"It has changed since the sheet went out, to {line_value(line)}.")
    if status in RETIRE:
        return [verdicts.retire(line, author, book.now)] * (line.doubt is not Reason.RETIRED)
    if typed == present:
        return [verdicts.confirm(line, author, book.now)]
    condition = (line.regular.condition or "") if condition == line.fact.condition else condition
    ruling = verdicts.correct(line, row["value"], condition, book.locale.currency, author, book.now)
    verdicts.check_probable(ruling, line.fact.value)
    period = additions.period_of(None, None, book, condition)
    return [additions.for_a_time(ruling, period, line.fact.value)]


def _version(value: Value, condition: str | None) -> str:
    """The same however a spreadsheet writes an amount. Its letter keeps it from being a number."""
    own = (
        f"{value.hedge}{value.amount.normalize()}"
        if isinstance(value, Money)
        else write_value(value)
    )
    return "v" + hashlib.sha256(str([own.lower(), words(condition or "")]).encode()).hexdigest()[:8]


def _is_header(cells: Sequence[str]) -> bool:
    return NEEDED.issubset(map(plain_name, cells))


def _uncelled(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and cell[1:].startswith(FORMULA_STARTS) else cell


def _cell(value: object) -> str:
    """An apostrophe in front keeps a spreadsheet from running a cell as a formula."""
    text = " | ".join(value) if isinstance(value, list) else "" if value is None else str(value)
    text = " ".join(CONTROL_CODES.sub(" ", text).split())
    return f"'{text}" if text.startswith(FORMULA_STARTS) else text
