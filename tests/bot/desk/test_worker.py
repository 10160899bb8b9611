from datetime import timedelta

import pytest

from bot.desk import worker
from bot.desk.cards import Action
from knowledge.store.desk_tables import ConversationRow, EventRow, Hold, OutboxRow, TurnRow
from tests.fakes.assistant import GREETING, NOTICE, PRICE, SOURCE, SUGGESTION
from tests.fakes.desk import INSTAGRAM, NOW, PAGE

PHOTO = [{"type": "image", "payload": {"url": "https://cdn.example/p"}}]


def test_auto_mode_sends_answers_and_chat_without_a_card(desk):
    desk.say("hello")
    desk.say("price?")
    assert desk.meta.texts() == [GREETING, PRICE]
    assert desk.cards() == []


def test_a_turn_is_recorded_with_its_reason_and_sources(desk):
    desk.say("price?")
    [turn] = desk.rows(TurnRow)
    assert (turn.decision, turn.reason, turn.decided_at) == ("answer", "fact", NOW)
    assert turn.sources[0]["reply"] == SOURCE.reply


def test_each_conversation_keeps_its_own_dialogue_state(desk):
    desk.say("hello")
    desk.say("price?", customer="7002")
    desk.say("price?")
    assert [state for *_, state in desk.assistant.heard] == [{}, {}, {"last": "hello"}]


def test_the_dialogue_state_is_forgotten_after_a_long_silence(desk):
    desk.say("hello", at=NOW - timedelta(hours=7))
    desk.say("price?")
    assert [state for *_, state in desk.assistant.heard] == [{}, {}]


def test_messages_delivered_out_of_order_are_handled_as_they_were_written(desk):
    desk.receive(PAGE.message("price?"))
    desk.receive(PAGE.message("hello", at=NOW - timedelta(seconds=5)))
    desk.work()
    assert desk.send() == [GREETING, PRICE]


def test_a_message_delivered_twice_is_answered_once(desk):
    desk.say("price?", mid="m_1")
    desk.say("price?", mid="m_1")
    assert desk.meta.texts() == [PRICE]


@pytest.mark.parametrize(
    ("text", "draft"), [("price?", PRICE), ("hello", GREETING), ("old", SUGGESTION), ("rash", None)]
)
def test_suggest_mode_sends_nothing_and_makes_a_card(desk, text, draft):
    desk.configure(mode="suggest")
    desk.say(text)
    [card] = desk.cards()
    assert (card.draft, Action.SEND in card.actions) == (draft, draft is not None)
    assert desk.rows(OutboxRow) == []


def test_an_open_handoff_is_announced_once_and_holds_later_messages(desk):
    for text in ("I have a rash", "anyone?", "price?"):
        desk.say(text)
    assert desk.meta.texts() == [NOTICE]
    assert [card.hold for card in desk.cards()] == [Hold.HANDOFF, Hold.HANDOFF, Hold.EARLIER_WAITS]


def test_a_message_without_text_goes_to_an_agent_and_not_to_the_assistant(desk):
    desk.say(None, attachments=PHOTO)
    assert desk.cards()[0].message.note == "attachment: image"
    assert desk.assistant.heard == []


def test_a_question_about_a_photo_is_only_drafted(desk):
    desk.say("price?", attachments=PHOTO)
    assert desk.cards()[0].draft == PRICE
    assert desk.meta.texts() == [worker.HANDOFF_TEXT]


def test_the_words_beside_a_photo_can_make_it_urgent(desk):
    desk.say("look at this rash", attachments=PHOTO)
    assert desk.cards()[0].urgent


def test_a_message_that_breaks_the_assistant_goes_to_an_agent(desk):
    desk.say("crash")
    desk.say("price?", customer="7002")
    assert desk.cards()[0].message.text == "crash"
    assert desk.meta.texts("7002") == [PRICE]


def test_a_turn_that_cannot_be_committed_leaves_nothing_and_is_taken_again(desk, monkeypatch):
    desk.receive(PAGE.message("I have a rash"))
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(worker, "add_draft", lambda *_, **__: 1 / 0)
        desk.work()
    assert desk.rows(TurnRow) == desk.rows(OutboxRow) == []
    assert desk.rows(ConversationRow)[0].state == {}
    desk.work()
    assert desk.send() == [NOTICE]


def test_standby_messages_are_recorded_and_never_answered(desk):
    desk.receive(PAGE.message("price?"), channel="standby")
    desk.work()
    assert [event.kind for event in desk.rows(EventRow)] == ["standby"]
    assert desk.send() == desk.cards() == []


def test_a_message_for_an_unknown_account_waits_until_the_account_is_added(desk, caplog):
    desk.configure(mode="auto", inboxes=(PAGE,))
    desk.receive(INSTAGRAM.message("price?"), inbox=INSTAGRAM)
    desk.say("hello")
    assert desk.meta.texts() == [GREETING]
    assert INSTAGRAM.id in caplog.text
    desk.configure(mode="auto")
    desk.work()
    assert desk.send() == [GREETING, PRICE]
    assert desk.assistant.heard[-1][0] == INSTAGRAM.name
