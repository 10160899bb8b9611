import pytest

from ingest.records import Passage
from knowledge.statements.links import Links
from knowledge.statements.mentions import Mention
from knowledge.statements.notes import Noted, Notes, view_of


def links(reply, shares, *, kind="product", chance=1.0, asked="", earlier="", other=None):
    """Those of the reply's "£64". `shares` has each mention's words, and `other` is for "£9"."""
    view = view_of(Passage("t", earlier, asked, reply, None))

    def span(words):
        return view.context.index(words), view.context.index(words) + len(words)

    values = [Noted(*span("£64"), 1.0, {"price": 1.0}, tuple(shares.values()))]
    values += [Noted(*span("£9"), 1.0, {"price": 1.0}, other)] if other else []
    mentions = tuple(Mention(kind, *span(words), chance) for words in shares)
    return Links(view, Notes(mentions, tuple(values)), values[0])


def texts(found, mentions):
    return [found.text(each) for each in mentions]


@pytest.mark.parametrize(
    ("lectern", "awl", "own", "rivals", "is_unclear"),
    [
        (0.95, 0.4, ["lectern"], [], False),
        (0.8, 0.4, ["lectern"], ["awl"], False),
        (0.8, 0.1, ["lectern"], [], False),
        (0.6, 0.1, ["lectern"], [], True),
        (0.4, 0.4, [], ["lectern", "awl"], True),
        (0.1, 0.1, [], [], False),
    ],
)
def test_how_surely_a_value_is_one_of_two_products(lectern, awl, own, rivals, is_unclear):
    found = links("lectern or awl, £64", {"lectern": lectern, "awl": awl})
    assert texts(found, found.own("product")) == own
    assert texts(found, found.rivals("product")) == rivals
    assert found.is_unclear("product") is is_unclear


def test_a_likely_link_will_do_where_the_passage_names_nothing_else():
    assert not links("lectern £64", {"lectern": 0.6}).is_unclear("product")


def test_the_same_words_have_the_best_share_of_any_of_them():
    found = links("Lectern £64", {"lecterns": 0.55, "Lectern": 0.9}, asked="lecterns?")
    assert [found.share(each) for each in found.own("product")] == [0.9, 0.9]


@pytest.mark.parametrize(("claim", "own"), [(0.95, ["lectern"]), (0.65, ["lectern", "awl"])])
def test_a_mention_goes_to_a_value_with_a_much_stronger_claim(claim, own):
    found = links("lectern £64 awl £9", {"lectern": 0.95, "awl": 0.6}, other=(0.0, claim))
    assert texts(found, found.own("product")) == own


@pytest.mark.parametrize(
    ("kind", "chance", "own"),
    [("product", 0.4, ["primed"]), ("product", 0.25, []), ("condition", 0.25, ["primed"])],
)
def test_a_faint_mention_with_no_rival_counts_and_a_condition_soonest(kind, chance, own):
    found = links("primed £64", {"primed": 0.9}, kind=kind, chance=chance)
    assert texts(found, found.own(kind)) == own


@pytest.mark.parametrize(("words", "sizes"), [("for a 750ml flask", ["750ml"]), ("for pupils", [])])
def test_a_condition_that_is_a_size_is_the_variant(words, sizes):
    found = links(f"£64 {words}", {words: 1.0}, kind="condition")
    assert texts(found, found.own("variant")) == sizes
    assert bool(found.own("condition")) is not bool(sizes)


def test_two_mentions_with_only_a_space_between_them_are_one():
    found = links("zorvik lectern, awl £64", {"zorvik": 1.0, "lectern": 1.0, "awl": 1.0})
    assert texts(found, found.whole(found.own("product"))) == ["zorvik lectern", "awl"]


@pytest.mark.parametrize(("first", "kept"), [("awl", []), ("zorvik lectern", ["zorvik lectern"])])
def test_a_customers_new_name_ends_earlier_ones_that_share_no_word(first, kept):
    shares = {first: 1.0, "tall lectern": 1.0}
    found = links("£64", shares, earlier=f"{first}?\nyes", asked="tall lectern?")
    assert texts(found, found.latest(found.own("product"))) == [*kept, "tall lectern"]


def test_a_name_keeps_its_side_and_the_words_beside_it_up_to_a_value():
    found = links("Zorvik Lectern is £64 today", {"ledge": 1.0, "Lectern": 1.0}, asked="ledge?")
    theirs, ours = found.names(found.own("product"))
    assert (theirs.by_brand, ours.by_brand) == (False, True)
    assert ours.before.endswith("Zorvik ")
    assert ours.after == " is "
