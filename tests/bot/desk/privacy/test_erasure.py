from datetime import timedelta

import pytest

from bot.cli.desk import customers
from bot.desk.cards.drafts import send_edited
from bot.desk.timers import postpone
from bot.home.errors import UserError
from bot.home.opening import open_knowledge
from ingest.records import Message
from knowledge.history.adding import add_messages
from knowledge.history.sheets import price_sheet
from knowledge.store.tables import MessageRow, PassageRow, SheetRow
from knowledge.topics.findings import Question, Reason
from tests.fakes.desk import NOW, PAGE
from tests.fakes.loopback import Reply
from tests.fakes.reader import MarkupReader
from tests.fakes.slack import LOST, slack_error
from tests.history import NOW as HISTORY_NOW
from tests.history import messages

pytestmark = pytest.mark.both_databases

MARKER = "zyzzyva"
EARLIER = NOW - timedelta(minutes=1)


def traces(desk, slack):
    """Where the marker is, in any letter case."""
    places = {path.name: path.read_bytes() for path in desk.home.rglob("*") if path.is_file()}
    places |= {"rows": desk.dump().encode(), "Slack": str(slack.messages).encode()}
    return {name for name, content in places.items() if MARKER.encode() in content.lower()}


def derived(desk):
    """The passages, which hold the reader's notes, and the sheets settled from them."""
    return [*desk.rows(PassageRow), *desk.rows(SheetRow)]


@pytest.fixture
def reader(desk):
    desk.assistant.knowledge = open_knowledge(desk.settings, desk.store, reader := MarkupReader())
    return reader


@pytest.fixture
def forget(desk, reader, monkeypatch):
    monkeypatch.setattr(customers, "open_knowledge", lambda *given: open_knowledge(*given, reader))
    return lambda who, *matches, dry_run=False: customers.forget_customer(
        desk.settings, customers.Sought(who, None, matches), dry_run=dry_run
    )


@pytest.fixture
def spread(desk, slack, publish, reader):
    """The marker in the events, state, a card, a reply, a passage with notes, and the sheet."""
    text, reply = reader.teach(
        f"how much is the [{MARKER} shelf|P1]",
        f"The [{MARKER.title()} shelf|P1] is {{£64|price P1}}.",
    )
    desk.say(text, mid="m_1", at=EARLIER)
    desk.receive(*(PAGE.message("anyone? " * 30, str(n)) for n in range(7100, 7130)))
    desk.work()
    publish()
    send_edited(desk.store, desk.settings, 1, "ana", reply)
    desk.send()
    desk.learn()
    knowledge = open_knowledge(desk.settings, desk.store, reader)
    assert knowledge.look_up(PAGE.name, Question("price", f"{MARKER} shelf"), NOW).value
    price_sheet(knowledge, PAGE.name, NOW)
    publish()
    passage, sheet = derived(desk)
    assert passage.notes and MARKER in passage.asked and MARKER in sheet.lines.lower()
    assert traces(desk, slack) >= {"rows", "Slack"}
    return text


def test_an_unsend_leaves_no_byte_under_the_home_or_in_slack(desk, slack, publish, spread):
    desk.receive(PAGE.unsend("m_1"))
    assert desk.scrub()
    publish()
    assert (traces(desk, slack), derived(desk)) == (set(), [])


def test_forget_leaves_no_byte_and_a_second_delivery_brings_none_back(desk, slack, spread, forget):
    forget("7001", dry_run=True)
    assert "rows" in traces(desk, slack)
    forget("7001")
    desk.say(spread, mid="m_1", at=EARLIER)
    assert (traces(desk, slack), derived(desk)) == (set(), [])
    assert len(slack.cards) == 30


def test_an_unsent_message_leaves_the_later_passage_that_was_read_with_it(desk, slack, reader):
    turns = reader.teach(
        f"is the [{MARKER} shelf|P1] oak?", "It is.", "how much?", "That's {£64|price P1}."
    )
    for number in (0, 2):
        asked_at = NOW - timedelta(minutes=10 - number)
        desk.say(turns[number], mid=f"m_{number}", at=asked_at)
        send_edited(desk.store, desk.settings, desk.cards()[-1].draft_id, "ana", turns[number + 1])
        desk.send()
    desk.learn()
    knowledge = open_knowledge(desk.settings, desk.store, reader)
    question = Question("price", f"{MARKER} shelf")
    assert knowledge.look_up(PAGE.name, question, NOW).value.text == "£64"
    [noted] = [row for row in desk.rows(PassageRow) if row.notes and "£64" in row.reply]
    assert MARKER in noted.earlier
    desk.receive(PAGE.unsend("m_0"))
    assert desk.scrub()
    assert traces(desk, slack) == set()
    assert [row.reply for row in desk.rows(PassageRow) if row.notes] == []
    assert knowledge.look_up(PAGE.name, question, NOW).reason is Reason.NEVER_STATED


