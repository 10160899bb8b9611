"""The Send API: one text to one customer, and what Meta's answer means."""

import os

import httpx
from pydantic import BaseModel, ValidationError

from bot.desk.deliveries import Outcome
from bot.settings import Account
from knowledge.store.desk_tables import SendStatus

TIMEOUT_SECONDS = 15

# Raised before any of the request has left.
NOT_CONNECTED = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)
THROTTLED_CODES = {4, 17, 32, 613, 80001, 80002, 80006}
POLICY_BLOCK_SUBCODE = 2018338  # comes with a throttling code, but waiting does not lift it
# Meta has returned these for messages that went out.
UNCERTAIN_CODES = {1, 2}

# By subcode or code. Meta's own wording is not passed on, because it can repeat the token.
REFUSALS = {
    number: words
    for numbers, words in [
        ((2018278, 2018065, 2534022), "The time allowed for a reply is over"),
        ((2018300, 2018321, 2534037), "Another app controls this conversation"),
        ((551, 1545041, 2018108), "The customer is unavailable or has blocked the account"),
        ((2018001, 2534014), "Meta knows no such customer at this account"),
        ((190, 102), "The account's access token is invalid or has expired"),
        ((200,), "The Meta app lacks a permission"),
        ((368, 1893063, 2534029, POLICY_BLOCK_SUBCODE), "Meta has restricted the account"),
    ]
    for number in numbers
}


class _Error(BaseModel):
    code: int = 0
    error_subcode: int = 0


class _Answer(BaseModel):
    message_id: str | None = None
    error: _Error | None = None


def access_token(account: Account) -> str:
    return os.environ.get(account.token_env, "").strip()


def open_graph(graph_url: str) -> httpx.Client:
    return httpx.Client(base_url=graph_url, timeout=TIMEOUT_SECONDS)


def send_text(graph: httpx.Client, account: Account, customer_id: str, text: str) -> Outcome:
    body = {
        "recipient": {"id": customer_id},
        "messaging_type": "RESPONSE",
        "message": {"text": text},
    }
    path = f"/{account.send_id or account.id}/messages"
    headers = {"Authorization": f"Bearer {access_token(account)}"}
    try:
        return _interpret(graph.post(path, json=body, headers=headers))
    except NOT_CONNECTED:
        return Outcome(SendStatus.QUEUED, "Meta cannot be reached.")
    except httpx.HTTPError as error:
        return Outcome(SendStatus.UNKNOWN, f"Meta did not answer ({type(error).__name__}).")


def _interpret(response: httpx.Response) -> Outcome:
    try:
        answer = _Answer.model_validate_json(response.content)
    except ValidationError:
        answer = _Answer()
    if response.is_success and answer.message_id:
        return Outcome(SendStatus.SENT, mid=answer.message_id)
    error = answer.error or _Error()
    status, words = _classify(response, error)
    code = f", error {error.code}/{error.error_subcode}" if answer.error else ""
    return Outcome(status, f"{words} (HTTP {response.status_code}{code}).")


def _classify(response: httpx.Response, error: _Error) -> tuple[SendStatus, str]:
    unexplained_success = response.is_success and not error.code
    if response.is_server_error or unexplained_success or error.code in UNCERTAIN_CODES:
        return SendStatus.UNKNOWN, "Meta gave no clear answer"
    throttled = error.code in THROTTLED_CODES or response.status_code == 429
    if throttled and error.error_subcode != POLICY_BLOCK_SUBCODE:
        return SendStatus.QUEUED, "Meta is limiting the rate"
    words = REFUSALS.get(error.error_subcode) or REFUSALS.get(error.code)
    return SendStatus.FAILED, words or "Meta refused the message"
