from datetime import timedelta

import pytest

from bot.dialogue.turn import Decision
from tests.history import NOW, messages

pytestmark = pytest.mark.model


@pytest.mark.parametrize(
    ("asked", "stance", "words"),
    [
        ("is the marten rug in stock?", "yes", "Marten Rug is in stock"),
        ("is the wren shelf available?", "no", "sold out"),
        ("do you have the curlew apron in grey, size large?", "yes", "(Grey / L) is in stock"),
        ("do you have the green curlew apron in a large?", "no", "We do have Green / S"),
        ("which colours of the curlew apron are in stock?", "yes", "Not in stock: Green / L"),
        ("is the badger table in stock?", "yes", "can be pre-ordered"),
    ],
)
def test_stock_is_told_by_variant_and_never_counted(brand, asked, stance, words):
    turn = brand.ask(asked)
    assert (turn.decision, turn.stance) == (Decision.ANSWER, stance), turn.explanation
    assert words in turn.text and "17" not in turn.text


@pytest.mark.parametrize(
    "asked",
    [
        "when will the wren shelf be back in stock?",
        "how many marten rugs do you have left?",
        "do you have the curlew apron in purple?",
        "is the curlew apron in stock in XXL?",
        "is the moth rug in stock?",
        "is the stoat chest still available?",
    ],
)
def test_a_date_a_count_and_what_is_not_listed_go_to_an_agent(brand, asked):
    assert brand.ask(asked).decision is Decision.HANDOFF


def test_a_price_says_when_it_cannot_be_had(brand):
    assert "£60, but sold out" in brand.answer("how much is the wren shelf?")
    assert "sold out" not in brand.answer("how much is the marten rug?")


def test_a_follow_up_keeps_the_product_and_the_colour(brand):
    first = brand.ask("do you have the green curlew apron in small?")
    turn = brand.assistant.take_turn(brand.account, "and in large?", first.state, brand.now)
    assert (first.stance, turn.stance) == ("yes", "no") and "Green / L" in turn.text


def test_stock_after_a_price_is_of_the_same_product(brand):
    first = brand.ask("how much is the wren shelf?")
    turn = brand.assistant.take_turn(brand.account, "is it in stock?", first.state, brand.now)
    assert turn.stance == "no" and "Wren Shelf" in turn.text


def test_history_gives_stock_for_a_day(new_brand):
    asked = "is the heron stool in stock?"
    brand = new_brand([(0.5, asked, "Yes, the Heron stool is in stock!")], lists=())
    assert brand.ask(asked).stance == "yes" and brand.answer(asked)
    brand.now += timedelta(days=1)
    assert brand.ask(asked).decision is Decision.HANDOFF


def test_a_later_reply_that_says_otherwise_holds_the_list_back(new_brand):
    brand, asked = new_brand(), "is the marten rug in stock?"
    later = messages([(-0.1, asked, "Sorry, the Marten rug has just sold out.")])
    brand = brand.with_history(brand.account, later, NOW + timedelta(hours=5))
    assert brand.ask(asked).decision is Decision.HANDOFF
