import pytest

from ingest.records import Passage
from knowledge.statements.locale import Locale, learn_locale
from tests.history import NOW


def learned(amount, *places):
    asked = [f"can you send it to {place}?" for place in places] or ["how much?"]
    return learn_locale([Passage("t", "", each, f"It's {amount}", NOW) for each in asked])


@pytest.mark.parametrize(
    ("amount", "places", "expected"),
    [
        ("£20", [], ("GBP", "GB", "Europe/London")),
        ("20 quid", [], ("GBP", "GB", "Europe/London")),
        ("Rs 900", [], ("INR", "IN", "Asia/Kolkata")),
        ("$20", ["Seattle", "San Diego"], ("USD", "US", "America/Los_Angeles")),
        ("$20", ["Toronto", "Ottawa", "Japan"], ("CAD", "CA", "America/Toronto")),
        ("$20", ["Auckland", "Dunedin"], ("NZD", "NZ", "Pacific/Auckland")),
        ("€20", ["Galway", "Limerick"], ("EUR", "IE", "Europe/Dublin")),
        ("£20", ["Chicago", "Seattle", "Denver"], ("GBP", "GB", "Europe/London")),
        ("20", ["Nairobi", "Mombasa"], ("KES", "KE", "Africa/Nairobi")),
    ],
)
def test_the_signs_and_the_towns_named_give_the_locale(amount, places, expected):
    assert learned(amount, *places) == Locale(*expected)


@pytest.mark.parametrize(
    ("amount", "places", "currency"),
    [
        ("$20", [], "$"),
        ("$20", ["Canada", "Canada", "Canada"], "$"),
        ("$20", ["Toronto", "Ottawa", "Seattle", "Denver"], "$"),
        ("€20", [], "EUR"),
        ("20", [], None),
    ],
)
def test_where_the_history_cannot_tell_the_home_is_not_guessed(amount, places, currency):
    assert learned(amount, *places) == Locale(currency)


def test_an_empty_history_shows_nothing():
    assert learn_locale([]) == Locale()


def test_a_customers_currency_is_not_the_accounts():
    passage = Passage("t", "", "is it $20, $25 or $30?", "It's £18", NOW)
    assert learn_locale([passage]).currency == "GBP"


def test_settings_overrule_what_was_learned_and_a_new_home_brings_its_zone():
    learnt = Locale("EUR", "IE", "Europe/Dublin")
    assert learnt.with_settings(Locale()) == learnt
    assert learnt.with_settings(Locale(home="FR")) == Locale("EUR", "FR", "Europe/Paris")
    assert learnt.with_settings(Locale(home="FR", timezone="UTC")).timezone == "UTC"
