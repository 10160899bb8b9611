from dataclasses import replace
from datetime import timedelta

import pytest

from knowledge.facts.settle import Policy
from knowledge.topics.findings import Fact, Question, Reason
from tests.fakes.reader import US, History, ago, is_held, quoted, said

NAME = "Heron Stool"


def stool(days, amount, flags="", **options):
    return quoted(days, NAME, amount, flags, **options)


def reply(days, text, **options):
    return said(days, "how much is the [heron stool|P1]", text, **options)


def price(*entries, later=0, **options):
    return History(*entries, **options).price(NAME, later=later)


def test_the_latest_statement_wins_even_one_against_many():
    assert price(*(stool(days, "£45") for days in range(30, 60, 3)), stool(5, "£52")) == "£52"


@pytest.mark.parametrize(
    ("gap", "expected"), [(1, Reason.CONFLICT), (14, Reason.CONFLICT), (15, "£52")]
)
def test_disagreement_within_the_conflict_days_is_a_conflict(gap, expected):
    assert price(stool(2 + gap, "£45"), stool(2, "£52")) == expected


def test_the_conflict_days_and_the_greatest_age_are_settings():
    policy = Policy(conflict=timedelta(days=2), max_age=timedelta(days=10))
    assert price(stool(9, "£45"), stool(5, "£52"), policy=policy) == "£52"
    assert price(stool(11, "£45"), policy=policy) is Reason.STALE


@pytest.mark.parametrize(
    "change",
    [
        stool(2, "£52", "fix"),
        reply(2, "It was {£45|price P1 old}, it's {£52|price P1} now"),
        stool(2, "£52", settles=True),
    ],
)
def test_a_sign_of_a_change_or_an_agents_answer_to_the_hand_off_ends_a_conflict(change):
    assert price(stool(6, "£45"), change) == "£52"


@pytest.mark.parametrize("figure", ["35", "48"])
@pytest.mark.parametrize("settles", [True, False])
def test_a_bare_figure_overturns_no_signed_one_until_it_is_repeated(figure, settles):
    known, text = stool(60, "£45"), f"{{{figure}|price P1}}"
    assert price(known, answer := reply(2, text, settles=settles)) is Reason.UNCLEAR
    assert price(known, answer, reply(1, text)) == f"£{figure}"
    assert price(known, stool(2, figure)) == f"£{figure}"


def test_a_bare_figure_among_other_words_is_not_even_the_draft():
    history = History(stool(60, "£45"), reply(2, "Checking with the team, ref {48|price P1}"))
    found = history.find("price", product=NAME)
    assert not isinstance(found, Fact) and found.draft.value.text == "£45"


def test_from_a_price_is_not_that_price():
    assert price(stool(6, "£45"), stool(2, "£45", "from")) is Reason.CONFLICT
    assert price(stool(60, "£45"), stool(2, "£45", "from")) == "from £45"


def test_one_amount_in_several_spellings_is_no_conflict():
    assert price(stool(6, "45 quid"), stool(4, "£45.00"), stool(2, "45")) == "£45"


def test_a_correction_in_the_same_thread_replaces_what_it_corrects():
    slip, fix = stool(2, "£54", thread="a"), stool(1.99, "£45", "fix", thread="a")
    assert price(slip, fix) == price(stool(5, "£45"), slip, fix, stool(1, "£45")) == "£45"
    assert price(reply(2, "{£54|price P1}. Sorry, {£45|price P1 fix}")) == "£45"


def test_two_prices_in_one_reply_give_neither():
    assert is_held(price(reply(2, "{£54|price P1}. It's {£45|price P1}")))


@pytest.mark.parametrize(
    "text",
    [
        "That one's £52 these days",
        "That one's 52 these days",
        "It's {£52|price?0.4 P1}",
        "It's {£52|price P1?0.4}",
        "It's {£52|price P1 personal?0.5}",
        "About {£50-55|price P1 vague}",
        "It's not {£45|price P1 old} any more",
        "It has {gone up|change P1}",
        "All our prices have {gone up|change -}",
    ],
)
def test_a_later_reply_that_was_not_read_as_agreeing_holds_the_older_value_back(text):
    assert is_held(price(stool(40, "£45"), reply(2, text)))
    assert price(stool(40, "£45"), reply(20, text), stool(1, "£45")) == "£45"


@pytest.mark.parametrize(
    "later",
    [
        reply(2, "Still £45"),
        reply(2, "It's all on our website"),
        reply(2, "For you, {£30|price P1 personal}"),
        reply(2, "We've refunded {£20|other -}"),
        reply(2, "Postage is {£4|ship_cost -}"),
        reply(2, "It's {$60|price P1} on our American site"),
        reply(2, "It used to be {£39|price P1 old}"),
        reply(2, "{Sold out|stock P1 no} until next week"),
        reply(2, "Have {10% off|sale P1 personal} for the trouble"),
        said(2, "my friend paid £30 for the [heron stool|P1]", "Lucky her!"),
        said(2, "[dunlin lamp|P2]?", "That one's £52"),
    ],
)
def test_deals_refunds_claims_and_other_subjects_leave_a_price_alone(later):
    assert price(stool(40, "£45"), later) == "£45"


