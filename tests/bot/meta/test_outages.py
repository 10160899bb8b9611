from datetime import timedelta

import pytest

from bot.desk.tables import AlertRow
from bot.meta import outages
from bot.meta.reading import GraphError
from tests.fakes.assistant import GREETING, PRICE
from tests.fakes.desk import NOW, PAGE
from tests.fakes.loopback import eventually
from tests.fakes.meta import graph_error

pytestmark = pytest.mark.both_databases

MINUTE = timedelta(minutes=1)


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(outages, "PAUSE_SECONDS", 0)


def start(desk):
    outage = outages.Outage(desk.store, desk.settings, desk.settings.brand.accounts[0])
    while outage.step():
        pass
    desk.work()
    return desk.send()


def test_what_came_during_an_outage_is_answered_once_at_the_next_start(desk):
    before = PAGE.past("hello", NOW, "Jo")
    desk.say("hello", customer="id of Jo", mid=before["id"])
    ours = PAGE.past(GREETING, NOW) | {"id": desk.meta.sent[0].mid}
    missed = PAGE.past("price?", NOW + 20 * MINUTE, "Jo")
    desk.meta.conversations.add(PAGE, before, ours, missed)
    desk.wait(hours=1)
    with desk.serving():
        eventually(lambda: PRICE in desk.meta.texts())
    desk.receive(PAGE.message("price?", "id of Jo", NOW + 20 * MINUTE, mid="another id"))
    assert start(desk) == [GREETING, PRICE]


def test_a_first_start_answers_nothing_old_and_a_persons_reply_is_not_talked_over(desk):
    desk.meta.conversations.add(PAGE, PAGE.past("price?", NOW - 10 * MINUTE, "Al"))
    assert start(desk) == []
    said = PAGE.past("price?", NOW + MINUTE, "Jo"), PAGE.past("It is £18", NOW + 5 * MINUTE)
    desk.meta.conversations.add(PAGE, *said)
    desk.wait(hours=1)
    assert start(desk) == []
    assert [card.status for card in desk.cards()] == ["withdrawn"]


def test_the_gap_outlasts_a_failure_and_a_refusal_is_reported(desk):
    start(desk)
    desk.meta.conversations.add(PAGE, PAGE.past("price?", NOW + MINUTE, "Jo"))
    desk.wait(hours=1)
    desk.meta.conversations.script.append(graph_error(4))
    with pytest.raises(GraphError):
        start(desk)
    assert start(desk) == [PRICE]
    desk.meta.conversations.add(PAGE, PAGE.past("price?", NOW + 70 * MINUTE, "Al"))
    desk.wait(hours=1)
    desk.meta.conversations.script.append(graph_error(200))
    assert start(desk) == [PRICE]
    assert "pages_read_engagement" in desk.rows(AlertRow)[0].text
    assert start(desk) == [PRICE, PRICE]
