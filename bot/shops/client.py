"""Calls to a shop. urllib3 tries again after a 429, a 5xx or a lost connection."""

import os
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

import requests
from pydantic import TypeAdapter, ValidationError
from requests.adapters import HTTPAdapter
from urllib3 import Retry

from bot.home.errors import UserError
from bot.home.settings import Shop

TIMEOUT_SECONDS, HURRIED_SECONDS = 30, 4
TRIES, BACKOFF_SECONDS, LONGEST_WAIT_SECONDS = 6, 0.5, 60
MAX_PAGE_BYTES = 64 * 2**20

Shape = TypeVar("Shape")


class ShopError(UserError):
    """A shop could not be read. `status` is its answer's, if it gave one."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class Page(NamedTuple):
    path: str
    body: bytes
    headers: Mapping[str, str]

    def shaped(self, shape: TypeAdapter[Shape]) -> Shape:
        try:
            return shape.validate_json(self.body.removeprefix(b"\xef\xbb\xbf"))
        except ValidationError as error:
            where = ".".join(map(str, error.errors()[0]["loc"])) or "it is not whole JSON"
            raise ShopError(
                f"The answer from {self.path} was cut off, or is not this platform's ({where}). "
                "Check `platform` and `url`, and that the shop has no password page."
            ) from None


class _Retry(Retry):
    def parse_retry_after(self, retry_after: str) -> float:
        """Shopify writes "2.0", which urllib3 refuses."""
        with suppress(ValueError):
            return max(0, min(float(retry_after), LONGEST_WAIT_SECONDS))
        return min(super().parse_retry_after(retry_after), LONGEST_WAIT_SECONDS)


class Client:
    """One that `hurries` has a customer waiting, and tries once.

    So urllib3 never logs the address that it tries again, which may hold an email.
    """

    def __init__(self, shop: Shop, *, hurries: bool = False) -> None:
        self.shop, self._session = shop, requests.Session()
        self.tries, self._seconds = (1, HURRIED_SECONDS) if hurries else (TRIES, TIMEOUT_SECONDS)
        self._session.headers.update({"User-Agent": "dmdesk", "Accept": "application/json"})
        retries = _Retry(
            total=self.tries - 1,
            backoff_factor=BACKOFF_SECONDS,
            status_forcelist=[429, 430, *range(500, 600)],
            allowed_methods=None,  # every POST is a query or asks for a token
            raise_on_status=False,
        )
        self._session.mount(shop.url, HTTPAdapter(max_retries=retries))

    def call(self, path: str, method: str = "GET", **given: Any) -> Page:
        """No redirect is followed, since it would take the credentials elsewhere."""
        options = {"timeout": self._seconds, "allow_redirects": False, "stream": True, **given}
        try:
            with self._session.request(method, self.shop.url + path, **options) as response:
                _check(response, path)
                body = bytearray()
                for part in response.iter_content(2**16):
                    body += part
                    if len(body) > MAX_PAGE_BYTES:
                        raise ShopError(f"A page of {path} is over {MAX_PAGE_BYTES >> 20} MB.")
                return Page(path, bytes(body), response.headers)
        except requests.RequestException as error:
            # Its own words may hold a header, and so a token.
            problem = type(error).__name__
            raise ShopError(f"{self.shop.url} did not answer in full ({problem}).") from None

    def close(self) -> None:
        self._session.close()


def secret(variable: str | None) -> str:
    """The value of a variable that the settings name."""
    value = os.environ.get(variable or "", "").strip()
    if not (value and value.isascii() and value.isprintable()):
        raise ShopError(f"Set {variable}, which dmdesk.toml names for the shop.")
    return value


def _check(response: requests.Response, path: str) -> None:
    status = response.status_code
    if response.is_redirect:
        moved = response.headers["Location"].partition("?")[0][:200]
        raise ShopError(f"{path} has moved to {moved}. Set `url` to the shop's address.", status)
    if status != 200:
        meaning = {
            **dict.fromkeys((401, 403), "The shop refused access. Check the credentials"),
            404: "There is no such page. Check `platform` and `url`",
            429: "The shop is limiting the rate",
        }.get(status, "The shop failed")
        raise ShopError(f"{meaning} (HTTP {status} at {path}).", status)
