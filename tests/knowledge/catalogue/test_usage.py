"""Words and figures that stood beside a price, and were not read as part of it."""

import pytest

from knowledge.topics.findings import Reason
from tests.fakes.reader import History, is_held, quoted, said

PRICED = "[Zorvik lectern|P1] is {£64|price P1}"


@pytest.mark.parametrize(
    "turns",
    [("[Zorvik lectern|P1] ledge, {£64|price P1}",), ("[zorvik lectern|P1] ledge?", PRICED)],
)
def test_a_word_that_adjoined_a_name_where_it_was_priced_only_describes_it(turns):
    assert History(said(5, *turns)).price("zorvik lectern ledge") == "£64"


@pytest.mark.parametrize(
    ("reply", "asked"),
    [
        (PRICED, "zorvik lectern ledge"),
        (f"{PRICED}, with no ledge", "zorvik lectern ledge"),
        ("{£64|price P1} for the [Zorvik lectern|P1]. Ledge sold apart", "zorvik lectern ledge"),
        ("[Zorvik lectern|P1] ledge, {£64|price P1}", "zorvik lectern ledge clamp"),
        ("[Zorvik lectern|P1] cover too, {£64|price P1}", "zorvik lectern cover"),
    ],
)
def test_any_other_added_word_may_make_another_product(reply, asked):
    assert is_held(History(said(5, reply)).price(asked))


def test_a_word_from_a_reply_with_no_quote_counts_for_nothing():
    history = History(said(5, PRICED), said(9, "[Zorvik lectern|P1] ledge, £64"))
    assert is_held(history.price("zorvik lectern ledge"))


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("[Mordant|P1] is {£11|price P1} for 750ml", "£11"),
        ("[Mordant|P1] is {£11|price P1} for 0.75l", "£11"),
        ("[Mordant|P1] is {£11|price P1} for 500ml", Reason.UNKNOWN_VARIANT),
        ("[Mordant|P1] is {£11|price P1}. We've run out of 750ml", Reason.UNKNOWN_VARIANT),
        ("[Mordant|P1] is {£11|price P1}, {£4|other -} more for 750ml", Reason.UNKNOWN_VARIANT),
        ("[Mordant|P1] is {£11|price P1 vague} for 750ml", Reason.UNKNOWN_VARIANT),
    ],
)
def test_a_size_in_the_sentence_of_one_sure_price_is_that_prices(reply, expected):
    assert History(said(5, reply)).price("mordant", "750ml") == expected


def test_an_unread_size_picks_among_the_variants_that_were_read():
    black = said(5, "[Mordant|P1] in [black|P1.a] is {£13|price P1.a} for 750ml")
    history = History(black, quoted(5, "Mordant", "£11", variant="white"))
    assert history.price("mordant", "black 750ml") == "£13"
    assert is_held(history.price("mordant", "white 750ml"))


@pytest.mark.parametrize(
    ("figure", "expected"),
    [("3", "£64"), ("2019", "£64"), ("70", Reason.UNCLEAR), ("£3", Reason.UNCLEAR)],
)
def test_an_unread_bare_number_far_from_every_price_is_no_doubt(figure, expected):
    history = History(said(40, PRICED), said(2, f"[Zorvik lectern|P1]? {figure}, I believe"))
    assert history.price("zorvik lectern") == expected


def test_a_price_far_from_the_last_is_a_draft_until_it_is_news_or_is_given_again():
    history = History(said(40, PRICED), quoted(3, "Zorvik lectern", "130"))
    assert history.draft(product="zorvik lectern") == "£130"
    assert history.plus(quoted(2, "Zorvik lectern", "130")).price("zorvik lectern") == "£130"
    risen = History(said(40, PRICED), quoted(3, "Zorvik lectern", "130", "fix"))
    assert risen.price("zorvik lectern") == "£130"


def test_a_total_between_two_prices_is_no_conflict():
    total = quoted(3, "Zorvik lectern", "£192")
    history = History(said(40, PRICED), total, quoted(2, "Zorvik lectern", "£64"))
    assert history.price("zorvik lectern") == "£64"