def test_a_discontinued_product_has_no_price_and_no_draft_until_it_is_quoted_again():
    gone = reply(20, "We've {stopped making|stock P1 no gone} it")
    history = History(stool(40, "£45"), gone)
    assert (history.price(NAME), history.draft(product=NAME)) == (Reason.DISCONTINUED, None)
    assert history.plus(stool(2, "£52")).price(NAME) == "£52"


def test_a_discontinued_product_is_that_even_beside_its_old_price():
    gone = reply(2, "It's {discontinued|stock P1 no gone}. It was {£45|price P1 old}")
    assert price(stool(40, "£45"), gone) is Reason.DISCONTINUED


def test_a_sale_on_everything_holds_every_price_back_while_it_runs():
    entries = stool(40, "£45"), said(1, "Everything is {20% off|sale -} [until Sunday|T]")
    assert (price(*entries), price(*entries, later=5)) == (Reason.ON_SALE, "£45")


def test_a_sale_on_another_product_does_not():
    assert price(stool(40, "£45"), said(1, "[Dunlin Lamp|P2] is {half price|sale P2}")) == "£45"


@pytest.mark.parametrize(
    ("when", "last", "after"),
    [("[today only|T]", 0.4, 0.5), ("[until Sunday|T]", 4.4, 4.5), ("", 2.9, 3.1)],
)
def test_a_promotion_holds_until_its_end_and_then_the_regular_price_returns(when, last, after):
    entries = stool(5, "£45"), reply(0, f"It's {{£39|price P1 offer}} {when}")
    assert (price(*entries, later=last), price(*entries, later=after)) == ("£39", "£45")


def test_an_offers_days_are_the_brands_own():
    entries = stool(40, "$45"), reply(0, "{$39|price P1 offer} [today only|T]")
    assert [price(*entries, later=h / 24, locale=US) for h in (18, 20)] == ["$39", "$45"]


@pytest.mark.parametrize("flags", ["", "old"])
def test_the_regular_price_may_be_known_only_from_the_offer(flags):
    offer = reply(0, f"{{£39|price P1 offer}} instead of {{£45|price P1 {flags}}}")
    assert (price(offer), price(offer, later=4)) == ("£39", "£45")


def test_an_ended_offer_with_no_regular_price_is_not_even_a_draft():
    history = History(stool(5, "£39", "offer"))
    assert (history.price(NAME), history.draft(product=NAME)) == (Reason.OFFER_ENDED, None)


def test_an_offers_price_ends_with_it_even_where_a_reply_gave_it_plainly():
    assert price(stool(40, "£45"), stool(6, "£39", "offer"), stool(5, "£39")) == "£45"


def test_what_may_be_an_offer_or_a_lasting_price_gives_neither_afterwards():
    assert is_held(price(stool(40, "£45"), stool(10, "£39", "offer?0.5")))


def test_a_lasting_cut_is_no_promotion():
    assert price(stool(40, "£45"), stool(30, "£39", "fix")) == "£39"


@pytest.mark.parametrize(("later", "expected"), [(0, "£45"), (12.4, "£45"), (12.5, "£60")])
def test_an_announced_price_starts_on_its_day(later, expected):
    notice = reply(1, "{£45|price P1} now, and {£60|price P1 future} [from 1 July|T]")
    assert price(notice, stool(-10, "£45"), later=later) == expected


def test_a_price_announced_for_no_known_day_is_never_sent():
    notice = reply(1, "It's going up to {£60|price P1 future} soon")
    assert is_held(price(stool(40, "£45"), notice, later=60))


@pytest.mark.parametrize(("days", "reason"), [(181, Reason.STALE), (None, Reason.UNDATED)])
def test_an_old_or_undated_statement_gives_a_draft_only(days, reason):
    history = History(stool(days, "£45"))
    assert (history.price(NAME), history.draft(product=NAME)) == (reason, "£45")
    assert history.plus(stool(179, "£45")).price(NAME) == "£45"


def test_a_fact_carries_its_condition():
    found = History(reply(2, "{£45|price P1 if} [plus VAT|K]")).find(product=NAME)
    assert (found.value.text, found.condition) == ("£45", "plus VAT")


def test_a_special_case_does_not_replace_the_plain_price():
    special = "{£80|price P1 if} [for a pair|K]"
    assert price(reply(2, f"{{£45|price P1}}, or {special}")) == "£45"
    assert price(stool(40, "£45"), reply(2, special)) != "£80"


@pytest.mark.parametrize("asked", [{"guess": "$45"}, {"currency": "EUR"}, {"place": "Canada"}])
def test_a_question_from_another_market_gets_no_answer(asked):
    assert History(stool(2, "£45")).price(NAME, **asked) is Reason.OTHER_MARKET


@pytest.mark.parametrize(("days", "is_sent"), [(2, False), (20, True)])
def test_only_a_later_passage_that_is_unread_makes_a_draft(days, is_sent):
    book = replace(History(stool(10, "£45")).book(), unread=ago(days))
    assert isinstance(book.look_up(Question("price", NAME)), Fact) is is_sent


def test_a_bare_number_that_may_have_lost_its_thousands_is_not_sent():
    others = quoted(9, "Otter Bench", "£21,000"), quoted(9, "Dunlin Lamp", "£18,000")
    assert is_held(price(*others, stool(40, "£15,000"), stool(2, "16")))
