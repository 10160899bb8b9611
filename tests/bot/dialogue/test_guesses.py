import pytest

from bot.dialogue.guesses import find_guess, is_confirmed
from ingest.records import Passage
from knowledge.records import Fact, Question, Statement, Topic
from knowledge.values import money_at


@pytest.mark.parametrize(
    ("topic", "clause", "confirmed"),
    [
        (Topic.PRICE, "is it cheaper than $60?", True),
        (Topic.PRICE, "is it at least $60?", False),
        (Topic.PRICE, "is it no more than $50?", True),
        (Topic.PRICE, "is it dearer than $40?", None),
        (Topic.FREE_SHIPPING, "is it free under $50?", False),
        (Topic.FREE_SHIPPING, "is it free over $50?", True),
        (Topic.FREE_SHIPPING, "is it free on $70?", True),
    ],
)
def test_a_customers_figure_against_fifty_dollars(topic, clause, confirmed):
    said = Statement(money_at("$50", 0, 3), Passage("t", "", "", "$50", None), "$50", True)
    question = Question(topic, guess=find_guess(clause))
    assert is_confirmed(question, Fact(topic, None, (said,))) is confirmed
