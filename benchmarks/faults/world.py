"""Meta and Slack on a bad day, and an agent at work. They record what they saw."""

import json
import time
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from random import Random
from typing import Any

import httpx

from benchmarks.faults.traffic import INBOXES, Planned
from tests.fakes.loopback import Call, Reply
from tests.fakes.meta import FakeMeta, Inbox, Sent, graph_error, sign
from tests.fakes.slack import FakeSlack, PostedCard, slack_error

FAULTS = {"429": 4, "5xx": 3, "dropped before": 1, "dropped after": 2, "none": 90}
ECHOES = {"before the answer": 2, "later": 7, "never": 1}
CLICKS = {"Dismiss": 7, "Send": 2, "Edit": 1}
DELIVERY_SECONDS = 180


def _pick(random: Random, weights: dict[str, int]) -> str:
    return random.choices(list(weights), list(weights.values()))[0]


class Webhooks:
    """Delivers each event until it is acknowledged, to any of the `urls`, as Meta does."""

    def __init__(self, random: Random) -> None:
        self.urls: list[str] = []
        self.acknowledged: list[tuple[Planned, datetime]] = []
        self.pending: list[Future[Any]] = []
        self._random = random
        self._pool = ThreadPoolExecutor(8)
        self._http = httpx.Client(timeout=5, trust_env=False)

    def deliver(self, planned: Planned) -> None:
        def post() -> None:
            self._post(planned.inbox, planned.event, planned.channel)
            self.acknowledged.append((planned, datetime.now(UTC)))

        self.pending.append(self._pool.submit(post))

    def echo(self, inbox: Inbox, event: dict[str, Any]) -> Future[None]:
        self.pending.append(delivery := self._pool.submit(self._post, inbox, event))
        return delivery

    def wait(self) -> None:
        while self.pending:
            self.pending.pop().result()

    def close(self) -> None:
        self.urls = []
        self._pool.shutdown(cancel_futures=True)
        self._http.close()

    def _post(self, inbox: Inbox, event: dict[str, Any], channel: str = "messaging") -> None:
        body = json.dumps(inbox.webhook(event, channel=channel)).encode()
        deadline = time.monotonic() + DELIVERY_SECONDS
        while (urls := self.urls) and time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                url = f"{self._random.choice(urls)}/webhooks/meta"
                if self._http.post(url, content=body, headers=sign(body)).is_success:
                    return
            time.sleep(0.2)
        raise TimeoutError("An event was never acknowledged.")


class FaultyMeta(FakeMeta):
    def __init__(self, random: Random, webhooks: Webhooks) -> None:
        super().__init__()
        self.faults: Counter[str] = Counter()
        self.arrivals: dict[str, datetime] = {}
        self.on_send = self._echo
        self._random, self._webhooks = random, webhooks

    def answer(self, call: Call) -> Reply | None:
        self.faults[fault := _pick(self._random, FAULTS)] += 1
        refusals = {
            "429": graph_error(613, status=429),
            "5xx": Reply("", 503),
            "dropped before": None,
        }
        if fault in refusals:
            return refusals[fault]
        reply = super().answer(call)
        return None if fault == "dropped after" else reply

    def _echo(self, sent: Sent) -> None:
        self.arrivals[sent.mid] = datetime.now(UTC)
        inbox = next(inbox for inbox in INBOXES if inbox.id == sent.node)
        marks = {"metadata": sent.metadata, "app_id": 5550001} if sent.metadata else {}
        if (when := _pick(self._random, ECHOES)) != "never":
            delivery = self._webhooks.echo(
                inbox, inbox.echo(sent.text, sent.customer, mid=sent.mid, **marks)
            )
            with suppress(TimeoutError):
                delivery.result(1 if when == "before the answer" else 0)


class FaultySlack(FakeSlack):
    """`taken_over` has the moment at which the agent first replied to each customer."""

    def __init__(self, random: Random) -> None:
        super().__init__()
        self.faults: Counter[str] = Counter()
        self.clicks = 0
        self.taken_over: dict[str, datetime] = {}
        self.patience = 3
        self._random = random

    def answer(self, call: Call) -> Reply | None:
        # A fault pauses the whole channel for seconds, so they are rarer than Meta's.
        is_due = "chat." in call.path and self._random.random() < 0.1
        self.faults[fault := _pick(self._random, FAULTS) if is_due else "none"] += 1
        throttled = slack_error("ratelimited", 429, **{"Retry-After": "1"})
        refusals = {"429": throttled, "5xx": Reply("", 500), "dropped before": None}
        if fault in refusals:
            return refusals[fault]
        reply = super().answer(call)
        return None if fault == "dropped after" else reply

    def take_a_card(self) -> None:
        if cards := [card for card in self.cards[-40:] if "Dismiss" in card.buttons]:
            self._act(self._random.choice(cards), _pick(self._random, CLICKS))

    def dismiss(self, block_id: str) -> None:
        for card in self.cards:
            if card.body["blocks"][0]["block_id"] == block_id:
                self._act(card, "Dismiss")

    def _act(self, card: PostedCard, label: str) -> None:
        self.clicks += 1
        if label == "Edit":
            view = self._views[self.click(card, label)]
            if view and self.submit(view, f"Looking into it, note {self.clicks}.") is None:
                customer = card.text.split("customer ")[1].split(",")[0]
                self.taken_over.setdefault(customer, datetime.now(UTC))
        elif label in card.buttons:
            self.click(card, label)
            self.click(card, label)
