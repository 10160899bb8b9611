"""The Conversations API: an account's recent threads, as history.

Meta's paging links hold the token, so none is followed or shown. Only the position in a link is
used, in a request to the configured Graph URL.
"""

import logging
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from time import sleep
from typing import Any
from urllib.parse import parse_qsl, quote

import httpx
import tenacity
from pydantic import AwareDatetime, BaseModel, ValidationError

from bot.desk.pauses import Trouble
from bot.errors import UserError
from bot.meta.graph import Failure, access_token, graph_request, open_graph, read_failure
from bot.settings import Account, Settings
from ingest.histories.fetched import FIELDS, FetchedThread, read_fetched
from ingest.records import Export, ExportError, Message

logger = logging.getLogger(__name__)

LAYOUT = "conversations api"
MAX_DAYS = 3650
PAGE_SIZE = 20  # Meta promises the details of a thread's 20 newest messages only
PAUSE_SECONDS = 0.5  # it allows two calls a second
ATTEMPTS = 7
MAX_WAIT_SECONDS = 300
POSITIONS = ("after", "until", "offset", "__paging_token")
GONE = {9000001, 33}  # by code or subcode: deleted, or too far back in its thread
TOO_MUCH = {1, 2534084}  # "reduce the amount of data", and a query that timed out
PERMISSIONS = {
    "messenger": "pages_messaging, pages_read_engagement and pages_manage_metadata",
    "instagram": "instagram_basic and instagram_manage_messages (and, through a Page, "
    "pages_manage_metadata and the Page's id as `send_id`)",
}


# Takes a path and its query.
Get = Callable[[str, dict[str, str]], httpx.Response]


class _Paging(BaseModel):
    next: str = ""


class _Page(BaseModel):
    data: list[Any] | None = None
    paging: _Paging = _Paging()


class _Thread(BaseModel, coerce_numbers_to_str=True):
    id: str
    updated_time: AwareDatetime


@dataclass
class _GraphError(Exception):
    """`words` are our own, since Meta's can repeat the token. `wait` is what Meta asked for."""

    words: str
    codes: frozenset[int] = frozenset()
    may_pass: bool = False
    wait: float = 0


def fetch_history(settings: Settings, account: Account, days: int) -> Export:
    """The threads that were active in the last `days`, each as far back as Meta gives it."""
    if not 1 <= days <= MAX_DAYS:
        raise UserError(f"--days must be between 1 and {MAX_DAYS}, not {days}.")
    messages: list[Message] = []
    skipped: Counter[str] = Counter()
    own_ids = {account.id, account.send_id or account.id}
    if not re.fullmatch(r"[!-~]+", access_token(account)):
        raise UserError(f"Set {account.token_env} to the access token of {account.name}.")

    def graph(path: str, query: dict[str, str]) -> httpx.Response:
        return client.send(graph_request(settings, account, path, query))

    try:
        with open_graph() as client:
            threads = _recent_threads(graph, account, settings.now() - timedelta(days=days))
            logger.info("Fetching %d threads of %s", len(threads), account.name)
            for thread in threads:
                fetched = _fetch_thread(graph, thread)
                messages += read_fetched(fetched, account.name, own_ids, skipped)
    except (httpx.InvalidURL, httpx.UnsupportedProtocol):
        raise UserError("DMDESK_META_GRAPH_URL is not a web address.") from None
    except (_GraphError, ExportError) as error:
        problem = _explained(error, account) if isinstance(error, _GraphError) else error
        raise UserError(f"Nothing was fetched for {account.name}. {problem}") from None
    return Export(LAYOUT, sorted(messages, key=lambda each: each.sent_at or 0), +skipped)


def _explained(error: _GraphError, account: Account) -> str:
    if error.may_pass:
        when = f"in {error.wait / 60:.0f} minutes" if error.wait > MAX_WAIT_SECONDS else "later"
        return f"{error.words}. Try again {when}."
    return (
        f"{error.words}. Check DMDESK_META_GRAPH_URL, the account's id, and that the token in "
        f"{account.token_env} is valid and has {PERMISSIONS[account.platform]}."
    )


