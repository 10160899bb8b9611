"""Fixtures that the conftest files of the desk, Meta, Slack and server tests import."""

import pytest

from bot.slack.client import open_client
from bot.slack.publisher import Publisher
from tests.fakes.counter import Counter
from tests.fakes.desk import open_desk
from tests.fakes.slack import fake_slack


@pytest.fixture
def desk(tmp_path, monkeypatch, database_url, put_database):
    if not database_url:
        put_database(tmp_path)
    with open_desk(tmp_path, monkeypatch, database_url) as opened:
        yield opened


@pytest.fixture
def slack(desk):
    with fake_slack() as fake:
        desk.setenv(**fake.env)
        yield fake


@pytest.fixture
def publish(desk, slack):
    """A function that shows Slack all that it may be shown now, and returns its cards."""

    def run():
        publisher = Publisher(desk.store, desk.settings, open_client(desk.settings.env))
        while publisher.publish_next():
            pass
        return slack.cards

    return run


@pytest.fixture
def counter(desk):
    return Counter(desk)
