from datetime import timedelta

import pytest

from bot.curation.erasing import erase
from bot.desk.cards.drafts import send_edited
from bot.desk.privacy.finding import find_customers
from bot.slack import channel
from tests.fakes.assistant import PRICE, SOURCE
from tests.fakes.desk import INSTAGRAM, PAGE
from tests.fakes.loopback import eventually
from tests.fakes.meta import DROP, graph_error
from tests.fakes.slack import CHANNEL, LOST, slack_error, text_objects


def test_a_card_shows_the_words_the_draft_the_reason_and_the_dated_source(desk, publish):
    desk.configure(mode="suggest")
    desk.say("tint price?")
    [card] = publish()
    expected = ["Customer:\ntint price?", PRICE, "Understood", SOURCE.asked, SOURCE.reply]
    assert all(words in card.text for words in [*expected, "02 Mar 2026", "23 h left", "lumora_uk"])
    assert list(card.buttons) == ["Send", "Edit", "Dismiss", "Claim"]


def test_an_urgent_card_is_marked_and_has_no_send_without_a_draft(desk, publish):
    desk.say("I have a rash")
    [card] = publish()
    assert card.text.startswith("URGENT") and card.body["text"].startswith("URGENT")
    assert list(card.buttons) == ["Edit", "Dismiss", "Claim"]


def test_a_customers_markup_is_inert(desk, publish):
    desk.say("<!channel> <https://a.example|refund>")
    [card] = publish()
    assert {node["type"] for node in text_objects(card.body["blocks"])} == {"plain_text"}
    assert "<" not in card.body["text"]
    assert card.body["unfurl_links"] is card.body["unfurl_media"] is False


def test_long_and_many_messages_stay_within_slacks_limits(desk, publish):
    for _ in range(5):
        desk.say("&💖" * 3000)
    cards = publish()
    assert len(cards) == 5
    assert "1 more" in cards[-1].text


def test_an_unsend_updates_the_card_in_place(desk, publish):
    desk.say("MARKER-731", mid="m_1")
    publish()
    desk.receive(PAGE.unsend("m_1"))
    [card] = publish()
    assert "unsent" in card.text
    assert "MARKER-731" not in str(card.body)


@pytest.mark.parametrize(("reply", "words"), [(DROP, "unknown"), (graph_error(551), "blocked")])
def test_a_delivery_problem_is_shown_with_the_reply(desk, publish, reply, words):
    desk.meta.script.append(reply)
    desk.say("price?")
    [card] = publish()
    assert words in card.text and PRICE in card.text


def test_an_open_card_that_was_deleted_in_slack_is_posted_again_when_it_changes(
    desk, slack, publish
):
    desk.say("anyone?")
    publish()
    slack.messages.clear()
    desk.say("hello?")
    assert len(publish()) == 2


def test_nothing_is_posted_until_slacks_retry_after_has_passed(desk, slack, publish):
    slack.script["chat.postMessage"].append(
        slack_error("ratelimited", 429, **{"Retry-After": "3600"})
    )
    desk.say("anyone?")
    assert publish() == publish() == []
    assert len(slack.calls) == 1


def test_a_card_waits_until_the_app_is_invited(desk, slack, publish, monkeypatch, caplog):
    monkeypatch.setattr(channel, "PAUSE", timedelta())
    slack.script["chat.postMessage"].append(slack_error("not_in_channel"))
    desk.say("anyone?")
    assert len(eventually(publish)) == 1
    assert "invite the app" in caplog.text


def test_a_card_that_slack_rejects_does_not_block_the_others(desk, slack, publish):
    slack.script["chat.postMessage"].append(slack_error("invalid_blocks"))
    desk.say("first")
    desk.say("second", customer="7002")
    [card] = publish()
    assert "second" in card.text


def test_a_conversation_is_one_thread_and_only_news_is_also_sent_to_the_channel(desk, publish):
    for text in ("anyone?", "well?", "I have a rash"):
        desk.say(text)
        first, *later = publish()
    placed = [(card.body["thread_ts"], card.body["reply_broadcast"]) for card in later]
    assert placed == [(first.ts, False), (first.ts, True)]


def test_each_account_has_its_channel_and_a_broken_one_holds_up_no_other(desk, slack, publish):
    desk.configure(first_account='slack_channel = "C09"')
    desk.say("anyone?")
    desk.receive(INSTAGRAM.message("anyone?"), inbox=INSTAGRAM)
    desk.work()
    assert [card.body["channel"] for card in publish()] == [CHANNEL]
    desk.configure(first_account='slack_channel = "C02"')
    assert [card.body["channel"] for card in publish()] == [CHANNEL, "C02"]


def test_posts_keep_to_the_rate_and_urgent_ones_go_first(desk, publish):
    desk.configure(slack__posts_per_minute=1)
    for number, text in enumerate(["anyone?"] * 5 + ["a rash"]):
        desk.say(text, customer=str(7001 + number))
    assert [card.text.startswith("URGENT") for card in publish()] == [True, False, False]


@pytest.mark.parametrize("earlier", [0, 1], ids=["first card", "in a thread"])
def test_a_post_whose_answer_was_lost_is_found_and_not_repeated(
    desk, slack, publish, monkeypatch, earlier
):
    monkeypatch.setattr(channel, "PAUSE", timedelta())
    for _ in range(earlier):
        desk.say("anyone?")
        publish()
    slack.script["chat.postMessage"].append(LOST)
    desk.say("MARKER-731", mid="m_1")
    assert len(publish()) == earlier + 1
    desk.receive(PAGE.unsend("m_1"))
    assert "MARKER" not in str(publish())


def test_the_time_left_counts_down_and_one_reminder_comes_before_it_ends(desk, slack, publish):
    desk.say("anyone?")
    publish()
    desk.wait(hours=20.5)
    assert ("3 h left" in publish()[0].text, slack.alerts) == (True, [])
    for _ in range(2):
        desk.wait(hours=1.6)
        [card] = publish()
    [reminder] = slack.alerts
    assert (reminder["thread_ts"], reminder["reply_broadcast"]) == (card.ts, True)


def test_an_agent_is_told_when_their_reply_failed(desk, slack, publish):
    desk.say("anyone?")
    publish()
    send_edited(desk.store, desk.settings, 1, "ana", "Here!")
    desk.meta.script.append(graph_error(10, 2018300))
    desk.send()
    assert "Another app controls" in publish()[0].text
    assert "not delivered" in slack.alerts[0]["text"]


def test_a_card_that_may_not_be_deleted_is_emptied(desk, slack, publish):
    desk.say("MARKER-731")
    publish()
    slack.script["chat.delete"].append(slack_error("cant_delete_message"))
    erase(
        desk.settings,
        desk.assistant.knowledge,
        find_customers(desk.store, desk.settings, "7001"),
        "ana",
    )
    publish()
    assert len(slack.messages) == 1 and "MARKER" not in str(slack.messages)
