from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.desk.privacy.finding import find_customers
from bot.desk.privacy.forgetting import forget
from bot.home.database import open_sqlite
from ingest.records import Message
from knowledge.history.accounts import account_names
from knowledge.history.adding import add_messages, refresh_derived, summarise
from knowledge.history.imports.log import logged_imports
from knowledge.history.imports.undoing import undo_import
from knowledge.store.errors import StoreError
from tests.bot.office import Office
from tests.history import ACCOUNT, NOW
from tests.knowledge.history.brands import priced

NAMES = ["Heron stool", "Heron", "Otter bench", "Wren shelf", "Dune throw"]
PRICES = st.sampled_from(["£39", "£45", "£52"])
LISTS = st.tuples(
    st.just("list"),
    st.lists(st.tuples(st.sampled_from(NAMES), PRICES), min_size=1, unique_by=lambda row: row[0]),
    st.sampled_from([None, "2025-06-01", "2025-07-01"]),
)
EXCHANGES = st.tuples(st.sampled_from([1, 9, 30]), PRICES, st.sampled_from(NAMES[:3]))
HISTORIES = st.tuples(
    st.sampled_from(["history", "undated"]),
    st.lists(EXCHANGES, min_size=1, max_size=3, unique=True),
    st.sampled_from([None, "2025-06-10"]),
)
HEADER = "thread_id,timestamp,sender_id,text"


def history(office, *exchanges, dated=True, **options):
    messages = office.messages(*(priced(*each) for each in exchanges))
    rows = [
        f"{m.thread},{m.sent_at.isoformat() if dated else ''},{m.sender},{m.text}" for m in messages
    ]
    return office.import_(HEADER, *rows, name="dms.csv", **options)


def bring(office, kind, rows, as_of):
    if kind == "list":
        return office.list_(*map(",".join, rows), as_of=as_of)
    return history(office, *rows, dated=kind == "history", as_of=as_of)


def undo(office, at=-1):
    undo_import(office.store, logged_imports(office.store)[at].id)
    refresh_derived(office.store)


@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(st.lists(LISTS | HISTORIES, max_size=3), LISTS | HISTORIES)
def test_any_import_and_then_its_undo_gives_the_facts_that_there_were(earlier, last):
    with TemporaryDirectory() as home, closing(open_sqlite(Path(home))) as store:
        office = Office(store, Path(home))
        for each in earlier:
            bring(office, *each)

        def state():
            sheets = [office.sheet(NOW + timedelta(days=days)) for days in (1, 20)]
            return sheets, account_names(store), logged_imports(store)

        before = state()
        bring(office, *last)
        assert state() != before
        undo(office)
        assert state() == before


@pytest.mark.both_databases
def test_messages_stay_while_another_import_holds_them(office):
    history(office, (30, "£45"), (2, "£52"))
    assert history(office, (30, "£45")).added == 0
    assert [(each.file, each.added) for each in logged_imports(office.store)] == [
        ("dms.csv", 4),
        ("dms.csv", 0),
    ]
    undo(office, 0)
    assert office.cost() == "£45"
    undo(office)
    assert account_names(office.store) == []


@pytest.mark.both_databases
def test_what_was_there_before_imports_were_listed_and_agents_rulings_stay(office):
    office.add(priced(30, "£45"))
    history(office, (30, "£45"), (2, "£60", "Wren shelf"))
    office.agent.correct(office.line("Wren shelf", office.now), "65", None)
    undo(office)
    assert (office.cost(), office.cost("wren shelf")) == ("£45", "£65")


@pytest.mark.both_databases
def test_an_id_is_never_given_twice(office):
    office.list_("Heron Stool,£45")
    undo(office)
    office.list_("Heron Stool,£52")
    for unknown in (1, 10**30):
        with pytest.raises(StoreError, match="no import"):
            undo_import(office.store, unknown)
    assert office.cost() == "£52"


@pytest.mark.parametrize("order", [slice(None), slice(None, None, -1)])
def test_a_history_that_a_spreadsheet_saved_again_adds_nothing(office, order):
    said = ["ann,how much is the stool in Leeds or York?", f"{ACCOUNT},It's £45"]
    original = [f"t1,2025-06-14T08:0{at}:37Z,{row}" for at, row in enumerate(said)]
    resaved = [f"t1,14/06/2025 08:0{at},{row}" for at, row in enumerate(said)]
    added = [office.import_(HEADER, *rows).added for rows in [original, resaved][order]]
    assert added == [2, 0]


def test_a_thread_from_the_api_goes_on_from_the_same_thread_in_an_archive(office):
    texts = ["how much is the stool?", "It’s £45", "and the bench?", "£210"]
    archived = [
        Message(ACCOUNT, "ana_1", "Ana Test", bool(at % 2), text, NOW + timedelta(minutes=at))
        for at, text in enumerate(texts)
    ]
    fetched = [
        replace(m, thread="t_9", sender="ana", sender_id="77", text=m.text.replace("’", "'"))
        for m in archived
    ]
    assert [add_messages(office.store, each) for each in (archived[:3], fetched, fetched)] == [
        3,
        1,
        0,
    ]
    summary = summarise(office.store, ACCOUNT)
    assert (summary.threads, summary.passages) == (1, 2)


def test_one_message_to_many_customers_at_once_is_no_copy(office):
    for customer in ("ana", "bo"):
        assert add_messages(office.store, [Message(ACCOUNT, customer, ACCOUNT, True, "Sale!", NOW)])


def test_what_a_list_left_out_of_an_undone_one_is_not_held_back(office):
    office.add(priced(30, "£40"))
    office.list_("Heron Stool,£45", "Otter Bench,£210", "Wren Shelf,£60")
    office.list_("Otter Bench,£210", "Wren Shelf,£60")
    undo(office, 0)
    assert office.cost() == "£40"


def test_an_erased_customer_stays_out_of_a_copy_that_a_spreadsheet_saved(office):
    said = ["ann,how much is the stool?", f"{ACCOUNT},It's £45"]
    office.import_(HEADER, *(f"t1,2025-06-14T08:0{at}:37Z,{row}" for at, row in enumerate(said)))
    [ann] = find_customers(office.store, office.settings, "ann")
    forget(office.store, office.settings, office.knowledge, ann.holding, "ana")
    resaved = (f"t1,14/06/2025 08:0{at},{row}" for at, row in enumerate(said))
    assert office.import_(HEADER, *resaved).added == 0
