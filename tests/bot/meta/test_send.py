import hmac
from threading import Event

import pytest

from bot.desk.delivery.outcomes import Outgoing
from bot.meta.graph import open_graph
from bot.meta.send import send_text
from tests.fakes.loopback import DEADLINE_SECONDS, Reply, refusing_url
from tests.fakes.meta import ACCESS_TOKEN, APP_SECRET, DROP, graph_error


def say_hi(desk, read_seconds=DEADLINE_SECONDS, **changes):
    account = desk.settings.brand.accounts[0].model_copy(update=changes)
    with open_graph() as graph:
        graph.timeout = (DEADLINE_SECONDS, read_seconds, DEADLINE_SECONDS, DEADLINE_SECONDS)
        return send_text(graph, desk.settings, Outgoing(account, "7001", "Hi 💖", "dmdesk:4"))


def test_a_reply_is_a_response_with_the_token_in_a_header(desk):
    outcome = say_hi(desk)
    [call] = desk.meta.calls
    assert (call.path, call.authorization) == ("/v26.0/1001/messages", f"Bearer {ACCESS_TOKEN}")
    assert call.body == {
        "recipient": {"id": "7001"},
        "messaging_type": "RESPONSE",
        "message": {"text": "Hi 💖", "metadata": "dmdesk:4"},
    }
    assert (outcome.status, outcome.mid) == ("sent", desk.meta.sent[0].mid)


def test_an_account_can_send_through_its_linked_page(desk):
    say_hi(desk, graph_url=f"{desk.meta.url}/", send_id="2002")
    assert desk.meta.calls[0].path == "/v26.0/2002/messages"


@pytest.mark.parametrize(
    ("reply", "status"),
    [
        (graph_error(10, 2018278), "failed"),
        (graph_error(190, 463), "queued"),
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
        assert say_hi(desk, graph_url=url).status == "queued"


def test_a_timeout_is_unknown(desk):
    released = Event()
    desk.meta.on_send = lambda _: released.wait(DEADLINE_SECONDS)
    outcome = say_hi(desk, read_seconds=0.05)
    released.set()
    assert outcome.status == "unknown"


@pytest.mark.parametrize(
    ("code", "subcode", "trouble"),
    [
        (102, None, "token"),
        (200, 2534041, "permission"),
        (200, 1545041, None),
        (368, None, "policy"),
        (613, 2018338, None),
        (368, 1346003, None),
        (2022, None, "setup"),
        (100, 2534077, "setup"),
        (100, 2534013, "setup"),
        (10, 2018276, "human_agent"),
        (10, 1893063, "policy"),
        (10, None, None),
        (4, None, None),
    ],
)
def test_only_some_refusals_are_about_the_whole_account(desk, code, subcode, trouble):
    desk.meta.script.append(graph_error(code, subcode))
    assert say_hi(desk).trouble == trouble


def test_an_app_that_requires_it_gets_the_proof_of_its_secret(desk):
    desk.configure(app_secret_proof="true")
    assert say_hi(desk).status == "sent"
    proof = hmac.new(APP_SECRET.encode(), ACCESS_TOKEN.encode(), "sha256").hexdigest()
    assert desk.meta.calls[0].path.endswith(f"?appsecret_proof={proof}")
