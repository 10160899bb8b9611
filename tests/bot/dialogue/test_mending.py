import pytest

from bot.dialogue.understanding.mending import mended
from knowledge.catalogue.lexicon import Lexicon
from knowledge.topics.registry import topic_named
from tests.fakes.heard import heard

LEXICON = Lexicon(["Zorvik Studio Lectern", "Numbat Awl", "Riga Mahlstick"])


def mentions(text, topic="price"):
    return mended(heard(text), LEXICON, topic_named(topic)).mentions


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the zorvik studio [lectern|product]?", [("product", "zorvik studio lectern")]),
        ("[numbat|variant] [awl|product]", [("product", "numbat awl")]),
        ("[riga|place] mahlstick?", [("product", "riga mahlstick")]),
        ("numbat awl?", [("product", "numbat awl")]),
        ("numbat [lectern|product]", [("product", "lectern")]),
        ("[tall numbat|variant] [awl|product]", [("variant", "tall numbat"), ("product", "awl")]),
        ("[for a 750ml flask|condition]", [("variant", "750ml")]),
        ("[750ml|product]", [("variant", "750ml")]),
        ("[750ml flask|product]", [("product", "750ml flask")]),
        ("[for pupils|condition]", [("condition", "for pupils")]),
    ],
)
def test_a_name_becomes_one_whole_mention_and_a_size_a_variant(text, expected):
    assert [(each.kind, each.text) for each in mentions(text)] == expected


@pytest.mark.parametrize(
    ("text", "is_kept"),
    [
        ("[thingy|product 0.3]", False),
        ("[🎨|product 0.3]", False),
        ("[thingy|product 0.6]", True),
        ("[awl|product 0.3]", True),
        ("[jumbo|variant 0.3]", True),
        ("[Tartu|place 0.3]", True),
    ],
)
def test_a_faint_name_counts_only_if_it_is_known_or_tells_things_apart(text, is_kept):
    assert bool(mentions(text)) is is_kept


@pytest.mark.parametrize(
    "text",
    [
        "got a numbat [awl|product aside]. [lectern|product]?",
        "got a numbat awl. [lectern|product]?",
    ],
)
def test_a_name_from_the_story_stays_aside(text):
    found = [(each.text, each.is_aside) for each in mentions(text)]
    assert found == [("numbat awl", True), ("lectern", False)]


def test_a_shipping_question_is_not_searched_for_names():
    assert [each.kind for each in mentions("[riga|place] mahlstick", "ships_to")] == ["place"]


def test_a_shop_that_the_brand_has_spoken_of_is_found_where_the_reader_saw_none():
    lexicon = Lexicon(shops=["Quennell Home"])
    (found,) = mended(heard("are you in quennell home?"), lexicon, topic_named("stockist")).mentions
    assert (found.kind, found.text) == ("retailer", "quennell home")


def test_an_unknown_thing_in_a_long_story_is_dropped_but_not_from_a_list():
    story = "my old [easel|product 0.6] has gone to my niece who paints a lot so how much is the "
    assert [each.text for each in mentions(story + "[numbat awl|product]")] == ["numbat awl"]
    assert len(mentions("how much is the [numbat awl|product] and an [easel|product 0.6]")) == 2
