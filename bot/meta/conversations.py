"""The Conversations API: an account's recent threads, as history."""

import logging
import re
from collections import Counter
from dataclasses import replace
from datetime import datetime, timedelta
from urllib.parse import quote

import httpx
from pydantic import AwareDatetime, BaseModel, ValidationError

from bot.home.errors import UserError
from bot.home.settings import SETTINGS_FILE, Account, Settings
from bot.meta.graph import access_token
from bot.meta.reading import MAX_WAIT_SECONDS, MISSING, PAGE_SIZE, TOO_OLD, Graph, GraphError
from ingest.histories.fetched import FIELDS, FetchedThread, read_fetched, up_to_a_gap
from ingest.records import Export, ExportError, Message

logger = logging.getLogger(__name__)

LAYOUT = "conversations api"
MAX_DAYS = 3650
PAUSE_SECONDS = 0.5  # it allows two calls a second
ATTEMPTS = 7
WITHHELD = "a whole thread that Meta withholds: deleted, or the token lacks a permission"
PERMISSIONS = {
    "messenger": "pages_messaging, pages_read_engagement and pages_manage_metadata",
    "instagram": "instagram_basic and instagram_manage_messages (and, through a Page, "
    "pages_manage_metadata and the Page's id as `send_id`)",
}


class _Thread(BaseModel, coerce_numbers_to_str=True):
    id: str
    updated_time: AwareDatetime


def fetch_all(settings: Settings, name: str | None, days: int) -> Export:
    """Of the accounts of that name, or with None of all."""
    accounts = [each for each in settings.brand.accounts if name in (None, each.name)]
    if not accounts:
        which = f" named {name!r}" if name else ""
        raise UserError(f"{settings.env.home / SETTINGS_FILE} has no [[accounts]]{which}.")
    exports = [fetch_history(settings, account, days) for account in accounts]
    return replace(
        exports[0],
        messages=[message for each in exports for message in each.messages],
        skipped=sum((each.skipped for each in exports[1:]), exports[0].skipped),
    )


def fetch_history(settings: Settings, account: Account, days: int) -> Export:
    """The threads that were active in the last `days`, each as far back as Meta gives it."""
    if not 1 <= days <= MAX_DAYS:
        raise UserError(f"--days must be between 1 and {MAX_DAYS}, not {days}.")
    messages: list[Message] = []
    skipped: Counter[str] = Counter()
    if not re.fullmatch(r"[!-~]+", access_token(account)):
        raise UserError(f"Set {account.token_env} to the access token of {account.name}.")
    try:
        with Graph(settings, account, attempts=ATTEMPTS, pause=PAUSE_SECONDS) as graph:
            threads = recent_threads(graph, settings.now() - timedelta(days=days))
            logger.info("Fetching %d threads of %s", len(threads), account.name)
            for thread in threads:
                fetched = fetch_thread(graph, thread)
                skipped[WITHHELD] += fetched.is_cut and not fetched.entries
                messages += read_fetched(fetched, account.name, account.own_ids, skipped)
        if threads and skipped[WITHHELD] == len(threads):
            raise GraphError("Meta listed threads, but gave the messages of none")
    except (httpx.InvalidURL, httpx.UnsupportedProtocol):
        raise UserError("DMDESK_META_GRAPH_URL is not a web address.") from None
    except (GraphError, ExportError) as error:
        problem = explained(error, account) if isinstance(error, GraphError) else error
        raise UserError(f"Nothing was fetched for {account.name}. {problem}") from None
    return Export(LAYOUT, sorted(messages, key=lambda each: each.sent_at or 0), +skipped)


def explained(error: GraphError, account: Account) -> str:
    if error.may_pass:
        when = f"in {error.wait / 60:.0f} minutes" if error.wait > MAX_WAIT_SECONDS else "later"
        return f"{error.words}. Try again {when}."
    return (
        f"{error.words}. Check DMDESK_META_GRAPH_URL, the account's id, and that the token in "
        f"{account.token_env} is valid and has {PERMISSIONS[account.platform]}."
    )


def recent_threads(graph: Graph, since: datetime) -> list[str]:
    """Meta does not promise an order, so it takes a whole page of older threads to stop."""
    account = graph.account
    path = f"/{account.send_id or account.id}/conversations"
    recent: list[str] = []
    for page in graph.pages(path, platform=account.platform, fields="id,updated_time"):
        try:
            threads = [_Thread.model_validate(raw) for raw in page]
        except ValidationError:
            raise GraphError("Meta listed a thread without its id or time") from None
        if threads and all(thread.updated_time < since for thread in threads):
            break
        recent += (thread.id for thread in threads if thread.updated_time >= since)
    return list(dict.fromkeys(recent))


def fetch_thread(graph: Graph, thread: str, since: datetime | None = None) -> FetchedThread:
    """With `since`, only as far back as that needs."""
    entries: list[object] = []
    try:
        for page in graph.pages(f"/{quote(thread, safe='')}/messages", fields=FIELDS):
            entries += page
            if since and any(each.created_time < since for each in up_to_a_gap(page)):
                break
    except GraphError as error:
        if not error.codes & {MISSING, TOO_OLD}:
            raise
        return FetchedThread(thread, entries, is_cut=True)
    # Where Meta stops at its limit without a word, the thread looks complete.
    return FetchedThread(thread, entries, is_cut=len(entries) == PAGE_SIZE)
