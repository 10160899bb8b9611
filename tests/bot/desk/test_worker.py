from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Event

import pytest

from bot.desk.cards.life import Action
from bot.desk.kinds import Hold
from bot.desk.tables import ConversationRow, EventRow, OutboxRow, TurnRow
from bot.desk.turns import ordering, routing, worker
from bot.home.sentences import AUTOMATED, HANDOFF
from bot.proof.autonomy.standings import EarnedAutonomy
from tests.fakes.assistant import GREETING, NOTICE, PRICE, SOURCE, SUGGESTION
from tests.fakes.desk import INSTAGRAM, NOW, PAGE

pytestmark = pytest.mark.both_databases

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
    assert [text for _, text, _ in desk.assistant.heard] == ["hello\nprice?"]


def test_a_message_that_arrives_after_a_later_one_was_answered_goes_to_an_agent(desk):
    desk.say("hello")
    desk.say("price?", at=NOW - timedelta(seconds=5))
    assert PRICE not in desk.meta.texts()
    assert desk.cards()[0].draft == PRICE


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
    assert desk.meta.texts() == [f"{HANDOFF.usual}\n\n{AUTOMATED.usual}"]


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
        patch.setattr(routing, "add_draft", lambda *_, **__: 1 / 0)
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


def test_a_burst_waits_for_its_end_and_is_one_turn(desk):
    desk.configure(burst_seconds=60)
    for text in ("hello", "what is the", "price"):
        desk.say(text)
    assert desk.assistant.heard == []
    worker.work_next(
        desk.store, desk.settings, desk.assistant, EarnedAutonomy(desk.settings), hurry=True
    )
    assert [text for _, text, _ in desk.assistant.heard] == ["hello\nwhat is the price"]
    assert desk.send() == [PRICE]


def test_an_edit_replaces_a_waiting_message_and_goes_to_an_agent_once_it_was_answered(desk):
    def edit(number, text):
        return PAGE.event(message_edit={"mid": "m_1", "text": text, "num_edit": str(number)})

    desk.receive(edit(2, "price?"), edit(1, "prize?"), PAGE.message("rice?", mid="m_1"))
    desk.work()
    assert (desk.assistant.heard[0][1], desk.send()) == ("price?", [PRICE])
    desk.receive(edit(3, "price of the other?"))
    desk.work()
    assert "edit" in desk.cards()[0].message.note


def test_a_thumbs_up_needs_neither_a_reply_nor_an_agent(desk):
    desk.say(None, attachments=[{"type": "sticker", "payload": {"sticker_id": 369239263222822}}])
    assert desk.meta.texts() == desk.cards() == []


def test_a_reply_to_an_advert_does_not_inherit_the_last_subject(desk):
    desk.say("price of the tint?")
    desk.say("price?", referral={"source": "ADS"})
    assert desk.assistant.heard[-1][2] == {}


def test_a_customer_over_the_rate_goes_to_an_agent_and_others_are_answered(desk):
    desk.configure(messages_per_minute=2)
    for _ in range(4):
        desk.say("price?")
    desk.say("price?", customer="7002")
    assert [desk.meta.texts(each).count(PRICE) for each in ("7001", "7002")] == [2, 1]
    assert len(desk.cards()) == 2


def test_a_message_waits_for_rasa_for_a_while_and_then_is_decided(desk, monkeypatch):
    desk.assistant.ready = False
    desk.say("anyone?")
    assert desk.rows(TurnRow) == []
    monkeypatch.setattr(ordering, "PATIENCE", timedelta())
    desk.work()
    assert len(desk.cards()) == 1


def test_several_workers_take_each_conversation_once(desk):
    desk.receive(*(PAGE.message("price?", str(number)) for number in range(7001, 7013)))
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: desk.work(), range(3)))
    desk.work()
    assert len(desk.assistant.heard) == len(desk.send()) == 12


@pytest.mark.parametrize(
    ("hours", "addition"),
    [
        ('{ mon-fri = "09:00-17:00" }', ""),
        ('{ Tue-Fri = "9:00 – 17:00" }', " The team is away until 09:00 BST on Tuesday."),
        ('{ sun = "22:00-14:00" }', ""),
    ],
)
def test_outside_office_hours_the_notice_says_when_the_team_is_back(desk, hours, addition):
    desk.configure(office__timezone='"Europe/London"', office__hours=hours)
    desk.say("anyone?")
    assert desk.meta.texts() == [NOTICE + addition]


@pytest.mark.parametrize(("number", "decision"), [(0, "answer"), (1, "handoff")])
def test_an_edit_without_text_does_not_blank_its_message(desk, number, decision):
    edit = PAGE.event(message_edit={"mid": "m_1", "num_edit": number})
    desk.receive(PAGE.message("price?", mid="m_1"), edit)
    desk.work()
    assert desk.assistant.heard[0][1] == "price?"
    assert [turn.decision for turn in desk.rows(TurnRow)] == [decision]


def test_a_tap_on_an_advert_ends_the_last_subject(desk):
    desk.say("price of the tint?")
    desk.receive(PAGE.event(referral={"source": "ADS", "type": "OPEN_THREAD"}))
    desk.say("price?")
    assert desk.assistant.heard[-1][2] == {} and len(desk.meta.texts()) == 2


def test_an_urgent_message_behind_many_has_its_turn_before_most_of_them(desk):
    texts = ["price?"] * 60 + ["I have a rash"] + ["price?"] * 10
    for number, text in enumerate(texts):
        desk.receive(PAGE.message(text, str(8000 + number)))
    desk.work()
    heard = [text for _, text, _ in desk.assistant.heard]
    assert heard.index("I have a rash") <= len(texts) // ordering.SCREENED_AT_ONCE
    assert len(desk.rows(TurnRow)) == len(heard) == len(texts)


def test_a_screen_that_fails_holds_no_turn_back(desk, monkeypatch):
    for name in ("screen", "prepare"):
        monkeypatch.setattr(desk.assistant, name, lambda _: 1 / 0)
    desk.receive(*(PAGE.message("price?", str(number)) for number in range(8000, 8010)))
    desk.work()
    assert desk.send() == [PRICE] * 10


def test_in_a_crowd_each_is_prepared_once_and_a_turn_that_hangs_holds_no_other(desk, monkeypatch):
    batches, inside, go = [], Event(), Event()

    def hang_once():
        if not inside.is_set():
            inside.set()
            go.wait(60)

    monkeypatch.setattr(desk.assistant, "prepare", lambda said: batches.append(len(said)))
    desk.receive(*(PAGE.message("price?", str(number)) for number in range(8000, 8070)))
    desk.assistant.during_turn = hang_once
    with ThreadPoolExecutor(1) as pool:
        pool.submit(desk.work)
        inside.wait(60)
        desk.work()
        waiting = [each.customer_id for each in desk.rows(ConversationRow) if each.due_at]
        go.set()
    assert waiting == ["8000"]
    assert 50 < sum(batches) <= 70 and min(batches) > 1


def test_the_end_of_a_message_of_few_characters_and_many_bytes_is_screened(desk, monkeypatch):
    calm = desk.assistant.take_turn
    monkeypatch.setattr(
        desk.assistant, "take_turn", lambda a, text, *rest: calm(a, text[:99], *rest)
    )
    desk.say("so cute 😍😍😍 " * 150 + "I have a rash")
    assert [each.urgent for each in desk.rows(TurnRow)] == [True]
