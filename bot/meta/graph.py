"""What every call to the Graph API shares: its address, the token, and what an error means."""

import hmac
import os
import re
from dataclasses import dataclass
from datetime import timedelta
from functools import cache

import httpx
from pydantic import BaseModel, ValidationError

from bot.desk.delivery.pauses import Trouble
from bot.home.settings import Account, Settings

TIMEOUT_SECONDS = 15
LONGEST_WAIT = timedelta(hours=24)

THROTTLED_CODES = {4, 17, 32, 613, 80001, 80002, 80006}
# Meta has returned these for messages that went out.
UNCERTAIN_CODES = {1, 2}
THROTTLED = "Meta is limiting the rate"

# By subcode or code. Meta's own wording is not passed on, because it can repeat the token.
MEANINGS = {
    number: (words, trouble)
    for numbers, words, trouble in [
        ((2018278, 2018065, 2534022), "The time allowed for a reply is over", None),
        ((2018300, 2018321, 2534037), "Another app controls this conversation", None),
        ((551, 1545041, 2018108), "The customer is unavailable or has blocked the account", None),
        ((2018001, 2534014), "Meta knows no such customer at this account", None),
        ((2534038,), "The text is too long for Instagram", None),
        ((190, 102), "The account's access token is invalid or has expired", Trouble.TOKEN),
        ((200, 2018028, 2534041), "The Meta app lacks a permission", Trouble.PERMISSION),
        # These two come with the codes of throttling and of a block, but concern one message.
        ((2018338,), "Meta will not deliver more to this customer for now", None),
        ((1346003,), "Meta objects to something in this message, such as a link", None),
        ((2534025,), "The comment is deleted, too old or has had its one reply", None),
        ((2022,), "Meta has switched the account's messaging off for now", Trouble.SETUP),
        ((2534077, 2534013), "Instagram is not linked to the Page or the token", Trouble.SETUP),
        ((2018276,), "Meta has not approved Human Agent for the app", Trouble.HUMAN_AGENT),
        ((368, 1893063, 2534029), "Meta has restricted the account", Trouble.POLICY),
        (THROTTLED_CODES, THROTTLED, Trouble.THROTTLE),
    ]
    for number in numbers
}


class _Error(BaseModel):
    code: int = 0
    error_subcode: int | None = None


class _Body(BaseModel):
    error: _Error = _Error()


@dataclass(frozen=True)
class Failure:
    """An answer that was not the one hoped for. If it `is_unclear`, the call may have worked."""

    words: str
    codes: frozenset[int]
    trouble: Trouble | None
    is_unclear: bool
    wait: timedelta


def access_token(account: Account) -> str:
    return os.environ.get(account.token_env, "").strip()


def open_graph() -> httpx.Client:
    return httpx.Client(timeout=TIMEOUT_SECONDS, verify=_certificates())


# Loading them takes longer than most calls do.
_certificates = cache(httpx.create_ssl_context)


def graph_request(
    settings: Settings,
    account: Account,
    path: str,
    query: dict[str, str] | None = None,
    body: object = None,
) -> httpx.Request:
    """A POST if there is a body. The token goes in a header, since addresses end up in logs."""
    token, query = access_token(account), dict(query or {})
    if settings.brand.app_secret_proof and (secrets := settings.env.app_secrets):
        query["appsecret_proof"] = hmac.digest(secrets[0].encode(), token.encode(), "sha256").hex()
    return httpx.Request(
        "GET" if body is None else "POST",
        (account.graph_url or settings.env.meta_graph_url).rstrip("/") + path,
        params=query,
        headers={"Authorization": f"Bearer {token}"},
        json=body,
    )


def read_failure(response: httpx.Response) -> Failure:
    """By the body first: most errors, throttling included, come as HTTP 400 or 403."""
    try:
        error = _Body.model_validate_json(response.content).error
    except ValidationError:
        error = _Error()
    code, subcode = error.code, error.error_subcode or 0
    plain = (THROTTLED, Trouble.THROTTLE) if response.status_code == 429 else None
    meaning = MEANINGS.get(subcode) or MEANINGS.get(code) or plain
    is_unclear = (
        response.is_server_error or (response.is_success and not code) or code in UNCERTAIN_CODES
    )
    if is_unclear:
        meaning = ("Meta gave no clear answer", None)
    words, trouble = meaning or ("Meta refused the request", None)
    numbers = f", error {code}/{subcode}" if code else ""
    words = f"{words} (HTTP {response.status_code}{numbers})"
    return Failure(words, frozenset({code, subcode}), trouble, is_unclear, _wait(response))


def _wait(response: httpx.Response) -> timedelta:
    """Meta's usage headers give minutes, at a depth that varies."""
    usage = " ".join(value for name, value in response.headers.items() if name.endswith("-usage"))
    minutes = re.findall(r'"estimated_time_to_regain_access":\s*(\d{1,9})', usage)
    seconds = re.findall(r"^\d{1,9}$", response.headers.get("Retry-After", ""))
    longest = max([0, *map(int, seconds), *(60 * int(each) for each in minutes)])
    return min(timedelta(seconds=longest), LONGEST_WAIT)
