from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from bot.desk.cards.drafts import send_edited
from bot.desk.cards.life import Action
from bot.desk.delivery import outbox
from knowledge.history.adding import add_messages
from knowledge.store.tables import PassageRow
from tests.fakes.assistant import GREETING, PRICE, SUGGESTION
from tests.fakes.desk import NOW, PAGE
from tests.fakes.loopback import eventually
from tests.fakes.meta import DROP, graph_error
from tests.history import messages

pytestmark = pytest.mark.both_databases

WITHOUT_SEND = (Action.EDIT, Action.DISMISS, Action.CLAIM)


def queue_an_answer(desk):
    desk.receive(PAGE.message("price?"))
    desk.work()


def test_a_throttled_message_is_retried_before_the_next_one(desk, monkeypatch):
    monkeypatch.setattr(outbox, "FIRST_RETRY", timedelta(milliseconds=20))
    desk.meta.script.extend([graph_error(4), graph_error(613)])
    desk.say("hello")
    desk.say("price?")
    eventually(lambda: len(desk.send()) == 2)
    assert desk.meta.texts() == [GREETING, PRICE]


def test_a_message_that_waits_to_be_retried_holds_up_only_its_own_conversation(desk, monkeypatch):
    monkeypatch.setattr(outbox, "FIRST_RETRY", timedelta(hours=1))
    desk.meta.script.append(graph_error(4))
    desk.say("hello")
    desk.say("price?")
    desk.say("price?", customer="7002")
    assert [sent.customer for sent in desk.meta.sent] == ["7002"]


def test_a_refused_automatic_reply_goes_to_an_agent(desk):
    desk.meta.script.append(graph_error(551))
    desk.say("price?")
    [card] = desk.cards()
    assert (card.deliveries[0].status, card.actions) == ("failed", WITHOUT_SEND)
    assert "blocked" in card.deliveries[0].problem


def test_a_refused_agents_reply_reopens_its_card(desk):
    desk.configure(mode="suggest")
    desk.say("price?")
    desk.meta.script.append(graph_error(551))
    desk.send_draft(desk.cards()[0].draft_id, "ana")
    desk.send()
    assert desk.cards()[0].actions == WITHOUT_SEND
    send_edited(desk.store, desk.settings, desk.cards()[0].draft_id, "ana", PRICE)
    assert desk.send() == [PRICE]


def test_a_refused_notice_leaves_the_draft_sendable(desk):
    desk.meta.script.append(graph_error(551))
    desk.say("old price?")
    assert (desk.cards()[0].draft, desk.cards()[0].deliveries[0].status) == (SUGGESTION, "failed")


def test_a_send_with_no_answer_is_unknown_and_never_repeated(desk):
    desk.meta.script.append(DROP)
    desk.say("price?")
    assert desk.send() == [PRICE]
    [card] = desk.cards()
    assert card.deliveries[0].status == "unknown"
    assert Action.SEND not in card.actions


def test_a_crash_during_a_send_leaves_it_unknown(desk):
    def crash(*_):
        raise SystemExit

    queue_an_answer(desk)
    with pytest.raises(SystemExit):
        outbox.send_next(desk.store, desk.settings, crash)
    assert desk.send() == []
    assert desk.cards()[0].deliveries[0].status == "unknown"


@pytest.mark.parametrize(("minutes", "sent"), [(-1, [PRICE]), (1, [])])
def test_the_24_hour_window_is_checked_at_send_time(desk, minutes, sent):
    queue_an_answer(desk)
    desk.setenv(DMDESK_NOW=(NOW + timedelta(hours=24, minutes=minutes)).isoformat())
    assert desk.send() == sent
    assert sent or "24 hours" in desk.cards()[0].deliveries[0].problem


def test_switching_to_suggest_mode_stops_queued_automatic_replies(desk):
    queue_an_answer(desk)
    desk.configure(mode="suggest")
    assert desk.send() == []
    assert desk.cards()[0].status == "open"


def test_a_reply_for_an_account_that_was_removed_fails_on_a_card(desk):
    queue_an_answer(desk)
    desk.configure(mode="auto", inboxes=())
    assert desk.send() == []
    assert "dmdesk.toml" in desk.cards()[0].deliveries[0].problem


def test_the_bots_own_reply_is_no_evidence_when_it_comes_back_in_an_export(desk):
    desk.say("price?")
    add_messages(desk.store, messages([(2, "price?", PRICE), (1, "rug?", "£9.")], PAGE.name))
    assert [row.reply for row in desk.rows(PassageRow)] == ["£9."]


def test_several_senders_send_each_reply_once_and_in_order(desk):
    customers = [str(number) for number in range(7001, 7009)]
    for text in ("hello", "price?"):
        desk.receive(*(PAGE.message(text, customer) for customer in customers))
        desk.work()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: desk.send(), range(4)))
    desk.send()
    assert [desk.meta.texts(customer) for customer in customers] == [[GREETING, PRICE]] * 8


def test_another_sender_leaves_a_send_that_is_under_way_alone(desk):
    seen = []
    desk.meta.on_send = lambda _: seen.append((desk.send(), desk.cards()))
    desk.say("price?")
    assert seen == [([PRICE], [])]
