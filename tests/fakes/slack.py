"""Slack's Web API and Socket Mode, and an agent who clicks."""

import json
import random
import time
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count, zip_longest
from threading import Thread
from typing import Any
from urllib.parse import parse_qsl
from uuid import uuid4

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import ServerConnection, serve

from tests.fakes.loopback import DEADLINE_SECONDS, HOST, Call, Reply, eventually, http_server

BOT_TOKEN = "xoxb-fake"
APP_TOKEN = "xapp-fake"
CHANNEL = "C01"
AGENT = {"id": "U01", "username": "ana"}
TEXT_LIMITS = {"header": 150, "section": 3000, "context": 3000, "input": 2000}
# In `FakeSlack.script`: do what was asked, then drop the connection instead of answering.
LOST = None
RESEND_SECONDS = 10


def slack_error(code: str, status: int = 200, **headers: str) -> Reply:
    return Reply({"ok": False, "error": code}, status, headers)


def nodes(tree: Any) -> Iterator[dict]:
    """Every object inside some Block Kit."""
    if isinstance(tree, dict):
        yield tree
    if isinstance(tree, dict | list):
        for child in tree.values() if isinstance(tree, dict) else tree:
            yield from nodes(child)


def text_objects(tree: Any) -> list[dict]:
    return [node for node in nodes(tree) if node.get("type") in ("plain_text", "mrkdwn")]


@dataclass(frozen=True)
class PostedCard:
    """A message as it was when it was fetched."""

    ts: str
    body: dict[str, Any]

    @property
    def text(self) -> str:
        return "\n".join(node["text"] for node in text_objects(self.body["blocks"]))

    @property
    def buttons(self) -> dict[str, dict]:
        found = (node for node in nodes(self.body["blocks"]) if node.get("type") == "button")
        return {button["text"]["text"]: button for button in found}


