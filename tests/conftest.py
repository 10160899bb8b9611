import os
from contextlib import closing

import pytest

from bot.home import open_sqlite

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


@pytest.fixture
def store(tmp_path):
    with closing(open_sqlite(tmp_path / "home")) as store:
        yield store
