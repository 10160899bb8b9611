"""Meta's two sides: the Send and Conversations APIs, and the sender of signed webhooks."""

import hashlib
import hmac
import json
import re
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any
from urllib.parse import parse_qsl, unquote, urlencode
from uuid import uuid4

import httpx

from tests.fakes.loopback import DEADLINE_SECONDS, Call, Reply, http_server
from tests.fakes.posts import FakePosts

APP_ID = "5550001"
APP_SECRET = "fake-app-secret"
VERIFY_TOKEN = "fake-verify-token"
ACCESS_TOKEN = "fake-access-token"
TOKEN_ENV = "FAKE_META_TOKEN"
VERSION = "v26.0"

# In `FakeMeta.script`: deliver the message, then drop the connection instead of answering.
DROP = None


@dataclass(frozen=True)
class Inbox:
    """One of the brand's accounts. It builds the events that Meta would deliver for it."""

    name: str
    platform: str
    id: str
    at: datetime
    comments: bool = False

    def toml(self) -> str:
        values = {"name": self.name, "platform": self.platform, "id": self.id}
        lines = [f'{key} = "{value}"' for key, value in {**values, "token_env": TOKEN_ENV}.items()]
        return "\n".join(["[[accounts]]", *lines, *["comments = true"] * self.comments, ""])

    def event(self, customer: str = "7001", at: datetime | None = None, **content: Any) -> dict:
        stamp = int((at or self.at).timestamp() * 1000)
        ends = {"sender": {"id": customer}, "recipient": {"id": self.id}}
        return {**ends, "timestamp": stamp, **content}

    def message(
        self, text: str | None, customer: str = "7001", at: datetime | None = None, **fields: Any
    ) -> dict:
        words = {} if text is None else {"text": text}
        return self.event(customer, at, message={"mid": f"m_{uuid4().hex}", **words, **fields})

    def echo(self, text: str, customer: str = "7001", **fields: Any) -> dict:
        event = self.message(text, customer, is_echo=True, **fields)
        return event | {"sender": event["recipient"], "recipient": event["sender"]}

    def unsend(self, mid: str, customer: str = "7001") -> dict:
        return self.message(None, customer, mid=mid, is_deleted=True)

    def past(self, text: str | None, at: datetime, customer: str | None = None) -> dict:
        """A message as the Conversations API gives it: the account's, or a customer's by name."""
        label = "name" if self.platform == "messenger" else "username"
        sender = {"id": f"id of {customer}" if customer else self.id, label: customer or "Lumora"}
        words = {} if text is None else {"message": text}
        created = format(at, "%Y-%m-%dT%H:%M:%S%z")
        return {"id": f"m_{uuid4().hex}", "created_time": created, "from": sender, **words}

    def webhook(self, *events: Any, channel: str = "messaging") -> dict:
        kind = "page" if self.platform == "messenger" else "instagram"
        entry = {"time": int(self.at.timestamp()), channel: list(events)}
        return {"object": kind, "entry": [{"id": self.id, **entry}]}


def sign(body: bytes, secret: str = APP_SECRET) -> dict[str, str]:
    digest = hmac.new(secret.encode(), body, hashlib.sha256).hexdigest()
    return {"X-Hub-Signature-256": f"sha256={digest}", "Content-Type": "application/json"}


def post_webhook(server_url: str, payload: dict | bytes) -> httpx.Response:
    body = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
    url = f"{server_url}/webhooks/meta"
    return httpx.post(url, content=body, headers=sign(body), timeout=DEADLINE_SECONDS)


def graph_error(code: int, subcode: int | None = None, status: int = 400) -> Reply:
    error = {"message": f"Refused {ACCESS_TOKEN}", "type": "OAuthException", "code": code}
    return Reply({"error": error | ({"error_subcode": subcode} if subcode else {})}, status)


@dataclass(frozen=True)
class Sent:
    node: str
    customer: str
    text: str
    mid: str
    tag: str | None = None
    metadata: str | None = None
    comment: str | None = None
    quick_replies: tuple[dict, ...] = ()


class FakeConversations:
    """`threads` holds each thread's platform and its messages, oldest first.

    `script` holds the answers to the next reads, a `Reply` or DROP. Past its newest `readable`
    messages, a thread answers that they are deleted. Paging links start with `link_url`.
    """

    def __init__(self) -> None:
        self.threads: dict[str, tuple[str, list[dict]]] = {}
        self.script: deque[Reply | None] = deque()
        self.readable: int | None = None
        self.link_url = ""
        # By a customer's id: the fields of her participant, and her thread's link.
        self.profiles: dict[str, tuple[dict, str | None]] = {}

    def add(self, inbox: Inbox, *messages: dict) -> str:
        thread = f"t_{len(self.threads)}"
        self.threads[thread] = (inbox.platform, list(messages))
        return thread

    def answer(self, call: Call) -> Reply | None:
        if call.authorization != f"Bearer {ACCESS_TOKEN}":
            return graph_error(190)
        path, _, parameters = call.path.removeprefix(f"/{VERSION}").partition("?")
        query = dict(parse_qsl(parameters))
        if customer := query.get("user_id"):
            person, link = self.profiles.get(customer, ({}, None))
            people = {"data": [{"id": customer, **person}, {"id": "1001", "name": "Lumora"}]}
            return Reply({"data": [{"participants": people, **({"link": link} if link else {})}]})
        if self.script:
            return self.script.popleft()
        match unquote(path).split("/"):
            case ["", _, "conversations"]:
                return self._page(path, query, self._listed(query.get("platform", "messenger")))
            case ["", thread, "messages"] if thread in self.threads:
                if self.readable is not None and int(query.get("after", 0)) >= self.readable:
                    return graph_error(9000001)
                return self._page(path, query, self.threads[thread][1][::-1])
        return graph_error(100, 33)

    def _listed(self, platform: str) -> list[dict]:
        listed = [
            {"id": thread, "updated_time": messages[-1]["created_time"]}
            for thread, (own, messages) in self.threads.items()
            if own == platform
        ]
        return sorted(listed, key=lambda thread: thread["updated_time"], reverse=True)

    def _page(self, path: str, query: dict[str, str], items: list[dict]) -> Reply:
        start = int(query.get("after", 0))
        end = start + int(query.get("limit", 25))
        fields = query.get("fields", "id").split(",")
        data = [{name: item[name] for name in fields if name in item} for item in items[start:end]]
        onward = urlencode(query | {"access_token": ACCESS_TOKEN, "after": end})
        link = {"next": f"{self.link_url}{path}?{onward}"} if end < len(items) else {}
        return Reply({"data": data, "paging": {"cursors": {"after": str(end)}, **link}})


