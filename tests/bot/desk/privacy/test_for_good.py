import json
from datetime import timedelta

import pytest

from bot.cli.desk import customers
from bot.curation.sheet import line_fields
from bot.desk.cards.life import Action
from bot.desk.privacy import marks
from bot.desk.privacy.backups import clear_backups, restore
from bot.desk.privacy.finding import find_customers
from bot.desk.privacy.retention import expire
from bot.home.backups import back_up, back_up_if_due, own_backups
from bot.home.errors import UserError
from bot.home.opening import open_knowledge
from bot.meta.profiles import read_next_profile
from ingest.records import Message
from knowledge.history.adding import add_messages
from knowledge.history.sheets import price_sheet
from knowledge.store.tables import MessageRow
from tests.fakes.counter import INBOX, files_with
from tests.history import ACCOUNT, NOW
from tests.knowledge.history.brands import priced

WORD = "zyzzyva"


@pytest.fixture(autouse=True)
def perfect_reader(counter, monkeypatch):
    for module in (customers, marks):
        monkeypatch.setattr(
            module, "open_knowledge", lambda *on: open_knowledge(*on, counter.reader)
        )


@pytest.fixture
def changed(counter):
    """A live reply has replaced the stool's price, in answer to a message with the word."""
    asked, reply = counter.reader.teach(
        f"my {WORD} wants a [heron stool|P1]", "That is {£52|price P1} now."
    )
    counter.write(counter.say("1", asked, mid="m_1"), reply)
    counter.add((3, f"is the {WORD} due soon", "Not this week."))
    assert counter.price("heron stool") == "£52"
    return counter


def forget(desk, who, *matches, dry_run=False):
    customers.forget_customer(desk.settings, customers.Sought(who, None, matches), dry_run=dry_run)


def by_forgetting(desk):
    forget(desk, WORD, "all")


def by_unsending(desk):
    forget(desk, "c-t3-23-14")
    desk.receive(INBOX.unsend("m_1", "1"))


def by_expiry(desk):
    desk.configure(mode="suggest", inboxes=(INBOX,), retention_days=7)
    desk.wait(days=8)
    while expire(desk.store, desk.settings, desk.assistant.knowledge):
        pass


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("erase", "price"), [(by_forgetting, "retired"), (by_unsending, "retired"), (by_expiry, "£52")]
)
def test_no_word_stays_in_the_home_nor_comes_back_with_an_older_backup(
    changed, desk, tmp_path_factory, erase, price
):
    back_up_if_due(desk.settings, desk.store)
    older = back_up(desk.settings, desk.store, tmp_path_factory.mktemp("outside") / "new folder")
    assert {path.name for path in own_backups(desk.home)} <= files_with(desk.home, WORD) != set()
    erase(desk)
    assert desk.scrub()
    clear_backups(desk.store, desk.settings)
    assert (files_with(desk.home, WORD), WORD in desk.dump()) == (set(), False)
    assert (changed.price("heron stool"), changed.price("wren shelf")) == (price, "£27")
    for backup in (own_backups(desk.home)[0], older):
        restore(desk.settings, backup, replace=True)
        changed.knowledge = open_knowledge(desk.settings, desk.store, changed.reader)
        assert (files_with(desk.home, WORD), WORD in desk.dump()) == (set(), False)
        assert (changed.price("heron stool"), changed.price("wren shelf")) == (price, "£27")


def test_an_erasure_outlasts_the_loss_of_the_database(changed, desk, tmp_path_factory):
    older = back_up(desk.settings, desk.store, tmp_path_factory.mktemp("outside"))
    by_forgetting(desk)
    desk.store.close()
    for path in desk.home.glob("dmdesk.sqlite3*"):
        path.is_file() and path.unlink()
    restore(desk.settings, older)
    assert files_with(desk.home, WORD) == set() != files_with(desk.home, "Wren shelf")


def test_what_has_expired_is_not_counted_twice_when_it_is_imported_again(counter, desk):
    before = price_sheet(counter.knowledge, ACCOUNT, NOW)
    by_expiry(desk)
    assert desk.rows(MessageRow) == []
    counter.add(priced(30, "£48"))
    after = price_sheet(counter.knowledge, ACCOUNT, NOW)
    assert list(map(line_fields, after)) == list(map(line_fields, before))


@pytest.mark.parametrize(("chosen", "left"), [({}, 0), ({"retention_days": "false"}, 6)])
def test_a_new_home_keeps_words_for_a_year_unless_told_otherwise(counter, desk, chosen, left):
    desk.configure(inboxes=(INBOX,), **chosen)
    desk.wait(days=340)
    while expire(desk.store, desk.settings, counter.knowledge):
        pass
    assert len(desk.rows(MessageRow)) == left


@pytest.fixture
def namesakes(counter):
    for thread, text in (("jo_1", "do you gift wrap"), ("jo_2", "are you open on sunday")):
        said = Message(ACCOUNT, thread, "Jo Park", False, text, NOW - timedelta(2))
        reply = Message(ACCOUNT, thread, ACCOUNT, True, f"Yes ({thread})", NOW - timedelta(1))
        add_messages(counter.desk.store, [said, reply])
    counter.say("9", "my sister JO  PARK sent me")
    counter.say("8", "is there a jo parking space")


def test_a_name_that_several_share_erases_nobody_until_one_is_chosen(desk, namesakes, capsys):
    with pytest.raises(UserError, match="may be someone else"):
        forget(desk, "jo park")
    shown = " ".join(capsys.readouterr().err.split())
    assert (
        all(text in shown for text in ("gift wrap", "on sunday", "my sister"))
        and "parking" not in shown
    )
    first, *_ = find_customers(desk.store, desk.settings, "jo park")
    forget(desk, "jo park", first.id)
    assert [text in desk.dump() for text in ("gift wrap", "on sunday", "sister")] == [
        False,
        True,
        True,
    ]


def test_forget_says_first_which_facts_would_go(counter, desk, capsys):
    [asked, _] = counter.add(priced(2, "£52"))
    forget(desk, asked.sender, dry_run=True)
    forget(desk, "c-t31-26-22", dry_run=True)
    shown = " ".join(capsys.readouterr().out.split())
    assert (
        "Heron stool: £52. The older £48 is retired" in shown
        and "Wren shelf: £27. No other" in shown
    )
    assert counter.price("heron stool") == "£52"


@pytest.mark.parametrize("who", ["1", "@Jo.Park", "jo.park"])
def test_an_export_has_all_of_hers_and_nothing_of_anothers(counter, desk, capsys, who):
    desk.meta.conversations.profiles["1"] = {"username": "jo.park"}, None
    counter.press(Action.SEND, counter.say("1", "heron stool"))
    read_next_profile(desk.store, desk.settings)
    counter.say("1", "my parcel was late")
    counter.say("2", "my own secret words")
    fetched = Message(ACCOUNT, "api", "jo", False, "from last year", NOW, sender_id="1")
    add_messages(desk.store, [fetched])
    customers.export_customer(desk.settings, customers.Sought(who), as_json=True)
    data = json.loads(capsys.readouterr().out)
    said = [(each["by"], each["text"]) for each in data["conversations"][0]["messages"]]
    assert said == [
        ("customer", "heron stool"),
        ("agent", "Heron stool is £48."),
        ("customer", "my parcel was late"),
    ]
    customers.export_customer(desk.settings, customers.Sought(who), as_json=False)
    text = capsys.readouterr().out
    assert "from last year" in text and "was late" in text
    assert "secret" not in text + str(data) and "how much is the" not in text + str(data)
