"""What is read or settled once, and when it has to be done again."""

from datetime import timedelta

import pytest

from bot.sheet import line_fields
from knowledge.derivation import HISTORY_LOCK
from knowledge.erasure import remove_messages
from knowledge.history import add_messages
from knowledge.lookup import Knowledge
from knowledge.reading_ahead import read_ahead
from knowledge.records import Policy, Question, Topic
from knowledge.saved_sheets import load_sheet, stamp_of
from knowledge.sheet import price_sheet
from knowledge.store.tables import MessageRow, SheetRow
from tests.history import ACCOUNT, FERNWOOD, NOW, messages

pytestmark = pytest.mark.both_databases


class Watched:
    def __init__(self, reader):
        self.version, self.is_word, self._reader = reader.version, reader.is_word, reader
        self.contexts = []

    def read(self, pairs):
        self.contexts += [context for _, context in pairs]
        return self._reader.read(pairs)


@pytest.fixture
def watched(store, reader):
    add_messages(store, messages(FERNWOOD[1:2] + FERNWOOD[5:7]))
    return Watched(reader)


def sheet(store, reader, now=NOW):
    return price_sheet(Knowledge(store, reader, Policy()), ACCOUNT, now)


def test_a_saved_sheet_is_the_settled_one_and_only_holds_for_its_time_and_policy(store, watched):
    lines, stamp = sheet(store, watched), stamp_of(watched.version, Policy())
    saved = load_sheet(store, ACCOUNT, stamp, NOW)
    assert saved == lines and list(map(line_fields, saved)) == list(map(line_fields, lines))
    assert load_sheet(store, ACCOUNT, stamp, NOW - timedelta(days=15)) is None
    stricter = stamp_of(watched.version, Policy(max_age=timedelta(days=5)))
    assert load_sheet(store, ACCOUNT, stricter, NOW) is None
    assert {line.status for line in sheet(store, watched, NOW + timedelta(200))} == {"stale"}


def test_only_a_new_exchange_is_read_after_an_import(store, watched):
    sheet(store, watched)
    watched.contexts.clear()
    add_messages(store, messages([(1, "how much is the wren shelf", "The Wren shelf is £20.")]))
    assert "Wren shelf" in [line.subject for line in sheet(store, watched)]
    assert all("wren shelf" in context for context in watched.contexts)


def test_the_saved_sheet_goes_with_an_erased_message(store, watched):
    sheet(store, watched)
    with store.read() as session:
        assert "heron" in session.get(SheetRow, ACCOUNT).lines
        rows = session.query(MessageRow).filter(MessageRow.text.contains("stool")).all()
    with store.lock(HISTORY_LOCK):
        remove_messages(store, rows)
    with store.read() as session:
        assert session.get(SheetRow, ACCOUNT) is None


def test_reading_ahead_ends_and_spares_the_first_question_most_of_its_readings(store, watched):
    knowledge = Knowledge(store, watched, Policy())
    assert [read_ahead(store, knowledge, NOW) for _ in range(4)] == [True, True, True, False]
    watched.contexts.clear()
    found = knowledge.look_up(ACCOUNT, Question(Topic.PRICE, "heron stool"), NOW)
    assert found.value.text == "£52" and len(watched.contexts) <= 1  # its condition
