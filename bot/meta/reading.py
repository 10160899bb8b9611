"""Reading nodes and edges of the Graph API.

Meta's paging links hold the token, so none is followed or shown. Only the position in a link is
used, in a request to the configured Graph URL.
"""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from time import sleep
from typing import Any, Self
from urllib.parse import parse_qsl, quote

import httpx
import tenacity

from bot.desk.delivery.pauses import Trouble
from bot.home.settings import Account, Settings
from bot.meta.fields import Fields, as_object, as_text
from bot.meta.graph import graph_request, open_graph, read_failure

logger = logging.getLogger(__name__)

PAGE_SIZE = 20  # Meta promises the details of a thread's 20 newest messages only
MAX_WAIT_SECONDS = 300
POSITIONS = ("after", "until", "offset", "__paging_token")
# By code or subcode. The first is also what a missing permission gives.
MISSING, TOO_OLD = 33, 9000001
TOO_MUCH = {1, 2534084}  # "reduce the amount of data", and a query that timed out


@dataclass
class GraphError(Exception):
    """`words` are our own, since Meta's can repeat the token. `wait` is what Meta asked for."""

    words: str
    codes: frozenset[int] = frozenset()
    may_pass: bool = False
    wait: float = 0


class Graph:
    """One account's. Each call waits `pause` seconds first, and is tried `attempts` times."""

    def __init__(
        self, settings: Settings, account: Account, *, attempts: int = 1, pause: float = 0
    ) -> None:
        self._settings, self.account = settings, account
        self._attempts, self._pause = attempts, pause
        self._client = open_graph()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def node(self, node: str, fields: str) -> Fields:
        return self._get(f"/{quote(node, safe='')}", {"fields": fields}, is_edge=False)

    def can_read(self, path: str) -> bool:
        """A failure that may pass is raised, since it says nothing."""
        try:
            self._get(path, {"fields": "id", "limit": "1"}, is_edge=False)
        except GraphError as error:
            if error.may_pass:
                raise
            return False
        return True

    def pages(self, path: str, **query: str) -> Iterator[list[Any]]:
        """A page may be empty and still have a next one."""
        size = {"limit": PAGE_SIZE}
        positions: list[dict[str, str]] = [{}]
        while True:
            page = self._get_patiently(path, query | positions[-1], size)
            yield page["data"]
            if not (onward := as_text(as_object(page.get("paging")).get("next"))):
                return
            linked = parse_qsl(onward.partition("?")[2])
            position = {name: value for name, value in linked if name in POSITIONS}
            if position in positions:
                raise GraphError("Meta's link to the next page leads nowhere new", may_pass=True)
            positions.append(position)

    def _get_patiently(self, path: str, query: dict[str, str], size: dict[str, int]) -> Fields:
        """Where Meta finds a page too large, `size` is halved, for later pages too."""

        def pause(state: tenacity.RetryCallState) -> float:
            error = state.outcome and state.outcome.exception()
            return max(2.0**state.attempt_number, getattr(error, "wait", 0))

        def prepare(state: tenacity.RetryCallState) -> None:
            if isinstance(error := state.outcome and state.outcome.exception(), GraphError):
                logger.warning("%s. Trying again in %.0f s.", error.words, state.upcoming_sleep)
                if error.codes & TOO_MUCH:
                    size["limit"] = max(1, size["limit"] // 2)

        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception(_is_worth_waiting_for),
            stop=tenacity.stop_after_attempt(self._attempts),
            wait=pause,
            before_sleep=prepare,
            sleep=sleep,
            reraise=True,
        )
        return retrying(lambda: self._get(path, query | {"limit": str(size["limit"])}))

    def _get(self, path: str, query: dict[str, str], *, is_edge: bool = True) -> Fields:
        sleep(self._pause)
        try:
            response = self._client.send(graph_request(self._settings, self.account, path, query))
        except httpx.UnsupportedProtocol:
            raise
        except httpx.HTTPError as error:
            words = f"Meta did not answer ({type(error).__name__})"
            raise GraphError(words, may_pass=True) from None
        try:
            body = as_object(response.json())
        except ValueError:
            body = {}
        is_whole = isinstance(body.get("data"), list) if is_edge else body and "error" not in body
        if response.is_success and is_whole:
            return body
        raise _error(response)


def _is_worth_waiting_for(error: BaseException) -> bool:
    return isinstance(error, GraphError) and error.may_pass and error.wait <= MAX_WAIT_SECONDS


def _error(response: httpx.Response) -> GraphError:
    failure = read_failure(response)
    is_gone = failure.codes & {MISSING, TOO_OLD}
    is_passing = not is_gone and (failure.is_unclear or bool(failure.codes & TOO_MUCH))
    may_pass = is_passing or failure.trouble is Trouble.THROTTLE
    return GraphError(failure.words, failure.codes, may_pass, failure.wait.total_seconds())
