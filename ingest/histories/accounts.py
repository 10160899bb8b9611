"""Telling the brand's senders from its customers."""

from collections.abc import Collection
from unicodedata import normalize

import pandas as pd

from ingest.records import ExportError

MIN_SHARE_OF_CUSTOMERS = 0.1
MIN_SHARE_OF_ROWS = 0.2


def rename_senders(senders: pd.Series, named: Collection[str]) -> tuple[list[str], pd.Series]:
    """The accounts and the senders, with each ACCOUNT=SENDER filed under that account."""
    present = set(senders)
    pairs = [(n, n) if n in present or "=" not in n else n.split("=", 1) for n in named]
    if absent := [sender for account, sender in pairs if account != sender not in present]:
        raise ExportError(f"No message in the file is from {absent[0]!r}.")
    accounts = {sender: account for account, sender in pairs}
    return list(dict.fromkeys(accounts.values())), senders.replace(accounts)


def unify_senders(table: pd.DataFrame, accounts: Collection[str]) -> pd.Series:
    """Each sender under one spelling: that of an account, or else the commonest.

    Fernwood is fernwood, except where the two are all there is to a thread: then one is a customer.
    """
    senders = table["sender"]
    keys = {name: _spelling_key(name) for name in [*accounts, *senders.value_counts().index]}
    usual = {key: name for name, key in reversed(keys.items())}
    unified = senders.map({name: usual[key] for name, key in keys.items()})
    alone = "thread" in table and unified.groupby(table["thread"]).transform("nunique") == 1
    return unified.mask(senders.isin(accounts) | alone, senders)


def _spelling_key(sender: str) -> str:
    return normalize("NFKC", sender).casefold().removesuffix(".")


def find_accounts(
    table: pd.DataFrame, *, named: Collection[str], known: Collection[str]
) -> set[str]:
    """The accounts that are `named`, or else those detected and those `known` from before."""
    senders = set(table["sender"])
    commonest = ", ".join(table["sender"].value_counts().index[:5])
    if absent := sorted(set(named) - senders):
        raise ExportError(
            f"No message in the file is from {absent[0]!r}. Its busiest senders: {commonest}."
        )
    if accounts := set(named) or _detect(table) | (senders & set(known)):
        return accounts
    raise ExportError(
        f"Cannot tell which sender is the brand. Name it with --account. Senders: {commonest}."
    )


def _detect(table: pd.DataFrame) -> set[str]:
    if "inbound" in table:
        return set(table["sender"][table["inbound"].str.lower().isin(["false", "0", "no"])])
    return _repliers_in_threads(table) if "thread" in table else _repliers_in_sequence(table)


def _repliers_in_threads(table: pd.DataFrame) -> set[str]:
    """Senders who are in more threads than whoever they talk to, and who mostly speak second."""
    members = table.drop_duplicates(["thread", "sender"])[["thread", "sender"]]
    members = members[members.duplicated("thread", keep=False)]
    members["threads"] = members.groupby("sender")["thread"].transform("size")
    members["replies"] = members.duplicated("thread")
    busiest = members[members["threads"] == members.groupby("thread")["threads"].transform("max")]
    clear = set(busiest.drop_duplicates("thread", keep=False)["sender"])
    reply_share = members.groupby("sender")["replies"].mean()
    repliers = set(reply_share.index[reply_share > 0.5])
    return clear & repliers


def _repliers_in_sequence(table: pd.DataFrame) -> set[str]:
    """Senders who follow many different senders. A customer mostly follows the brand."""
    senders = table["sender"]
    previous = senders.shift()
    followed = previous[previous != senders].groupby(senders).nunique()
    most = followed[followed == followed.max()]
    many = followed[followed >= max(4, MIN_SHARE_OF_CUSTOMERS * senders.nunique())]
    found = set(many.index) | (set(most.index) if len(most) == 1 and most.iloc[0] > 1 else set())
    # In a contact form's entries, somebody has merely written twice.
    return found if senders.isin(found).mean() >= MIN_SHARE_OF_ROWS else set()
