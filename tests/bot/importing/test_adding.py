"""`facts add` and `facts sale`. NOW is a Wednesday."""

import pytest

from knowledge.facts.errors import VerdictError
from tests.history import ACCOUNT
from tests.knowledge.history.brands import priced

NO_DATES = (None, None)


@pytest.fixture
def shop(office):
    office.add(priced(30, "£45"), (20, "delivery?", "It takes {2-3 days|ship_time -}."))
    office.import_("product,size,price", "Linnet Lamp,Small,£30", "Linnet Lamp,Large,£48")
    return office


def add(office, topic, subject, value, dates=NO_DATES):
    return office.agent.add(ACCOUNT, topic, subject, value, None, dates)


def test_any_topic_takes_a_new_fact(shop):
    add(shop, "price", "Dune Throw", "89")
    add(shop, "price", "linnet (large)", "50")
    add(shop, "ships_to", "Peru", "no")
    add(shop, "shipping-cost", "France (express)", "£20")
    add(shop, "free_shipping", "home", "60")
    add(shop, "stockist", "Heals", "yes")
    assert [
        shop.cost("dune throw"),
        *(shop.cost("linnet lamp", v) for v in ("small", "large")),
    ] == [
        "£89",
        "£30",
        "£50",
    ]
    assert shop.ask("ships_to", place="Lima") is False
    assert shop.ask("shipping_cost", place="France", service="express") == "£20"
    assert (shop.ask("free_shipping"), shop.ask("stockist", stockist="heals")) == ("£60", True)


def test_a_home_with_nothing_in_it_takes_a_first_price(office):
    with pytest.raises(VerdictError, match="no currency"):
        add(office, "price", "Heron stool", "45")
    add(office, "price", "Heron stool", "£45")
    assert office.cost() == "£45"


def test_a_price_starts_on_its_day(shop):
    [line] = add(shop, "price", "the heron", "52", ("1 July", None)).lines
    assert (line.subject, line.fact.coming.written, shop.cost()) == ("Heron stool", "£52", "£45")
    shop.wait(days=13)
    assert shop.cost() == "£52"


def test_a_value_with_an_end_gives_way_to_the_one_before_even_if_agents_repeated_it(shop):
    add(shop, "shipping_time", "home", "7-9 days", (None, "Monday"))
    add(shop, "price", "heron stool", "39", (None, "Monday"))
    shop.add((-1, "how long?", "About {7-9 days|ship_time -} now"), priced(-2, "£39"))
    shop.wait(days=5)
    assert shop.draft("shipping_time") == "Standard shipping takes 7-9 days."
    assert shop.draft(product="heron stool") == "Heron stool is £39, on offer at the moment."
    shop.wait(days=1)
    assert (shop.ask("shipping_time"), shop.cost()) == ("2-3 days", "£45")


def test_a_sale_on_everything_is_one_step_and_ends_by_itself(shop):
    add(shop, "price", "everything", "20% off", (None, "Monday"))
    shop.add(priced(-1, "£36"), (-2, "any sale?", "Yes, {20% off|sale -} everything"))
    shop.wait(days=5)
    assert (
        shop.draft(product="heron stool") == "Heron stool is £36 (20% off), on offer at the moment."
    )
    assert shop.cost("linnet lamp", "large") == "£38.40"
    assert shop.line(now=shop.now).fact.value.text == "£36"
    shop.wait(days=1)
    assert (shop.cost(), shop.line(now=shop.now).fact.value.text) == ("£45", "£45")


def test_a_products_own_sale_comes_first_and_can_be_called_off(shop):
    shop.agent.sale(ACCOUNT, "50%", ["linnet"], ("tomorrow", "Sunday"))
    assert shop.cost("linnet lamp", "small") == "£30"
    shop.agent.sale(ACCOUNT, "10%", [], NO_DATES)
    shop.wait(days=1)
    assert (shop.cost(), shop.cost("linnet lamp", "small")) == ("£40.50", "£15")
    shop.agent.sale(ACCOUNT, "0%", [], NO_DATES)
    assert (shop.cost(), shop.cost("linnet lamp", "small")) == ("£45", "£15")


