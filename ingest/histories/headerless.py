"""Telling the columns of messages by their content, where no header names them."""

from collections import Counter

import pandas as pd

from ingest.files.sheets import Sheet
from ingest.histories.dates import LOOKS_LIKE_A_DATE
from ingest.histories.lookalikes import check_header, check_someone_asks
from ingest.histories.notes import may_mark_notes
from ingest.records import ExportError

MIN_WORDS_OF_TEXT = 2.5  # on average; a display name has two


def infer_columns(sheet: Sheet, skipped: Counter[str]) -> pd.DataFrame:
    """A text and a sender, with a date and a thread where there are such columns."""
    cells = pd.DataFrame(list(sheet.rows.values()), list(sheet.rows), dtype=str)
    untitled = cells[((cells != "").sum(axis=1) > 1).cummax()]
    columns = [untitled[index] for index in untitled if untitled[index].any()]
    dates = [each for each in columns if each.str.match(LOOKS_LIKE_A_DATE).mean() > 0.5]
    rest = [each for each in columns if not any(each is date for date in dates)]
    texts = [each for each in rest if each.str.count(r"\S+").mean() > MIN_WORDS_OF_TEXT]
    if len(texts) != 1 or len(dates) > 1:
        raise _unclear("which column holds the " + ("text" if len(texts) != 1 else "date"))
    check_header(list(untitled.iloc[0]))
    ids = [each for each in rest if each is not texts[0]]
    if marks := [each for each in ids if may_mark_notes(each)]:
        raise ExportError(
            f"Column {[*cells].index(marks[0].name) + 1} may mark internal notes. "
            "Add a header row that names it, such as `internal` or `public`, or remove the column."
        )
    table = pd.DataFrame({"text": texts[0], **_ids(ids)})
    check_someone_asks(table["text"])
    if dates:
        table["time"] = dates[0]
        if not any(map(str.isdigit, dates[0].iloc[0])):
            table = table.iloc[1:]
    skipped["a title or a header with unknown names"] = len(cells) - len(table)
    return table


def _ids(columns: list[pd.Series]) -> dict[str, pd.Series]:
    """The brand is a sender in many threads, while a thread has few senders."""
    repeat = all(column.duplicated().any() for column in columns)
    # Short or decimal numbers are more likely prices than senders.
    if repeat and len(columns) == 1 and _share_of_amounts(columns[0]) < 0.5:
        return {"sender": columns[0]}
    if repeat and len(columns) == 2:
        for sender, thread in (columns, columns[::-1]):
            threads, senders = thread.groupby(sender).nunique(), sender.groupby(thread).nunique()
            if threads.max() > senders.max() and threads.idxmax() not in set(thread):
                return {"sender": sender, "thread": thread}
    raise _unclear("which column holds the sender")


def _share_of_amounts(column: pd.Series) -> float:
    return column.str.fullmatch(r"\W*(?:\d{1,5}|[\d.,]+[.,]\d+)\W*").mean()


def _unclear(what: str) -> ExportError:
    return ExportError(
        f"The file has no header row with known names, and its content does not show {what}. "
        "Add one, such as thread_id,timestamp,sender_id,text for messages or "
        "product,variant,price for a price list."
    )