def test_forget_takes_a_customers_passages_and_notes_and_leaves_the_others(
    desk, slack, forget, reader
):
    desk.setenv(DMDESK_NOW=HISTORY_NOW.isoformat())
    exchanges = [
        (days, *reader.teach(f"how much is the [{name}|P1]", f"It's {{£{days}|price P1}}."))
        for days, name in ((9, f"{MARKER} shelf"), (8, "moth rug"))
    ]
    add_messages(desk.store, history := messages(exchanges, PAGE.name))
    price_sheet(open_knowledge(desk.settings, desk.store, reader), PAGE.name, HISTORY_NOW)
    notes = {row.reply: row.notes for row in desk.rows(PassageRow)}
    assert len(notes) == 2 and all(notes.values())
    forget(history[0].sender)
    assert [row.notes for row in desk.rows(PassageRow)] == [notes["It's £8."]]
    assert traces(desk, slack) == set()


def test_a_forgotten_customer_stays_out_when_the_export_is_imported_again(desk, slack, forget):
    history = messages([(2, f"is {MARKER} in stock", "It is."), (1, "hello", "Hi!")], PAGE.name)
    add_messages(desk.store, history)
    forget(history[0].sender)
    add_messages(desk.store, history)
    assert (traces(desk, slack), len(desk.rows(MessageRow))) == (set(), 2)
    with pytest.raises(UserError, match="Nothing is held"):
        forget(history[0].sender)


def test_forgetting_the_reply_that_changed_a_price_does_not_bring_the_old_one_back(
    desk, forget, reader
):
    desk.setenv(DMDESK_NOW=HISTORY_NOW.isoformat())
    asked = "how much is the [wren shelf|P1]"
    prices = [(days, *reader.teach(asked, f"It's {{£{days}|price P1}}.")) for days in (60, 20)]
    history = messages(prices, PAGE.name)
    add_messages(desk.store, history)
    forget(history[2].sender)
    knowledge = open_knowledge(desk.settings, desk.store, reader)
    found = knowledge.look_up(PAGE.name, Question("price", "wren shelf"), HISTORY_NOW)
    assert found.reason is Reason.RETIRED


def test_a_name_finds_the_live_conversation_that_its_thread_shares_a_message_with(desk, forget):
    text = f"is the {MARKER} shelf oak?"
    desk.say(text, at=EARLIER)
    asked = Message(PAGE.name, "t", "Jo Park", False, text, EARLIER)
    add_messages(desk.store, [asked, Message(PAGE.name, "t", PAGE.name, True, "It is.", NOW)])
    forget("Jo Park")
    assert MARKER not in desk.dump()


def test_a_card_that_slack_will_not_update_after_an_unsend_is_deleted(desk, slack, publish):
    desk.say(MARKER, mid="m_1")
    publish()
    slack.script["chat.update"].append(Reply({"ok": False, "error": "edit_window_closed"}))
    desk.receive(PAGE.unsend("m_1"))
    publish()
    assert MARKER not in str(slack.messages)


def test_a_card_that_was_posted_twice_is_erased_twice(desk, slack, publish, forget):
    desk.say(MARKER)
    slack.script["chat.postMessage"].append(LOST)
    slack.script["conversations.history"].append(Reply({"ok": True, "messages": []}))  # it is late
    for _ in range(2):
        cards = publish()
        postpone(desk.store, "slack posts C01", timedelta())
    assert len(cards) == 2
    forget("7001")
    assert slack.cards == []


def test_a_card_in_a_thread_that_the_app_cannot_read_never_has_a_second_copy_of_its_words(
    desk, slack, publish, forget
):
    desk.say("anyone?")
    publish()
    desk.say(MARKER)
    slack.script["chat.postMessage"].append(LOST)
    slack.script["conversations.replies"] += [slack_error("not_allowed_token_type")] * 9
    for _ in range(2):
        publish()
        postpone(desk.store, "slack posts C01", timedelta())
    assert [MARKER in card.text for card in slack.cards] == [False, False, True]
    forget("7001")
    assert traces(desk, slack) == set()
