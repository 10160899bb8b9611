"""An export file to the messages of the brand's accounts."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import ftfy
import pandas as pd

from ingest.files.formats import Format, format_of
from ingest.files.sheets import plain_name
from ingest.histories.accounts import find_accounts, rename_senders, unify_senders
from ingest.histories.archive.messages import read_archive
from ingest.histories.dates import LOOKS_LIKE_A_DATE, NAMES_ITS_ZONE, parse_dates
from ingest.histories.notes import are_notes, check_no_notes_left
from ingest.histories.table import other_columns, read_table
from ingest.histories.threads import threads_from_links, threads_from_order
from ingest.records import (
    MAX_MESSAGE_CHARACTERS,
    TOO_LONG,
    UNANSWERED,
    Export,
    ExportError,
    Message,
)

ANSWERED_BY_OTHERS = "answered by another sender (for an agent of yours, add --account BRAND=AGENT)"
ATTACHMENT = re.compile(
    r"(?:has|num)?(?:attachment|media|photo|image|share|story)s?(?:urls?|link|count)?"
)
NOTHING = r"(?i:|0|false|no|none|null|n/a|-|\[\]|\{\})"


def read_export(
    path: Path,
    *,
    accounts: Collection[str] = (),
    known_accounts: Collection[str] = (),
    day_first: bool | None = None,
) -> Export:
    """Read a spreadsheet of messages or Meta's archive. Without `accounts`, they are detected."""
    if format_of(path) is Format.ARCHIVE:
        return read_archive(path, accounts, known_accounts)
    skipped: Counter[str] = Counter()
    table = _usable_rows(read_table(path, skipped), skipped)
    if not table["text"].any():
        raise ExportError(f"{path} has a header but no messages.")
    table = _oldest_first(table, day_first)
    notes = are_notes(table, other_columns(table))
    skipped["an internal note"], table = int(notes.sum()), table[~notes]
    accounts, table["sender"] = rename_senders(table["sender"], accounts)
    table["sender"] = unify_senders(table, [*accounts, *known_accounts])
    brand = find_accounts(table, named=accounts, known=known_accounts)
    layout = _add_threads(table, brand)
    check_no_notes_left(table, other_columns(table), brand)
    table["attached"] = _have_attachments(other_columns(table))
    owned = _assign_accounts(table, brand)
    left = table[~table.index.isin(owned["line"])]
    others = left[~left["thread"].isin(owned["thread"])].groupby("thread")["sender"]
    skipped[ANSWERED_BY_OTHERS] = int((others.transform("nunique") > 1).sum())
    # Only in one account's export is it known whom an unanswered customer wrote to.
    is_its_own = len(brand) == 1 and layout == "threads" and not skipped[ANSWERED_BY_OTHERS]
    if is_its_own and not left["thread"].isin(owned["thread"]).any():
        owned = table.assign(account=min(brand), customer=~table["sender"].isin(brand))
    else:
        skipped[UNANSWERED] = len(left) - skipped[ANSWERED_BY_OTHERS]
    return Export(layout, list(_messages(owned)), +skipped, _local_times(table))


def _local_times(table: pd.DataFrame) -> frozenset[datetime]:
    if "sent_at" not in table:
        return frozenset()
    return frozenset(
        table["sent_at"][~table["time"].str.contains(NAMES_ITS_ZONE)].dt.to_pydatetime()
    )


def _oldest_first(table: pd.DataFrame, day_first: bool | None) -> pd.DataFrame:
    if "time" in table and table["time"].str.strip().any():
        table["sent_at"] = parse_dates(table["time"], day_first=day_first)
        if _is_newest_first(table):
            table = table.iloc[::-1]  # so that rows with the same time are reversed too
        return table.sort_values("sent_at", kind="stable")
    if unread := _unread_dates(table):
        raise ExportError(f"The column {unread!r} seems to hold dates. Name it `timestamp`.")
    return table


def _is_newest_first(table: pd.DataFrame) -> bool:
    """Threads may be listed newest first and still read from the top down."""
    steps = table["sent_at"].diff().dt.total_seconds()
    if "thread" in table:
        within = table.groupby("thread")["sent_at"].diff().dt.total_seconds()
        steps = within if within.any() else steps * _brand_opens_threads(table)
    return bool((steps < 0).sum() > (steps > 0).sum())


def _brand_opens_threads(table: pd.DataFrame) -> bool:
    members = table.drop_duplicates(["thread", "sender"])
    opens = ~members.duplicated("thread")
    return bool(opens[members["sender"] == members["sender"].mode()[0]].mean() > 0.5)


def _unread_dates(table: pd.DataFrame) -> str | None:
    """Taking a dated history for undated would invite --as-of, and make old prices new."""
    others = other_columns(table).items()
    dated = (name for name, cells in others if cells.str.match(LOOKS_LIKE_A_DATE).mean() > 0.5)
    return next(map(str, dated), None)


def _have_attachments(others: pd.DataFrame) -> pd.Series:
    attached = pd.Series(False, others.index)
    for name, cells in others.items():
        if ATTACHMENT.fullmatch(plain_name(str(name))):
            attached |= ~cells.str.fullmatch(NOTHING)
    return attached


def _usable_rows(table: pd.DataFrame, skipped: Counter[str]) -> pd.DataFrame:
    faults = {
        "no sender": table["sender"] == "",
        TOO_LONG: table["text"].map(len) > MAX_MESSAGE_CHARACTERS,
    }
    for reason, faulty in faults.items():
        kept = table[~faulty.loc[table.index]]
        skipped[reason], table = len(table) - len(kept), kept
    return table


def _add_threads(table: pd.DataFrame, brand: set[str]) -> str:
    """Give every row a thread, and name the layout."""
    if {"source_id", "reply_to"} <= set(table):
        table["thread"] = threads_from_links(table)
        return "twitter"
    if "thread" not in table or not table["thread"].any():
        table["thread"] = threads_from_order(table, brand)
        return "two columns"
    if len(blank := table.index[table["thread"] == ""]):
        raise ExportError(f"Line {blank[0]} has no thread id. Fill it in, or remove the row.")
    return "threads"


def _assign_accounts(table: pd.DataFrame, brand: set[str]) -> pd.DataFrame:
    """A thread belongs to each account that writes in it, less the other accounts' messages."""
    from_brand = table["sender"].isin(brand)
    owners = table[from_brand][["thread", "sender"]].drop_duplicates()
    other_brands = table["inbound"].str.lower().eq("false") if "inbound" in table else False
    rows = table.assign(line=table.index, customer=~(from_brand | other_brands))
    owned = rows.merge(owners.rename(columns={"sender": "account"}), on="thread")
    return owned[owned["customer"] | (owned["sender"] == owned["account"])]


def _messages(owned: pd.DataFrame) -> Iterator[Message]:
    """A blank goes before a customer's text that came with an attachment."""
    for row in owned.to_dict("records"):
        message = Message(
            account=row["account"],
            thread=row["thread"],
            sender=row["sender"],
            from_brand=not row["customer"],
            text=ftfy.fix_text(row["text"], unescape_html=True),
            sent_at=row["sent_at"].to_pydatetime() if "sent_at" in row else None,
            source_id=row.get("source_id") or None,
            reply_to=row.get("reply_to") or None,
        )
        if row["attached"] and row["customer"] and message.text and not message.source_id:
            yield replace(message, text="")
        yield message
