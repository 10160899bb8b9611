"""Offers, values, wording and verdicts at their edges. The reader is perfect, and Rasa absent."""

from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

import pytest

from bot.curation.importing.run import Importer, ImportOptions
from bot.desk.cards.drafts import send_edited
from bot.desk.cards.revisions import revise_drafts
from bot.dialogue.turn import Decision, Turn
from bot.dialogue.wording.reports import report_on
from bot.home.opening import open_knowledge
from bot.proof.autonomy.standings import standings
from knowledge.history.adding import add_messages
from knowledge.history.derivation import untracked
from knowledge.statements.locale import Locale
from knowledge.store.tables import MessageRow
from knowledge.topics.findings import Question, Reason
from tests.fakes.meta import Inbox
from tests.fakes.reader import US, History, MarkupReader, quoted, said
from tests.history import ACCOUNT, NOW, messages

pytestmark = pytest.mark.model

STOOL = Question("price", "heron stool")


@pytest.mark.parametrize(
    ("locale", "hours_left"), [(US, 19), (Locale("AUD", "AU", "Australia/Sydney"), 2)]
)
def test_an_offer_ends_at_the_brands_own_midnight(locale, hours_left):
    offer = said(0, "The [Heron stool|P1] is {$40|price P1 offer} [today only|T]")
    history = History(quoted(30, "Heron stool", "$52"), offer, locale=locale)
    assert history.price("heron stool", later=(hours_left - 0.5) / 24) == "$40"
    assert history.price("heron stool", later=(hours_left + 0.5) / 24) == "$52"


@pytest.mark.parametrize(("offset", "hour"), [("", 17), ("Z", 10), ("+02:00", 8)])
def test_a_time_with_no_offset_is_the_brands_own(desk, offset, hour):
    desk.configure(locale__shop__timezone='"America/Los_Angeles"')
    (path := desk.home / "dms.csv").write_text(
        "thread_id,timestamp,sender_id,text\n"
        f"1,2026-05-20T10:00:00{offset},jo,hi\n1,2026-05-20T10:05:00{offset},shop,Hello!"
    )
    knowledge = partial(open_knowledge, desk.settings, desk.store)
    importer = Importer(desk.settings, desk.store, knowledge, untracked)
    importer.add_file(path, ImportOptions(accounts=("shop",), facts=False))
    assert desk.rows(MessageRow)[0].sent_at == datetime(2026, 5, 20, hour, tzinfo=UTC)


@pytest.mark.parametrize(
    ("question", "one", "other", "value"),
    [
        (
            {"product": "mug"},
            "The [mug|P1] is {£20|price P1}",
            "The [mug|P1] is from {£20|price P1 from}",
            "from £20",
        ),
        (
            {"topic": "shipping_time"},
            "It takes {3-5 days|ship_time -}",
            "It takes {3-5 working days|ship_time -}",
            "3-5 working days",
        ),
    ],
)
def test_a_qualified_value_is_a_change_or_a_conflict(question, one, other, value):
    changed = History(said(60, one), said(2, other))
    assert (changed.ask(**question), len(changed.find(**question).evidence)) == (value, 1)
    assert History(said(4, one), said(2, other)).ask(**question) is Reason.CONFLICT


@pytest.mark.parametrize(
    "reply",
    [
        "The [Heron stool|P1] is {£52|price P1 if} [if you ask for Odalys|K]",
        "The [Heron stool|P1] is {£52|price P1 if}, [Odalys|K]",
        "The [Heron stool|P1] is {£52|price P1} (Odalys swears by hers)",
    ],
)
def test_neither_a_name_nor_a_stray_phrase_is_worded_as_a_condition(reply):
    finding = History(said(2, reply)).find(product="heron stool")
    assert report_on([(STOOL, finding)]).draft == "Heron stool is £52."


def test_a_condition_that_was_read_as_one_is_worded():
    reply = "The [Heron stool|P1] is {£52|price P1 if}, [collection only|K]"
    finding = History(said(2, reply)).find(product="heron stool")
    assert report_on([(STOOL, finding)]).draft == "Heron stool is £52 (collection only)."


@pytest.mark.parametrize(
    ("written", "verdicts", "errors"),
    [("48 dollars", 1, 0), ("48 USD", 1, 0), ("$48.00", 1, 0), ("$52", 1, 1)],
)
def test_rewording_a_price_is_no_error_of_the_other_waiting_drafts(desk, written, verdicts, errors):
    reader, inbox = MarkupReader("US"), Inbox(ACCOUNT, "messenger", "1001", NOW)
    desk.configure(mode="earned", inboxes=(inbox,), locale__fernwood__currency='"USD"')
    desk.setenv(DMDESK_NOW=NOW.isoformat())
    teach = partial(reader.teach, "how much is the [heron stool|P1]")
    add_messages(desk.store, messages([(30, *teach("It's {$48|price P1}."))]))
    asked, reworded = teach(f"That one is {{{written}|price P1}}.")
    knowledge = open_knowledge(desk.settings, desk.store, reader)
    report = report_on([(STOOL, knowledge.look_up(ACCOUNT, STOOL, NOW))])
    turn = Turn(Decision.ANSWER, report.reason, "", report.draft, reader=reader.version)
    turn = replace(turn, sources=report.sources, questions=report.questions, claims=report.claims)
    desk.assistant.take_turn = lambda *_: turn
    for customer in "123":
        desk.say(asked, customer=customer, at=NOW)
    send_edited(desk.store, desk.settings, 1, "ana", reworded)
    desk.send()
    desk.learn()
    add_messages(desk.store, messages([(0.5, asked, reworded)] * (errors == 0)))
    revise_drafts(desk.store, desk.settings, knowledge.look_up)
    price = standings(desk.store, desk.settings, reader.version)[0]
    assert (price.verdicts, price.errors) == (verdicts, errors)
