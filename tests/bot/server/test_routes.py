import json

import httpx
import pytest

from bot.desk.tables import EventRow
from bot.server import intake, routes
from tests.fakes.desk import PAGE
from tests.fakes.loopback import DEADLINE_SECONDS
from tests.fakes.meta import VERIFY_TOKEN, sign

WEBHOOK = "/webhooks/meta"
BODY = json.dumps(PAGE.webhook(PAGE.message("Malmö price? 💖"))).encode()


@pytest.fixture
def http(desk):
    desk.assistant.ready = False
    with desk.serving() as url, httpx.Client(base_url=url, timeout=DEADLINE_SECONDS) as client:
        yield client


def test_verification_returns_the_challenge_only_for_the_right_token(http):
    query = {"hub.mode": "subscribe", "hub.challenge": "1158"}
    assert http.get(WEBHOOK, params=query | {"hub.verify_token": VERIFY_TOKEN}).text == "1158"
    assert http.get(WEBHOOK, params=query | {"hub.verify_token": "é"}).status_code == 403
    assert http.get(WEBHOOK, params=query).status_code == 403


def test_an_event_is_stored_once_and_before_the_200(desk, http):
    for _ in range(2):
        assert http.post(WEBHOOK, content=BODY, headers=sign(BODY)).status_code == 200
        assert [event.text for event in desk.rows(EventRow)] == ["Malmö price? 💖"]


def test_unsigned_and_unreadable_bodies_store_nothing(desk, http):
    assert http.post(WEBHOOK, content=BODY).status_code == 403
    assert http.post(WEBHOOK, content=BODY, headers=sign(BODY, "other")).status_code == 403
    assert http.post(WEBHOOK, content=b"{", headers=sign(b"{")).status_code == 400
    assert desk.rows(EventRow) == []


def test_an_oversized_body_is_refused_with_or_without_a_length(desk, monkeypatch, request):
    monkeypatch.setattr(routes, "MAX_BODY_BYTES", len(BODY) - 1)
    http = request.getfixturevalue("http")
    for content in (BODY, iter([BODY])):
        assert http.post(WEBHOOK, content=content, headers=sign(BODY)).status_code == 413
    assert desk.rows(EventRow) == []


def test_an_event_that_could_not_be_stored_is_not_acknowledged(http, monkeypatch):
    monkeypatch.setattr(intake, "enqueue", lambda *_: 1 / 0)
    assert http.post(WEBHOOK, content=BODY, headers=sign(BODY)).status_code == 503


def test_it_is_healthy_at_once_and_ready_when_the_assistant_is(desk, http):
    assert (http.get("/healthz").status_code, http.get("/readyz").status_code) == (200, 503)
    desk.assistant.ready = True
    assert http.get("/readyz").status_code == 200


def test_metrics_count_stored_events(http):
    http.post(WEBHOOK, content=BODY, headers=sign(BODY))
    assert 'dmdesk_events_total{kind="message"}' in (shown := http.get("/metrics").text)
    assert 'dmdesk_waiting{queue="undecided"} 1.0' in shown
