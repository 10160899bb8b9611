import pytest

from tests.bot.office import Office
from tests.fakes.fixtures import counter, desk, publish, slack

__all__ = ["counter", "desk", "publish", "slack"]


@pytest.fixture
def office(store, tmp_path):
    return Office(store, tmp_path / "home")
