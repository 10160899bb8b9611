from collections import Counter
from decimal import Decimal

import pytest

from ingest.lists.tidying import tidy_products
from ingest.records import ListedPrice, Sale


def boot(amount, variant="", name="Boot", **more):
    return ListedPrice(name, variant, Decimal(amount), **more)


@pytest.mark.parametrize(
    ("terms", "labels"),
    [
        (("Fern Boots", "Oak Boots"), ("Fern", "Oak")),
        (("Fern Hiking", "Fern Skiing"), ("Hiking", "Skiing")),
        (("Fern", "Fern"), ("a", "b")),
        (("Fern", ""), ("Fern", "b")),
    ],
)
def test_namesakes_get_what_tells_them_apart(terms, labels):
    products = {"a": [boot(90, terms=terms[0])], "b": [boot(50, terms=terms[1])]}
    names = [price.product for price in tidy_products(products, Counter())]
    assert names == [f"Boot ({label})" for label in labels]


def test_what_cannot_be_quoted_is_counted_and_never_raised():
    products = {
        "a": [boot(90, "8"), boot(95, "8"), boot(90, "9"), boot(90, "9"), boot(0), boot("NaN")],
        "b": [boot(5, name="x" * 501), boot(5, name=" ")],
        "c": [],
    }
    assert tidy_products(products, skipped := Counter()) == [boot(90, "9")]
    assert skipped == {
        "two prices for one variant": 2,
        "a repeated row": 1,
        "a price of zero": 2,
        "a name over 500 characters": 1,
        "no product name": 1,
    }


def test_names_sales_and_links_are_tidied():
    price = boot(9, name=" <b>CafÃ©</b>  &amp; Co", sale=Sale(Decimal(9)), link="/boot")
    assert tidy_products({"a": [price]}, Counter()) == [boot(9, name="Café & Co")]


def test_a_large_shop_may_have_one_title_throughout():
    products = {str(n): [boot(n + 1, terms="Fern")] for n in range(25_000)}
    assert len(tidy_products(products, Counter())) == 25_000
