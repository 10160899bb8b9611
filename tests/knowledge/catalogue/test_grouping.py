import pytest

from knowledge.catalogue.priced import Naming
from knowledge.facts import verdicts
from knowledge.facts.errors import VerdictError
from knowledge.facts.lines import line_with_id
from knowledge.topics.findings import Reason
from tests.fakes.reader import History, confirmed, is_held, listed, quoted, retired, said

STOOL = quoted(60, "Heron Stool", "£45")
PERCH = said(50, "how much is the [perch|P1]", "The [Heron Stool|P1] is {£45|price P1}")


@pytest.mark.parametrize("later", ["heron stool", "herron stool", "Heron stools", "stool"])
def test_a_new_price_under_any_of_its_names_is_the_products(later):
    history = History(STOOL, quoted(5, later, "£52"))
    assert history.sheet() == [("Heron Stool", "£52")]
    assert history.price("heron stool") == history.price(later) == "£52"


@pytest.mark.parametrize("later", ["Heron oak stool", "Heron"])
def test_a_new_price_under_what_may_be_its_name_keeps_the_old_one_from_being_sent(later):
    assert History(STOOL, quoted(5, later, "£52")).price("heron stool") != "£45"


def test_a_customers_word_that_the_brand_answered_is_a_name():
    assert History(PERCH, quoted(5, "Heron Stool", "£52")).price("perch") == "£52"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Heron Stool", "Otter Stool"),
        ("Heron Stool", "Heron Bench"),
        ("Heron Stool", "Heron Stool Cushion"),
        ("Plover 200", "Plover 300"),
        ("Plover Kettle", "Plover Kettle Pro"),
        ("Clove Oil 1%", "Clove Oil 2%"),
        ("Vitamin A Tonic", "Vitamin C Tonic"),
    ],
)
def test_siblings_keep_their_own_prices(one, other):
    history = History(quoted(9, one, "£45"), quoted(5, other, "£39"))
    assert (history.price(one), history.price(other)) == ("£45", "£39")


def test_siblings_at_one_price_do_not_follow_each_other():
    history = History(STOOL, quoted(50, "Otter Stool", "£45"), quoted(5, "Otter Stool", "£52"))
    assert history.price("heron stool") == "£45"


def test_one_figure_in_reply_to_two_questions_does_not_make_siblings_one():
    both = said(30, "how much is the [otter stool|P1]? and the [heron stool|P1]?", "{£42|price P1}")
    history = History(
        STOOL, quoted(50, "Otter Stool", "£39"), both, quoted(5, "Otter Stool", "£36")
    )
    assert history.price("heron stool") != "£36"
    assert sorted(name for name, _ in history.sheet()) == ["Heron Stool", "Otter Stool"]


def test_part_of_a_name_is_enough_only_while_one_product_has_it():
    history = History(quoted(9, "Vitamin A Tonic", "£31"))
    assert history.find(product="tonic").subject == "Vitamin A Tonic"
    found = history.plus(quoted(5, "Vitamin C Tonic", "£24")).find(product="the vitamin tonic")
    assert found.reason is Reason.AMBIGUOUS
    assert sorted(found.options) == ["Vitamin A Tonic", "Vitamin C Tonic"]


@pytest.mark.parametrize("asked", ["heron stool cushion", "heron stool 2", "otter stool", "lamp"])
def test_another_thing_does_not_get_a_products_price(asked):
    assert is_held(History(STOOL).price(asked))


def test_the_catalogue_knows_only_what_was_known_then():
    history = History(STOOL, quoted(5, "Otter Stool", "£80"))
    assert history.price("stool", later=-10) == "£45"
    assert history.price("stool") is Reason.AMBIGUOUS


@pytest.mark.parametrize(
    ("in_history", "in_list"),
    [
        ("Plover kettle", "Plover Enamel Kettle"),
        ("Plover Enamel Kettle", "Plover Kettle"),
        ("kettle", "Plover Kettle"),
        ("plovver kettle", "Plover Kettle"),
        ("400g beeswax", "Beeswax 400 g"),
    ],
)
def test_a_list_outranks_history_however_each_names_the_product(in_history, in_list):
    history = History(quoted(30, in_history, "£22"), listed(2, in_list, "£24"))
    assert history.price(in_history) == history.price(in_list) == "£24"
    assert [value for _, value in history.sheet()] == ["£24"]