def test_a_price_that_may_already_be_reduced_is_not_reduced_again(shop):
    shop.agent.sale(ACCOUNT, "20%", [], NO_DATES)
    shop.import_("product,size,price", "Linnet Lamp,Small,£24", "Linnet Lamp,Large,£48")
    assert [shop.cost("linnet lamp", each) for each in ("small", "large")] == ["on_sale", "£38.40"]


@pytest.mark.parametrize(
    ("given", "problem"),
    [
        (("colour", "Heron stool", "45"), "no topic"),
        (("price", "linnet lamp", "45"), "Small, Large"),
        (("price", "Heron stool", "$45"), "currency"),
        (("price", " ", "45"), "a word"),
        (("ships_to", "home", "no"), "Name the place"),
        (("price", "Heron stool", "45", (None, "2025-06-01")), "before it starts"),
        (("price", "Heron stool", "45", ("03/07/2025", None)), "not one day"),
        (("price", "Heron stool", "45", (None, "next week")), "not one day"),
        (("price", "unicorn", "20%"), "not one known product"),
        (("price", "all", "120%"), "no reduction"),
    ],
)
def test_what_is_unclear_is_refused(shop, given, problem):
    before = shop.facts()
    with pytest.raises(VerdictError, match=problem):
        add(shop, *given)
    assert shop.facts() == before


def test_a_price_that_returns_to_an_old_low_in_a_sale_is_not_reduced_even_if_that_is_extended(
    office,
):
    for price in ("£36", "£45"):
        office.list_(f"Heron Stool,{price}")
    office.agent.sale(ACCOUNT, "20%", [], NO_DATES)
    office.list_("Heron Stool,£36")
    office.agent.sale(ACCOUNT, "20%", [], (None, "Monday"))
    assert office.cost() == "on_sale"


def test_sales_are_laid_over_each_other_and_called_off_together(shop):
    shop.agent.sale(ACCOUNT, "50%", [], ("1 July", "3 July"))
    shop.agent.sale(ACCOUNT, "20%", [], NO_DATES)
    shop.wait(days=13)
    assert shop.cost() == "£22.50"
    shop.agent.sale(ACCOUNT, "30%", [], ("10 July", "12 July"))
    shop.agent.sale(ACCOUNT, "0%", [], NO_DATES)
    assert shop.cost() == "£45"
    shop.wait(days=10)
    assert shop.cost() == "£45"


def test_a_sale_on_everything_gives_a_draft_for_a_gift_card(office):
    office.list_("Gift Card,£50")
    office.agent.sale(ACCOUNT, "20%", [], NO_DATES)
    assert office.cost("gift card") == "on_sale"


def test_retiring_withdraws_a_coming_price(shop):
    add(shop, "price", "heron stool", "62", ("1 July", None))
    shop.agent.retire(shop.line(now=shop.now))
    add(shop, "price", "heron stool", "45")
    shop.wait(days=20)
    assert shop.cost() == "£45"


def test_a_value_whose_condition_names_an_end_is_not_given_after_it(shop):
    line = shop.line("Heron stool", shop.now)
    shop.agent.correct(line, "12", "until June 20")
    assert shop.cost() == "£12" and "until June 20" in shop.draft(product="heron stool")
    shop.wait(days=5)
    assert shop.cost() == "£45" and "June" not in shop.draft(product="heron stool")
    with pytest.raises(VerdictError, match="no one day"):
        shop.agent.correct(line, "40", "until stocks run out")


@pytest.mark.parametrize(
    ("typed", "problem"), [("4.50", "really meant"), ("450", "really meant"), ("0", "no value")]
)
def test_a_price_that_looks_like_a_slip_is_asked_about(shop, typed, problem):
    line = shop.line("Heron stool", shop.now)
    with pytest.raises(VerdictError, match=problem):
        shop.agent.correct(line, typed, None)
    assert shop.cost() == "£45"
    shop.agent.correct(line, "4.50", None, is_meant=True)
    assert shop.cost() == "£4.50"
