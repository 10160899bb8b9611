from pathlib import Path

import pytest

from ingest.lists.price_list import is_price_list, read_price_list
from tests.ingest.files import save


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = save(tmp_path / "prices.csv", content)
        assert is_price_list(path)
        return read_price_list(path, **options)

    return read


@pytest.fixture
def fault():
    return lambda name: (Path(__file__).parent / "faults" / f"{name}.csv").read_bytes()
