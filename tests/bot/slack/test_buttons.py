import pytest

from bot.curation.answers.listing import list_answers
from bot.desk.conversations import lock_conversation
from bot.slack import timely
from tests.fakes.assistant import NOTICE, PRICE, SUGGESTION
from tests.fakes.desk import INSTAGRAM, PAGE
from tests.fakes.loopback import eventually
from tests.fakes.meta import post_webhook
from tests.fakes.slack import slack_error


def test_two_clicks_on_send_reach_the_customer_once(desk, slack):
    desk.configure(mode="suggest")
    with desk.serving() as url:
        post_webhook(url, PAGE.webhook(PAGE.message("price?")))
        card = slack.card(PRICE, button="Send")
        slack.click(card, "Send")
        slack.click(card, "Send")
        assert "already" in eventually(lambda: slack.ephemerals)[0]
        assert slack.card("was sent", "Answered by ana").buttons == {}
    assert desk.meta.texts() == [PRICE]
    assert len(slack.cards) == 1


def test_edit_sends_the_agents_words_and_hand_back_wakes_the_bot(desk, slack):
    words = "Q&A: it's <£20 💖"
    with desk.serving() as url:
        post_webhook(url, INSTAGRAM.webhook(INSTAGRAM.message("old price?")))
        view = slack.open_editor(slack.card("will reply was sent", button="Edit"))
        assert view["blocks"][1]["element"]["initial_value"] == SUGGESTION
        assert "Too long for Instagram" in slack.submit(view, "é" * 501)
        assert slack.submit(view, words) is None
        slack.click(slack.card(button="Hand back"), "Hand back")
        eventually(lambda: not slack.cards[0].buttons)
        post_webhook(url, INSTAGRAM.webhook(INSTAGRAM.message("price?")))
        eventually(lambda: PRICE in desk.meta.texts())
    assert desk.meta.texts() == [NOTICE, words, PRICE]


@pytest.mark.model
def test_a_reply_is_saved_as_an_answer_unless_it_is_for_one_customer(desk, slack):
    question, words = "Do you gift wrap?", "Yes, wrapping is free."
    with desk.serving() as url:
        post_webhook(url, PAGE.webhook(PAGE.message("I'm Imogen, can you wrap it?")))
        view = slack.open_editor(slack.card("will reply was sent", button="Edit"))
        assert "“Imogen”" in slack.submit(view, f"Hi Imogen! {words}", question)
        assert "“Priya”" in slack.submit(view, f"Sure Priya, {words}", question)
        assert slack.submit(view, words, question) is None
        eventually(lambda: desk.meta.texts() == [NOTICE, words])
    [saved] = list_answers(desk.settings, desk.assistant.knowledge, PAGE.name)
    assert (saved.question, saved.answer, saved.status) == (question, words, "approved")


def test_a_modal_left_open_while_the_customer_wrote_again_is_refused(desk, slack):
    with desk.serving() as url:
        post_webhook(url, PAGE.webhook(PAGE.message("anyone?")))
        view = slack.open_editor(slack.card(button="Edit"))
        post_webhook(url, PAGE.webhook(PAGE.message("never mind")))
        assert "written again" in slack.submit(view, "Here!")
    assert "Here!" not in desk.meta.texts()


def test_dismiss_works_after_slack_has_dropped_the_socket(desk, slack):
    desk.configure(mode="suggest")
    with desk.serving() as url:
        post_webhook(url, PAGE.webhook(PAGE.message("price?")))
        card = slack.card(button="Dismiss")
        slack.open_editor(card)
        slack.drop_sockets()
        slack.click(card, "Dismiss")
        assert slack.card("Dismissed by ana").buttons == {}
    assert desk.meta.texts() == []


def test_only_listed_agents_can_act(desk, slack):
    desk.configure(mode="suggest", slack__agents='["U02"]')
    with desk.serving() as url:
        post_webhook(url, PAGE.webhook(PAGE.message("price?")))
        slack.click(slack.card(button="Send"), "Send")
        assert "Only the agents" in eventually(lambda: slack.ephemerals)[0]
        assert "Only the agents" in slack.command("pause")
        slack.user = {"id": "U02", "username": "ben"}
        slack.click(slack.card(button="Claim"), "Claim")
        slack.card("Claimed by ben")
    assert desk.meta.texts() == []


def test_talk_in_the_thread_never_reaches_the_customer(desk, slack):
    with desk.serving() as url:
        post_webhook(url, PAGE.webhook(PAGE.message("anyone?")))
        thread = slack.card("will reply was sent").ts
        slack.event("Ev1", type="message", text="is this one serious?", thread_ts=thread)
        slack.event("Ev2", type="app_mention", text="<@U00> tell them no", thread_ts=thread)
    assert desk.meta.texts() == [NOTICE]


def test_the_switch_works_from_the_desks_channel_only(desk, slack):
    with desk.serving() as url:
        assert "in the channel" in slack.command("pause", channel="C77")
        assert "paused by ana" in slack.command(" Pause")
        post_webhook(url, PAGE.webhook(PAGE.message("price?")))
        slack.card("were paused", button="Send")
        assert "Not paused" in slack.command("resume")
    assert desk.meta.texts() == []


def test_a_slash_command_from_another_brands_channel_does_nothing(desk, slack):
    desk.configure(slack__agents='["U01"]')
    with desk.serving():
        assert "lumora_uk" in slack.command("pause", channel="C77")
        assert "Not paused" in slack.command("status")


def test_slack_gets_its_answer_while_the_database_is_busy_and_the_agent_her_words(
    desk, slack, monkeypatch
):
    with desk.serving() as url:
        post_webhook(url, INSTAGRAM.webhook(INSTAGRAM.message("anyone?")))
        view = slack.open_editor(slack.card("will reply was sent", button="Edit"))
        monkeypatch.setattr(timely, "WAIT_SECONDS", 0.05)
        with desk.store.write() as session:
            lock_conversation(session, 1)
            assert slack.submit(view, "é" * 501) is None
            assert "busy" in slack.command("pause")
        told = eventually(lambda: len(slack.ephemerals) == 2 and "\n".join(slack.ephemerals))
    assert all(words in told for words in ("Too long", "é" * 501, "paused by ana"))


@pytest.mark.parametrize(
    "profile", [{"is_restricted": True}, {"is_ultra_restricted": True}, {"team_id": "T99"}, None]
)
def test_a_guest_cannot_send_or_pause(desk, slack, profile):
    slack.profiles["U01"] = profile or {}
    slack.script["users.info"] += [] if profile else [slack_error("missing_scope")] * 2
    desk.configure(mode="suggest")
    desk.say("price?")
    with desk.serving():
        slack.click(slack.card("price?", button="Send"), "Send")
        assert "guests" in eventually(lambda: slack.ephemerals)[0].lower()
        assert "guests" in slack.command("pause").lower()
    assert desk.send() == []


def test_a_card_shows_the_handle_links_to_the_conversation_and_asks_for_whom_a_change_is(
    desk, slack
):
    desk.meta.conversations.profiles["7001"] = {"name": "Jo Park"}, "/1001/inbox/77/"
    desk.configure(mode="suggest")
    desk.say("price?")
    with desk.serving():
        card = slack.card("Jo Park, Messenger customer 7001", button="Open in Meta")
        assert card.buttons["Open in Meta"]["url"] == "https://www.facebook.com/1001/inbox/77/"
        slack.edit(card, "For you it is £12.")
        slack.click(slack.card("Is £12 for everyone"), "Only this customer")
        eventually(lambda: "For everyone" not in slack.cards[0].buttons)
