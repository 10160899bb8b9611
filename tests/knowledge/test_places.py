import pytest

from knowledge.places.resolving import home_area, places_in, resolve


@pytest.mark.parametrize(
    ("name", "home", "country"),
    [
        ("birmingham", "GB", "GB"),
        ("birmingham alabama", "GB", "US"),
        ("london, ontario", "GB", "CA"),
        ("kent", "GB", "GB"),
        ("co. cork", "IE", "IE"),
        ("perth", "GB", None),
        ("dublin", "US", "IE"),
        ("georgia", "US", "US"),
        ("georgia", "GB", None),
        ("the netherlands", None, "NL"),
        ("the states", "GB", "US"),
        ("U.S.A.", "GB", "US"),
        ("austrailia", None, "AU"),
        ("austria", None, "AT"),
        ("new mexico", None, "US"),
        ("mexico beach", None, None),
        ("sao paulo", None, "BR"),
        ("northern ireland", "IE", "GB"),
        ("canada orders", "US", "CA"),
        ("canadians", "US", "CA"),
    ],
)
def test_a_name_means_the_likeliest_place_for_the_account_or_none(name, home, country):
    assert resolve(name, home).country == country


@pytest.mark.parametrize(
    ("name", "whole", "expected"),
    [
        ("leeds", "mainland uk", True),
        ("belfast", "the uk", True),
        ("belfast", "mainland uk", False),
        ("inverness", "the highlands", True),
        ("honolulu", "usa", True),
        ("honolulu", "lower 48", False),
        ("lyon", "the eu", True),
        ("norway", "europe", True),
        ("norway", "the eu", False),
        ("jersey", "channel islands", True),
        ("jersey", "the uk", False),
        ("hobart", "tasmania", True),
        ("tenerife", "spain", True),
        ("japan", "worldwide", True),
    ],
)
def test_what_lies_within_what(name, whole, expected):
    assert (resolve(whole, "GB").key in resolve(name, "GB").within) is expected


@pytest.mark.parametrize("name", ["my nan's", "layaway", "PO box", "", "📦"])
def test_what_is_no_place_lies_within_nothing(name):
    place = resolve(name, "GB")
    assert (place.is_known, place.within) == (False, ())


@pytest.mark.parametrize(
    ("name", "reach", "key"),
    [
        ("everywhere", "world", "world"),
        ("outside the country", "abroad", "abroad"),
        ("all over", "nationwide", "GB"),
        ("france", "world", "FR"),
    ],
)
def test_the_readers_reach_stands_for_words_that_name_no_place(name, reach, key):
    assert resolve(name, "GB", reach).key == key


def test_the_mainland_is_the_accounts_own():
    assert resolve("mainland", "GB") == home_area("GB") != resolve("mainland", "US")
    assert (home_area("FR").key, home_area(None)) == ("FR", None)


def test_an_ordinary_word_is_not_a_place():
    assert places_in("nice reading, send the French press to us") == []
    assert [each.key for each in places_in("to the US or Wales")] == ["US", "GB-WLS"]
