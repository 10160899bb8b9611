"""The Send API: one text to one customer, and what became of it."""

from typing import Any

import httpx
from pydantic import BaseModel, Field, ValidationError

from bot.desk.delivery.outcomes import Outcome, Outgoing
from bot.desk.delivery.pauses import Trouble
from bot.desk.intake.echoes import OWN
from bot.desk.kinds import SendStatus
from bot.home.settings import Settings
from bot.meta.fields import as_id
from bot.meta.graph import Failure, graph_request, read_failure

# Raised before any of the request has left.
NOT_CONNECTED = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)
MOST_QUICK_REPLIES, LONGEST_TITLE, LONGEST_PAYLOAD = 13, 20, 1000


class _Receipt(BaseModel):
    message_id: str = Field(min_length=1)


def send_text(graph: httpx.Client, settings: Settings, outgoing: Outgoing) -> Outcome:
    account = outgoing.account
    path = f"/{account.send_id or account.id}/messages"
    try:
        response = graph.send(graph_request(settings, account, path, body=_body(outgoing)))
    except NOT_CONNECTED:
        return Outcome(SendStatus.QUEUED, "Meta cannot be reached.")
    except httpx.HTTPError as error:
        return Outcome(SendStatus.UNKNOWN, f"Meta did not answer ({type(error).__name__}).")
    try:
        receipt = _Receipt.model_validate_json(response.content)
    except ValidationError:
        return _outcome(read_failure(response))
    return Outcome(SendStatus.SENT, mid=as_id(receipt.message_id))


def _body(outgoing: Outgoing) -> dict[str, Any]:
    tagged = {"messaging_type": "MESSAGE_TAG", "tag": "HUMAN_AGENT"}
    # Only Messenger is documented to take it.
    mark = {"metadata": outgoing.mark} if outgoing.account.platform == "messenger" else {}
    options = outgoing.options[:MOST_QUICK_REPLIES]
    message: dict[str, Any] = {"text": outgoing.text, **mark}
    if outgoing.comment_id:  # only text is documented for a private reply
        return {"recipient": {"comment_id": outgoing.comment_id}, "message": message}
    return {
        "recipient": {"id": outgoing.customer_id},
        **(tagged if outgoing.human_agent_tag else {"messaging_type": "RESPONSE"}),
        "message": message | ({"quick_replies": [*map(_quick_reply, options)]} if options else {}),
    }


def _quick_reply(name: str) -> dict[str, str]:
    """Names that begin alike differ at their end, so a long one loses its middle."""
    half = LONGEST_TITLE // 2
    title = name if len(name) <= LONGEST_TITLE else f"{name[:half]}…{name[1 - half :]}"
    return {"content_type": "text", "title": title, "payload": f"{OWN}{name}"[:LONGEST_PAYLOAD]}


def _outcome(failure: Failure) -> Outcome:
    problem, trouble = f"{failure.words}.", failure.trouble
    if failure.is_unclear:
        return Outcome(SendStatus.UNKNOWN, problem)
    # One busy thread can be throttled, so the account waits only if Meta names a time.
    if trouble is Trouble.THROTTLE and not failure.wait:
        return Outcome(SendStatus.QUEUED, problem)
    may_pass = trouble in (Trouble.THROTTLE, Trouble.TOKEN)
    status = SendStatus.QUEUED if may_pass else SendStatus.FAILED
    return Outcome(status, problem, trouble=trouble, wait=failure.wait)
