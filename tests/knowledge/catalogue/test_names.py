import pytest

from knowledge.catalogue.names import Match, match
from knowledge.words import correct, words
from tests.fakes.reader import History, listed

NAMES = ("Heron Stool", "Heron Stool Mini", "Isla Midi", "Isla Mini Dress")


@pytest.mark.parametrize(
    ("asked", "name"),
    [
        ("herron stool", "Heron Stool"),
        ("the heron oak stool", "Heron Stool"),
        ("HERON STOOLS", "Heron Stool"),
        ("heronstool", "Heron Stool"),
        ("stool heron", "Heron Stool"),
        ("salt and sorrel soap", "Salt & Sorrel Soap"),
        ("creme brulee tin", "Crème Brûlée Tin"),
        ("plover mk2", "Plover Mark II"),
        ("spelt flour 1kg", "Spelt Flour 1000 g"),
        ("half a litre of linseed", "Linseed 500ml"),
        ("avocet plus", "Avocet+"),
    ],
)
def test_spelling_order_and_a_describing_word_leave_a_name_the_same(asked, name):
    assert match(asked, name) is Match.SAME


@pytest.mark.parametrize(
    ("asked", "name"),
    [
        ("isla dress", "Isla Midi"),
        ("isla dress", "Isla Mini Dress"),
        ("heron", "Heron Stool"),
        ("vitamin tonic", "Vitamin A Tonic"),
    ],
)
def test_part_of_a_name_is_possible(asked, name):
    assert match(asked, name) is Match.POSSIBLE


@pytest.mark.parametrize(
    ("asked", "name"),
    [
        *(("heron stool cushion", name) for name in NAMES),
        ("heron stool mini", "Heron Stool"),
        ("otter stool", "Heron Stool"),
        ("plover 300", "Plover 200"),
        ("plover pro", "Plover"),
        ("clove oil 10%", "Clove Oil 1%"),
        ("vitamin c tonic", "Vitamin A Tonic"),
        ("spelt flour 1kg", "Spelt Flour 1 lb"),
        ("", "Heron Stool"),
    ],
)
def test_a_number_a_strength_a_model_or_a_part_makes_another_product(asked, name):
    assert match(asked, name) is Match.DIFFERENT


@pytest.mark.parametrize(
    ("asked", "sure", "possible"),
    [
        ("herron stool", "Heron Stool", []),
        ("the heron oak stool", "Heron Stool", []),
        ("isla dress", None, ["Isla Midi", "Isla Mini Dress"]),
        ("heron stool cushion", None, []),
    ],
)
def test_the_designs_catalogue(asked, sure, possible):
    history = History(*(listed(1, name, f"£{40 + 5 * n}") for n, name in enumerate(NAMES)))
    found = history.book().catalogue.find(asked)
    assert (found.sure and found.sure.name, sorted(p.name for p in found.possible)) == (
        sure,
        possible,
    )


def test_sizes_have_one_spelling():
    assert words("a kilo") == words("1 kg") == words("1000g")


@pytest.mark.parametrize(
    ("typed", "meant"), [("stoool", "stool"), ("sotol", "stool"), ("spool", "spool")]
)
def test_a_slip_is_corrected_and_another_word_is_not(typed, meant):
    assert correct(typed, {"stool"}) == meant
