"""Which column of a spreadsheet names the thread."""

import re

import pandas as pd

from ingest.files.sheets import plain_name
from ingest.histories.dates import LOOKS_LIKE_A_DATE
from ingest.records import ExportError

ID = "(?:s?id|[gu]uid|identifier|key|number|num|no|nr|ref|reference)"
THREAD = re.compile(
    rf"\w*(?:thread|conversation|convo?|chat|ticket|dialog|dialogue|discussion){ID}"
)
PERHAPS = re.compile(rf"\w*(?:case|session|room|topic|interaction|intervention|issue){ID}?")
MAX_SENDERS_A_THREAD = 3  # on average


def thread_column(table: pd.DataFrame, others: pd.DataFrame) -> pd.Series | None:
    """The threads, where `others` have them and the table's own columns do not."""
    named = [str(h) for h in others if THREAD.fullmatch(plain_name(str(h))) and others[h].any()]
    grouping = [header for header in named if _repeats(others[header])]
    # Help Scout calls each message of a conversation a thread.
    if "thread" in table and table["thread"].any() and (_repeats(table["thread"]) or not grouping):
        return None
    if "thread" not in table and "recipient" in table and table["recipient"].all():
        return None
    if len({tuple(others[header].factorize()[0]) for header in grouping}) > 1:
        raise _unsure(grouping)
    if grouping:
        return others[grouping[0]]
    if "reply_to" not in table and (
        possible := [str(h) for h in others if _may_be(str(h), others[h], table["sender"])]
    ):
        raise _unsure(possible)
    return None


def _repeats(cells: pd.Series) -> bool:
    return bool(cells[cells != ""].duplicated().any())


def _may_be(header: str, cells: pd.Series, senders: pd.Series) -> bool:
    """By its name, or since its values each hold a few senders, who mostly keep to one."""
    if not _repeats(cells) or cells.str.match(LOOKS_LIKE_A_DATE).mean() > 0.5:
        return False
    if PERHAPS.fullmatch(plain_name(header)):
        return True
    members = senders[cells != ""].groupby(cells[cells != ""]).nunique()
    with_busiest = cells[senders == senders.mode()[0]].nunique()
    return bool(
        with_busiest > 1
        and (members > 1).mean() > 0.5
        and members.mean() <= MAX_SENDERS_A_THREAD
        and (cells.groupby(senders).nunique() == 1).mean() > 0.5
    )


def _unsure(headers: list[str]) -> ExportError:
    return ExportError(
        f"The column {' or '.join(map(repr, headers))} may say which conversation a message is in. "
        "Name the one that does `thread_id`, or remove those that do not."
    )
