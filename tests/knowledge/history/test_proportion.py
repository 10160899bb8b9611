"""A small change does a small amount of work, and a huge reply a bounded one."""

from knowledge.history import derivation
from knowledge.history.lookup import BUDGET_BYTES
from knowledge.statements.notes import MAX_VALUES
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
