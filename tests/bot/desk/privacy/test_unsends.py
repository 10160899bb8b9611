import pytest

from bot.desk.cards.life import Action
from tests.fakes.desk import PAGE

pytestmark = pytest.mark.both_databases

MARKER = "MARKER-731"


@pytest.mark.parametrize("mode", ["suggest", "auto"])
@pytest.mark.parametrize("text", ["price", "anyone"])
def test_an_unsend_removes_the_text_from_every_row_and_card(desk, mode, text):
    desk.configure(mode=mode)
    desk.say(f"{text} {MARKER}", mid="m_1")
    desk.cards()
    assert MARKER in desk.dump()
    desk.receive(PAGE.unsend("m_1"))
    assert MARKER not in desk.dump() + str(desk.cards())
    assert not any(card.actions for card in desk.cards())


def test_an_unsend_that_arrives_first_keeps_the_message_out(desk):
    desk.receive(PAGE.unsend("m_1"))
    desk.say(f"price {MARKER}", mid="m_1")
    assert MARKER not in desk.dump()
    assert desk.meta.texts() == desk.cards() == []


def test_an_unsend_during_the_turn_leaves_no_trace_and_no_reply(desk):
    desk.assistant.during_turn = lambda: desk.receive(PAGE.unsend("m_1"))
    desk.say(f"price {MARKER}", mid="m_1")
    assert MARKER not in desk.dump()
    assert desk.meta.texts() == []


def test_an_unsend_cancels_the_queued_automatic_reply(desk):
    desk.receive(PAGE.message("price?", mid="m_1"))
    desk.work()
    desk.receive(PAGE.unsend("m_1"))
    assert desk.send() == []


def test_an_unsent_message_leaves_the_newer_card_that_listed_it(desk):
    desk.say(MARKER, mid="m_1")
    desk.say("price?")
    assert MARKER in str(desk.cards()[1])
    desk.receive(PAGE.unsend("m_1"))
    assert MARKER not in str(desk.cards())


def test_unsending_the_newer_message_gives_the_older_card_its_buttons_back(desk):
    desk.say("old price?")
    desk.say("never mind", mid="m_2")
    assert desk.cards()[0].actions == ()
    desk.receive(PAGE.unsend("m_2"))
    assert Action.SEND in desk.cards()[0].actions
