"""A small change does a small amount of work, and a huge reply a bounded one."""

from knowledge.history import derivation
from knowledge.history.adding import add_messages
from knowledge.history.imports.log import Entry
from knowledge.history.imports.undoing import undo_import
from knowledge.history.lookup import BUDGET_BYTES
from knowledge.statements.locale import Locale
from knowledge.statements.notes import MAX_VALUES
from knowledge.topics.findings import Question, Reason
from tests.history import ACCOUNT, NOW
from tests.knowledge.history.brands import chatter, plain, priced


def test_a_small_import_derives_only_its_own_thread(brand, monkeypatch):
    brand.add(*chatter(range(1, 340)))
    sizes, derive = [], derivation.derive_passages
    monkeypatch.setattr(
        derivation,
        "derive_passages",
        lambda said, *rest: sizes.append(len(said)) or derive(said, *rest),
    )
    brand.add(priced(0.5, "£52"))
    assert sizes == [2] and plain(brand.find(product="heron stool")) == "£52"


def test_a_reply_that_states_nothing_leaves_the_catalogue_as_it_is(brand):
    brand.add(priced(9, "£52"))
    brand.sheet()
    before = brand.knowledge.book(ACCOUNT, NOW).statements
    brand.add(*chatter([2]))
    brand.sheet()
    assert brand.knowledge.book(ACCOUNT, NOW).statements is before


def test_a_reply_with_too_many_prices_holds_back_what_it_names_and_nothing_else(brand):
    items = (f"[item {n}|P{n}] is {{£{n}|price P{n}}}" for n in range(2, MAX_VALUES + 2))
    reply = f"{', '.join(items)}, the [Heron stool|P1] is {{£60|price P1}}"
    brand.add(priced(30, "£52"), priced(29, "£20", "Wren shelf"), (1, "price list?", reply))
    assert plain(brand.find(product="heron stool")) == "unclear"
    assert plain(brand.find(product="wren shelf")) == "£20"


def test_a_question_leaves_a_huge_reply_to_the_background(brand):
    brand.add(priced(30, "£52"), (1, "hello", "é " * (BUDGET_BYTES // 3) + "Ticket noted"))
    assert plain(brand.find(product="heron stool")) == "unread"
    brand.knowledge.read_ahead()
    assert plain(brand.find(product="heron stool")) == "£52"


def test_a_reply_of_too_many_values_holds_back_the_services_that_it_names(brand):
    items = " ".join(f"[item {n}|P{n}] is {{£{n}|price P{n}}}" for n in range(2, MAX_VALUES + 2))
    express = "[Express|S:express] is {{£{}|ship_cost S:express}}."
    brand.add((30, "and express?", express.format(9)))
    asked = Question("shipping_cost", service="express")
    assert plain(brand.knowledge.look_up(ACCOUNT, asked, NOW)) == "£9"
    brand.add((1, "any news?", f"{express.format(14)} {items}"))
    assert plain(brand.knowledge.look_up(ACCOUNT, asked, NOW)) == Reason.UNCLEAR


def test_nothing_is_left_of_an_account_whose_import_was_undone(brand, store, monkeypatch):
    for number, (revision, price) in enumerate([(9000, "£52"), (100, "£60"), (500, "£70")], 1):
        monkeypatch.setattr("knowledge.store.tables.randbelow", lambda _, own=revision: own)
        add_messages(store, brand.messages(priced(9, price)), entry=Entry("dms.csv", "", NOW))
        assert brand.price() == price
        undo_import(store, number)


def test_bare_amounts_follow_a_change_of_currency(brand):
    brand.add(priced(9, "52"))
    for currency, price in (("USD", "$52"), ("EUR", "€52")):
        brand.knowledge.locales = {ACCOUNT: Locale(currency)}
        assert brand.price() == price