def test_a_listed_name_that_may_be_a_products_holds_its_older_price_back():
    history = History(quoted(30, "Plover kettle", "£22"), listed(2, "Plover", "£24"))
    assert is_held(history.price("plover kettle"))


def test_a_list_of_another_kind_of_thing_leaves_a_product_alone():
    history = History(
        said(30, "hm is the [quiet hour candle|P1]", "[Quiet Hour|P1] is {£30|price P1}"),
        listed(2, "Quiet Hour Diffuser", "£22"),
    )
    assert (history.price("quiet hour"), history.price("quiet hour diffuser")) == ("£30", "£22")
    assert len(history.sheet()) == 2


def test_two_rows_of_a_list_are_two_products():
    history = History(listed(2, "Wren Apron", "£20"), listed(2, "Wren Linen Apron", "£26"))
    assert (history.price("wren apron"), history.price("wren linen apron")) == ("£20", "£26")


def test_a_list_under_a_shorter_name_replaces_a_correction():
    history = History(
        said(30, "[quiet hour candle|P1]?", "[Quiet Hour|P1] is {£24|price P1}"),
        confirmed(9, "Quiet Hour candle", "£26.50"),
        listed(2, "Quiet Hour", "£30"),
    )
    assert {history.price(name) for name in ("quiet hour", "quiet hour candle")} == {"£30"}
    assert len(history.sheet()) == 1


@pytest.mark.parametrize("asked", ["heron stool", "perch", "stool", "the heron oak stool"])
def test_a_ruling_holds_under_every_name(asked):
    assert History(PERCH, confirmed(2, "Heron Stool", "£49")).price(asked) == "£49"
    assert History(PERCH, retired(2, "Heron Stool", "£45")).price(asked) is Reason.RETIRED


def test_merged_products_share_the_latest_price_under_the_first_ones_name():
    history = History(STOOL, quoted(5, "Milking Seat", "£52"))
    lines = history.lines()
    merged = history.plus(verdicts.merge(lines["Heron Stool"], lines["Milking Seat"]))
    assert merged.sheet() == [("Heron Stool", "£52")]
    assert merged.price("milking seat") == "£52"
    assert line_with_id(list(merged.lines().values()), lines["Milking Seat"].id)


def test_a_ruling_survives_a_merge():
    history = History(STOOL, quoted(50, "Milking Seat", "£45"), confirmed(9, "Milking Seat", "£49"))
    merged = history.plus(Naming("Heron Stool", "Milking Seat", is_same=True))
    assert merged.price("heron stool") == "£49"


def test_a_name_that_is_split_off_takes_its_own_prices():
    history = History(STOOL, quoted(5, "stool", "£52"))
    parted = history.plus(verdicts.split(history.lines()["Heron Stool"], "stool"))
    assert (parted.price("heron stool"), parted.price("stool")) == ("£45", "£52")


def test_a_split_undoes_a_merge():
    merge = Naming("Heron Stool", "Milking Seat", is_same=True)
    merged = History(STOOL, quoted(5, "Milking Seat", "£52"), merge)
    parted = merged.plus(verdicts.split(merged.lines()["Heron Stool"], "milking seat"))
    assert parted.sheet() == [("Heron Stool", "£45"), ("Milking Seat", "£52")]


def test_a_new_name_answers_at_once_and_keeps_the_products_rulings():
    history = History(STOOL, confirmed(9, "Heron Stool", "£49"))
    line, catalogue = history.lines()["Heron Stool"], history.book().catalogue
    found = history.plus(verdicts.add_name(line, "tripod", catalogue)).find(product="the tripod")
    assert (found.subject, found.value.text) == ("Heron Stool", "£49")


def test_a_naming_that_makes_no_sense_is_refused():
    history = History(STOOL, quoted(5, "Dunlin Lamp", "£30"))
    line, catalogue = history.lines()["Heron Stool"], history.book().catalogue
    with pytest.raises(VerdictError, match="two different"):
        verdicts.merge(line, line)
    with pytest.raises(VerdictError, match="not another name"):
        verdicts.split(line, "tripod")
    with pytest.raises(VerdictError, match="merge"):
        verdicts.add_name(line, "dunlin lamp", catalogue)
    with pytest.raises(VerdictError, match="a word"):
        verdicts.add_name(line, " ?! ", catalogue)
