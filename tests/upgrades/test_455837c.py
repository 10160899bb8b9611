"""A home and a backup that the release wrote. 455837c/README.md says how."""

import json
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from zipfile import ZipFile

import pytest
from sqlalchemy import select, text

from bot.curation.sheet import line_fields
from bot.desk.privacy.backups import restore
from bot.desk.privacy.retention import describe_retention, expire
from bot.home.backups import own_backups, unpack
from bot.home.database import DATABASE_FILE, REVISION, open_store
from bot.home.opening import open_knowledge
from bot.home.settings import load_settings
from ingest.histories.export import read_export
from knowledge.facts import verdicts
from knowledge.facts.lines import line_with_id
from knowledge.history.adding import add_messages
from knowledge.history.rulings import add_rulings
from knowledge.history.sheets import price_sheet
from knowledge.store.tables import MessageRow, RulingRow
from knowledge.topics.findings import Question, Reason
from tests.history import ACCOUNT, NOW, write_csv
from tests.knowledge.history.brands import plain
from tests.upgrades.inbox import EXCHANGES, READER

pytestmark = [pytest.mark.both_databases, pytest.mark.model]

WRITTEN = Path(__file__).with_name("455837c")
FACTS = json.loads((WRITTEN / "facts.json").read_text("utf-8"))
RULED = {
    Question("price", "wren shelf"): "£26",
    Question("price", "heron stool"): "£55",
    Question("price", "linnet lamp", "large"): "£50",
    Question("price", "vole hook"): Reason.RETIRED,
    Question("price", "stoat rug"): "£90",
    Question("price", "marten mirror", "small"): "£40",
    Question("price", "marten mirror", "large"): "£65",
    Question("price", "dipper tray"): "£14",
    Question("ships_to", place="brazil"): True,
    Question("shipping_cost"): "£4.50",
    Question("shipping_cost", service="express"): "£11",
    Question("shipping_cost", place="toronto"): "£21",
    Question("shipping_cost", place="the usa"): Reason.RETIRED,
}


@pytest.fixture(params=["home", "backup"])
def settings(request, tmp_path, monkeypatch, database_url):
    """A home gets into PostgreSQL by a restore, and home.zip has a backup's layout."""
    archive, home = WRITTEN / f"{request.param}.zip", tmp_path / "home"
    if database_url:
        monkeypatch.setenv("DMDESK_DATABASE_URL", database_url)
    if request.param == "backup" or database_url:
        restore(load_settings(home=home), archive)
    else:
        with ZipFile(archive) as files:
            files.extractall(home)
    return load_settings(home=home, now=NOW.isoformat())


@pytest.fixture
def store(settings):
    with closing(open_store(settings)) as store:
        yield store


@pytest.fixture(params=["markup", "shipped"])
def knowledge(request, settings, store):
    reader = READER if request.param == "markup" else request.getfixturevalue("reader")
    return open_knowledge(settings, store, reader)


def test_it_opens_at_the_newest_revision_with_its_settings_and_whole_record(
    settings, store, tmp_path
):
    with ZipFile(WRITTEN / "home.zip") as files:
        untouched = files.extract(DATABASE_FILE, tmp_path)
    open_knowledge(settings, store, READER)
    with closing(sqlite3.connect(untouched)) as old, store.read() as session:
        assert old.execute("SELECT version_num FROM alembic_version").fetchall() == [("0005",)]
        assert session.scalar(text("SELECT version_num FROM alembic_version")) == REVISION
        for table, count in ((MessageRow, 2 * len(EXCHANGES)), (RulingRow, len(RULED))):
            rows = session.execute(select(table.__table__).order_by(table.id)).mappings().all()
            cursor = old.execute(f"SELECT * FROM {table.__tablename__} ORDER BY id")
            names = [column[0] for column in cursor.description]
            assert [[as_stored(row[n]) for n in names] for row in rows] == list(map(list, cursor))
            assert len(rows) == count
    assert (settings.brand.conflict_days, settings.brand.accounts[0].name) == (10, ACCOUNT)


def as_stored(value):
    return f"{value:%Y-%m-%d %H:%M:%S.%f}" if isinstance(value, datetime) else value


def test_the_export_that_it_was_made_from_adds_nothing(store, tmp_path):
    export = read_export(write_csv(tmp_path / "dms.csv", EXCHANGES))
    assert (len(export.messages), add_messages(store, export.messages)) == (40, 0)


def test_every_ruling_is_in_force(knowledge):
    found = {question: knowledge.look_up(ACCOUNT, question, NOW) for question in RULED}
    assert {question: plain(finding) for question, finding in found.items()} == RULED
    assert found[Question("shipping_cost", place="toronto")].condition == "tracked only"


def test_every_id_still_names_its_fact_with_its_value_and_its_status(knowledge):
    def shown(fact):
        return [fact[key] for key in ("topic", "value", "status", "source")]

    lines = price_sheet(knowledge, ACCOUNT, NOW)
    found = {old["id"]: shown(line_fields(line_with_id(lines, old["id"]))) for old in FACTS}
    assert found == {old["id"]: shown(old) for old in FACTS}


@pytest.mark.parametrize("settings", ["home"], indirect=True)
def test_a_sheet_that_the_release_had_saved_shows_the_same_ids(knowledge):
    shown = {line.id for line in price_sheet(knowledge, ACCOUNT, NOW)}
    assert shown >= {old["id"] for old in FACTS}


def test_a_fact_that_is_named_anew_can_be_ruled_on_by_its_old_id(knowledge, store):
    (old,) = (fact["id"] for fact in FACTS if fact["subject"] == "Tansy")
    line, later = line_with_id(price_sheet(knowledge, ACCOUNT, NOW), old), NOW + timedelta(1)
    assert line and line.subject == "Tansy Homeware"
    add_rulings(store, ACCOUNT, [verdicts.correct(line, "no", None, "GBP", "ana", later)])
    assert line_with_id(price_sheet(knowledge, ACCOUNT, later), old).fact.value is False


def test_nothing_expires_until_the_brand_has_chosen(settings, store):
    later = load_settings(home=settings.env.home, now=(NOW + timedelta(800)).isoformat())
    knowledge = open_knowledge(later, store, READER)
    assert not expire(store, later, knowledge) and "until you choose" in describe_retention(
        store, later
    )
    before = list(map(line_fields, price_sheet(knowledge, ACCOUNT, NOW)))
    chosen = later.model_copy(
        update={"brand": later.brand.model_copy(update={"retention_days": 30})}
    )
    while expire(store, chosen, knowledge):
        pass
    with store.read() as session:
        assert session.scalars(select(MessageRow)).all() == []
    assert list(map(line_fields, price_sheet(knowledge, ACCOUNT, NOW))) == before


def test_the_database_is_saved_as_it_was_before_it_is_migrated(tmp_path):
    with ZipFile(WRITTEN / "home.zip") as files:
        files.extractall(home := tmp_path / "home")
        files.extractall(tmp_path / "was")
    (home / DATABASE_FILE).chmod(0o644)
    open_store(load_settings(home=home)).close()
    [saved] = own_backups(home, "before-migration")
    unpack(saved, tmp_path / "saved")
    dumps = []
    for folder in ("was", "saved"):
        with closing(sqlite3.connect(tmp_path / folder / DATABASE_FILE)) as database:
            dumps.append(
                {
                    line
                    for line in database.iterdump()
                    if line.startswith("INSERT") and "sqlite_seq" not in line
                }
            )
    assert dumps[0] == dumps[1]
    assert {path.stat().st_mode & 0o77 for path in (saved, home / DATABASE_FILE)} == {0}
