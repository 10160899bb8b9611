from datetime import timedelta

import pytest

from bot.desk.cards.drafts import send_edited
from tests.fakes.assistant import GREETING, NOTICE, PRICE
from tests.fakes.desk import NOW, PAGE
from tests.fakes.posts import advert, story_reply


def tap(title, payload="ICE_1"):
    return PAGE.event(postback={"mid": "m_0", "title": title, "payload": payload})


@pytest.mark.parametrize(
    ("event", "replies", "cards"),
    [
        (tap("Get Started"), [GREETING], 0),
        (tap("Empezar", "GET_STARTED"), [GREETING], 0),
        (tap("Can you tell me about your business?"), [NOTICE], 1),
        (PAGE.message("Tell me more", quick_reply={"payload": "MORE"}), [NOTICE], 1),
        (PAGE.message(None, attachments=[{"type": "story_mention"}]), [], 0),
        (PAGE.message("😍", **story_reply("9")), [], 0),
        (PAGE.message("love it", **story_reply("9")), [], 0),
        (PAGE.event(referral=advert("55")), [], 0),
    ],
)
def test_an_opener_never_leaves_the_bot_silent(desk, event, replies, cards):
    desk.receive(event)
    desk.work()
    desk.send()
    desk.say("price?")
    assert (desk.meta.texts(), len(desk.cards())) == ([*replies, PRICE], cards)


def test_a_tap_that_is_urgent_holds_the_bot_back_as_any_message_does(desk):
    desk.receive(tap("I have a rash"))
    desk.work()
    desk.say("price?")
    assert desk.meta.texts() == [NOTICE]


@pytest.mark.parametrize(
    "content", [{"reaction": {"mid": "m_1", "action": "react"}}, {"referral": advert("55")}]
)
def test_a_reaction_or_a_referral_opens_the_window_again(desk, content):
    desk.say("anyone?")
    desk.wait(hours=30)
    desk.receive(PAGE.event(at=NOW + timedelta(hours=20), **content))
    send_edited(desk.store, desk.settings, desk.cards()[0].draft_id, "ana", "Here!")
    assert desk.send() == [NOTICE, "Here!"]


def test_a_thumbs_up_beside_an_openers_card_changes_nothing(desk):
    desk.receive(tap("Tell me more"))
    desk.work()
    desk.say(None, attachments=[{"payload": {"sticker_id": 369239263222822}}])
    desk.say("price?")
    assert (desk.meta.texts(), len(desk.cards())) == ([NOTICE, PRICE], 1)


def test_a_question_on_a_post_is_not_lost_in_a_burst_with_others(desk):
    about = PAGE.message("and this price?", **story_reply("9"))
    desk.receive(PAGE.message("tint price?"), about, PAGE.message("lamp price?"))
    desk.work()
    heard = [(text, state.get("post")) for _, text, state in desk.assistant.heard]
    assert heard == [("tint price?", None), ("and this price?", "media:9"), ("lamp price?", None)]
