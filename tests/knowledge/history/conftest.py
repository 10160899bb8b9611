import pytest

from tests.knowledge.history.brands import Brand


@pytest.fixture
def brand(store):
    return Brand(store)
