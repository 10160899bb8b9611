import pytest

from bot.dialogue.understanding.subjects import (
    is_only_its_form,
    remembered,
    understand,
    unexplained,
)
from knowledge.topics.registry import topic_named
from knowledge.topics.topic import Destination, Item
from tests.fakes.heard import heard

STOOL = {"product": "heron stool", "variant": "large", "outcome": "found"}


def ways(text, state=None):
    return understand(heard(text), state or {}, is_alone=True)


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("how much", []),
        ("the [stool|product]", [("stool", None)]),
        ("[large|variant] [oak|variant] [stool|product]", [("stool", "large oak")]),
        (
            "[stool|product] in [large|variant] or [small|variant]",
            [("stool", "large"), ("stool", "small")],
        ),
        (
            "[stool|product] in [oak|variant] and [small|variant] [lamp|product]",
            [("stool", "oak"), ("lamp", "small")],
        ),
        ("[stool|product], the [stool|product]", [("stool", None)]),
        ("i have the [lamp|product aside]. the [stool|product]?", [("stool", None)]),
    ],
)
def test_each_variant_goes_with_its_product(text, items):
    assert list(ways(text)[0].items) == items


def test_two_names_with_nothing_listing_them_are_first_taken_as_one():
    assert [each.items for each in ways("the [heron|product] [stool|product]")] == [
        (Item("heron stool"),),
        (Item("heron"), Item("stool")),
    ]


@pytest.mark.parametrize(
    ("text", "state", "first"),
    [
        ("how much is it", STOOL, Item("heron stool", "large")),
        ("and the [small|variant]?", STOOL, Item("heron stool", "small")),
        ("and the [pro|product]?", STOOL, Item("heron stool", "pro")),
        ("and the [lamp|product]?", STOOL, Item("lamp")),
        ("the [oak|product]", STOOL | {"outcome": "incomplete"}, Item("heron stool", "oak")),
    ],
)
def test_a_follow_up_takes_what_it_leaves_out_from_the_turn_before(text, state, first):
    assert ways(text, state)[0].items == (first,)


def test_a_new_product_is_never_taken_for_the_last_one_alone():
    taken = [item for way in ways("and the [wardrobe|product]?", STOOL) for item in way.items]
    assert taken == [Item("wardrobe"), Item("heron stool", "wardrobe")]


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("to [Perth|place], [Scotland|place]", [("Perth, Scotland", None)]),
        ("to [Perth|place] in [Scotland|place]", [("Perth, Scotland", None)]),
        ("to [Peru|place] or [Chile|place]", [("Peru", None), ("Chile", None)]),
        ("[abroad|place abroad]?", [("abroad", "abroad")]),
        ("[abroad|place abroad]? i'm near [Lima|place]", [("Lima", None)]),
        ("back from [Peru|place aside], send to [Leeds|place]?", [("Leeds", None)]),
    ],
)
def test_places(text, places):
    assert list(ways(text)[0].places) == places


def test_a_remembered_place_and_service_are_not_fresh():
    (asked,) = ways("how long?", {"place": "canada", "service": "express"})
    assert (asked.places, asked.services) == ((Destination("canada"),), ("express",))
    assert asked.fresh == set()
    assert ways("to [Peru|place]?", {"place": "canada"})[0].fresh == {"place"}


@pytest.mark.parametrize(
    ("text", "services"),
    [
        ("postage?", ("standard",)),
        ("[next day delivery|service]?", ("next-day",)),
        ("standard or [express|service]?", ("standard", "express")),
    ],
)
def test_services(text, services):
    assert ways(text)[0].services == services


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("is the [stool|product] still £45?", "£45"),
        ("is it under £50?", "under £50"),
        ("is the [£20 gift card|product] ok?", None),
        ("is it £45 or £52?", None),
    ],
)
def test_the_customers_own_figure(text, guess):
    assert ways(text)[0].guess == guess


@pytest.mark.parametrize(
    ("topic", "text", "words"),
    [
        ("price", "how much is the [stool|product] please", []),
        ("price", "how much is the [stool|product] cushion", ["cushion"]),
        ("price", "how much is the mini [stool|product]", ["mini"]),
        ("price", "how much is the [stool|product] 2", ["2"]),
        ("price", "how much is the [stool|product] 4 me", []),
        ("price", "[stool|product] [engraved|condition]?", ["engraved"]),
        ("price", "[stool|product] [engraved|condition 0.2]?", []),
        ("price", "[stool|product] at [Heals|retailer]?", ["Heals"]),
        ("price", "i own the [stool|product aside]. how much?", ["stool"]),
        ("shipping_cost", "how much is shipping to Canada", ["Canada"]),
        ("shipping_cost", "how much is shipping to [Canada|place]", []),
    ],
)
def test_words_that_may_make_it_another_question(topic, text, words):
    assert unexplained(heard(text), topic_named(topic)) == words


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("is it heavy?", {"product": "heron stool", "variant": "large"}),
        ("is the [lamp|product] heavy?", {"product": "lamp"}),
        ("the [small|variant] [lamp|product]", {"product": "lamp", "variant": "small"}),
        ("the [lamp|product] or the [rug|product]", {}),
        ("the [lamp|product] stand", {}),
        ("is the [small|variant] heavy?", {}),
        ("i'm in [Peru|place]", {"product": "heron stool", "variant": "large", "place": "Peru"}),
    ],
)
def test_it_is_the_one_product_that_was_named_last_or_none(text, kept):
    assert remembered(heard(text), STOOL) == kept | {"outcome": "found"}


@pytest.mark.parametrize(
    ("text", "state", "is_doubted"),
    [
        ("how long to [york|place]", {}, False),
        ("how long would a parcel take to reach my mum in [york|place]", {}, False),
        ("and how long", {"topic": "ships_to"}, False),
        ("how long is my walk to [york|place]", {}, True),
        ("how long does a stew take", {}, True),
    ],
)
def test_a_question_with_only_the_form_of_one_on_shipping_is_doubted(text, state, is_doubted):
    message = heard(text, ship_time=0.9)
    assert is_only_its_form(message, topic_named("shipping_time"), state) is is_doubted
