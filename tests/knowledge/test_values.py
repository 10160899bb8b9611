from datetime import date
from decimal import Decimal

import pytest

from knowledge.offers import offer_end
from knowledge.places import mentions, resolve
from knowledge.values import duration_at, money_at
from knowledge.words import correct, words
from tests.history import NOW


@pytest.mark.parametrize(
    ("written", "amount", "currency"),
    [
        ("$18", "18", "$"),
        ("£8.50", "8.50", "GBP"),
        ("12,50 €", "12.50", "EUR"),
        ("A$1,299", "1299", "AUD"),
        ("1.299,00 €", "1299", "EUR"),
        ("15 quid", "15", "GBP"),
        ("$13.50 USD", "13.50", "USD"),
        ("70p", "0.70", None),
        ("45 cents", "0.45", None),
        ("R250", "250", "ZAR"),
        ("Rs. 999", "999", "INR"),
    ],
)
def test_money_however_it_is_written(written, amount, currency):
    money = money_at(f"It's {written}, thanks", 5, 5 + len(written))
    assert (money.amount, money.currency, money.text) == (Decimal(amount), currency, written)


def test_a_span_must_touch_exactly_one_amount_and_gets_all_of_it():
    text = "£9.50 100g or £30 for 12 shades"
    assert money_at(text, 0, 2).text == "£9.50"
    assert money_at(text, 0, 17) is None
    assert money_at(text, 22, 24) is None


@pytest.mark.parametrize("text", ["€1 299", "$1.5k", "$20-30", "$20 to $30", "$20+", "R1'299"])
def test_part_of_a_number_or_of_a_range_is_no_amount(text):
    assert money_at(text, 0, 2) is None


def test_durations_compare_by_their_numbers():
    assert duration_at("3-5 working days", 0, 3) == duration_at("three to five days", 0, 18)
    assert duration_at("3-5 days", 0, 8) != duration_at("3-5 weeks", 0, 9)
    assert duration_at("between 3 and 5 days", 14, 20).numbers == ("3", "5")
    assert duration_at("soon", 0, 4) is None


@pytest.mark.parametrize(
    ("wording", "day"),
    [
        ("today only", date(2025, 6, 18)),
        ("until Sunday", date(2025, 6, 22)),
        ("through 3 July", date(2025, 7, 3)),
        ("this month", date(2025, 6, 30)),
        ("on sale", date(2025, 6, 21)),
    ],
)
def test_when_an_offer_ends(wording, day):
    assert offer_end(wording, wording, NOW).date() == day


def test_another_date_in_the_reply_is_not_the_offers_end():
    assert offer_end("on sale", "On sale! New colours land 20 August.", NOW).day == 21


def test_an_offers_date_with_no_year_may_be_next_years():
    assert offer_end("until Jan 2", "", NOW.replace(month=12)).date() == date(2026, 1, 2)


@pytest.mark.parametrize(
    ("name", "home", "country"),
    [
        ("birmingham", "GB", "GB"),
        ("birmingham alabama", "GB", "US"),
        ("london, ontario", "GB", "CA"),
        ("kent", "GB", "GB"),
        ("perth", "GB", None),
        ("dublin", "US", "IE"),
        ("georgia", "US", "US"),
        ("georgia", "GB", None),
        ("the netherlands", None, "NL"),
        ("austrailia", None, "AU"),
        ("new mexico", None, "US"),
        ("mexico beach", None, None),
    ],
)
def test_places(name, home, country):
    assert resolve(name, home).country == country


def test_an_ordinary_word_is_not_a_place():
    assert mentions("nice reading, send it to us", "GB") == []
    assert [each.place.key for each in mentions("to the US or Wales", "GB")] == ["US", "GB-WLS"]


def test_sizes_have_one_spelling():
    assert words("a kilo") == words("1 kg") == words("1000g")


@pytest.mark.parametrize(
    ("typed", "meant"), [("stoool", "stool"), ("sotol", "stool"), ("spool", "spool")]
)
def test_a_slip_is_corrected_and_another_word_is_not(typed, meant):
    assert correct(typed, {"stool"}) == meant


@pytest.mark.parametrize(
    ("wording", "day"),
    [
        ("until Thurs", 19),
        ("until the 19th", 19),
        ("ends 19/06", 19),
        ("ends 6/19", 19),
        ("for 2 hours", 18),
    ],
)
def test_short_ways_to_say_when_an_offer_ends(wording, day):
    assert offer_end("", f"It's £30, {wording}", NOW).date() == date(2025, 6, day)


@pytest.mark.parametrize(
    ("text", "read"),
    [("it's around £40", "about £40"), ("it is up to £40", "up to £40"), ("gone up to £40", "£40")],
)
def test_a_hedge_stays_with_its_amount(text, read):
    assert money_at(text, len(text) - 3, len(text)).text == read


def test_the_cents_after_a_euro_sign_are_no_amount():
    assert money_at("12€50", 0, 5) is None
