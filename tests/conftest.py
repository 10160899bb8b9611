import os
import shutil
import ssl
from contextlib import closing
from functools import cache

import pytest
import sqlalchemy

from bot.home.database import DATABASE_FILE, open_database, open_sqlite
from bot.home.files import make_folder
from qa_model.reader import load_reader
from tests.fakes.postgresql import HOW_TO_GET_IT, find_programs, postgresql_server

# How to find Python 3.10 and the cache belongs to the machine. The rest must not reach a test.
MACHINE_SETTINGS = ("DMDESK_RASA_PYTHON", "DMDESK_CACHE")
NEEDS = {"browser": "browser", "create_postgresql": "postgresql"}


@pytest.fixture(scope="session", autouse=True)
def no_settings_from_outside(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith("DMDESK_") and name not in MACHINE_SETTINGS:
                patch.delenv(name)
        patch.setenv("DMDESK_HOME", str(tmp_path_factory.mktemp("default-home")))
        yield


@pytest.fixture(scope="session", autouse=True)
def setting_up_once():
    """Hundreds of tests would each load the certificates and readers, and compile the same SQL."""
    dialects, compiled = {}, {}

    def create_engine(url, **options):
        engine = sqlalchemy.create_engine(url, **options)
        if engine.dialect.name == "sqlite":
            engine.dialect = dialects.setdefault("sqlite", engine.dialect)
            engine.update_execution_options(compiled_cache=compiled)
        return engine

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("knowledge.store.database.create_engine", create_engine)
        patch.setattr("ssl.create_default_context", cache(ssl.create_default_context))
        patch.setattr("knowledge.history.lookup.load_reader", cache(load_reader))
        yield


@pytest.fixture(scope="session")
def reader():
    return load_reader()


@pytest.fixture(scope="session")
def create_postgresql():
    """A function that gives the URL of a new database."""
    if not (programs := find_programs()):
        (pytest.fail if os.environ.get("REQUIRE_ALL_TESTS") else pytest.skip)(HOW_TO_GET_IT)
    with postgresql_server(programs) as create:
        yield create


def pytest_generate_tests(metafunc):
    if (
        metafunc.definition.get_closest_marker("both_databases")
        and "database_url" in metafunc.fixturenames
    ):
        kinds = ["sqlite", pytest.param("postgresql", marks=pytest.mark.postgresql)]
        metafunc.parametrize("database_url", kinds, indirect=True)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        for fixture in NEEDS.keys() & set(item.fixturenames):
            item.add_marker(NEEDS[fixture])


@pytest.fixture(autouse=True)
def no_model_without_its_mark(request, monkeypatch):
    def refuse(*_):
        pytest.fail("This test runs a reader. Mark it `model`.")

    if not request.node.get_closest_marker("model"):
        monkeypatch.setattr("qa_model.reader.BertNetReader.read", refuse)


@pytest.fixture
def database_url(request):
    """None for the home's own SQLite file."""
    is_server = getattr(request, "param", None) == "postgresql"
    return request.getfixturevalue("create_postgresql")() if is_server else None


@pytest.fixture(scope="session")
def put_database(tmp_path_factory):
    """A function that gives a home an empty database, quicker than migrating one."""
    open_sqlite(folder := tmp_path_factory.mktemp("migrated")).close()
    return lambda home: shutil.copy(folder / DATABASE_FILE, make_folder(home))


@pytest.fixture
def store(tmp_path, database_url, put_database):
    if not database_url:
        put_database(tmp_path / "home")
    with closing(
        open_database(database_url) if database_url else open_sqlite(tmp_path / "home")
    ) as store:
        yield store
