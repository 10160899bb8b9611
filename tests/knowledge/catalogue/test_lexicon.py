import pytest

from knowledge.catalogue.lexicon import Lexicon
from knowledge.statements.records import Name

LEXICON = Lexicon(["Zorvik Studio Lectern", "Numbat Awl", "Mordant 750ml", "", "🎨"])


@pytest.mark.parametrize(
    "text",
    [
        "lectern",
        "the ZORVIK lecterns",
        "lectern zorvik",
        "zorvik studoi",
        "zorvik studiolectern",
        "num bat awl",
    ],
)
def test_it_knows_words_that_are_all_in_one_name(text):
    assert LEXICON.knows(text)


@pytest.mark.parametrize("text", ["zorvik awl", "zorvik lectern clamp", "750ml", "", "the", "🎨"])
def test_it_knows_no_mix_of_names_and_no_bare_size(text):
    assert not LEXICON.knows(text)


@pytest.mark.parametrize(
    ("text", "part", "whole"),
    [
        ("is the zorvik studio lectern dear", "studio", "zorvik studio lectern"),
        ("is the zorvik lectern in", "lectern", "zorvik lectern"),
        ("zorvik, studio lectern", "lectern", "studio lectern"),
        ("zorvik\nlectern", "lectern", "lectern"),
        ("numbat lectern", "lectern", "lectern"),
        ("zorvik clamp", "clamp", "clamp"),
    ],
)
def test_a_span_takes_in_the_adjoining_words_of_one_name(text, part, whole):
    start = text.index(part)
    assert text[slice(*LEXICON.widened(text, start, start + len(part)))] == whole


def test_a_mended_name_keeps_its_side():
    cut = Name("awl", False, "a numbat ", " please")
    assert LEXICON.mended(cut) == Name("numbat awl", by_brand=False)
    assert LEXICON.mended(Name("awl")) == Name("awl")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("numbat awl, or a zorvik studio lectern?", ["numbat awl", "zorvik studio lectern"]),
        ("an awl or a studio lectern", []),
        ("", []),
    ],
)
def test_only_whole_names_are_found_in_a_text(text, names):
    assert [text[start:end] for start, end in LEXICON.names_in(text)] == names
