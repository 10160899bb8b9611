import pytest

from ingest.records import Passage
from knowledge.readings import View
from knowledge.records import Reason, Topic
from knowledge.shipping_checks import is_left_out

SHIPS, COST, TIME = Topic.SHIPS_TO, Topic.SHIPPING_COST, Topic.SHIPPING_TIME
HOME_RATE = (30, "how much is delivery", "Standard delivery is £4.50.")


def test_yes_and_no_are_read_from_bare_replies(brand):
    ask = brand((9, "do you ship to peru", "We sure do!"), (8, "ship to chile?", "Afraid not."))
    assert ask(SHIPS, place="peru") is True
    assert ask(SHIPS, place="chile") is False
    assert ask(SHIPS, place="ecuador") == Reason.NEVER_STATED


def test_a_place_inherits_from_what_contains_it_less_the_exceptions(brand):
    ask = brand((9, "do you ship to the eu", "We ship to all of the EU except Malta."))
    assert ask(SHIPS, place="lyon") is True
    assert ask(SHIPS, place="malta") is False
    assert ask(SHIPS, place="norway") == Reason.NEVER_STATED


@pytest.mark.parametrize(
    ("reply", "still_ships"),
    [
        ("Sorry, orders to Norway never get free postage.", True),
        ("Sorry, there's no express to Norway.", True),
        ("Sorry, we no longer ship to Norway. Postage at home is free though.", False),
    ],
)
def test_a_no_to_one_service_is_no_refusal_to_ship(brand, reply, still_ships):
    ask = brand((40, "do you ship to norway", "Yes we do!"), (5, "what about norway?", reply))
    assert ask(SHIPS, place="norway") is still_ships


@pytest.mark.parametrize(
    ("reply", "is_a_no"),
    [
        ("We post to all of Asia apart from Laos and Nepal.", True),
        ("We ship free to all of Asia except Nepal.", False),
        ("We don't ship to Asia except Nepal.", False),
        ("We ship to Asia by air except Nepal, which goes by road.", False),
    ],
)
def test_only_a_plain_exception_is_a_no(reply, is_a_no):
    view = View(Passage("t", "", "do you ship to asia", reply, None))
    assert is_left_out(view, "Nepal") is is_a_no


def test_a_country_does_not_inherit_from_its_city(brand):
    assert brand((9, "do you ship to lima", "We do!"))(SHIPS, place="peru") == Reason.NEVER_STATED


def test_a_later_no_to_the_country_ends_a_citys_yes_and_its_rate(brand):
    ask = brand(
        (80, "how much is shipping to osaka", "Shipping to Osaka is £20."),
        (5, "do you ship to japan", "Sorry, we no longer ship to Japan."),
    )
    assert ask(SHIPS, place="osaka") is False
    assert ask(COST, place="osaka") is False


def test_no_destination_means_the_home_mainland_and_the_standard_service(brand):
    ask = brand(
        HOME_RATE,
        (9, "how much is express delivery", "Express is £9."),
        (5, "how much is shipping to canada", "It's £18 and takes 7-10 days."),
    )
    assert ask(COST) == ask(COST, place="leeds") == "£4.50"
    assert ask(COST, service="express") == "£9"
    assert ask(TIME, place="toronto") == "7-10 days"
    assert ask(TIME) == ask(COST, place="belfast") == Reason.NEVER_STATED


def test_a_new_rate_told_only_to_one_town_casts_doubt_on_the_old(brand):
    ask = brand(HOME_RATE, (2, "how much is delivery to leeds", "It's £5.50."))
    assert ask(COST) == Reason.CONFLICT


def test_a_threshold_is_not_a_cost_and_keeps_its_condition(brand):
    ask = brand((5, "is there free shipping", "It's free over £60, excluding furniture."))
    assert ask(Topic.FREE_SHIPPING) == "£60"
    assert ask.finding.condition == "excluding furniture"
    assert ask(COST) == Reason.NEVER_STATED


def test_a_product_with_a_limit_of_its_own_goes_to_an_agent(brand):
    ask = brand(
        (30, "do you ship to norway", "Yes, we ship to Norway."),
        (9, "can you ship the linnet lamp to norway", "The Linnet lamp can't go to Norway."),
    )
    assert isinstance(ask(SHIPS, place="norway", product="linnet lamp"), Reason)


def test_a_faster_services_rate_is_not_the_standard_one(brand):
    ask = brand(HOME_RATE, (2, "any chance of it tomorrow? overnight?", "Sure, that's £11."))
    assert ask(COST) == "£4.50"


def test_a_list_for_one_region_says_nothing_for_the_region_or_beyond_it(brand):
    ask = brand((9, "do you ship to ghana", "Sorry, no. In Africa we ship only to Kenya."))
    assert ask(SHIPS, place="kenya") is True
    assert ask(SHIPS, place="egypt") is not True
    assert ask(SHIPS, place="peru") == Reason.NEVER_STATED


def test_a_rate_for_outside_the_home_country_is_not_the_home_rate(brand):
    ask = brand(HOME_RATE, (2, "postage to rome?", "Outside the UK, delivery to the EU is £14."))
    assert (ask(COST), ask(COST, place="italy")) == ("£4.50", "£14")


def test_a_yes_for_a_town_names_the_shop(brand):
    ask = brand((9, "any stockists in york", "Yes! Tansy Homeware in York has us."))
    assert ask(Topic.STOCKIST, stockist="york") is True
    assert "Tansy Homeware" in ask.finding.condition


def test_stockists_are_not_inherited(brand):
    ask = brand((9, "any stockists in bristol", "Yes, we have a shop in Bristol."))
    assert ask(Topic.STOCKIST, stockist="bristol") is True
    assert ask(Topic.STOCKIST, stockist="england") == Reason.NEVER_STATED
