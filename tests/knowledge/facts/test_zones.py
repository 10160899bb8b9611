from dataclasses import replace
from decimal import Decimal

import pytest

from ingest.records import Area, Rate, Zone
from knowledge.facts.listings import Source
from knowledge.facts.zones import zoned
from knowledge.places.gazetteer import load_gazetteer
from knowledge.statements.records import Origin
from knowledge.topics.findings import Fact, Question
from tests.fakes.reader import US, History, ago, said

STATES = {key[3:] for key in load_gazetteer().divisions["US"]}
COST, FREE, SHIPS = "shipping_cost", "free_shipping", "ships_to"


def rate(amount, name="Standard", **bounds):
    amounts = {bound: Decimal(each) for bound, each in bounds.items()}
    return Rate(name, None if amount is None else Decimal(amount), **amounts)


def answers(zones, topic, *places, replies=()):
    """None where it would not answer."""
    history = History(*replies, *zoned(zones, Source(Origin.SHOP, "shop", ago(0), US)), locale=US)
    book = replace(history.book(), shop_read_at=ago(0))
    found = (book.look_up(Question(topic, place=each)) for each in places)
    return [getattr(f.value, "text", f.value) if isinstance(f, Fact) else None for f in found]


def test_states_that_are_left_out_or_apart_do_not_inherit():
    lower = Area("US", tuple(STATES - {"AK", "HI"}))
    zones = [
        Zone((lower,), (rate(5), rate(0, over=50))),
        Zone((Area("US", ("AK",)),), (rate(None),)),
    ]
    places = (None, "Chicago", "Anchorage", "Hawaii")
    assert answers(zones, COST, *places) == ["$5", "$5", None, False]
    assert answers(zones, FREE, *places) == ["$50", "$50", None, False]


def test_a_few_states_are_no_answer_for_the_country():
    zones = [Zone((Area("US", ("CA", "GA")),), (rate(5),))]
    assert answers(zones, COST, "California", "Texas", None) == ["$5", False, None]


def test_the_rest_of_the_world_is_not_inherited_by_a_country_with_a_zone():
    zones = [Zone((Area("CA"),), (rate(None),)), Zone((Area(None),), (rate(30),))]
    assert answers(zones, COST, "Japan", "Canada") == ["$30", None]


def test_a_zone_of_postcodes_leaves_its_country_with_no_rate():
    zones = [Zone((Area("US", (), True),), (rate(20),)), Zone((Area("US"),), (rate(5),))]
    assert answers(zones, COST, None) + answers(zones, SHIPS, "Texas") == [None, True]


def test_neither_a_territory_nor_a_country_with_some_postcodes_served_gets_a_no():
    zones = [Zone((Area("US", (*STATES, "PR")), Area("IE", (), True)), (rate(5),))]
    assert answers(zones, SHIPS, "Puerto Rico", "Dublin", "Guam") == [True, None, False]


def test_islands_that_are_left_out_are_not_served():
    zones = [Zone((Area("US"), Area("ES", ("M", "B", "PM"))), (rate(9),))]
    assert answers(zones, SHIPS, "Spain", "Majorca", "Tenerife") == [True, True, False]


@pytest.mark.parametrize(
    ("rates", "cost", "free_over"),
    [
        ([rate(5, up_to="49.99"), rate(0, "Free", over=50)], "$5", "$50"),
        ([rate(5, up_to=20), rate(8, over=20)], None, None),
        ([rate(4, "Economy"), rate(6)], "$6", None),
        ([rate(5), rate(0, "Click & Collect")], "$5", None),
        ([rate(5), rate(0, "In town")], None, None),
        ([rate(5), rate(None)], None, None),
        ([rate(0, "Free"), rate(15, "Express")], "free", "free"),
    ],
)
def test_a_cost_is_given_only_where_it_is_the_same_for_every_order(rates, cost, free_over):
    zones = [Zone((Area("US"),), tuple(rates))]
    assert answers(zones, COST, None) + answers(zones, FREE, None) == [cost, free_over]


def test_the_shops_rate_for_the_country_outranks_a_reply_on_a_part_of_it():
    reply = said(20, "Shipping to [Texas|L:Texas] is {$9|ship_cost L:Texas}")
    assert answers([Zone((Area("US"),), (rate(5),))], COST, "Texas", replies=[reply]) == ["$5"]
