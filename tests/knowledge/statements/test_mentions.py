import re

import numpy as np
import pytest

from knowledge.statements.mentions import mentions_in
from qa_model.reading.marks import NO_MARKS, Marks
from qa_model.reading.prompts import FIRST, MENTIONS, REACHES

NAMES = (FIRST, *MENTIONS, *REACHES)


def read(text, taken=(), **chances):
    """Each mark has one chance for each piece of the text."""
    offsets = np.array([piece.span() for piece in re.finditer(r"\w+|\S", text)])
    chances[FIRST] = chances.get("opens", [0] * len(offsets))
    table = np.array([chances.get(name, [0] * len(offsets)) for name in NAMES], float).T
    return mentions_in(Marks(NAMES, offsets, table), text, taken)


def named(text, taken=(), **chances):
    return [(text[m.start : m.end], m.probability) for m in read(text, taken, **chances)]


@pytest.mark.parametrize(
    ("text", "chances", "expected"),
    [
        ("zorvik lectern", [0.9, 0.7], [("zorvik lectern", 0.8)]),
        ("zorvik lectern", [0.35, 0.9], [("zorvik lectern", 0.9)]),
        ("zorvik lectern", [0.25, 0.9], [("lectern", 0.9)]),
        ("zorvik lectern", [0.25, 0.35], [("zorvik lectern", 0.3)]),
        ("zorvik lectern", [0.1, 0.1], []),
        ("lectern then awl", [0.9, 0.25, 0.8], [("lectern", 0.9), ("awl", 0.8)]),
        ("lectern, awl", [1, 1, 1], [("lectern", 1), ("awl", 1)]),
        ("lectern\nawl", [1, 1], [("lectern", 1), ("awl", 1)]),
        ("lectern - tall", [1, 0, 1], [("lectern - tall", 1)]),
        ("x-ray", [0, 0.9, 0.9], [("x-ray", 0.6)]),
        ("🎨", [1], []),
    ],
)
def test_a_mention_is_a_run_of_whole_words(text, chances, expected):
    assert named(text, product=chances) == expected


def test_a_word_that_opens_a_mention_ends_the_one_before_unless_both_name_a_product():
    assert named("large oak", variant=[1, 1], opens=[1, 1]) == [("large", 1), ("oak", 1)]
    assert named("lectern awl", product=[1, 1], opens=[1, 1]) == [("lectern awl", 1)]


def test_wavering_between_a_name_and_a_size_leaves_the_word_a_likely_mention():
    found = read("tall lectern", product=[0.3, 1], variant=[0.4, 0])
    assert [(m.kind, m.probability) for m in found] == [("variant", 0.7), ("product", 1)]


def test_a_word_that_touches_a_taken_stretch_is_part_of_none():
    assert named("lectern 64", [(9, 10)], product=[1, 1]) == [("lectern", 1)]


@pytest.mark.parametrize(("kind", "reach"), [("place", "world"), ("product", None)])
def test_only_a_place_has_a_reach(kind, reach):
    (mention,) = read("anywhere", world=[0.9], **{kind: [1]})
    assert mention.reach == reach


def test_a_reader_that_declines_finds_none():
    assert mentions_in(NO_MARKS, "zorvik lectern") == []