def _recent_threads(graph: Get, account: Account, since: datetime) -> list[str]:
    """Meta does not promise an order, so it takes a whole page of older threads to stop."""
    path = f"/{account.send_id or account.id}/conversations"
    recent: list[str] = []
    for page in _pages(graph, path, platform=account.platform, fields="id,updated_time"):
        try:
            threads = [_Thread.model_validate(raw) for raw in page]
        except ValidationError:
            raise _GraphError("Meta listed a thread without its id or time") from None
        if threads and all(thread.updated_time < since for thread in threads):
            break
        recent += (thread.id for thread in threads if thread.updated_time >= since)
    return list(dict.fromkeys(recent))


def _fetch_thread(graph: Get, thread: str) -> FetchedThread:
    entries: list[object] = []
    try:
        for page in _pages(graph, f"/{quote(thread, safe='')}/messages", fields=FIELDS):
            entries += page
    except _GraphError as error:
        if not error.codes & GONE:
            raise
        return FetchedThread(thread, entries, is_cut=True)
    # Where Meta stops at its limit without a word, the thread looks complete.
    return FetchedThread(thread, entries, is_cut=len(entries) == PAGE_SIZE)


def _pages(graph: Get, path: str, **query: str) -> Iterator[list[Any]]:
    """A page may be empty and still have a next one."""
    size = {"limit": PAGE_SIZE}
    positions: list[dict[str, str]] = [{}]
    while True:
        page = _get_patiently(graph, path, query | positions[-1], size)
        yield page.data or []
        if not page.paging.next:
            return
        linked = parse_qsl(page.paging.next.partition("?")[2])
        position = {name: value for name, value in linked if name in POSITIONS}
        if position in positions:
            raise _GraphError("Meta's link to the next page leads nowhere new", may_pass=True)
        positions.append(position)


def _get_patiently(graph: Get, path: str, query: dict[str, str], size: dict[str, int]) -> _Page:
    """Where Meta finds a page too large, `size` is halved, for later pages too."""

    def pause(state: tenacity.RetryCallState) -> float:
        error = state.outcome and state.outcome.exception()
        return max(2.0**state.attempt_number, getattr(error, "wait", 0))

    def prepare(state: tenacity.RetryCallState) -> None:
        if isinstance(error := state.outcome and state.outcome.exception(), _GraphError):
            logger.warning("%s. Trying again in %.0f s.", error.words, state.upcoming_sleep)
            if error.codes & TOO_MUCH:
                size["limit"] = max(1, size["limit"] // 2)

    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception(_is_worth_waiting_for),
        stop=tenacity.stop_after_attempt(ATTEMPTS),
        wait=pause,
        before_sleep=prepare,
        sleep=sleep,
        reraise=True,
    )
    return retrying(lambda: _get(graph, path, query | {"limit": str(size["limit"])}))


def _is_worth_waiting_for(error: BaseException) -> bool:
    return isinstance(error, _GraphError) and error.may_pass and error.wait <= MAX_WAIT_SECONDS


def _get(graph: Get, path: str, query: dict[str, str]) -> _Page:
    sleep(PAUSE_SECONDS)
    try:
        response = graph(path, query)
    except httpx.UnsupportedProtocol:
        raise
    except httpx.HTTPError as error:
        raise _GraphError(f"Meta did not answer ({type(error).__name__})", may_pass=True) from None
    try:
        page = _Page.model_validate(response.json())
    except ValueError:
        page = _Page()
    if response.is_success and page.data is not None:
        return page
    raise _error(read_failure(response))


def _error(failure: Failure) -> _GraphError:
    codes = failure.codes
    is_passing = not codes & GONE and (failure.is_unclear or bool(codes & TOO_MUCH))
    may_pass = is_passing or failure.trouble is Trouble.THROTTLE
    return _GraphError(failure.words, codes, may_pass, failure.wait.total_seconds())
