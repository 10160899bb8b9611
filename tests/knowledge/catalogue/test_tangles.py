import pytest

from knowledge.topics.findings import Reason
from tests.fakes.reader import History, confirmed, is_held, listed, quoted, said

STOOL = quoted(60, "Heron Stool", "£45")
BOTH = "the [otter stool|P1]? or the [heron stool|P1]?"
EACH = "The [Otter Stool|P2] is {£39|price P2}. The [Heron Stool|P3] is {£45|price P3}. "
OTTER = quoted(50, "Otter Stool", "£39")
NEW_OTTER = quoted(5, "Otter Stool", "£41")
HERONS = ("heron stool", "Heron stool", "heron stools")


def test_a_reply_that_prices_a_sibling_of_what_was_asked_never_makes_them_one():
    reply = "The [Otter Stool|P1] is {£39|price P1}"
    history = History(STOOL, OTTER, *(said(20, f"the [{name}|P1]?", reply) for name in HERONS))
    assert history.sheet() == [("Heron Stool", Reason.UNCLEAR), ("Otter Stool", "£39")]


def test_a_reply_that_gives_each_its_own_price_outweighs_a_wrong_link():
    asked = (f"the [otter stool|P1]? and the [{name}|P1]?" for name in HERONS)
    reply = "The [Otter Stool|P1] is {£39|price P1}. The [Heron Stool|P2] is {£45|price P2}."
    history = History(STOOL, OTTER, *(said(20, each, reply) for each in asked))
    assert (history.price("heron stool"), history.price("otter stool")) == ("£45", "£39")


def test_one_price_for_either_of_two_products_is_neither_ones():
    both = said(5, BOTH, "it is {£42|price P1}")
    history = History(STOOL, OTTER, both)
    assert history.sheet() == [("Heron Stool", Reason.UNCLEAR), ("Otter Stool", Reason.UNCLEAR)]


def test_two_names_that_the_brand_gave_one_price_may_be_one_product():
    asked, reply = "how much is the [oak perch|P1]", "The [Heron Stool|P1] is {£45|price P1}"
    named = quoted(55, "Oak Perch", "£45"), said(40, asked, reply)
    assert History(STOOL, *named, quoted(5, "Heron Stool", "£52")).price("oak perch") == "£52"


def called_a_perch(*days):
    asked, reply = "how much is the [oak perch|P1]", "The [Heron Stool|P1] is {£45|price P1}"
    return [said(each, asked, reply) for each in days]


@pytest.mark.parametrize(
    "change",
    [
        said(5, "and the [oak perch|P1]?", "The [oak perch|P1] is now {£52|price P1 fix}"),
        listed(5, "Oak Perch", "£52"),
        confirmed(5, "oak perch", "£52"),
    ],
)
def test_a_new_price_under_a_linked_name_keeps_the_old_one_from_being_sent(change):
    history = History(STOOL, *called_a_perch(50, 40, 30), change)
    assert history.price("oak perch") == "£52" and is_held(history.price("heron stool"))


def test_a_change_holds_back_the_customers_name_too():
    changes = quoted(25, "Oak Perch", "£48"), quoted(5, "Heron Stool", "£52", "fix")
    history = History(STOOL, *called_a_perch(50, 40), *changes)
    assert history.price("heron stool") == "£52" and is_held(history.price("oak perch"))


def test_a_price_that_is_only_repeated_holds_no_linked_product_back():
    again = quoted(8, "Heron Stool", "£45"), quoted(5, "Otter Stool", "£39")
    history = History(STOOL, OTTER, said(20, BOTH, "it is {£42|price P1}"), *again)
    assert (history.price("heron stool"), history.price("otter stool")) == ("£45", "£39")


def test_two_that_a_reply_priced_side_by_side_change_their_prices_apart():
    history = History(STOOL, OTTER, said(30, BOTH, EACH + "So {£45|price P1}"), NEW_OTTER)
    assert (history.price("heron stool"), history.price("otter stool")) == ("£45", "£41")


@pytest.mark.parametrize(
    "ending",
    [
        "It is {20% off|sale P1} this week",
        "It is {discontinued|stock P1 no gone}",
        "Sorry, I meant {£49|price P1 fix}",
        "On offer at {£30|price P1 offer}",
    ],
)
@pytest.mark.parametrize("opening", ["", EACH])
def test_news_on_either_of_two_products_holds_both_back(opening, ending):
    history = History(STOOL, OTTER, said(1, BOTH, opening + ending))
    assert is_held(history.price("heron stool")) and is_held(history.price("otter stool"))


def test_a_price_that_is_withdrawn_from_either_is_no_longer_sent():
    history = History(STOOL, OTTER, said(5, BOTH, "it is no longer {£45|price P1 old}"))
    assert is_held(history.price("heron stool")) and history.price("otter stool") == "£39"


def test_a_customers_own_word_beside_another_products_name_gets_no_sure_price():
    asked = "the [otter stool|P1]? the [heron stool|P1]? the [bar seat|P1]?"
    assert is_held(History(STOOL, OTTER, said(5, asked, "{£42|price P1}")).price("bar seat"))
