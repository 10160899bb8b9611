"""Rebuilding the threads of an export that does not name them."""

import re
import zlib
from collections.abc import Collection
from itertools import groupby

import pandas as pd

MAX_WAITING_CUSTOMERS = 5
ASKING = re.compile(
    r"\?|\b(how|what'?s?|when|where|which|price|cost|hm|pl[sz]|please|(do|can|are|r) (you|u|i))\b",
    re.I,
)


def threads_from_links(table: pd.DataFrame) -> list[str]:
    """Name each row's thread after the message at the root of its chain of replies."""
    parents: dict[str, str] = dict(zip(table["source_id"], table["reply_to"], strict=True))
    roots: dict[str, str] = {}
    for message in parents:
        path: dict[str, None] = {}
        while message not in roots and message not in path and parents.get(message):
            path[message] = None
            message = parents[message]
        roots |= dict.fromkeys([*path, message], roots.get(message, message))
    return [roots[message] for message in table["source_id"]]


def threads_from_order(table: pd.DataFrame, accounts: Collection[str]) -> list[str]:
    """One thread for each customer. A reply that cannot be placed is in a thread of its own."""
    threads: list[str] = []
    waiting: dict[str, str] = {}
    rows = zip(table["sender"], table["text"], strict=True)
    for sender, burst in groupby(rows, key=lambda row: row[0]):
        texts = [text for _, text in burst]
        if sender in accounts:
            unplaced = f"unplaced {zlib.crc32(' '.join([*waiting, *texts]).encode()):08x}"
            threads += [_addressee(waiting, texts) or unplaced] * len(texts)
            waiting = {}
        else:
            waiting[sender] = " ".join([waiting.pop(sender, ""), *texts])
            threads += [sender] * len(texts)
    return threads


def _addressee(waiting: dict[str, str], replies: list[str]) -> str | None:
    """Which of the customers who wrote since the last reply this one is for, where that is clear.

    A price under the wrong question is worse than a price under none.
    """
    recent = list(waiting)[-MAX_WAITING_CUSTOMERS:]
    asking = [customer for customer in recent if ASKING.search(waiting[customer])]
    if len(asking) < 2:
        return (asking or recent)[-1] if recent else None
    if len(replies) > 1:
        return None
    shared = {customer: len(_words(waiting[customer]) & _words(replies[0])) for customer in asking}
    best = [customer for customer in asking if shared[customer] == max(shared.values())]
    return best[0] if len(best) == 1 else None


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{5,}", text.lower()))
