import pytest

from corpus.markup import CONTINUED, TOPICS
from knowledge.topics.findings import NoFact, Question, Reason
from knowledge.topics.phrasebook import USUAL
from knowledge.topics.registry import all_topics, parse_value, topic_named
from knowledge.topics.topic import Asked
from qa_model.reading import prompts
from tests.fakes.reader import History, confirmed, quoted, said

every_topic = pytest.mark.parametrize("topic", all_topics().values(), ids=list(all_topics()))
HISTORY = History(
    quoted(9, "Dunlin Lamp", "£48", variant="large"),
    quoted(9, "Otter Bench", "£210", "from"),
    said(9, "Postage is {£4|ship_cost -}, and free over {£50|free_over -}"),
    said(
        9, "[Canada|L:Canada] is {£18|ship_cost L:Canada}, {7-10 working days|ship_time L:Canada}"
    ),
    said(9, "{Not|ships_to L:Peru no} to [Peru|L:Peru]"),
)


def test_an_unknown_topic_is_an_error_that_names_the_known_ones():
    with pytest.raises(LookupError, match=r"'weather'.*price"):
        HISTORY.find("weather")
    with pytest.raises(LookupError):
        parse_value("weather", "yes")
    with pytest.raises(LookupError):
        History(confirmed(1, "Leeds", "yes", "weather"))


@every_topic
def test_a_topic_has_a_label_and_a_mark_that_the_models_learn(topic):
    is_read = topic.label in CONTINUED and topic.mark in TOPICS
    assert is_read or (not topic.mentions and (topic.covers or topic.label == prompts.SAVED))


@every_topic
def test_a_topic_has_no_fact_without_a_record(topic):
    (question,) = topic.ask(Asked())
    assert isinstance(History().book().look_up(question), NoFact)
    assert topic.ask_back(question).usual.endswith("?")


@pytest.mark.parametrize("topic", ["price", "ships_to", "stockist"])
def test_a_missing_subject_is_asked_back(topic):
    assert HISTORY.ask(topic) is Reason.NO_SUBJECT


@pytest.mark.parametrize(
    ("topic", "subject", "parts"),
    [
        ("price", {"product": "lamp"}, ["Dunlin Lamp", "large", "£48"]),
        ("price", {"product": "bench"}, ["Otter Bench", "from £210"]),
        ("ships_to", {"place": "lima"}, ["don't ship", "Lima"]),
        ("shipping_cost", {"place": "canada"}, ["Canada", "£18"]),
        ("shipping_time", {"place": "canada"}, ["Canada", "7-10 working days"]),
        ("free_shipping", {}, ["over £50"]),
    ],
)
def test_the_wording_names_the_subject_and_the_whole_value(topic, subject, parts):
    sentence, values = topic_named(topic).word(HISTORY.find(topic, **subject))
    wording = USUAL(sentence, details="", **values)
    assert [part for part in parts if part not in wording] == []


@pytest.mark.parametrize(
    ("topic", "product", "guess", "expected"),
    [
        ("price", "lamp", "£48", True),
        ("price", "lamp", "45", False),
        ("price", "lamp", "under £50", True),
        ("price", "lamp", "over £48", False),
        ("price", "bench", "£210", None),
        ("free_shipping", None, "£60", True),
        ("free_shipping", None, "£40", False),
        ("free_shipping", None, "£50", None),
    ],
)
def test_a_customers_figure_is_confirmed_only_where_the_fact_decides(
    topic, product, guess, expected
):
    question = Question(topic, product, guess=guess)
    assert topic_named(topic).confirms(question, HISTORY.book().look_up(question)) is expected


def test_the_right_figure_in_another_currency_gets_no_yes():
    assert HISTORY.ask("shipping_cost", place="canada", guess="$18") is Reason.OTHER_MARKET
