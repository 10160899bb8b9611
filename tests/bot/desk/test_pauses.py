import pytest

from bot.desk.delivery import outbox
from bot.desk.delivery.pauses import pause_all, resume_all, retry_tokens
from bot.desk.tables import AlertRow
from bot.proof.status import desk_status
from tests.fakes.assistant import GREETING, PRICE
from tests.fakes.desk import INSTAGRAM, PAGE
from tests.fakes.loopback import Reply
from tests.fakes.meta import graph_error

pytestmark = pytest.mark.both_databases


@pytest.fixture(autouse=True)
def no_backing_off(monkeypatch):
    monkeypatch.setattr(outbox, "FIRST_RETRY", 0 * outbox.FIRST_RETRY)


def switch(desk, change):
    with desk.store.write() as session:
        change(session, "ana")


def test_the_switch_stops_queued_and_later_automatic_replies_but_no_agent(desk):
    desk.receive(PAGE.message("hello"))
    desk.work()
    switch(desk, pause_all)
    desk.say("anyone?", customer="7002")
    desk.say("price?", customer="7003")
    assert (desk.meta.texts(), len(desk.cards())) == ([], 3)
    [held] = [card for card in desk.cards() if card.customer_id == "7003"]
    desk.send_draft(held.draft_id, "ana")
    switch(desk, resume_all)
    desk.say("hello", customer="7004")
    assert desk.meta.texts() == [PRICE, GREETING]


def test_a_refused_token_pauses_its_own_account_and_keeps_the_queue(desk):
    desk.meta.script.append(graph_error(190, 463))
    desk.say("hello")
    desk.say("price?")
    desk.receive(INSTAGRAM.message("price?", "8001"), inbox=INSTAGRAM)
    desk.work()
    assert desk.send() == [PRICE]
    assert ["token" in alert.text for alert in desk.rows(AlertRow)] == [True]
    retry_tokens(desk.store)
    desk.send()
    assert desk.meta.texts("7001") == [GREETING, PRICE]
    assert desk_status(desk.store).troubles == {}


def test_a_reply_that_stays_held_up_gets_a_card(desk):
    desk.meta.script.append(graph_error(190))
    desk.say("price?")
    assert desk.cards() == []
    desk.wait(minutes=6)
    assert desk.cards()[0].deliveries[0].status == "queued"


def test_the_account_waits_for_as_long_as_meta_asks(desk):
    usage = '{"1001": [{"estimated_time_to_regain_access": 20}]}'
    throttled = Reply(graph_error(80006).body, 400, {"X-Business-Use-Case-Usage": usage})
    desk.meta.script.append(throttled)
    desk.say("hello")
    desk.say("price?", customer="7002")
    assert len(desk.meta.calls) == 1


@pytest.mark.parametrize("key", ["policy_enforcement", "policy-enforcement"])
def test_a_policy_block_stops_sending_until_it_is_lifted(desk, key):
    desk.receive({"timestamp": 1, key: {"action": "block"}})
    desk.say("price?")
    assert (desk.meta.calls, desk.cards()[0].hold) == ([], "paused")
    desk.receive({"timestamp": 2, key: {"action": "unblock"}})
    desk.say("price?", customer="7002")
    assert desk.meta.texts() == [PRICE]