class FakeMeta:
    """`calls` holds every request and `sent` what reached a customer.

    `script` holds the answers to the next sends, a `graph_error` or DROP. `on_send` runs once a
    message is delivered and before the call returns, which is when an echo can outrun it.
    """

    def __init__(self) -> None:
        self.url = ""
        self.calls: list[Call] = []
        self.sent: list[Sent] = []
        self.script: deque[Reply | None] = deque()
        self.conversations = FakeConversations()
        self.posts = FakePosts()
        self.on_send: Callable[[Sent], object] = lambda _: None
        self.account_fields = ["messages", "message_echoes"]
        self.app_fields = {"page": ["messages", "message_echoes"], "instagram": ["messages"]}

    @property
    def env(self) -> dict[str, str]:
        return {
            "DMDESK_META_APP_SECRET": APP_SECRET,
            "DMDESK_META_VERIFY_TOKEN": VERIFY_TOKEN,
            "DMDESK_META_GRAPH_URL": self.url,
            TOKEN_ENV: ACCESS_TOKEN,
        }

    def texts(self, customer: str | None = None) -> list[str]:
        return [sent.text for sent in self.sent if customer in (None, sent.customer)]

    def read(self, call: Call) -> Reply | None:
        self.calls.append(call)
        has_token = call.authorization == f"Bearer {ACCESS_TOKEN}"
        path, _, query = call.path.partition("?")
        fields = dict(parse_qsl(query)).get("fields", "")
        if has_token and (reply := self.posts.read(path.split("/")[2:], fields)):
            return reply
        match path.split("/")[2:]:
            case [node] if has_token and fields == "id" and node not in self.posts.removed:
                return Reply({"id": node})
            case [_] | [_, "media" | "stories" | "published_posts" | "comments" | "product_tags"]:
                return graph_error(100, 33) if has_token else graph_error(190)
            case [_, "subscribed_apps"] if has_token:
                return Reply({"data": [{"id": APP_ID, "subscribed_fields": self.account_fields}]})
            case [_, "subscriptions"] if call.authorization == f"Bearer {APP_ID}|{APP_SECRET}":
                listed = [
                    {"object": name, "active": True, "fields": [{"name": each} for each in fields]}
                    for name, fields in self.app_fields.items()
                ]
                return Reply({"data": listed})
        return self.conversations.answer(call)

    def answer(self, call: Call) -> Reply | None:
        self.calls.append(call)
        if refusal := _refusal(call):
            return refusal
        scripted = bool(self.script)
        if scripted and (error := self.script.popleft()):
            return error
        message, comment = call.body["message"], call.body["recipient"].get("comment_id")
        customer = self.posts.take_reply(comment) if comment else call.body["recipient"]["id"]
        if not customer:
            return graph_error(100, 2534025)
        extras = call.body.get("tag"), message.get("metadata"), comment
        sent = Sent(call.path.split("/")[2], customer, message["text"], f"m_{uuid4().hex}", *extras)
        sent = replace(sent, quick_replies=tuple(message.get("quick_replies", ())))
        self.sent.append(sent)
        self.on_send(sent)
        return DROP if scripted else Reply({"recipient_id": customer, "message_id": sent.mid})


def _refusal(call: Call) -> Reply | None:
    if call.authorization != f"Bearer {ACCESS_TOKEN}":
        return graph_error(190)
    right_path = re.fullmatch(rf"/{VERSION}/\w+/messages", call.path.partition("?")[0])
    kind = call.body.get("messaging_type"), call.body.get("tag")
    right_type = kind in (("RESPONSE", None), ("MESSAGE_TAG", "HUMAN_AGENT"))
    right_type = right_type or "comment_id" in call.body.get("recipient", {})
    message = call.body.get("message", {})
    titles = [each["title"] for each in message.get("quick_replies", ())]
    fits = 0 < len(message.get("text", "")) < 2000 and len(titles) <= 13
    fits = fits and all(len(title) <= 20 for title in titles)
    return None if right_path and right_type and fits else graph_error(100)


@contextmanager
def fake_meta(meta: FakeMeta | None = None) -> Iterator[FakeMeta]:
    meta = meta or FakeMeta()
    with http_server(
        lambda call: (meta.read if call.method == "GET" else meta.answer)(call)
    ) as url:
        meta.url = meta.conversations.link_url = f"{url}/{VERSION}"
        yield meta