class FakeSlack:
    """`script[method]` holds answers for the next calls. While `down`, connections are dropped."""

    def __init__(self) -> None:
        self.url = self.socket_url = ""
        self.down = False
        self.user = AGENT
        self.profiles: dict[str, dict] = defaultdict(dict)
        self.patience = DEADLINE_SECONDS
        self.channels = {CHANNEL, "C02"}
        self.script: dict[str, deque[Reply | None]] = defaultdict(deque)
        self.calls: list[Call] = []
        self.messages: dict[str, dict] = {}
        self.ephemerals: list[str] = []
        self._views: dict[str, dict | None] = {}
        self._acks: dict[str, dict] = {}
        self._sockets: list[ServerConnection] = []
        self._numbers = count(1)

    @property
    def env(self) -> dict[str, str]:
        return {
            "DMDESK_SLACK_BOT_TOKEN": BOT_TOKEN,
            "DMDESK_SLACK_APP_TOKEN": APP_TOKEN,
            "DMDESK_SLACK_API_URL": self.url,
            "DMDESK_SLACK_CHANNEL": CHANNEL,
        }

    @property
    def cards(self) -> list[PostedCard]:
        messages = self.messages.copy().items()
        return [PostedCard(ts, body) for ts, body in messages if body.get("blocks")]

    @property
    def alerts(self) -> list[dict]:
        return [body for body in self.messages.copy().values() if not body.get("blocks")]

    def card(self, *words: str, button: str | None = None) -> PostedCard:
        """Wait for a card with all of the words, and the button if named. The newest one wins."""

        def fits(card: PostedCard) -> bool:
            return all(word in card.text for word in words) and button in (None, *card.buttons)

        return eventually(lambda: next(filter(fits, reversed(self.cards)), None))

    def click(self, card: PostedCard, label: str) -> str:
        """Click a button, wait for the ack, and return the click's trigger id."""
        trigger, button = uuid4().hex, card.buttons[label]
        self._views[trigger] = None
        self._interact(
            type="block_actions",
            trigger_id=trigger,
            channel={"id": CHANNEL},
            container={"type": "message", "channel_id": CHANNEL, "message_ts": card.ts},
            actions=[{**button, "block_id": "b1", "action_ts": card.ts}],
        )
        return trigger

    def open_editor(self, card: PostedCard, label: str = "Edit") -> dict:
        trigger = self.click(card, label)
        return eventually(lambda: self._views[trigger])

    def submit(self, view: dict, *texts: str) -> str | None:
        """Submit the modal. Returns the error under its first field, or None if it closed."""
        blocks = [block for block in view["blocks"] if block["type"] == "input"]
        values = {
            b["block_id"]: {b["element"]["action_id"]: {"type": "plain_text_input", "value": text}}
            for b, text in zip_longest(blocks, texts)
        }
        filled = view | {"id": "V01", "state": {"values": values}}
        payload = self._interact(type="view_submission", view=filled).get("payload", {})
        has_errors = payload.get("response_action") == "errors"
        return payload["errors"][blocks[0]["block_id"]] if has_errors else None

    def edit(self, card: PostedCard, text: str) -> str | None:
        return self.submit(self.open_editor(card), text)

    def drop_sockets(self) -> None:
        for connection in self._sockets.copy():
            connection.close()
            eventually(lambda closed=connection: closed not in self._sockets)

    def command(self, text: str, channel: str = CHANNEL) -> str:
        """Type `/dmdesk TEXT`, and return the answer."""
        user = {"user_id": self.user["id"], "user_name": self.user["username"]}
        payload = {"command": "/dmdesk", "text": text, "team_id": "T01", "channel_id": channel}
        return self._deliver("slash_commands", payload | user)["payload"]["text"]

    def event(self, event_id: str, retry_attempt: int = 0, **event: Any) -> None:
        event = {"channel": CHANNEL, "user": self.user["id"], "ts": f"{time.time():.6f}", **event}
        payload = {"type": "event_callback", "team_id": "T01", "event_id": event_id, "event": event}
        self._deliver("events_api", payload, retry_attempt=retry_attempt)

    def _interact(self, **payload: Any) -> dict:
        return self._deliver("interactive", {"team": {"id": "T01"}, "user": self.user, **payload})

    def _deliver(self, kind: str, payload: dict, **fields: Any) -> dict:
        """Send an envelope and wait for its ack. One that is lost is sent again."""
        envelope_id = uuid4().hex
        takes_payload = kind == "slash_commands" or payload.get("type") == "view_submission"
        envelope = {"type": kind, "envelope_id": envelope_id, "payload": payload, **fields}
        envelope["accepts_response_payload"] = takes_payload
        resent_at = 0.0

        def ack() -> dict | None:
            nonlocal resent_at
            if envelope_id not in self._acks and self._sockets and time.monotonic() > resent_at:
                resent_at = time.monotonic() + RESEND_SECONDS
                random.choice(self._sockets.copy()).send(json.dumps(envelope))
            return self._acks.get(envelope_id)

        return eventually(ack, self.patience)

    def hold_socket(self, connection: ServerConnection) -> None:
        with suppress(ConnectionClosed):
            connection.send(json.dumps({"type": "hello", "num_connections": 1}))
            self._sockets.append(connection)
            try:
                while True:
                    try:
                        ack = json.loads(connection.recv(timeout=0.1))
                        self._acks[ack["envelope_id"]] = ack
                    except TimeoutError:
                        # The SDK can close its socket only between reads, so give it some.
                        connection.pong()
            finally:
                self._sockets.remove(connection)

    def answer(self, call: Call) -> Reply | None:
        self.calls.append(call)
        method, _, query = call.path.removeprefix("/api/").partition("?")
        token = APP_TOKEN if method == "apps.connections.open" else BOT_TOKEN
        if self.down:
            return None
        if call.authorization != f"Bearer {token}":
            return slack_error("invalid_auth")
        scripted = bool(self.script[method])
        if scripted and (reply := self.script[method].popleft()):
            return reply
        if not _are_valid(call.body.get("view", call.body).get("blocks", [])):
            return slack_error("invalid_blocks")
        result = self._perform(method, call.body | dict(parse_qsl(query)))
        if scripted:
            return LOST
        return slack_error(result) if isinstance(result, str) else Reply({"ok": True, **result})

    def _perform(self, method: str, body: dict) -> dict | str:
        """The method's result, or the name of its error."""
        if "channel" in body and body["channel"] not in self.channels:
            return "channel_not_found"
        match method:
            case "auth.test":
                return {"team_id": "T01", "user_id": "U00", "bot_id": "B01"}
            case "users.info":
                return {
                    "user": {"id": body["user"], "team_id": "T01"} | self.profiles[body["user"]]
                }
            case "apps.connections.open":
                return {"url": self.socket_url}
            case "chat.update" | "chat.delete" if body["ts"] not in self.messages:
                return "message_not_found"
            case "chat.delete":
                del self.messages[body["ts"]]
                return {}
            case "conversations.info":
                return {"channel": {"id": body["channel"], "is_member": True}}
            case "conversations.history" | "conversations.replies":
                return {"messages": self._listed(body["channel"], body.get("ts"))}
            case "chat.postMessage" if body.get("thread_ts") not in (None, *self.messages):
                return "thread_not_found"
            case "chat.postMessage" | "chat.update":
                ts = body.get("ts") or f"1790000000.{next(self._numbers):06}"
                self.messages[ts] = self.messages.get(ts, {}) | body
                return {"channel": body["channel"], "ts": ts}
            case "chat.postEphemeral":
                self.ephemerals.append(body["text"])
                return {}
            case "views.open" if self._views.get(body["trigger_id"], "unknown") is None:
                self._views[body["trigger_id"]] = body["view"]
                return {"view": {"id": "V01"}}
            case "views.open":
                return "exchanged_trigger_id"
        return "unknown_method"

    def _listed(self, channel: str, thread: str | None) -> list[dict]:
        return [
            body | {"ts": ts}
            for ts, body in self.messages.copy().items()
            if body["channel"] == channel
            if body.get("thread_ts") == thread or (body.get("reply_broadcast") and not thread)
        ]


def _are_valid(blocks: list[dict]) -> bool:
    return len(blocks) <= 50 and all(
        0 < len(node["text"]) <= TEXT_LIMITS.get(block["type"], 75)
        for block in blocks
        for node in text_objects(block)
    )


@contextmanager
def fake_slack(slack: FakeSlack | None = None) -> Iterator[FakeSlack]:
    slack = slack or FakeSlack()
    sockets = serve(slack.hold_socket, HOST, 0, ping_interval=None)
    with sockets, http_server(slack.answer) as url:
        Thread(target=sockets.serve_forever, daemon=True).start()
        slack.url = f"{url}/api/"
        slack.socket_url = f"ws://{HOST}:{sockets.socket.getsockname()[1]}/link?ticket=1"
        yield slack
