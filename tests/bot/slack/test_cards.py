import pytest

from bot.slack import publisher
from bot.slack.client import open_client
from tests.fakes.assistant import PRICE, SOURCE
from tests.fakes.desk import PAGE
from tests.fakes.loopback import eventually
from tests.fakes.meta import DROP, graph_error
from tests.fakes.slack import BOT_TOKEN, CHANNEL, slack_error, text_objects


@pytest.fixture
def publish(desk, slack):
    client = open_client(BOT_TOKEN, slack.url)
    cards = publisher.Publisher(desk.store, desk.settings, client, CHANNEL)

    def run():
        while cards.publish_next():
            pass
        return slack.cards

    return run


def test_a_card_shows_the_words_the_draft_the_reason_and_the_dated_source(desk, publish):
    desk.configure(mode="suggest")
    desk.say("tint price?")
    [card] = publish()
    expected = ["Customer:\ntint price?", PRICE, "Understood", SOURCE.asked, SOURCE.reply]
    assert all(words in card.text for words in [*expected, "02 Mar 2026", "lumora_uk"])
    assert list(card.buttons) == ["Send", "Edit", "Dismiss"]


def test_an_urgent_card_is_marked_and_has_no_send_without_a_draft(desk, publish):
    desk.say("I have a rash")
    [card] = publish()
    assert card.text.startswith("URGENT") and card.body["text"].startswith("URGENT")
    assert list(card.buttons) == ["Edit", "Dismiss"]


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


@pytest.mark.parametrize(("reply", "words"), [(DROP, "unknown"), (graph_error(190), "token")])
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
    monkeypatch.setattr(publisher, "PAUSE_SECONDS", 0)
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
