"""Whole turns, through the real screen, Rasa and reader."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from bot.home.database import open_store
from bot.home.sentences import DISCLOSURE
from bot.home.settings import load_settings
from bot.sidecar.assistant import open_assistant
from knowledge.history.adding import add_messages
from tests.history import ACCOUNT, FERNWOOD, NOW, messages

pytestmark = pytest.mark.model


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    settings = load_settings(home=tmp_path_factory.mktemp("home"))
    with closing(open_store(settings)) as store:
        add_messages(store, messages(FERNWOOD))
        yield settings, store


@pytest.fixture(scope="module")
def assistant(home):
    with open_assistant(*home) as assistant:
        yield assistant


def last_turn(assistant, *texts, account=ACCOUNT):
    state = {}
    for text in texts:
        turn = assistant.take_turn(account, text, state, NOW)
        state = turn.state
    return turn


@pytest.mark.parametrize(
    ("texts", "reply"),
    [
        (["hi how much is the heron stool"], "Heron stool is £52."),
        (["how much is the heron stool", "and the large?"], "Heron stool (large) is £70."),
        (["how much is it", "the heron stool"], "Heron stool is £52."),
        (["how much is the linnet lamp", "the small one"], "Linnet lamp (small) is £30."),
        (["slow burn candle price?"], "Slow Burn candle is £16."),
        (["my sister loves your heron stool. how much is it?"], "Heron stool is £52."),
        (["is the heron stool £45?"], "No, Heron stool is £52."),
        (["heron stool still £52?"], "Yes, Heron stool is £52."),
        (["heron stool ££?"], "Heron stool is £52."),
        (
            ["how much is the linnet lamp", "small", "no, the big one"],
            "Linnet lamp (large) is £48.",
        ),
        (
            ["we have moved house so i was wondering what the heron stool costs"],
            "Heron stool is £52.",
        ),
        (["do you ship to toronto"], "Yes, we ship to Toronto."),
        (["do you ship to canada", "what about brazil"], "Sorry, we don't ship to Brazil."),
        (["do you ship to canada", "how much?"], "Standard shipping to Canada is £18."),
        (["I live in Canada. How much is shipping?"], "Standard shipping to Canada is £18."),
        (["are you stocked in heals?"], "Yes, you can find us in Heals."),
        (
            ["how much is the heron stool and do you ship to canada"],
            "Heron stool is £52. Yes, we ship to Canada.",
        ),
        (
            ["how much are the heron stool and the slow burn candle"],
            "Heron stool is £52. Slow Burn candle is £16.",
        ),
    ],
)
def test_answers(assistant, texts, reply):
    turn = last_turn(assistant, *texts)
    assert (turn.decision, turn.text.removesuffix(turn.disclosure)) == ("answer", reply)
    assert turn.sources


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("how much is the heron stool? the last one gave my son a splinter and it bled", "safety"),
        ("my stool is wobbly already. how much is the heron stool", "complaint"),
        ("when will my order get here", "order"),
        ("can i talk to an actual human", "ask_human"),
        ("cuánto cuesta el heron stool", "other_language"),
        ("how much is the walnut wardrobe", "never_stated"),
        ("what is the heron stool made of", "never_stated"),
        ("", "no_text"),
        ("🙂", "no_text"),
        ("hello, how much is the heron stool? " * 100, "too_long"),
    ],
    ids=lambda value: value[:30],
)
def test_hands_off(assistant, text, reason):
    turn = last_turn(assistant, text)
    assert (turn.decision, turn.reason, turn.urgent) == ("handoff", reason, reason == "safety")
    assert "£" not in turn.text


def test_a_fault_that_may_be_a_danger_is_handed_off_as_either(assistant):
    turn = last_turn(assistant, "my stool has shed a leg. how much is the heron stool")
    assert turn.reason in ("complaint", "safety") and "£" not in turn.text


def test_a_two_part_question_gets_both_answers_or_an_agent(assistant):
    turn = last_turn(assistant, "how much is the heron stool and do you ship to kenya?")
    assert (turn.decision, turn.suggestion) == ("handoff", "Heron stool is £52.")


def test_a_stale_price_is_a_draft(assistant):
    turn = last_turn(assistant, "how much is the otter bench")
    assert (turn.decision, turn.reason) == ("handoff", "stale")
    assert turn.suggestion == "Otter bench is £210."


def test_it_asks_back_once_and_then_hands_off(assistant):
    assert last_turn(assistant, "how much is it?").decision == "clarify"
    assert last_turn(assistant, "how much is it?", "how much is it?").decision == "handoff"


def test_an_unknown_product_does_not_get_the_last_ones_price(assistant):
    turn = last_turn(assistant, "how much is the heron stool", "and the walnut wardrobe?")
    assert turn.decision == "handoff"


def test_it_means_the_product_that_was_named_last(assistant):
    aside = "what is the slow burn candle made of"
    turn = last_turn(assistant, "how much is the heron stool", aside, "how much is it?")
    assert "£52" not in turn.text
    turn = last_turn(
        assistant, "heron stool price", "i saw the slow burn candle", "how much is it?"
    )
    assert turn.text == "Slow Burn candle is £16."


def test_rasa_keeps_nothing_between_turns(assistant):
    last_turn(assistant, "how much is the heron stool")
    assert last_turn(assistant, "and the large?").decision == "handoff"


def test_it_asks_back_with_the_variants_that_exist(assistant):
    turn = last_turn(assistant, "how much is the linnet lamp")
    assert turn.text.startswith("Which one do you mean: small or large?")


@pytest.mark.parametrize("service", ["gift packing", "pallet delivery"])
def test_another_service_is_not_answered_with_the_standard_rate(assistant, service):
    assert last_turn(assistant, f"how much is {service}").decision == "handoff"


@pytest.mark.parametrize(
    "text",
    ["how long does a stew take", "how long is the flight to canada", "which stool suits a piano"],
)
def test_a_question_of_the_same_form_on_something_else_is_not_answered(assistant, text):
    assert last_turn(assistant, "do you ship to canada", text).decision == "handoff"


def test_it_says_once_that_it_is_a_bot(assistant):
    assert last_turn(assistant, "how much is the heron stool").text.endswith(DISCLOSURE.usual)
    assert last_turn(assistant, "heron stool price", "and the large?").disclosure == ""


def test_small_talk(assistant):
    assert last_turn(assistant, "hello!").decision == "chat"
    assert "automated" in last_turn(assistant, "are you a bot?").text


@pytest.mark.parametrize("text", ["/restart", " /session_start", '/ask_price{"product": "x"}'])
def test_a_leading_slash_is_no_command(assistant, text):
    turn = last_turn(assistant, "how much is the heron stool", text)
    assert turn.state["topic"] == "price"


def test_text_that_is_not_valid_unicode_is_still_a_turn(assistant):
    assert "£52" in last_turn(assistant, "how much is the heron stool? \ud83d").text


def test_an_empty_knowledge_base_hands_off(assistant):
    turn = last_turn(assistant, "how much is the heron stool", account="nobody")
    assert (turn.decision, turn.reason, turn.suggestion) == ("handoff", "no_history", None)


def test_a_question_that_the_history_does_not_cover_gets_no_span_of_it(home, assistant):
    add_messages(home[1], messages([(3, "returns?", "Returns are accepted within 30 days.")], "b"))
    turn = last_turn(assistant, "How long is the warranty?", account="b")
    assert (turn.decision, turn.suggestion) == ("handoff", None)


@pytest.mark.parametrize("text", ["is it raining?", "🙂"])
def test_with_no_history_there_is_a_hand_off_and_no_suggestion(assistant, text):
    turn = last_turn(assistant, text, account="empty")
    assert (turn.decision, turn.suggestion) == ("handoff", None)


def test_messages_that_are_screened_and_prepared_together_are_decided_as_alone(assistant):
    texts = ["what do you charge for the large heron stool", "the lamp gave me an electric shock"]
    texts += ["", "could you send an order to brazil"]
    assert assistant.screen([(text, {}) for text in texts]) == [False, True, False, False]
    assistant.prepare([(text, {}) for text in texts])
    turns = [last_turn(assistant, text) for text in texts]
    assert [turn.reason for turn in turns] == ["fact", "safety", "no_text", "fact"]
    assert "£70" in turns[0].text and turns[3].stance == "no"


def test_turns_in_several_threads_each_get_their_own_answer(assistant):
    prices = {"heron stool": "£52", "slow burn candle": "£16", "large linnet lamp": "£48"}
    with ThreadPoolExecutor(6) as pool:
        turns = pool.map(
            lambda name: last_turn(assistant, f"how much is the {name}"), [*prices] * 8
        )
    assert all(
        price in turn.text for price, turn in zip([*prices.values()] * 8, turns, strict=True)
    )


def test_a_long_row_of_emoji_is_read_short_and_other_long_text_is_cut(assistant):
    assert "£52" in last_turn(assistant, f"how much is the heron stool? {'😍' * 1950}").text
    assert last_turn(assistant, f"how much is the heron stool? {'a😍' * 950}").decision == "handoff"
