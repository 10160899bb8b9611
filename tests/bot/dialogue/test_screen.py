import pytest

from bot.dialogue.routing.handoffs import hand_off
from bot.dialogue.screen import CONCERNS, screen
from tests.fakes.heard import heard

PLAIN = "how much is the [heron stool|product]"
SPANISH = "hola, cuánto cuesta el taburete que tienen en la tienda"


def test_a_question_with_no_concern_passes():
    assert screen(heard(PLAIN, price=0.99, **dict.fromkeys(CONCERNS, 0.02))) is None


@pytest.mark.parametrize(("label", "reason"), CONCERNS.items())
def test_each_concern_needs_a_person_even_inside_a_price_question(label, reason):
    assert screen(heard(PLAIN, price=0.99, **{label: 0.6})) == reason
    assert hand_off(reason, {}).reason == reason


def test_the_gravest_concern_is_the_reason():
    assert screen(heard(PLAIN, human=0.99, refund=0.9, legal=0.6)) == "legal"
    assert screen(heard("i want a refund, it gave me a rash", refund=0.99)) == "safety"


@pytest.mark.parametrize(
    ("safety", "complaint", "reason"),
    [
        (0.2, 0.0, "safety"),
        (0.0, 0.2, "complaint"),
        (0.15, 0.1, "safety"),
        (0.3, 0.7, "safety"),
        (0.1, 0.8, "complaint"),
        (0.03, 0.05, "complaint"),
        (0.03, 0.03, None),
    ],
)
def test_harm_and_faults_count_together_and_need_less(safety, complaint, reason):
    assert screen(heard(PLAIN, safety=safety, complaint=complaint)) == reason


def test_another_concern_must_be_likely():
    assert screen(heard(PLAIN, order=0.3, refund=0.3, human=0.3)) is None


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("is it ok when pregnant", "safety"),
        ("my solicitor asked for the price", "legal"),
        ("can i get my money back", "refund"),
        ("it's about LM-501276", "order"),
        ("it came damaged", "complaint"),
        ("let me talk to a person", "ask_human"),
        ("сколько стоит", "other_language"),
    ],
)
def test_words_add_a_concern_that_the_reader_missed(text, reason):
    assert screen(heard(text, price=0.99)) == reason


def test_a_word_inside_another_is_no_concern():
    assert screen(heard("how much is the kitchen trash can")) is None


@pytest.mark.parametrize("name", ["Rash Vest", "Poisoned Apple", "抹茶碗"])
def test_a_products_name_is_no_concern_unless_the_reader_doubts_that_it_is_one(name):
    assert screen(heard(f"how much is the [{name}|product]")) is None
    assert screen(heard(f"how much is the [{name}|product 0.2]")) is not None


@pytest.mark.parametrize(
    ("text", "chance", "reason"),
    [
        (SPANISH, 0.2, "other_language"),
        (SPANISH, 0.01, None),
        ("crème brûlée?", 0.2, None),
        ("hello, how much is the candle that you have in the shop", 0.2, None),
    ],
)
def test_the_detector_counts_on_a_long_message_that_the_reader_suspects(text, chance, reason):
    assert screen(heard(text, other_language=chance)) == reason
