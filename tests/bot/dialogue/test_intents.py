import pytest

from bot.dialogue.understanding.intents import FALLBACK, FOLLOW_UP, Intents, choose_intents
from knowledge.topics.registry import all_topics
from tests.fakes.heard import heard

STOOL = "how much is the [heron stool|product]"
AFTER_A_PRICE = {"topic": "price", "outcome": "found", "product": "heron stool"}
ASKED_BACK = {"topic": "price", "outcome": "incomplete"}


def choose(text, ranking, state=None, **labels):
    """The reader knows every topic's label."""
    known = {topic.label: 0.0 for topic in all_topics().values()}
    return choose_intents(heard(text, **known | labels), ranking, state or {})


@pytest.mark.parametrize("topic", [each for each in all_topics().values() if each.mentions])
def test_a_topic_that_rasa_and_the_reader_agree_on_is_asked(topic):
    assert choose("?", {topic.intent: 0.9}, **{topic.label: 0.9}) == Intents((topic.intent,))


def test_where_the_reader_wavers_rasa_decides():
    assert choose(STOOL, {"ask_price": 0.9}, price=0.4) == Intents(("ask_price",))


def test_two_questions_share_rasas_confidence():
    chosen = choose(STOOL, {"ask_ship_to": 0.9, "ask_price": 0.01}, price=0.9, ship_to=0.9)
    assert chosen == Intents(("ask_price", "ask_ship_to"))


@pytest.mark.parametrize(
    ("ranking", "labels", "doubt"),
    [
        ({"ask_other": 0.98, "ask_price": 0.01}, {"price": 0.9}, "not clear"),
        ({"ask_price": 0.6}, {"price": 0.4}, "not clear"),
        ({"ask_price": 0.99}, {"price": 0.7, "saved": 0.7}, "also asks"),
    ],
    ids=["Rasa disagrees", "both waver", "more is asked"],
)
def test_what_is_in_doubt_is_looked_up_for_a_draft(ranking, labels, doubt):
    chosen = choose(STOOL, ranking, **labels)
    assert chosen.names == ("ask_price",) and doubt in chosen.doubt


def test_rasa_alone_cannot_ask_what_the_reader_denies():
    assert choose("how much do you love it", {"ask_price": 0.99}).names == (FALLBACK,)


def test_rasa_alone_decides_on_a_label_that_the_reader_lacks():
    assert choose_intents(heard(STOOL), {"ask_price": 0.9}, {}) == Intents(("ask_price",))


def test_a_plain_question_is_not_doubted_for_a_name_that_may_be_a_service():
    assert choose(STOOL, {"ask_price": 0.9}, price=0.95, saved=0.9) == Intents(("ask_price",))


@pytest.mark.parametrize(
    ("text", "state", "labels", "intent"),
    [
        ("and the [large|variant]?", AFTER_A_PRICE, {"inform": 0.9}, FOLLOW_UP),
        ("and the [large|variant]?", AFTER_A_PRICE, {"inform": 0.35, "price": 0.35}, FOLLOW_UP),
        ("and the [large|variant]?", {}, {"inform": 0.9}, FALLBACK),
        ("[canada|place]", AFTER_A_PRICE, {"inform": 0.9}, FALLBACK),
        ("i saw the [lamp|product]", AFTER_A_PRICE, {"inform": 0.2}, FALLBACK),
        ("i saw the [lamp|product]", ASKED_BACK, {"inform": 0.2}, FOLLOW_UP),
        ("love my [lamp|product]", ASKED_BACK, {"chat": 0.9}, FALLBACK),
        ("is the [lamp|product] oak", ASKED_BACK, {"saved": 0.9}, FALLBACK),
        ("[lamp|product] price?", AFTER_A_PRICE, {"price": 0.9}, "ask_price"),
    ],
)
def test_a_follow_up_gives_a_subject_of_the_last_topic_and_no_more(text, state, labels, intent):
    assert choose(text, {"inform": 0.8, "ask_price": 0.2}, state, **labels).names == (intent,)


@pytest.mark.parametrize(
    ("text", "ranking", "labels", "intent"),
    [
        ("hello!", {"greet": 0.5}, {}, "greet"),
        ("hello!", {"greet": 0.2}, {}, FALLBACK),
        ("thanks so much for all of that", {"thanks": 0.9}, {}, "thanks"),
        ("thanks so much for all of that", {"thanks": 0.7}, {}, FALLBACK),
        ("thanks " * 21, {"thanks": 0.99}, {}, FALLBACK),
        ("hi, open today?", {"greet": 0.9}, {"saved": 0.8}, FALLBACK),
        ("are you a bot", {"bot_challenge": 0.9}, {"off_topic": 0.8}, "bot_challenge"),
        ("grow your followers", {"ask_other": 0.9}, {"spam": 0.9}, "spam"),
        ("what size am i", {"spam": 0.9}, {"spam": 0.2}, FALLBACK),
    ],
)
def test_small_talk_and_spam_must_be_beyond_doubt(text, ranking, labels, intent):
    assert choose(text, ranking, **labels) == Intents((intent,))
