"""Asking the Admin API: its token, its budget of points and its pages."""

import time
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from operator import getitem
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError

from bot.home.settings import Shop
from bot.shops.client import LONGEST_WAIT_SECONDS, Client, ShopError, secret
from bot.shops.shopify.queries import VERSION, Connection, Shape

Wanted = TypeVar("Wanted")
Path = Sequence[str | int]


class _Token(BaseModel):
    access_token: str


class _Throttle(Shape):
    currently_available: float
    restore_rate: float


class _Cost(Shape):
    requested_query_cost: float = 0
    throttle_status: _Throttle | None = None


class _Extensions(Shape):
    code: str = ""
    cost: _Cost | float | None = None


class _Error(Shape):
    extensions: _Extensions = _Extensions()


class _Answer(Shape):
    data: dict[str, Any] | None = None
    errors: tuple[_Error, ...] = ()
    extensions: _Extensions = _Extensions()


class _TooCostly(ShopError):
    pass


TOKEN, ANSWER = TypeAdapter(_Token), TypeAdapter(_Answer)
# Tokens from client credentials last a day, and are kept in memory only.
_tokens: dict[Shop, str] = {}


class Graph:
    def __init__(self, client: Client) -> None:
        self._client, self._shop = client, client.shop
        self._wait = 0.0

    def ask(self, query: str, variables: Mapping[str, object] | None = None) -> dict[str, Any]:
        """Throttling and Shopify's own faults come as HTTP 200, which no HTTP library retries."""
        for _ in range(self._client.tries):
            time.sleep(self._wait)
            answer = self._post({"query": query, "variables": variables or {}})
            codes = {each.extensions.code for each in answer.errors}
            self._wait = _wait_for(answer.extensions.cost, at_least=float(bool(codes)))
            if not codes and answer.data:
                return answer.data
            if "MAX_COST_EXCEEDED" in codes:
                self._wait = 0
                raise _TooCostly("Shopify finds even the smallest query too costly.")
            if not codes <= {"THROTTLED", "INTERNAL_SERVER_ERROR"}:
                break
        named = ", ".join(sorted(filter(str.isidentifier, codes))) or "no code"
        raise ShopError(f"Shopify refused a query ({named}). `dmdesk doctor` checks the scopes.")

    def pages(
        self, query: str, path: Path, node: type[Wanted], size: int, **variables: object
    ) -> Iterator[Wanted]:
        """The nodes of the connection at `path`, in pages as large as Shopify will give."""
        after = None
        while True:
            try:
                data = self.ask(query, {"first": size, "after": after, **variables})
            except _TooCostly:
                if (size := size // 2) < 1:
                    raise
                continue
            page = part_of(data, path, Connection[node])  # type: ignore[valid-type]
            yield from page.nodes
            if not page.page_info.has_next_page:
                return
            if not page.nodes or page.page_info.end_cursor in (None, after):
                raise ShopError("Shopify's pages stopped before their end.")
            after = page.page_info.end_cursor

    def _post(self, body: object) -> _Answer:
        """A token that has expired is replaced once."""
        try:
            return self._with_token(body)
        except ShopError as error:
            if error.status != 401 or not _tokens.pop(self._shop, None):
                raise
        return self._with_token(body)

    def _with_token(self, body: object) -> _Answer:
        headers = {"X-Shopify-Access-Token": self._token()}
        path = f"/admin/api/{VERSION}/graphql.json"
        return self._client.call(path, "POST", json=body, headers=headers).shaped(ANSWER)

    def _token(self) -> str:
        shop = self._shop
        if shop.token_env:
            return secret(shop.token_env)
        if shop not in _tokens:
            own = {"client_id": secret(shop.key_env), "client_secret": secret(shop.secret_env)}
            form = {"grant_type": "client_credentials", **own}
            page = self._client.call("/admin/oauth/access_token", "POST", data=form)
            _tokens[shop] = page.shaped(TOKEN).access_token
        return _tokens[shop]


def part_of(data: Mapping[str, Any], path: Path, shape: type[Wanted]) -> Wanted:
    try:
        return TypeAdapter(shape).validate_python(reduce(getitem, path, data))  # type: ignore[arg-type]
    except (LookupError, TypeError, ValidationError):
        raise ShopError(f"Shopify's answer has no whole {path[0]}.") from None


def _wait_for(cost: _Cost | float | None, at_least: float) -> float:
    """Until there are points enough for another such query."""
    if not (isinstance(cost, _Cost) and cost.throttle_status and cost.throttle_status.restore_rate):
        return at_least
    lacking = cost.requested_query_cost - cost.throttle_status.currently_available
    wait = lacking / cost.throttle_status.restore_rate
    return min(wait, LONGEST_WAIT_SECONDS) if wait > 0 else at_least
