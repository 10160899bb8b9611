"""What is read, when, and what an answer is worth until then."""

from datetime import timedelta

import pytest

from ingest.records import Message
from knowledge.history.adding import add_messages
from knowledge.history.lookup import BUDGET
from knowledge.history.reading import count_unread, read_newest
from knowledge.topics.findings import Question, Reason
from tests.history import ACCOUNT, NOW
from tests.knowledge.history.brands import chatter, plain, priced

pytestmark = pytest.mark.both_databases

STOOL = Question("price", "heron stool")


def unread(brand, account=ACCOUNT):
    return count_unread(brand.store, brand.reader, account)


def test_a_passage_is_read_once_even_if_it_states_nothing(brand):
    brand.add(priced(20, "£52"), *chatter([3]))
    first = brand.find(product="heron stool")
    assert brand.restarted().look_up(ACCOUNT, STOOL, NOW) == first
    assert (plain(first), len(brand.reader.passages)) == ("£52", 2)


def test_only_a_new_exchange_is_read_after_an_import(brand):
    brand.add(priced(40, "£45"), priced(30, "£7", "Vole hook"))
    assert brand.price() == "£45"
    brand.reader.passages.clear()
    brand.add(priced(40, "£45"), priced(1, "£52"))
    assert brand.price() == "£52"
    (passage,) = brand.reader.passages
    assert "£52" in passage


def test_a_thread_that_goes_on_keeps_the_readings_that_it_had(brand, store):
    add_messages(store, thread := brand.messages(priced(2, "£45")))
    brand.sheet()
    brand.reader.passages.clear()
    later = [
        Message(ACCOUNT, each.thread, each.sender, each.from_brand, text, at)
        for each, text in zip(thread, ("lovely", "Glad you like it"), strict=True)
        for at in [each.sent_at + timedelta(hours=1)]
    ]
    add_messages(store, later)
    assert brand.price() == "£45"
    (passage,) = brand.reader.passages
    assert passage.endswith("Glad you like it")


@pytest.mark.parametrize(("version", "expected"), [("markup-int8", 0), ("a", 1), ("z", 1)])
def test_other_weights_read_again_and_another_back_end_does_not(brand, version, expected):
    brand.add(priced(20, "£52"))
    brand.sheet()
    brand.reader.version = version
    assert unread(brand) == expected


def test_what_another_process_has_read_is_used_at_once(brand):
    brand.add(priced(40, "£45"))
    assert brand.price() == "£45"
    brand.add(priced(1, "£52"))
    brand.restarted().read_all(ACCOUNT)
    assert (brand.price(), len(brand.reader.passages)) == ("£52", 2)


def test_a_question_reads_what_may_concern_it_and_is_a_draft_while_later_ones_are_unread(brand):
    brand.add(priced(90, "£45"), *chatter(range(1, BUDGET + 6)))
    found = brand.find(product="heron stool")
    assert (found.reason, plain(found.draft)) == (Reason.UNREAD, "£45")
    assert len(brand.reader.passages) == 1
    brand.knowledge.read_all(ACCOUNT)
    assert (brand.price(), unread(brand)) == ("£45", 0)


def test_a_question_reads_the_newest_within_its_budget_and_older_ones_are_no_doubt(brand):
    brand.add(priced(1, "£52"), *(priced(days, f"£{days}") for days in range(40, 45 + BUDGET)))
    assert brand.price() == "£52"
    assert (len(brand.reader.passages), unread(brand)) == (BUDGET, 6)


def test_a_question_reads_first_what_has_most_of_its_words(brand):
    others = (priced(days, "£9", "Otter stool") for days in range(1, BUDGET + 6))
    brand.add(priced(90, "£45"), *others)
    found = brand.find(product="heron stool")
    assert (found.reason, plain(found.draft)) == (Reason.UNREAD, "£45")


def test_neither_another_accounts_passages_nor_later_ones_are_read_or_a_doubt(brand):
    brand.add(priced(20, "£45"), priced(-3, "£52"))
    brand.add(priced(1, "£60"), account="fernwood_trade")
    assert brand.price() == "£45"
    assert (unread(brand), unread(brand, "fernwood_trade")) == (1, 1)


def test_the_newest_is_read_first_and_the_undated_last(brand, store):
    brand.add(priced(None, "£30"), priced(5, "£52"), priced(90, "£45"))
    assert [read_newest(store, brand.reader, 1, ACCOUNT) for _ in range(4)] == [1, 1, 1, 0]
    assert [text[-4:] for text in brand.reader.passages] == ["£52.", "£45.", "£30."]


def test_reading_ahead_covers_every_account_and_leaves_a_question_nothing_to_read(brand):
    brand.add(priced(90, "£45"), *chatter(range(1, 32)))
    brand.add(priced(1, "£60"), account="fernwood_trade")
    assert [brand.knowledge.read_ahead() for _ in range(3)] == [True, True, False]
    brand.reader.passages.clear()
    assert (brand.price(), brand.price(account="fernwood_trade")) == ("£45", "£60")
    assert brand.reader.passages == []


def test_a_passage_stays_unread_if_the_reader_fails(brand, monkeypatch):
    def fail(_pairs):
        raise MemoryError

    brand.add(priced(20, "£52"))
    with monkeypatch.context() as patch:
        patch.setattr(brand.reader, "read", fail)
        with pytest.raises(MemoryError):
            brand.price()
    assert (unread(brand), brand.price()) == (1, "£52")
