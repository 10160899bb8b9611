"""With the real reader: what agents send becomes what the next customer is told."""

from datetime import timedelta

import pytest

from bot.desk.cards.drafts import send_edited
from bot.home.opening import open_knowledge
from knowledge.history.adding import add_messages
from knowledge.store.tables import MessageRow, PassageRow
from knowledge.topics.findings import Fact, Question
from tests.fakes.assistant import PRICE, SUGGESTION
from tests.fakes.desk import NOW, PAGE
from tests.history import messages

pytestmark = [pytest.mark.both_databases, pytest.mark.model]

ASKED, REPLY = "how much is the wren shelf", "The Wren shelf is £64."
EARLIER = NOW - timedelta(minutes=1)


@pytest.fixture
def price(desk, reader):
    def look_up():
        desk.learn()
        knowledge = open_knowledge(desk.settings, desk.store, reader)
        found = knowledge.look_up(PAGE.name, Question("price", "wren shelf"), NOW)
        return found.value.text if isinstance(found, Fact) else None

    return look_up


def test_a_reply_from_slack_counts_once_it_has_been_sent(desk, price):
    desk.say(ASKED, at=EARLIER)
    send_edited(desk.store, desk.settings, desk.cards()[0].draft_id, "ana", REPLY)
    assert price() is None
    desk.send()
    assert price() == "£64"


def test_a_reply_from_metas_inbox_counts_even_if_it_arrives_before_its_question(desk, price):
    desk.receive(PAGE.echo("That one is £64."))
    assert price() is None
    desk.say(ASKED, at=EARLIER)
    assert price() == "£64"


@pytest.mark.parametrize(
    ("text", "fields"),
    [("I can do the Wren shelf for £50, just for you.", {}), (REPLY, {"app_id": 777})],
    ids=["a deal for one person", "another program's reply"],
)
def test_what_is_no_fact_in_an_export_is_none_here(desk, price, text, fields):
    desk.say(ASKED, at=EARLIER)
    desk.receive(PAGE.echo(text, **fields))
    assert price() is None


def test_neither_the_bots_answer_nor_an_approved_one_renews_the_history(desk):
    desk.say("price?")
    desk.configure(mode="suggest")
    desk.say("price?")
    desk.send_draft(desk.cards()[0].draft_id, "ana")
    assert len(desk.send()) == 2
    desk.learn()
    assert desk.rows(MessageRow) == []


def test_an_unsent_question_takes_its_answer_out_of_the_history(desk, price):
    desk.say(ASKED, at=EARLIER, mid="m_1")
    desk.receive(PAGE.echo("That one is £64."))
    assert price() == "£64"
    desk.receive(PAGE.unsend("m_1"))
    assert price() is None


def test_a_reply_that_the_brand_unsends_is_unlearned(desk, price):
    desk.say(ASKED, at=EARLIER)
    send_edited(desk.store, desk.settings, desk.cards()[0].draft_id, "ana", REPLY)
    desk.send()
    assert price() == "£64"
    desk.receive(PAGE.echo(None, mid=desk.meta.sent[-1].mid, is_deleted=True))
    assert price() is None


def test_an_answer_that_was_held_only_for_a_photo_renews_nothing_live_or_in_an_export(desk):
    desk.say("price?", at=EARLIER, attachments=[{"type": "image"}])
    desk.send_draft(desk.cards()[0].draft_id, "ana")
    add_messages(desk.store, messages([(1, "price?", desk.send()[-1])], PAGE.name))
    desk.learn()
    assert desk.meta.texts()[-1] == PRICE and desk.rows(PassageRow) == []


@pytest.mark.parametrize(
    ("is_edited", "earlier", "asked"),
    [(False, f"{ASKED}\n", "the old one?"), (True, "", f"{ASKED}. the old one?")],
)
def test_only_a_persons_own_words_may_answer_an_earlier_turn_too(desk, is_edited, earlier, asked):
    desk.say(ASKED, at=EARLIER)
    desk.say("the old one?")
    reply = f"Both cost the same. {SUGGESTION}" if is_edited else SUGGESTION
    send_edited(desk.store, desk.settings, desk.cards()[-1].draft_id, "ana", reply)
    desk.send()
    desk.learn()
    assert [(row.earlier, row.asked) for row in desk.rows(PassageRow)] == [(earlier, asked)]
