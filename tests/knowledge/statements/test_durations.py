import pytest

from knowledge.statements.records import STANDARD
from knowledge.statements.values.durations import duration_at, parse_duration
from knowledge.statements.values.services import service_named


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("3-5 days", "three to five days"),
        ("3-5 days", "between 3 and 5 days"),
        ("3-5 working days", "3–5 business days"),
        ("3-5 working days", "3 to 5 weekdays"),
        ("a week", "1 wk"),
        ("a couple of days", "2 days"),
        ("a day or two", "1-2 days"),
        ("48hrs", "48 hours"),
    ],
)
def test_two_wordings_of_one_time_are_equal(one, other):
    assert parse_duration(one) == parse_duration(other) is not None


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("3-5 working days", "3-5 days"),
        ("next working day", "next day"),
        ("3-5 days", "3-5 weeks"),
        ("3-5 days", "3-6 days"),
        ("same day", "next day"),
        ("1.5 weeks", "1-5 weeks"),
    ],
)
def test_other_numbers_or_another_unit_make_another_time(one, other):
    assert None is not parse_duration(one) != parse_duration(other) is not None


@pytest.mark.parametrize(
    "written",
    ["3-5 working days", "up to 10 days", "about a week", "5 days to 2 weeks", "half an hour"],
)
def test_a_span_on_part_of_a_time_gets_all_of_it_or_nothing(written):
    text = f"It takes {written} to arrive"
    last = len("It takes " + written)
    assert getattr(duration_at(text, last - 2, last), "text", written) == written


@pytest.mark.parametrize("text", ["soon", "3-5", "2 days or 3 weeks by sea"])
def test_words_with_no_single_time_give_none(text):
    assert duration_at(text, 0, len(text)) is None


@pytest.mark.parametrize(
    ("one", "other"),
    [("next day", "Next-Day delivery"), ("express", "expedited"), ("regular post", STANDARD)],
)
def test_two_wordings_of_one_service_share_a_name(one, other):
    assert service_named(one) == service_named(other)


def test_services_that_differ_keep_their_own_names():
    names = ["standard", "express", "next day", "same day", "economy", "pallet courier"]
    assert len(set(map(service_named, names))) == len(names)
