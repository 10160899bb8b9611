"""A spreadsheet of messages to one table with our own column names."""

from collections import Counter
from pathlib import Path

import pandas as pd

from ingest.files.sheets import Sheet, find_columns, plain_name, read_sheets
from ingest.histories.headerless import infer_columns
from ingest.histories.lookalikes import check_header, check_someone_asks
from ingest.histories.thread_column import THREAD, thread_column
from ingest.records import ExportError

OTHER = "other:"  # before the name of a column that is none of ours
IDS = ("sender", "recipient", "thread", "source_id", "reply_to")
CLOCK = r"(?:\d\d?:\d\d[\d:.]* ?(?:[AaPp][Mm])?)?"

# Header names, without case, spaces or punctuation.
HEADERS = {
    "text": "text message messagetext messagebody messagecontent content body msg dm "
    "bodytext plainbody "
    "nachricht mensaje mensagem texte texto",
    "sender": "senderid sender authorid author from fromid sendername authorname fromname sentby "
    "userid username user name absender expéditeur remitente",
    "recipient": "recipientid recipient to toid recipientname receiver",
    "thread": "threadid thread conversationid conversation convid chatid chat ticketid ticket",
    "time": "timestamp timestampms createdat createdtime sentat datetime datesent sentdate "
    "messagedate senton date created datum fecha time",
    "source_id": "tweetid",
    "reply_to": "inresponsetotweetid",
    "inbound": "inbound",
}


def is_message_header(cells: list[str]) -> bool:
    return {"text", "sender"} <= find_columns(cells, HEADERS).keys()


def read_table(path: Path, skipped: Counter[str]) -> pd.DataFrame:
    """The rows of every sheet of messages, as strings, indexed by their line in the file."""
    sheets = read_sheets(path, is_message_header)
    chosen = [each for each in sheets if each.header] or [max(sheets, key=lambda s: len(s.rows))]
    skipped.update({each.left_out: len(each.rows) for each in sheets if each not in chosen})
    tables = {
        sheet.name: _with_ids(_named(sheet) if sheet.header else infer_columns(sheet, skipped))
        for sheet in chosen
    }
    return _joined(tables)


def other_columns(table: pd.DataFrame) -> pd.DataFrame:
    """Those that are none of ours, under their own headers."""
    others = table[[name for name in table if str(name).startswith(OTHER)]]
    return others.rename(columns=lambda name: name.removeprefix(OTHER))


def _named(sheet: Sheet) -> pd.DataFrame:
    width = range(len(sheet.header))
    cells = pd.DataFrame(list(sheet.rows.values()), list(sheet.rows), width, dtype=str)
    columns = find_columns(sheet.header, HEADERS)
    names = [plain_name(cell) for cell in sheet.header]
    if twice := [index for index in columns.values() if names.count(names[index]) > 1]:
        raise ExportError(
            f"Two columns are named {sheet.header[twice[0]]!r}. Rename or remove one."
        )
    table = pd.DataFrame({name: cells[index] for name, index in columns.items()})
    for index in sorted(set(width) - set(columns.values())):
        name = OTHER + sheet.header[index]
        is_unique = sheet.header[index] and name not in table
        table[name if is_unique else f"{name} (column {index + 1})"] = cells[index]
    if not {"thread", "reply_to"} & set(table) and not any(map(THREAD.fullmatch, names)):
        check_header(sheet.header)
        if not names[columns["sender"]].startswith("sender"):
            check_someone_asks(table["text"])
    if (threads := thread_column(table, other_columns(table))) is not None:
        table["thread"] = threads
    if "time" in names and (index := names.index("time")) != columns["time"]:
        apart = cells[index].str.fullmatch(CLOCK) & ~table["time"].str.contains(r":|^\d{9}")
        table["time"] = table["time"].mask(apart, (table["time"] + " " + cells[index]).str.strip())
    return table


def _with_ids(table: pd.DataFrame) -> pd.DataFrame:
    for column in (name for name in IDS if name in table):
        if len(rounded := table[column][table[column].str.fullmatch(r"\d(?:[.,]\d+)?E\+\d\d")]):
            raise ExportError(
                f"Line {rounded.index[0]}: a spreadsheet has rounded an id to {rounded.iloc[0]}. "
                "Import the original file, or open it with the id columns as text."
            )
        # A column of numeric ids with gaps gets written as 12.0.
        table[column] = table[column].str.replace(r"^(\d+)[.,]0+$", r"\1", regex=True)
    if "thread" not in table and "recipient" in table and table["recipient"].all():
        ends = zip(table["sender"], table["recipient"], strict=True)
        table["thread"] = pd.Series([" & ".join(sorted(pair)) for pair in ends], table.index, str)
    return table


def _joined(tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    (first, table), *others = tables.items()
    for name, other in others:
        if set(other) & set(HEADERS) != set(table) & set(HEADERS):
            raise ExportError(
                f"The sheets {first!r} and {name!r} have different columns. "
                "Give them the same header, or import them as separate files."
            )
        if "thread" in other:
            other["thread"] = _own_threads(other, name, table)
        table = pd.concat([table, other]).fillna("")
    return table


def _own_threads(sheet: pd.DataFrame, name: str, earlier: pd.DataFrame) -> pd.Series:
    """Each sheet may number its threads anew. An id goes on only with the same people in it."""
    before = earlier.groupby("thread")["sender"].agg(set)
    now = sheet.groupby("thread")["sender"].agg(set)
    reused = [
        thread
        for thread in now.index.intersection(before.index)
        if thread and len(now[thread] | before[thread]) > max(2, len(before[thread]))
    ]
    return sheet["thread"].mask(sheet["thread"].isin(reused), f"{name} " + sheet["thread"])
