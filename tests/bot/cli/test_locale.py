"""`[locale.ACCOUNT]`, and what an import proposes for it."""

import json

import pytest

from bot.home.errors import UserError
from bot.home.opening import locales_of
from bot.home.settings import load_settings
from knowledge.statements.locale import Locale
from tests.commands import run
from tests.history import ACCOUNT, write_csv

pytestmark = pytest.mark.model

AUSTRALIAN = [
    (9, "how much is postage to Melbourne", "It's $9."),
    (8, "do you deliver to Geelong", "We do, for $12."),
    (7, "and to Ballarat?", "That one is $14."),
]
NOWHERE = [(9, "how much is the stool", "It's $52."), (8, "and the lamp?", "That one is $30.")]


def set_locale(home, text):
    home.mkdir(exist_ok=True)
    (home / "dmdesk.toml").write_text(f"[locale.{ACCOUNT}]\n{text}")


def import_history(home, exchanges, *options):
    path = write_csv(home.parent / "dms.csv", exchanges)
    result = run(home, "import", path, "--no-facts", *options, COLUMNS="200")
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_an_import_proposes_a_locale_and_the_settings_overrule_it(tmp_path):
    home = tmp_path / "home"
    shown = import_history(home, AUSTRALIAN)
    assert "currency AUD, home AU, timezone Australia/Melbourne" in shown
    assert f"If that is wrong, set [locale.{ACCOUNT}] in dmdesk.toml" in shown
    set_locale(home, 'currency = "NZD"\nhome = "NZ"')
    assert json.loads(import_history(home, AUSTRALIAN, "--json"))["locales"] == {
        ACCOUNT: {"currency": "NZD", "home": "NZ", "timezone": "Pacific/Auckland"}
    }


def test_an_import_asks_for_what_it_cannot_tell(tmp_path):
    shown = import_history(tmp_path / "home", NOWHERE)
    assert f"What is its home and timezone? Set that under [locale.{ACCOUNT}]" in shown


def test_values_are_read_in_any_letter_case(tmp_path):
    set_locale(tmp_path, 'currency = "ghs"\nhome = "gh"\ntimezone = "africa/accra"')
    locales = locales_of(load_settings(home=tmp_path))
    assert locales == {ACCOUNT: Locale("GHS", "GH", "Africa/Accra")}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('currency = "pounds"', "currency: .*'pounds' is no currency's code.*GBP"),
        ('currency = "$"', "currency: .*like GBP"),
        ('home = "UK"', "home: .*'UK' is no country's code.*GB"),
        ("home = 44", "home: .*string"),
        ('timezone = "London"', "timezone: .*Europe/London"),
        ('timezone = ""', "timezone: .*no time zone"),
        ('country = "GB"', "country: .*not permitted"),
    ],
)
def test_a_bad_value_is_refused_by_its_name(tmp_path, line, message):
    set_locale(tmp_path, line)
    with pytest.raises(UserError, match=rf"locale\.{ACCOUNT}\.{message}"):
        load_settings(home=tmp_path)


def test_a_bad_value_stops_an_import_before_anything_is_stored(tmp_path):
    set_locale(home := tmp_path / "home", 'timezone = "Mars/Olympus"')
    result = run(home, "import", write_csv(tmp_path / "dms.csv"))
    assert result.returncode == 1
    assert "is no time zone" in result.stderr and "Traceback" not in result.stderr
    assert [path.name for path in home.iterdir()] == ["dmdesk.toml"]
