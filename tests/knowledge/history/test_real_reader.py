"""Plain cases from text to fact, with the shipped reader."""

from dataclasses import replace

import pytest

from knowledge.facts.settle import Policy
from knowledge.history.adding import add_messages
from knowledge.history.lookup import Knowledge
from knowledge.topics.findings import Question, Reason
from tests.fakes.reader import UK, ago, is_held
from tests.history import ACCOUNT, FERNWOOD, messages
from tests.knowledge.history.brands import plain

pytestmark = pytest.mark.model

ASKED = "how much is the heron stool"
REGULAR = (60, ASKED, "The Heron stool is £45.")
HOME_RATE = (30, "how much is delivery", "Standard delivery is £4.50.")
CANADA = (10, "do you ship to canada", "We do! Shipping to Canada is £18 and takes 7-10 days.")


@pytest.fixture
def asking(store, reader):
    """Takes a history, and returns a function that gives a fact's value or the reason for none."""

    def with_history(*exchanges):
        add_messages(store, messages(exchanges))
        knowledge = Knowledge(store, reader, Policy(), {ACCOUNT: UK})

        def ask(topic="price", *, later=0, **subject):
            ask.finding = knowledge.look_up(ACCOUNT, Question(topic, **subject), ago(-later))
            return plain(ask.finding)

        return ask

    return with_history


def test_a_bare_price_is_for_what_the_customer_asked_about(asking):
    assert asking(REGULAR, (5, ASKED, "It's £52."))(product="heron stool") == "£52"


def test_two_close_prices_are_a_conflict(asking):
    ask = asking((9, ASKED, "The Heron stool is £45."), (5, ASKED, "The Heron stool is £52."))
    assert ask(product="heron stool") is Reason.CONFLICT


def test_a_price_that_went_up_replaces_the_old_one(asking):
    ask = asking((9, ASKED, "The Heron stool is £45."), (5, ASKED, "It went up from £45 to £52."))
    assert ask(product="heron stool") == "£52"


def test_a_correction_replaces_what_it_corrects(asking, store):
    turns = [(5, ASKED, "It's £45."), (4.99, "thanks", "Sorry, my mistake, it's actually £52.")]
    customer = {"sender": "jo", "thread": "t"}
    thread = [
        replace(each, thread="t") if each.from_brand else replace(each, **customer)
        for each in messages(turns)
    ]
    add_messages(store, thread)
    assert asking()(product="heron stool") == "£52"


def test_an_offer_holds_until_its_end_and_then_the_regular_price_returns(asking):
    ask = asking(REGULAR, (1, ASKED, "It's on sale for £30 until Sunday."))
    assert [ask(product="heron stool", later=days) for days in (4, 5)] == ["£30", "£45"]


def test_an_offer_may_name_the_regular_price(asking):
    ask = asking((1, ASKED, "The Heron stool is on offer at £39 until 30 June, normally £52."))
    assert [ask(product="heron stool", later=days) for days in (0, 20)] == ["£39", "£52"]


def test_an_announced_price_starts_on_its_day(asking):
    ask = asking(REGULAR, (2, ASKED, "It's £45 now, and goes up to £49 from 1 July."))
    assert [ask(product="heron stool", later=days) for days in (0, 20)] == ["£45", "£49"]


@pytest.mark.parametrize(
    "exchange",
    [
        (ASKED, "Just for you, I can do it for £20."),
        ("my heron stool arrived broken", "So sorry! We've refunded £20 to your card."),
        ("is the heron stool £20?", "Let me check and get back to you."),
    ],
    ids=["deal", "refund", "claim"],
)
def test_what_is_not_the_brands_public_price_is_no_fact(asking, exchange):
    assert is_held(asking((5, *exchange))(product="heron stool"))


def test_a_discontinued_product_loses_its_price(asking):
    ask = asking(REGULAR, (5, ASKED, "Sorry, the Heron stool has been discontinued."))
    assert is_held(ask(product="heron stool"))


def test_a_variant_has_its_own_price(asking):
    ask = asking(*FERNWOOD[1:3])
    prices = [ask(product="heron stool", variant=size) for size in (None, "large", "mini")]
    assert prices == ["£52", "£70", Reason.UNKNOWN_VARIANT]


def test_sizes_in_one_reply_are_told_apart(asking):
    ask = asking((5, "how much is the linnet lamp", "The small is £30 and the large is £48."))
    prices = [ask(product="linnet lamp", variant=size) for size in ("small", "large", None)]
    assert prices == ["£30", "£48", Reason.AMBIGUOUS]


def test_products_in_one_reply_are_told_apart(asking):
    reply = "The Wren shelf is £20, the Vole hook is £7 and the Otter bench is £210."
    ask = asking((5, "can I have your prices please", reply))
    prices = [ask(product=name) for name in ("wren shelf", "vole hook", "otter bench")]
    assert prices == ["£20", "£7", "£210"]


def test_a_price_is_told_from_its_postage(asking):
    ask = asking((5, ASKED, "The Heron stool is £52, plus £6 for delivery."))
    assert ask(product="heron stool") == "£52"


def test_a_starting_price_stays_one(asking):
    ask = asking((5, "how much is the otter bench", "The Otter bench starts from £210."))
    assert ask(product="otter bench").lower() == "from £210"


def test_yes_and_no_are_read_from_bare_replies(asking):
    ask = asking((9, "do you ship to peru", "We sure do!"), (8, "ship to chile?", "Afraid not."))
    answers = [ask("ships_to", place=place) for place in ("peru", "chile", "ecuador")]
    assert answers == [True, False, Reason.NEVER_STATED]


def test_an_exception_is_a_no(asking):
    ask = asking((9, "do you ship to the eu", "We ship to all of the EU except Malta."))
    assert [ask("ships_to", place=place) for place in ("lyon", "malta")] == [True, False]


def test_one_reply_gives_a_yes_a_cost_and_a_time(asking):
    ask = asking(HOME_RATE, CANADA)
    answers = [ask(t, place="canada") for t in ("ships_to", "shipping_cost", "shipping_time")]
    assert answers == [True, "£18", "7-10 days"]


def test_each_service_has_its_own_rate(asking):
    ask = asking(HOME_RATE, CANADA, (9, "how much is express delivery", "Express is £9."))
    assert (ask("shipping_cost"), ask("shipping_cost", service="express")) == ("£4.50", "£9")


def test_a_delivery_time_keeps_its_unit(asking):
    ask = asking((9, "how long does delivery take", "Delivery takes 3-5 working days."))
    assert ask("shipping_time") == "3-5 working days"


def test_a_threshold_is_not_a_cost(asking):
    ask = asking(HOME_RATE, (5, "is there free shipping", "Shipping is free on orders over £60."))
    assert (ask("free_shipping"), ask("shipping_cost")) == ("£60", "£4.50")


def test_a_threshold_keeps_its_condition(asking):
    ask = asking((5, "is there free shipping", "It's free over £60, excluding furniture."))
    assert (ask("free_shipping"), ask.finding.condition) == ("£60", "excluding furniture")


def test_a_stockist_gets_its_yes_or_no(asking):
    ask = asking(
        (9, "any stockists in york", "Yes! Tansy Homeware in York stocks us."),
        (8, "are you sold in quennell home", "No, we're not in Quennell Home, sorry."),
    )
    answers = [ask("stockist", stockist=s) for s in ("york", "tansy homeware", "quennell home")]
    assert answers == [True, True, False]
