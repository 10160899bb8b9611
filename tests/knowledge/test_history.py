import sqlite3
from contextlib import closing

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import create_engine, delete, update

from bot.home import DATABASE_FILE, open_sqlite
from knowledge import derivation
from knowledge.accounts import account_names
from knowledge.history import add_messages, refresh_derived, summarise
from knowledge.profile import Profile
from knowledge.retrieval import open_shelf
from knowledge.store.errors import StoreError
from knowledge.store.tables import AccountRow, PassageRow
from tests.history import ACCOUNT, FERNWOOD, NOW, messages

pytestmark = pytest.mark.both_databases


def test_importing_twice_adds_nothing(store):
    assert add_messages(store, messages(FERNWOOD[:4])) == 8
    assert add_messages(store, messages(FERNWOOD)) == 2 * len(FERNWOOD) - 8
    before = summarise(store, ACCOUNT)
    assert add_messages(store, messages(FERNWOOD)) == 0
    assert summarise(store, ACCOUNT) == before
    assert before.passages == len(FERNWOOD)


def test_an_undated_repeat_is_kept_and_as_of_dates_it_later(store):
    twice = messages([(None, "price?", "£5")] * 2)
    assert add_messages(store, twice) == 4
    assert summarise(store, ACCOUNT).undated == 2
    assert add_messages(store, twice, as_of=NOW) == 0
    assert summarise(store, ACCOUNT).undated == 0


def test_a_failed_import_leaves_nothing_behind(store, monkeypatch):
    def fail(*_):
        raise OSError("disk full")

    monkeypatch.setattr(derivation, "terms_of", fail)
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
    towns = [(9, f"postage to {town}?", "It's $9.") for town in ("Brisbane", "Hobart", "Canada")]
    add_messages(store, messages(towns))
    assert open_shelf(store, ACCOUNT, NOW).profile == Profile("AUD", "AU")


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
    config.set_main_option("script_location", "knowledge.store:migrations")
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
