"""With the real reader: tracing replies, recalling a wrong value, and the digest."""

import pytest

from bot.curation.ruling import Verdicts
from bot.desk.cards.drafts import send_draft, send_edited, version_of
from bot.desk.cards.life import Refused
from bot.desk.delivery.replies import find_replies
from bot.dialogue.turn import Decision, Turn
from bot.dialogue.wording.reports import report_on
from bot.home.opening import open_knowledge
from bot.proof.digest import post_digest
from knowledge.history.adding import add_messages
from knowledge.history.sheets import price_sheet
from knowledge.topics.findings import Fact, Question
from tests.fakes.desk import PAGE
from tests.fakes.meta import Inbox
from tests.history import ACCOUNT, FERNWOOD, NOW, messages

pytestmark = [pytest.mark.both_databases, pytest.mark.model]

INBOX = Inbox(ACCOUNT, "messenger", "1001", NOW)
HISTORY = [FERNWOOD[1], *FERNWOOD[5:7], (4, "how much is the wren shelf", "The Wren shelf is £52.")]
QUESTIONS = {town: Question("shipping_cost", place=town) for town in ("toronto", "recife")}


@pytest.fixture
def knowledge(desk, reader):
    """The desk answers each message as a question on that product or place."""
    desk.configure(inboxes=(INBOX,))
    desk.setenv(DMDESK_NOW=NOW.isoformat())
    add_messages(desk.store, messages(HISTORY))
    knowledge = open_knowledge(desk.settings, desk.store, reader)

    def take_turn(account, text, _state, now):
        question = QUESTIONS.get(text, Question("price", text))
        report = report_on([(question, found := knowledge.look_up(account, question, now))])
        decision = Decision.ANSWER if isinstance(found, Fact) else Decision.HANDOFF
        own = {name: getattr(report, name) for name in ("sources", "questions", "claims")}
        return Turn(decision, report.reason, "", report.draft or "", reader=reader.version, **own)

    desk.assistant.take_turn = take_turn
    return knowledge


def say(desk, customer, text, **fields):
    desk.say(text, customer=customer, at=desk.settings.now(), **fields)


def correct(desk, knowledge, topic, subject, value):
    lines = price_sheet(knowledge, ACCOUNT, desk.settings.now())
    [line] = [each for each in lines if (each.fact.topic, each.subject) == (topic, subject)]
    ruled = Verdicts(desk.settings, desk.store, knowledge, "ana").correct(
        line, value, None, is_meant=True
    )
    return {each.customer: each.correction == "waiting" for each in ruled.recalled}


def test_a_reply_traces_to_its_fact_evidence_reader_and_approver(desk, knowledge, reader):
    say(desk, "1", "heron stool")
    desk.configure(mode="suggest", inboxes=(INBOX,))
    for customer in "23":
        say(desk, customer, "heron stool")
    desk.send_draft(1, "ana")
    send_edited(desk.store, desk.settings, 2, "ben", "Let me check.")
    desk.send()
    own, approved, automatic = find_replies(desk.store, desk.settings)
    assert (own.approver, own.facts, approved.approver, automatic.approver) == (
        "ben",
        (),
        "ana",
        None,
    )
    assert automatic.facts[0].id == price_sheet(knowledge, ACCOUNT, NOW)[0].id
    assert (automatic.sources[0].span, automatic.reader) == ("£52", reader.version)


def test_a_correction_lists_who_was_told_and_drafts_for_those_in_reach(desk, knowledge):
    say(desk, "1", "heron stool")
    desk.wait(hours=25)
    for customer, text in (("2", "heron stool"), ("2", "heron stool"), ("3", "wren shelf")):
        say(desk, customer, text)
    say(desk, "2", "moth rug")
    assert correct(desk, knowledge, "price", "Heron stool", "55") == {"1": False, "2": True}
    waiting, correction = desk.cards()
    assert correction.draft.endswith("Heron stool is £55.") and len(desk.send()) == 4
    assert correct(desk, knowledge, "price", "Heron stool", "56") == {"1": False, "2": True}
    correction = desk.cards()[1]
    send_draft(desk.store, desk.settings, correction.draft_id, "ana", version_of(correction.draft))
    assert desk.send()[-1] == "Sorry, we need to correct what we told you. Heron stool is £56."
    assert desk.cards()[0].actions == waiting.actions != ()
    assert len(find_replies(desk.store, desk.settings, corrected=True)) == 3


def test_a_town_that_inherited_the_wrong_value_is_recalled_unless_it_was_unsent(desk, knowledge):
    for customer in "12":
        say(desk, customer, "toronto", mid=f"m_{customer}")
    desk.receive(PAGE.unsend("m_2", "2"))
    assert correct(desk, knowledge, "shipping_cost", "Canada", "20") == {"1": True}
    desk.receive(PAGE.unsend("m_1", "1"))
    assert "toronto" not in desk.dump().lower()


def test_a_no_that_answered_a_question_on_the_cost_is_recalled(desk, knowledge):
    say(desk, "1", "recife")
    assert correct(desk, knowledge, "ships_to", "Brazil", "yes") == {"1": True}
    assert desk.cards()[0].draft.endswith("We ship to Recife.")


def test_settling_a_conflict_recalls_the_value_that_lost(desk, knowledge):
    say(desk, "1", "wren shelf")
    add_messages(desk.store, messages([(0, "wren shelf price?", "The Wren shelf is £60.")]))
    desk.wait(hours=1)
    assert correct(desk, knowledge, "price", "Wren shelf", "60") == {"1": True}


def test_no_draft_or_edit_keeps_a_corrected_price(desk, knowledge):
    desk.configure(mode="suggest", inboxes=(INBOX,))
    correct(desk, knowledge, "price", "Heron stool", "5.50")
    say(desk, "1", "heron stool")
    seen = version_of(desk.cards()[0].draft)
    correct(desk, knowledge, "price", "Heron stool", "5")
    assert desk.cards()[0].draft == "Heron stool is £5."
    with pytest.raises(Refused, match="has changed"):
        send_edited(desk.store, desk.settings, 1, "ana", "Hi! It's £5.50.", seen)
    send_edited(desk.store, desk.settings, 1, "ana", "Hi! It's £5.", seen)


def test_the_digest_comes_once_a_day_with_counts_conflicts_and_gaps(
    desk, knowledge, slack, publish
):
    post_digest(desk.store, desk.settings, knowledge, lambda _: [])
    for customer, text in enumerate(["heron stool", "moth rug", "Moth Rug", "my secret"]):
        say(desk, str(customer), text)
    add_messages(desk.store, messages([(0, "wren shelf price?", "The Wren shelf is £60.")]))
    for hours in (20, 2, 1):
        desk.wait(hours=hours)
        post_digest(desk.store, desk.settings, knowledge, lambda _: [])
        publish()
    [digest] = [each["text"] for each in slack.messages.values() if "digest" in each["text"]]
    for part in ("by the bot: 1.", "agent now: 3.", "Wren shelf, £60 or £52", "rug (2 times)"):
        assert part in digest
    assert "secret" not in digest
