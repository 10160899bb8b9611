"""Fixtures that the conftest files of the desk, Meta, Slack and server tests import."""

import pytest

from tests.fakes.desk import open_desk
from tests.fakes.slack import fake_slack


@pytest.fixture
def desk(tmp_path, monkeypatch):
    with open_desk(tmp_path, monkeypatch) as opened:
        yield opened


@pytest.fixture
def slack(desk):
    with fake_slack() as fake:
        desk.setenv(**fake.env)
        yield fake
