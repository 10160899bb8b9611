import pytest

from knowledge.statements.locale import Locale
from knowledge.topics.findings import Reason
from tests.fakes.reader import US, History, confirmed, is_held, said

KENYA = Locale("KES", "KE", "Africa/Nairobi")
POSTAGE = said(30, "Postage is {£4|ship_cost -}")
ONLY = said(
    30, "We {only|ships_to L:UK,L:Ireland yes only} post to the [UK|L:UK] and [Ireland|L:Ireland]"
)


def ships(days, place, stance="yes"):
    return said(days, f"[{place}|L:{place}]? {{{stance}|ships_to L:{place} {stance}}}")


def cost(days, place, amount):
    return said(days, f"To [{place}|L:{place}] it's {{{amount}|ship_cost L:{place}}}")


@pytest.mark.parametrize(
    ("whole", "part"),
    [("Canada", "Toronto"), ("Australia", "Tasmania"), ("the EU", "Lyon"), ("Europe", "Norway")],
)
def test_a_place_inherits_what_was_said_of_the_whole(whole, part):
    assert History(ships(9, whole)).ask("ships_to", place=part) is True
    assert History(ships(9, whole, "no")).ask("ships_to", place=part) is False
    assert History(cost(9, whole, "£18")).ask("shipping_cost", place=part) == "£18"


@pytest.mark.parametrize(
    ("stated", "asked"),
    [("Toronto", "Vancouver"), ("France", "Europe"), ("the EU", "Norway"), ("the UK", "France")],
)
def test_a_yes_for_one_place_says_nothing_of_the_rest(stated, asked):
    assert is_held(History(ships(9, stated)).ask("ships_to", place=asked))


@pytest.mark.parametrize(("whole", "exception"), [(30, 9), (9, 12), (9, 9)])
def test_an_exception_beats_the_whole_whichever_came_first(whole, exception):
    history = History(ships(whole, "the US"), ships(exception, "Hawaii", "no"))
    assert history.ask("ships_to", place="Honolulu") is False
    assert history.ask("ships_to", place="Denver") is True


def test_a_much_later_yes_for_the_whole_is_no_yes_for_its_exception():
    history = History(ships(60, "Hawaii", "no"), ships(2, "the US"))
    assert history.ask("ships_to", place="Honolulu") is not True


def test_a_later_no_for_the_whole_ends_a_parts_yes():
    history = History(ships(60, "France"), ships(2, "the EU", "no"))
    assert history.ask("ships_to", place="France") is not True


def test_worldwide_promises_every_real_place_and_abroad_none():
    world = History(said(9, "We {do|ships_to L:World yes} post [everywhere|L:World]"))
    abroad = History(said(9, "We {do|ships_to L:Abroad yes} post [overseas|L:Abroad]"))
    assert world.ask("ships_to", place="Peru") is True
    assert is_held(world.ask("ships_to", place="Narnia"))
    assert is_held(abroad.ask("ships_to", place="Peru"))


def test_not_abroad_is_a_no_for_every_other_country():
    history = History(POSTAGE, said(9, "We {don't|ships_to L:Abroad no} post [abroad|L:Abroad]"))
    assert [history.ask("ships_to", place=each) for each in ("Peru", "Leeds")] == [False, True]


@pytest.mark.parametrize(
    ("place", "expected"), [("Galway", True), ("Belfast", True), ("France", False), ("Asia", False)]
)
def test_only_some_places_is_a_no_for_everywhere_else(place, expected):
    assert History(ONLY).ask("ships_to", place=place) is expected


def test_only_is_no_answer_for_a_place_that_is_not_known():
    assert is_held(History(ONLY).ask("ships_to", place="Little Wibbling"))


@pytest.mark.parametrize("days", [60, 2])
def test_a_no_that_is_only_inferred_never_beats_a_quoted_cost(days):
    assert History(ONLY, cost(days, "France", "£12")).ask("ships_to", place="France") is not False


def test_an_inferred_no_never_stands_for_the_home_country():
    history = History(
        said(30, "Overseas we {only|ships_to L:Uganda yes only} send to [Uganda|L:Uganda]"),
        said(40, "[Kisumu|L:Kisumu] takes {2 days|ship_time L:Kisumu}"),
        locale=KENYA,
    )
    assert history.ask("shipping_time", place="kisumu") == "2 days"
    assert history.ask("ships_to", place="Mombasa") is not False


@pytest.mark.parametrize("value", ["{£18|ship_cost L:Japan}", "{8 days|ship_time L:Japan}"])
def test_a_quoted_cost_or_time_is_a_yes(value):
    assert History(said(9, f"[Japan|L:Japan] is {value}")).ask("ships_to", place="Osaka") is True


