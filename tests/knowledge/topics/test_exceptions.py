"""Where what was said of a whole may not hold for a part of it."""

import pytest

from knowledge.topics.findings import Reason
from tests.fakes.reader import History, confirmed, is_held, said


def ships(days, place, flags):
    return said(days, f"[{place}|L:{place}]: {{as it stands|ships_to L:{place} {flags}}}")


def cost(days, place, amount):
    return said(days, f"[{place}|L:{place}] comes to {{{amount}|ship_cost L:{place}}}")


def test_a_later_yes_to_the_whole_does_not_end_a_doubt_on_a_part():
    reply = "[Australia|L:Australia] {yep|ships_to L:Australia yes}, bar [Tasmania|L:Tasmania]"
    history = History(said(60, reply), ships(2, "Australia", "yes"))
    assert history.ask("ships_to", place="Tasmania") is Reason.EXCEPTION
    assert history.ask("ships_to", place="Sydney") is True
    assert history.plus(ships(1, "Tasmania", "yes")).ask("ships_to", place="Tasmania") is True


@pytest.mark.parametrize("no", [ships(2, "UK", "no"), said(2, "{Afraid not|ships_to - no}")])
def test_a_passing_no_to_all_of_home_is_about_something_else(no):
    assert History(cost(40, "UK", "£5"), no).ask("ships_to", place="Derby") is True


@pytest.mark.parametrize(
    "no", [ships(2, "UK", "no fix"), confirmed(2, "UK", "no", "ships_to"), ships(2, "Derby", "no")]
)
def test_a_no_at_home_holds_as_news_as_a_ruling_or_for_one_town(no):
    assert History(cost(40, "UK", "£5"), no).ask("ships_to", place="Derby") is False


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        ([cost(2, "Derby", "£6")], Reason.UNCLEAR),
        ([cost(2, "Derby", "£4")], "£5"),
        ([cost(2, "Derby", "£9")], "£5"),
        ([cost(2, "Latvia", "£6")], "£5"),
        ([cost(50, "Derby", "£5"), cost(2, "Derby", "£6")], "£5"),
    ],
)
def test_a_place_on_no_map_may_lie_in_a_town_since_quoted_a_little_more(others, expected):
    history = History(cost(40, "Zibbleworth", "£5"), *others)
    assert history.ask("shipping_cost", place="Zibbleworth") == expected


@pytest.mark.parametrize(("place", "condition"), [("mainland UK", "mainland only"), ("UK", None)])
def test_a_rate_for_the_mainland_says_so_where_no_place_is_asked(place, condition):
    assert History(cost(5, place, "£5")).find("shipping_cost").condition == condition


def test_a_rate_for_the_mainland_is_plain_for_a_town_on_it_and_none_for_an_island():
    history = History(cost(5, "mainland UK", "£5"))
    assert history.find("shipping_cost", place="Derby").condition is None
    assert is_held(history.ask("shipping_cost", place="Shetland"))


def test_only_a_continent_is_a_no_elsewhere_and_no_promise_within_it():
    history = History(said(3, "No. {Only|ships_to L:Asia yes only} [Asia|L:Asia]"))
    assert history.ask("ships_to", place="Peru") is False
    assert history.ask("ships_to", place="Laos") == Reason.EXCEPTION


def test_a_continent_that_was_only_asked_about_gets_no_yes_from_a_part_of_it():
    reply = "{We send|ships_to L:Europe,L:EU yes} to all of the [EU|L:EU]"
    history = History(said(3, "do you send to [Europe|L:Europe]?", reply))
    assert history.ask("ships_to", place="Spain") is True
    assert history.ask("ships_to", place="Iceland") == Reason.NEVER_STATED


def test_a_no_to_what_one_customer_wanted_may_be_for_everything():
    yes = said(30, "We {do|ships_to L:Peru yes} ship to [Peru|L:Peru]")
    no = said(3, "2 [stools|P1] to [Peru|L:Peru]?", "{Not any more|ships_to P1+L:Peru no}")
    assert History(yes, no).ask("ships_to", place="Peru") == Reason.EXCEPTION
