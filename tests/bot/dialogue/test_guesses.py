import pytest

from bot.dialogue.understanding.guesses import find_guess
from bot.dialogue.wording.reports import is_confirmed
from knowledge.statements.values.money import money_at
from knowledge.topics.findings import Fact, Question


@pytest.mark.parametrize(
    ("topic", "clause", "confirmed"),
    [
        ("price", "is it cheaper than $60?", True),
        ("price", "is it at least $60?", False),
        ("price", "is it no more than $50?", True),
        ("price", "is it dearer than $40?", None),
        ("free_shipping", "is it free under $50?", False),
        ("free_shipping", "is it free over $50?", True),
        ("free_shipping", "is it free on $70?", True),
    ],
)
def test_a_customers_figure_against_fifty_dollars(topic, clause, confirmed):
    question = Question(topic, guess=find_guess(clause))
    assert is_confirmed(question, Fact(topic, None, money_at("$50", 0, 3), ())) is confirmed
