"""Whose archive it is, and the account under which that owner's threads are filed.

`--account ACCOUNT` files the detected owner under that name. `--account ACCOUNT=OWNER` also says
who the owner is, by display name.
"""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from ingest.histories.archive.threads import Thread
from ingest.records import ExportError

logger = logging.getLogger(__name__)

DELETED = {"", "facebookuser", "instagramuser"}


def file_under(
    threads: Sequence[Thread], named: Collection[str], known: Collection[str]
) -> dict[str, tuple[str, str]]:
    """The owner's display name and the account, for each root of the archive that is imported."""
    roots: defaultdict[str, list[Thread]] = defaultdict(list)
    for thread in threads:
        roots[thread.root].append(thread)
    candidates = {root: _in_most_threads(own) for root, own in roots.items()}
    possible = {name for names in candidates.values() for name in names}
    stated, new_names = _read_options(named, possible, threads)
    clear = [name for names in candidates.values() if len(names) == 1 for name in names]
    hints = (stated, clear, [*new_names, *known])
    owners = {root: _owner(candidates[root], own, hints) for root, own in roots.items()}
    found = {owner for owner in owners.values() if owner}
    if not stated and (not found or any(candidates[r] and not o for r, o in owners.items())):
        raise ExportError(
            f"Cannot tell who owns the archive: {_listed(possible or threads[0].names)}. "
            'Say which with --account "ACCOUNT=Display Name".'
        )
    if new_names:
        stated |= _under_one_name(new_names, found - stated.keys(), known)
    accounts = stated or {owner: _own_account(owner, known) for owner in found}
    return {root: (owner, accounts[owner]) for root, owner in owners.items() if owner in accounts}


def _in_most_threads(threads: list[Thread]) -> set[str]:
    """The owner is in every thread, but Meta leaves it out of a few."""
    counts = Counter(name for thread in threads for name in thread.names)
    counts = Counter({name: n for name, n in counts.items() if _key(name) not in DELETED})
    most = max(counts.values(), default=0)
    return {name for name, count in counts.items() if count == most and count > len(threads) / 2}


def _read_options(
    named: Collection[str], possible: set[str], threads: Sequence[Thread]
) -> tuple[dict[str, str], list[str]]:
    """The accounts by owner where an option names one, and the options that name nobody."""
    stated: dict[str, str] = {}
    new_names = []
    everyone = {name for thread in threads for name in thread.names}
    for option in dict.fromkeys(named):
        account, explicit, who = (part.strip() for part in option.partition("="))
        if not account:
            raise ExportError(f"--account {option!r} lacks the name of the account.")
        if owner := _same(who or account, possible):
            stated[owner] = account
        elif explicit or _same(account, everyone):
            raise ExportError(
                f"--account {option!r}: {who or account!r} does not own the archive. "
                f"In most of its threads: {_listed(possible) or 'nobody'}."
            )
        else:
            new_names.append(account)
    return stated, new_names


def _owner(names: set[str], threads: list[Thread], hints: Sequence[Collection[str]]) -> str | None:
    for hint in hints:
        if len(hinted := [name for name in names if _same(name, hint)]) == 1:
            return hinted[0]
    # With one customer, neither the title nor who wrote first is proof, but together they tell.
    openers = {each.title for each in threads if each.said and each.said[0].sender == each.title}
    rest = names - openers
    return rest.pop() if len(rest) == 1 and names & openers else None


def _under_one_name(names: list[str], owners: set[str], known: Collection[str]) -> dict[str, str]:
    if len(names) > 1 or len({_key(owner) for owner in owners}) != 1:
        options = " ".join(f'--account "ACCOUNT={owner}"' for owner in sorted(owners))
        raise ExportError(
            f"Cannot tell whose threads belong to {_listed(names)}. "
            f"Give each owner its account: {options or '--account ACCOUNT=OWNER'}."
        )
    if known and names[0] not in known:
        raise ExportError(
            f"There is no account {names[0]!r}, only {_listed(known)}. "
            f'To start a new one, write --account "{names[0]}={min(owners)}".'
        )
    return dict.fromkeys(owners, names[0])


def _own_account(owner: str, known: Collection[str]) -> str:
    account = _same(owner, known)
    if known and not account:
        logger.warning(
            "Filing the archive under the new account %r. If it belongs to %s, "
            "import it with --account.",
            *(owner, _listed(known)),
        )
    return account or owner


def _same(name: str, others: Collection[str]) -> str | None:
    """Fern Tea is fern_tea."""
    alike = (other for other in sorted(others) if _key(other) == _key(name))
    return name if name in others else next(alike, None)


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold()) or name


def _listed(names: Collection[str]) -> str:
    return " or ".join(map(repr, sorted(names)[:10]))
