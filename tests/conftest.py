import os
from contextlib import closing

import pytest

from bot.home.database import open_database, open_sqlite
from tests.fakes.postgresql import HOW_TO_GET_IT, find_programs, postgresql_server

# How to find Python 3.10 and the cache belongs to the machine. The rest must not reach a test.
MACHINE_SETTINGS = ("DMDESK_RASA_PYTHON", "DMDESK_CACHE")


@pytest.fixture(scope="session", autouse=True)
def no_settings_from_outside(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith("DMDESK_") and name not in MACHINE_SETTINGS:
                patch.delenv(name)
        patch.setenv("DMDESK_HOME", str(tmp_path_factory.mktemp("default-home")))
        yield


@pytest.fixture(scope="session")
def reader():
    from qa_model.reader import load_reader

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
        metafunc.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture
def database_url(request):
    """None for the home's own SQLite file."""
    is_server = getattr(request, "param", None) == "postgresql"
    return request.getfixturevalue("create_postgresql")() if is_server else None


@pytest.fixture
def store(tmp_path, database_url):
    with closing(
        open_database(database_url) if database_url else open_sqlite(tmp_path / "home")
    ) as store:
        yield store
