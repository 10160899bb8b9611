import pytest

from bot.home.errors import UserError
from bot.home.settings import load_settings

ACCOUNT = '[[accounts]]\nname = "Heron"\nplatform = "Instagram"\nid = 1\ntoken_env = "T"\n'


def test_keywords_are_read_in_any_letter_case_and_names_as_written(tmp_path):
    (tmp_path / "dmdesk.toml").write_text(f'mode = "EARNED"\n{ACCOUNT}')
    brand = load_settings(home=tmp_path).brand
    (account,) = brand.accounts
    assert (brand.mode, account.platform, account.name) == ("earned", "instagram", "Heron")


def test_an_unknown_mode_is_refused_with_the_known_ones(tmp_path):
    (tmp_path / "dmdesk.toml").write_text("mode = true")
    with pytest.raises(UserError, match=r"mode: .*'suggest', 'auto' or 'earned'"):
        load_settings(home=tmp_path)