def test_a_yes_for_each_island_is_no_refusal_of_the_group():
    history = History(ONLY, ships(9, "Jersey"), ships(9, "Guernsey"))
    assert history.ask("ships_to", place="the channel islands") is not False


@pytest.mark.parametrize("topic", ["ships_to", "shipping_cost", "shipping_time", "free_shipping"])
def test_a_place_that_is_ruled_out_gets_that_no_on_every_topic(topic):
    rates = said(
        30,
        "[Mexico|L:Mexico] is {$12|ship_cost L:Mexico}, takes {6 days|ship_time L:Mexico} "
        "and is free over {$90|free_over L:Mexico}",
    )
    history = History(rates, confirmed(2, "Mexico", "no", "ships_to"), locale=US)
    assert history.ask(topic, place="Mexico") is False


@pytest.mark.parametrize("place", [None, "the UK", "mainland UK", "Leeds"])
def test_no_destination_means_the_home_area(place):
    assert History(POSTAGE, cost(9, "France", "£12")).ask("shipping_cost", place=place) == "£4"


@pytest.mark.parametrize("place", ["France", "Jersey", "Narnia"])
def test_the_home_rate_is_not_given_for_elsewhere(place):
    assert is_held(History(POSTAGE).ask("shipping_cost", place=place))


def test_home_under_two_names_is_one_fact():
    history = History(POSTAGE, cost(2, "the UK", "£5"))
    assert history.sheet("shipping_cost") == [("home", "£5")]


def test_a_part_with_a_rate_of_its_own_keeps_it():
    history = History(cost(60, "the Highlands", "£11"), POSTAGE)
    answers = [history.ask("shipping_cost", place=each) for each in ("Inverness", "Leeds", None)]
    assert answers == ["£11", "£4", "£4"]


def test_a_mainland_rate_is_sent_with_its_condition_and_not_off_the_mainland():
    history = History(said(9, "{£4|ship_cost - if}, [mainland only|K]"))
    assert history.find("shipping_cost").condition == "mainland only"
    assert is_held(history.ask("shipping_cost", place="Belfast"))


def test_no_service_means_the_standard_one():
    history = History(POSTAGE, said(2, "[Express|S:express] is {£9|ship_cost S:express}"))
    assert history.ask("shipping_cost") == "£4"
    assert history.ask("shipping_cost", service="express") == "£9"
    assert is_held(history.ask("shipping_cost", service="same-day"))


def test_working_days_and_days_disagree():
    history = History(said(6, "{3-5 days|ship_time -}"), said(2, "{3-5 working days|ship_time -}"))
    assert history.ask("shipping_time") is Reason.CONFLICT


def test_free_over_an_amount_is_not_free():
    history = History(POSTAGE, said(2, "It's {free|ship_cost -} over {£50|free_over -}"))
    assert (history.ask("shipping_cost"), history.ask("free_shipping")) == ("£4", "£50")


@pytest.mark.parametrize("text", ["That's £6 now", "{Not|ships_to?0.4 L:France no} at the moment"])
def test_a_later_amount_or_refusal_that_was_not_read_holds_a_rate_back(text):
    history = History(cost(40, "France", "£12"), said(2, "postage to [France|L:France]?", text))
    assert is_held(history.ask("shipping_cost", place="France"))


def test_a_products_own_limit_beats_the_general_rule_for_that_product_alone():
    limit = said(30, "The [Otter Bench|P1] {can't|ships_to P1+L:France no} go to [France|L:France]")
    history = History(limit, cost(9, "France", "£12"))
    assert history.ask("ships_to", product="otter bench", place="Lyon") is False
    assert history.ask("shipping_cost", product="bench", place="France") is False
    assert history.ask("ships_to", product="dunlin lamp", place="France") is True
    assert history.ask("ships_to", place="France") is True


def test_a_product_that_goes_only_to_one_place_gets_no_yes_for_another():
    limit = said(30, "The [Otter Bench|P1] is [UK|L:UK] {only|ships_to P1+L:UK yes only}")
    history = History(limit, ships(9, "France"))
    assert history.ask("ships_to", product="otter bench", place="France") is not True
    assert history.ask("ships_to", place="France") is True


def test_a_products_own_rate_is_not_the_general_one_nor_replaced_by_it():
    history = History(POSTAGE, said(9, "The [Otter Bench|P1] is {£25|ship_cost P1} to send"))
    assert history.ask("shipping_cost") == "£4"
    assert history.ask("shipping_cost", product="otter bench") != "£4"
