import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import create_engine, delete, update

from bot.home.database import DATABASE_FILE, open_sqlite
from knowledge.history import derivation
from knowledge.history.accounts import account_names, account_state
from knowledge.history.adding import add_messages, refresh_derived, summarise
from knowledge.statements.locale import Locale
from knowledge.store.errors import StoreError
from knowledge.store.tables import AccountRow, PassageRow
from knowledge.topics.findings import Question, Reason
from tests.history import ACCOUNT, FERNWOOD, NOW, messages
from tests.knowledge.history.brands import plain, priced

pytestmark = pytest.mark.both_databases


def test_importing_twice_adds_nothing(store):
    assert add_messages(store, messages(FERNWOOD[:4])) == 8
    assert add_messages(store, messages(FERNWOOD)) == 2 * len(FERNWOOD) - 8
    before = summarise(store, ACCOUNT)
    assert add_messages(store, messages(FERNWOOD)) == 0
    assert summarise(store, ACCOUNT) == before
    assert before.passages == len(FERNWOOD)


def test_an_undated_repeat_is_kept_and_as_of_dates_it_later(brand, store):
    twice = brand.messages(*[priced(None, "£45")] * 2)
    assert add_messages(store, twice) == 4
    assert summarise(store, ACCOUNT).undated == 2
    assert add_messages(store, twice, as_of=NOW) == 0
    assert summarise(store, ACCOUNT).undated == 0


def test_undated_history_is_sent_only_once_it_has_been_dated(brand, store):
    brand.add(priced(None, "£45"))
    assert brand.price() is Reason.UNDATED
    add_messages(store, brand.messages(priced(None, "£45")), as_of=NOW - timedelta(days=3))
    assert brand.price() == "£45"


def test_a_message_that_was_placed_in_a_time_zone_is_not_new_to_a_later_import(store):
    def placed(message):
        return replace(message, sent_at=message.sent_at - timedelta(hours=9))

    assert add_messages(store, messages(FERNWOOD[:2]), placed=placed) == 4
    assert add_messages(store, messages(FERNWOOD[:2])) == 0


def test_a_failed_import_leaves_nothing_behind(store, monkeypatch):
    def fail(*_):
        raise OSError("disk full")

    monkeypatch.setattr(derivation, "_write_account", fail)
    with pytest.raises(OSError, match="disk full"):
        add_messages(store, messages(FERNWOOD))
    assert account_names(store) == []
    monkeypatch.undo()
    assert add_messages(store, messages(FERNWOOD)) == len(messages(FERNWOOD))


def test_passages_from_another_version_are_derived_again(store):
    add_messages(store, messages(FERNWOOD))
    with store.write() as session:
        session.execute(delete(PassageRow))
        session.execute(update(AccountRow).values(derivation=0))
    refresh_derived(store)
    assert summarise(store, ACCOUNT).passages == len(FERNWOOD)


def test_a_dollar_accounts_home_is_where_its_customers_towns_are(store):
    towns = ("Brisbane", "Cairns", "Hobart", "Canada")
    add_messages(store, messages([(9, f"postage to {town}?", "It's $9.") for town in towns]))
    assert account_state(store, ACCOUNT).locale == Locale("AUD", "AU", "Australia/Brisbane")


def test_the_settings_overrule_the_locale_that_was_learned(brand):
    brand.add(priced(9, "£45"), priced(8, "£7", "Vole hook"), priced(5, "€60", "Stoat rug"))
    assert brand.price("stoat rug") != "€60"
    irish = brand.restarted({ACCOUNT: Locale("EUR", "IE")})
    assert plain(irish.look_up(ACCOUNT, Question("price", "stoat rug"), NOW)) == "€60"


def test_an_account_knows_only_what_it_said_itself(brand):
    assert brand.price() is Reason.NO_HISTORY
    brand.add(priced(5, "$60"), account="fernwood_us")
    brand.add(priced(5, "£7", "Vole hook"))
    assert brand.price() is Reason.NEVER_STATED
    assert brand.price(account="fernwood_us") == "$60"


def test_nothing_is_known_before_it_was_said(brand):
    brand.add(priced(90, "£45"), priced(5, "£52"))
    prices = [brand.price(now=NOW - timedelta(days)) for days in (0, 30, 99, 0)]
    assert prices == ["£52", "£45", Reason.NEVER_STATED, "£52"]


def test_a_file_that_is_not_a_database_is_left_alone(tmp_path):
    (tmp_path / DATABASE_FILE).write_text("my notes " * 100)
    with pytest.raises(StoreError, match="not a database"):
        open_sqlite(tmp_path)
    assert (tmp_path / DATABASE_FILE).read_text() == "my notes " * 100


def test_a_newer_releases_database_is_refused(tmp_path):
    open_sqlite(tmp_path).close()
    with sqlite3.connect(tmp_path / DATABASE_FILE) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StoreError, match="newer dmdesk"):
        open_sqlite(tmp_path)


@pytest.mark.parametrize("revision", ["0001", "0002"])
def test_an_older_database_opens_whole(tmp_path, revision):
    config = Config()
    config.set_main_option("script_location", "bot.home:migrations")
    engine = create_engine(f"sqlite:///{tmp_path / DATABASE_FILE}")
    with engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, revision)
        connection.exec_driver_sql("INSERT INTO accounts (name, derivation) VALUES ('old', 1)")
        connection.exec_driver_sql(
            "INSERT INTO messages (key, account, thread, sender, from_brand, text) "
            "VALUES ('k', 'old', 't', 'old', 1, 'The stool is £5.')"
        )
    engine.dispose()
    with closing(open_sqlite(tmp_path)) as store:
        refresh_derived(store)
        assert (summarise(store, "old").messages, summarise(store, "old").passages) == (1, 1)
