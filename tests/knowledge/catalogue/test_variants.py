import pytest

from knowledge.topics.findings import Reason
from tests.fakes.reader import History, confirmed, is_held, listed, quoted, retired, said

STOOL = quoted(30, "Heron Stool", "£45")
LAMPS = said(30, "[Dunlin Lamp|P1]: [small|P1.a] {£30|price P1.a}, [large|P1.b] {£48|price P1.b}")


@pytest.mark.parametrize(
    ("product", "variant", "expected"),
    [
        ("dunlin lamp", "small", "£30"),
        ("dunlin lamp", "big one", "£48"),
        ("lamp", "L", "£48"),
        ("large dunlin lamp", None, "£48"),
        ("dunlin lamp", "medium", Reason.UNKNOWN_VARIANT),
        ("dunlin lamp", "extra large", Reason.UNKNOWN_VARIANT),
    ],
)
def test_a_variant_has_its_own_price_and_one_never_quoted_has_none(product, variant, expected):
    assert History(LAMPS).price(product, variant) == expected


def test_several_variants_and_no_regular_one_are_asked_back():
    found = History(LAMPS).find(product="dunlin lamp")
    assert (found.reason, found.options) == (Reason.AMBIGUOUS, ("small", "large"))


@pytest.mark.parametrize(
    "regular", [STOOL, quoted(30, "Heron Stool", "£45", variant="standard size")]
)
@pytest.mark.parametrize(
    "mini",
    [
        quoted(5, "Heron Stool", "£35", variant="mini"),
        quoted(5, "Heron Stool Mini", "£35"),
        listed(5, "Heron Stool Mini", "£35"),
        listed(5, "Heron Stool", "£35", variant="Mini"),
    ],
)
def test_no_variant_means_the_regular_product_however_its_mini_is_written(regular, mini):
    history = History(regular, mini)
    assert history.price("heron stool") == history.price("stool") == "£45"
    assert history.price("heron stool", "mini") == history.price("mini heron stool") == "£35"


def test_the_only_variant_priced_is_given_and_named():
    found = History(quoted(5, "Spelt Flour", "£4", variant="1kg")).find(product="spelt flour")
    assert (found.value.text, found.variant) == ("£4", "1kg")


@pytest.mark.parametrize(("size", "is_known"), [("1000g", 1), ("a kilo bag", 1), ("500g", 0)])
def test_sizes_compare_by_their_measure(size, is_known):
    answer = History(quoted(5, "Spelt Flour", "£4", variant="1kg")).price("spelt flour", size)
    assert answer == ("£4" if is_known else Reason.UNKNOWN_VARIANT)


def test_the_regular_price_is_not_that_of_a_size_never_quoted():
    assert is_held(History(STOOL).price("heron stool", "large"))


def test_one_variants_new_price_leaves_the_other():
    history = History(LAMPS, quoted(2, "Dunlin Lamp", "£54", variant="large"))
    assert history.sheet() == [("Dunlin Lamp (large)", "£54"), ("Dunlin Lamp (small)", "£30")]


def test_a_list_with_no_size_prices_a_products_only_size():
    history = History(
        quoted(30, "Spelt Flour", "£4", variant="1kg"), listed(2, "Spelt Flour", "£5")
    )
    assert history.price("spelt flour", "1kg") == history.price("spelt flour") == "£5"


def test_correcting_a_product_moves_every_variant_that_was_at_its_price():
    prices = {"Moss / S": "£60", "Moss / M": "£60", "Rust / S": "£60", "Rust / XXL": "£66"}
    rows = [listed(30, "Wren Smock", price, variant=name) for name, price in prices.items()]
    history = History(*rows, confirmed(2, "Wren Smock", "£64"))
    assert [history.price("wren smock", name) for name in prices] == ["£64", "£64", "£64", "£66"]
    assert {value for _, value in history.sheet()} == {"£64", "£66"}


def test_a_new_mini_does_not_revive_a_retired_product():
    history = History(STOOL, retired(9, "Heron Stool", "£45"), listed(2, "Heron Stool Mini", "£35"))
    assert history.price("heron stool") is Reason.RETIRED
    assert history.price("heron stool mini") == "£35"


def test_a_variant_that_is_discontinued_leaves_the_others():
    history = History(LAMPS, said(2, "[Small|P1.a] [Dunlin Lamp|P1] is {gone|stock P1.a no gone}"))
    assert history.price("dunlin lamp", "small") is Reason.DISCONTINUED
    assert history.price("dunlin lamp", "large") == "£48"
