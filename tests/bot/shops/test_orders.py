"""Finding an order in both fake shops."""

import pytest

from bot.dialogue.routing.orders import Failure, details_in
from bot.shops.orders import ORDER_MISSES, Orders
from knowledge.topics.findings import Fact, NoFact
from tests.bot.shops.conftest import FAKES
from tests.fakes.loopback import Reply
from tests.fakes.shops import Purchase
from tests.history import ACCOUNT

IMOGEN, TOBIAS = "imogen@example.com", "tobias@example.com"


@pytest.fixture(params=FAKES)
def shop(request, office):
    orders = [
        Purchase("1041", "Imogen@example.com", "2025-06-14", ("2025-06-16",)),
        Purchase("1042", TOBIAS, "2025-06-17"),
    ]
    with FAKES[request.param](orders=orders) as fake:
        office.configure(fake.toml(ACCOUNT, credentials=True))
        yield fake


def find(office, number="1041", email=IMOGEN, asker="first"):
    found = Orders(office.settings, office.store, ACCOUNT, office.now).find(number, email, asker)
    return found.value.text if isinstance(found, Fact) else found


def test_an_order_is_told_as_a_state_a_date_and_a_link(office, shop):
    link = " Tracking: https://track.example/1041-1" * (shop.platform == "shopify")
    assert find(office) == f"Your order was sent on 16 June.{link}"
    assert "on 17 June, and it has not been sent yet" in find(office, "1042", TOBIAS)


@pytest.mark.parametrize(
    ("number", "email"),
    [
        pytest.param("1041", "nobody@example.com", id="a wrong email"),
        pytest.param("1042", IMOGEN, id="another customer's number"),
        pytest.param("104", IMOGEN, id="part of the number"),
        pytest.param("1041", "mogen@example.com", id="part of the email"),
        pytest.param("9999", "nobody@example.com", id="neither exists"),
    ],
)
def test_every_miss_is_the_same(office, shop, number, email):
    assert find(office, number, email) is Failure.MISS


def test_a_split_shipment_is_never_told_as_sent(office, shop):
    shop.orders[0].parcels, shop.orders[0].is_all_sent = ("2025-06-15", "2025-06-16"), False
    told = find(office)
    assert "not been sent yet" in told
    assert ("Part 2 was sent on 16 June" in told) == (shop.platform == "shopify")


def test_a_cancelled_order_says_so(office, shop):
    shop.orders[1].state = "cancelled"
    assert find(office, "1042", TOBIAS) == "Your order of 17 June has been cancelled."


@pytest.mark.parametrize(
    "order",
    [
        Purchase("1041", IMOGEN, "2025-06-01"),
        Purchase("1041", IMOGEN, "2025-05-01", ("2025-05-02",)),
        Purchase("1041", IMOGEN, "2025-06-17", state="unpaid"),
    ],
)
def test_a_late_or_unpaid_order_needs_a_person(office, shop, order):
    shop.orders[:] = [order]
    assert isinstance(find(office), NoFact)


def test_a_shop_that_is_down_costs_no_guess_and_logs_neither_value(office, shop, caplog):
    caplog.set_level("INFO")
    shop.trouble = lambda call, page: Reply("Down", 503)
    assert {find(office) for _ in range(4)} == {Failure.UNREAD}
    shop.trouble = lambda call, page: None
    assert "was sent" in find(office)
    assert "could not be looked up" in caplog.text and "imogen" not in caplog.text


@pytest.mark.both_databases
def test_guesses_are_limited_for_each_customer(office, shop):
    found = [find(office, str(number)) for number in (2001, 2002, 2003, 1041)]
    assert found == [Failure.MISS] * 2 + [Failure.TOO_MANY] * 2
    assert "was sent" in find(office, asker="another")


@pytest.mark.parametrize("number", ["1041", "9999"])
def test_guesses_are_limited_for_each_number_whether_or_not_it_exists(office, shop, number):
    found = [find(office, number, TOBIAS, str(asker)) for asker in range(ORDER_MISSES)]
    assert set(found) == {Failure.MISS}
    assert find(office, number) is Failure.TOO_MANY


@pytest.mark.parametrize(
    ("text", "numbers", "emails"),
    [
        ("it's #1041, Imogen@Example.com.", ("1041",), (IMOGEN,)),
        ("order fw-1041 for £120 on 12/06/2025", ("FW-1041",), ()),
        ("Order1042, the 500ml one from 3 June 2025", ("1042",), ()),
        ("jo1990@example.com", (), ("jo1990@example.com",)),
    ],
)
def test_the_number_and_the_email_are_told_from_other_figures(text, numbers, emails):
    found = details_in(text)
    assert (found.numbers, found.emails) == (numbers, emails)
