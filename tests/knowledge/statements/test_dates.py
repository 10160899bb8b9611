from datetime import UTC, date, datetime, timedelta

import pytest

from knowledge.statements.locale import Locale
from knowledge.statements.values.dates import offer_end, price_start
from tests.fakes.reader import UK, US
from tests.history import NOW  # Wednesday 18 June 2025

NZ = Locale("NZD", "NZ", "Pacific/Auckland")


def days(window, locale=UK):
    return tuple(locale.day_of(each) for each in window)


@pytest.mark.parametrize(
    ("words", "month", "day"),
    [
        ("today only", 6, 18),
        ("ends tomorrow", 6, 19),
        ("until Thurs", 6, 19),
        ("until the 19th", 6, 19),
        ("ends 19/06", 6, 19),
        ("ends 6/19", 6, 19),
        ("for 48 hours", 6, 20),
        ("until Sunday", 6, 22),
        ("this weekend", 6, 22),
        ("this week", 6, 22),
        ("for a week", 6, 25),
        ("for ten days", 6, 28),
        ("this month", 6, 30),
        ("till the end of June", 6, 30),
        ("20-25 June", 6, 25),
        ("June 20-25", 6, 25),
        ("until the 2nd", 7, 2),
        ("through 3 July", 7, 3),
        ("until Thursday 3 July", 7, 3),
        ("until 2025-07-03", 7, 3),
        ("ended 10 June", 6, 10),
        (None, 6, 21),
    ],
)
def test_an_offer_ends_on_the_day_that_it_names(words, month, day):
    assert days(offer_end(words, NOW, UK)) == (date(2025, month, day),) * 2


@pytest.mark.parametrize(
    ("words", "said", "last"),
    [
        ("until Jan 2", (2025, 12, 18), (2026, 1, 2)),
        ("until December 2", (2025, 11, 25), (2025, 12, 2)),
        ("until Christmas", (2025, 12, 1), (2025, 12, 25)),
        ("until Christmas Eve", (2025, 12, 1), (2025, 12, 24)),
        ("until New Year's Eve", (2025, 12, 20), (2025, 12, 31)),
        ("until Cyber Monday", (2025, 11, 25), (2025, 12, 1)),
    ],
)
def test_a_date_with_no_year_is_the_next_such_day(words, said, last):
    assert days(offer_end(words, datetime(*said, 12, tzinfo=UTC), UK)) == (date(*last),) * 2


@pytest.mark.parametrize(("locale", "last"), [(UK, date(2025, 8, 7)), (US, date(2025, 7, 8))])
def test_figures_are_in_the_accounts_own_order(locale, last):
    assert locale.day_of(offer_end("ends 7/8", NOW, locale).latest) == last


@pytest.mark.parametrize(
    ("locale", "midnight"), [(UK, (18, 23)), (US, (19, 7)), (NZ, (19, 12)), (Locale(), (19, 0))]
)
def test_today_ends_at_the_brands_own_midnight(locale, midnight):
    ends = offer_end("today only", NOW, locale).latest
    assert timedelta(0) <= datetime(2025, 6, *midnight, tzinfo=UTC) - ends <= timedelta(seconds=1)


@pytest.mark.parametrize(
    ("words", "day", "hour"),
    [("for 2 hours", 18, 15), ("until 5pm", 18, 17), ("till noon on Friday", 20, 12)],
)
def test_an_end_that_is_named_to_the_hour_does_not_last_all_day(words, day, hour):
    assert set(offer_end(words, NOW, UK)) == {datetime(2025, 6, day, hour, tzinfo=UK.zone)}


def test_until_a_month_may_mean_its_start_or_its_end():
    first, last = days(offer_end("until August", NOW, UK))
    assert date(2025, 7, 31) <= first <= date(2025, 8, 1) and last == date(2025, 8, 31)


@pytest.mark.parametrize(
    "words", ["while stocks last", "until 31/02", "until June 31", "until the 45th", "🎉"]
)
def test_an_end_that_is_not_understood_is_sure_for_three_days(words):
    assert offer_end(words, NOW, UK).earliest == NOW + timedelta(days=3)


@pytest.mark.parametrize(
    ("words", "month", "day"),
    [
        ("from tomorrow", 6, 19),
        ("from Monday", 6, 23),
        ("after Sunday", 6, 23),
        ("from Wednesday", 6, 25),
        ("on 1 July", 7, 1),
        ("from July", 7, 1),
        ("from the 1st", 7, 1),
        ("in two weeks", 7, 2),
    ],
)
@pytest.mark.parametrize("locale", [UK, US])
def test_a_price_starts_as_its_day_begins_for_the_brand(words, month, day, locale):
    assert set(price_start(words, NOW, locale)) == {datetime(2025, month, day, tzinfo=locale.zone)}


def test_a_start_some_time_next_month_spans_the_month():
    assert days(price_start("next month", NOW, UK)) == (date(2025, 7, 1), date(2025, 7, 31))


@pytest.mark.parametrize("words", [None, "soon"])
def test_a_start_with_no_day_has_no_bound(words):
    assert price_start(words, NOW, UK).latest is None
