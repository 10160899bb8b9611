import pytest
from sqlalchemy import select

from knowledge.history.accounts import account_state
from knowledge.history.adding import add_messages, summarise
from knowledge.history.derivation import HISTORY_LOCK
from knowledge.history.erasure import (
    losses_of,
    remember_erased,
    remove_messages,
    retire_reversions,
    whole_threads,
)
from knowledge.history.reading import read_newest
from knowledge.history.saved_sheets import load_sheet, save_sheet
from knowledge.store.digests import message_digest
from knowledge.store.tables import MessageRow, SheetRow
from knowledge.topics.findings import Reason
from tests.fakes.reader import ago
from tests.history import ACCOUNT, NOW
from tests.knowledge.history.brands import priced

pytestmark = pytest.mark.both_databases

HOOK = priced(30, "£7", "Vole hook")


def thread_with(store, text):
    with store.read() as session:
        found = session.scalars(select(MessageRow).where(MessageRow.text.contains(text))).all()
        return whole_threads(session, found)


def erase(store, text):
    with store.lock(HISTORY_LOCK):
        remove_messages(store, thread_with(store, text))


def test_an_erased_reply_takes_its_fact_along_and_leaves_the_rest_read(brand, store):
    brand.add(HOOK, priced(20, "£52"))
    assert brand.price() == "£52"
    erase(store, "£52")
    assert (brand.price(), brand.price("vole hook")) == (Reason.NEVER_STATED, "£7")
    assert (summarise(store, ACCOUNT).messages, len(brand.reader.passages)) == (2, 2)


def test_the_saved_sheet_goes_with_an_erased_message(brand, store):
    brand.add(HOOK, priced(20, "£52"))
    brand.sheet()
    with store.read() as session:
        assert "heron" in session.get(SheetRow, ACCOUNT).lines
    erase(store, "£52")
    with store.read() as session:
        assert session.get(SheetRow, ACCOUNT) is None


def test_a_sheet_that_was_settled_before_an_erasure_is_not_saved_after_it(brand, store):
    brand.add(HOOK, priced(20, "£52"))
    lines, revision = brand.sheet(), account_state(store, ACCOUNT).revision
    erase(store, "£52")
    save_sheet(store, ACCOUNT, revision, "stamp", (NOW, ago(-1)), lines)
    assert load_sheet(store, ACCOUNT, "stamp", NOW) is None


def test_no_import_brings_an_erased_thread_back(brand, store):
    asked, reply = brand.messages(priced(20, "£52"))
    with store.write() as session:
        digest = message_digest(ACCOUNT, asked.text, asked.sent_at)
        remember_erased(session, digest, ACCOUNT, asked.sent_at)
    assert add_messages(store, [asked, reply, *brand.messages(HOOK)]) == 2
    assert brand.price() is Reason.NEVER_STATED


@pytest.mark.parametrize(
    ("older", "retired", "expected"), [("£45", ["Heron stool"], Reason.RETIRED), ("£52", [], "£52")]
)
def test_an_erasure_brings_no_older_price_back(brand, store, older, retired, expected):
    brand.add(priced(90, older), priced(5, "£52"))
    with store.read() as session:
        rows = session.scalars(select(MessageRow).where(MessageRow.sent_at > ago(6))).all()
    lines = [each.older for each in losses_of(brand.knowledge, rows, NOW)]
    retire_reversions(brand.knowledge, rows, "ana", NOW)
    remove_messages(store, rows)
    assert ([line.subject for line in lines], brand.price()) == (retired, expected)


@pytest.mark.parametrize("amount", ["£52", "£9"], ids=["same_reply", "other_reply"])
def test_the_notes_of_a_passage_that_is_erased_while_it_is_read_go_to_no_other(
    brand, store, monkeypatch, amount
):
    brand.add(HOOK, (5, "[heron stool|P1] price?", "It's {£52|price P1}."))
    read = brand.reader.read

    def overtaken(pairs):
        monkeypatch.undo()
        erase(store, "£52")
        brand.add((4, "what do you charge for the [stoat rug|P1]", f"It's {{{amount}|price P1}}."))
        return read(pairs)

    monkeypatch.setattr(brand.reader, "read", overtaken)
    read_newest(store, brand.reader, 1, ACCOUNT)
    assert brand.price("stoat rug") == amount
