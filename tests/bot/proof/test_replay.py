"""With the real Rasa and reader."""

from contextlib import closing
from dataclasses import replace

import pytest

from bot.cli.asking.replaying import print_report
from bot.console.pages.replay import replay_page
from bot.home.database import open_sqlite
from bot.home.errors import UserError
from bot.home.settings import load_settings
from bot.proof.replay.playing import play
from bot.proof.replay.report import Tally, replay
from bot.sidecar.assistant import open_assistant
from knowledge.facts.rulings import Ruling
from knowledge.history.adding import add_messages
from knowledge.history.derivation import untracked
from knowledge.history.past import past_questions
from knowledge.history.rulings import add_rulings
from knowledge.statements.records import Origin
from tests.history import NOW, messages

pytestmark = pytest.mark.model

STOOL = "how much is the heron stool"
HISTORY = [
    (70, STOOL, "The Heron stool is £45."),
    (60, STOOL, "The Heron stool is £45 at the moment."),
    (50, STOOL, "Have a look at our website."),
    (25, STOOL, "The Heron stool is £52. <script>"),
    (24, "do you ship to canada", "We do! Shipping to Canada is £18."),
    (23, "do you ship to toronto?", "Yes, we ship to Toronto."),
    (22, "how much is the moth rug", "We'll find out."),
    (21, "moth rug price?", "Not sure yet."),
    (20, "my parcel arrived broken", "So sorry!"),
    (None, "hello", "Hello there, how can we help?"),
]


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    home = tmp_path_factory.mktemp("replay")
    with (
        closing(open_sqlite(home)) as store,
        open_assistant(load_settings(home=home), store) as bot,
    ):
        yield store, bot


def replayed(running, account):
    return replay(load_settings(now=NOW.isoformat()), running[1], [account], untracked)


def test_answers_are_held_against_what_the_agents_said(running, capsys):
    add_messages(running[0], messages(HISTORY))
    report = replayed(running, "fernwood")
    assert (report.asked, report.on_topic, report.answered, report.undated) == (9, 8, 4, 1)
    assert report.by_topic["price"] == Tally(6, 3, agreed=1, disagreed=1, not_comparable=1)
    assert report.by_topic["ships_to"] == Tally(2, 1, agreed=1, disagreed=0, not_comparable=0)
    assert {month: t.asked for month, t in report.by_month.items()} == {"2025-04": 3, "2025-05": 6}
    [wrong] = report.disagreements
    assert (wrong.bot_sources[0].span, wrong.agent_source.span) == ("£45", "£52")
    assert (report.unanswered[0].question, report.unanswered[0].times) == ("price: moth rug", 2)
    print_report(report)
    assert "The Heron stool is £52." in capsys.readouterr().out
    page = replay_page(report)
    assert (
        "<mark>£52</mark>. &lt;script&gt;" in page
        and "data:image/svg" in page
        and "http:" not in page
    )


def test_nothing_said_later_changes_an_earlier_answer(running):
    store, assistant = running

    def turns():
        played = play(assistant, past_questions(store, "later")[0], untracked)
        return [each.turn for each in played]

    add_messages(store, messages(HISTORY, "later"))
    before = turns()
    later = [
        (9, STOOL, "The Heron stool is now £99."),
        (8, "how much is the moth rug", "The Moth rug is £30."),
        (7, "how much is the heron stool pro", "The Heron stool Pro is £120."),
        (6, "do you ship to canada", "Sorry, we no longer ship to Canada."),
    ]
    add_messages(store, messages(later, "later"))
    ruling = Ruling("price", "Heron stool", "£1", Origin.CONFIRMED, "ana", NOW)
    add_rulings(store, "later", [ruling])
    after = turns()
    assert after[: len(before)] == before and any(turn.claims for turn in before)
    assert after[len(before)].claims[0].value == "£52"


def test_a_reply_with_its_questions_own_time_is_not_known_to_it(running):
    same_day = [replace(each, sent_at=NOW) for each in messages(HISTORY[:2], "by_day")]
    add_messages(running[0], same_day)
    assert replayed(running, "by_day").answered == 0


def test_an_undated_history_gets_a_message(running):
    add_messages(running[0], messages(HISTORY[-1:], "undated"), as_of=NOW)
    with pytest.raises(UserError, match="dates"):
        replayed(running, "undated")
