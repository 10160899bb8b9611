from threading import Event

import pytest

from bot.meta import send
from tests.fakes.loopback import DEADLINE_SECONDS, Reply, refusing_url
from tests.fakes.meta import ACCESS_TOKEN, DROP, graph_error


def say_hi(desk, url=None, **changes):
    account = desk.settings.brand.accounts[0].model_copy(update=changes)
    with send.open_graph(url or desk.meta.url) as graph:
        return send.send_text(graph, account, "7001", "Hi 💖")


def test_a_reply_is_a_response_with_the_token_in_a_header(desk):
    outcome = say_hi(desk)
    [call] = desk.meta.calls
    assert (call.path, call.authorization) == ("/v26.0/1001/messages", f"Bearer {ACCESS_TOKEN}")
    assert call.body == {
        "recipient": {"id": "7001"},
        "messaging_type": "RESPONSE",
        "message": {"text": "Hi 💖"},
    }
    assert (outcome.status, outcome.mid) == ("sent", desk.meta.sent[0].mid)


def test_an_account_can_send_through_its_linked_page(desk):
    say_hi(desk, url=f"{desk.meta.url}/", send_id="2002")
    assert desk.meta.calls[0].path == "/v26.0/2002/messages"


@pytest.mark.parametrize(
    ("reply", "status"),
    [
        (graph_error(10, 2018278), "failed"),
        (graph_error(190, 463), "failed"),
        (graph_error(613, 2018338), "failed"),
        (Reply("<html>", 404), "failed"),
        (graph_error(613, 2534040), "queued"),
        (Reply("", 429), "queued"),
        (graph_error(1, 1357046), "unknown"),
        (Reply("<html>", 502), "unknown"),
        (Reply({}), "unknown"),
        (DROP, "unknown"),
    ],
)
def test_only_a_send_that_surely_did_not_go_out_is_failed_or_retried(desk, reply, status):
    desk.meta.script.append(reply)
    outcome = say_hi(desk)
    assert outcome.status == status
    assert ACCESS_TOKEN not in outcome.problem


def test_a_refused_connection_is_retried(desk):
    with refusing_url() as url:
        assert say_hi(desk, url=url).status == "queued"


def test_a_timeout_is_unknown(desk):
    released = Event()
    desk.meta.on_send = lambda _: released.wait(DEADLINE_SECONDS)
    with send.open_graph(desk.meta.url) as graph:
        graph.timeout = (DEADLINE_SECONDS, 0.05, DEADLINE_SECONDS, DEADLINE_SECONDS)
        outcome = send.send_text(graph, desk.settings.brand.accounts[0], "7001", "Hi")
    released.set()
    assert outcome.status == "unknown"
