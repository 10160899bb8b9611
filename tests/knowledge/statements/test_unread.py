import pytest

from knowledge.statements.notes import MAX_VALUES
from knowledge.topics.findings import Reason
from tests.fakes.reader import History, is_held, quoted, said

LECTERN = quoted(40, "Zorvik lectern", "£64")


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("[Zorvik lectern|P1], make that £71", Reason.UNCLEAR),
        ("[Zorvik lectern|P1], make that 71", Reason.UNCLEAR),
        ("[Zorvik lectern|P1], £64 as ever", "£64"),
        ("[Zorvik lectern|P1], think €71", "£64"),
        ("[Zorvik lectern|P1] folds to 71cm", "£64"),
        ("[Zorvik lectern|P1] no. 71, I refunded {£3|other -}", "£64"),
        ("[Bradawl|P1], make that £71", "£64"),
    ],
)
def test_an_unread_amount_holds_back_a_price_that_it_may_replace(reply, expected):
    assert History(LECTERN, said(2, reply)).price("zorvik lectern") == expected


def test_an_unread_amount_may_be_that_of_a_product_which_only_the_customer_named():
    assert is_held(History(LECTERN, said(2, "[zorvik lectern|P1]?", "£71")).price("zorvik lectern"))


def test_an_unread_amount_is_never_a_value():
    assert is_held(History(said(2, "[Zorvik lectern|P1], £71")).price("zorvik lectern"))


def test_a_number_within_a_name_is_no_amount():
    assert said(2, "[Zorvik 71|P1] is back").statements() == []


def test_unread_amounts_are_limited():
    reply = "[Zorvik lectern|P1] " + ", ".join(f"£{n}" for n in range(1, 3 * MAX_VALUES))
    assert len(said(2, reply).statements()) == MAX_VALUES


@pytest.mark.parametrize(("amount", "expected"), [("£17", Reason.UNCLEAR), ("17", "£13")])
def test_only_an_amount_with_a_currency_may_be_a_places_rate(amount, expected):
    rate = said(40, "[Latvia|L:Latvia] is {£13|ship_cost L:Latvia}")
    history = History(rate, said(2, f"[Latvia|L:Latvia], make that {amount}"))
    assert history.ask("shipping_cost", place="Latvia") == expected


def test_a_part_that_is_named_and_given_no_value_may_be_an_exception():
    reply = "{Yep|ships_to L:Australia yes}, [Australia|L:Australia] bar [Tasmania|L:Tasmania]"
    history = History(said(2, reply))
    assert is_held(history.ask("ships_to", place="Tasmania"))
    assert history.ask("ships_to", place="Sydney") is True


def test_a_rate_with_no_destination_may_be_only_for_the_town_beside_it():
    history = History(said(2, "Round [Derby|L:Derby] we charge {£2|ship_cost -}"))
    assert is_held(history.ask("shipping_cost"))


def test_a_no_beside_a_product_may_be_only_for_that_product():
    reply = "[Turpentine|P1] {can't go|ships_to L:Latvia no} to [Latvia|L:Latvia]"
    history = History(said(2, reply))
    assert is_held(history.ask("ships_to", place="Latvia"))
    assert is_held(history.ask("ships_to", place="Latvia", product="turpentine"))
