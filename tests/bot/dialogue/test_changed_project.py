"""Rasa, trained once on a project that has lost the price rule and gained a topic."""

import sys
from contextlib import closing

import pytest
import yaml

from bot.dialogue.routing.answering import Ask, answer
from bot.home.database import open_sqlite
from bot.home.settings import load_settings
from bot.sidecar import model
from bot.sidecar.assistant import open_assistant
from knowledge import topics
from knowledge.history.adding import add_messages
from knowledge.history.rulings import add_rulings
from knowledge.topics.registry import all_topics, topic_named
from tests.fakes.heard import heard
from tests.fakes.project import copy_project
from tests.fakes.reader import History, confirmed
from tests.history import ACCOUNT, FERNWOOD, NOW, messages

pytestmark = pytest.mark.model

MODULE = """
from knowledge.statements.values.types import YES_OR_NO
from knowledge.topics.findings import Question
from knowledge.topics.phrasebook import Sentence
from knowledge.topics.topic import Topic


class GiftWrap(Topic):
    name, title, order = "gift_wrap", "Gift wrap", 90
    label = mark = "gift_wrap"
    mentions = ()
    values = YES_OR_NO

    def ask(self, asked):
        return [Question(self.name)]

    def ask_back(self, question):
        return Sentence("which_gift", "What would you like wrapped?")

    def look_up(self, question, record):
        return record.conclude(self, record.said(self.mark), None)

    def questions_on(self, statement, record):
        return [Question(self.name)]

    def about(self, ruled, subject, variant, locale):
        return ruled

    def word(self, fact):
        said = "Yes, we wrap gifts{details}." if fact.value else "Sorry, we don't{details}."
        return Sentence("gift_wrap", said), {}


TOPIC = GiftWrap()
"""
EXAMPLES = [
    f"{greeting}{verb} {what}"
    for greeting in ("", "hi ", "hello, ")
    for verb in ("do you", "can you", "could you", "will you")
    for what in ("gift wrap", "gift wrap it?", "wrap gifts?", "wrap presents", "do gift wrapping")
]
RULE = {
    "rule": "look up gift wrap",
    "steps": [{"intent": "ask_gift_wrap"}, {"action": "action_look_up"}],
    "wait_for_user_input": False,
}
RULING = confirmed(1, "", "yes", "gift_wrap")
PRICE, SHIPPING, NEW = "how much is the heron stool", "do you ship to canada", "do you gift wrap?"


@pytest.fixture(scope="module")
def new_topic(tmp_path_factory):
    """Its module lies among the others."""
    folder = tmp_path_factory.mktemp("topics")
    (folder / "gift_wrap.py").write_text(MODULE)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(topics, "__path__", [*topics.__path__, str(folder)])
        all_topics.cache_clear()
        yield topic_named("gift_wrap")
    del sys.modules[f"{topics.__name__}.gift_wrap"]
    all_topics.cache_clear()


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = copy_project(tmp_path_factory.mktemp("project"))
    rules = yaml.safe_load((folder / "data/rules.yml").read_text())
    [price] = [rule for rule in rules["rules"] if rule["rule"] == "look up a price"]
    rules["rules"][rules["rules"].index(price)] = RULE
    (folder / "data/rules.yml").write_text(yaml.safe_dump(rules, sort_keys=False))
    listed = "".join(f"    - {each}\n" for each in EXAMPLES)
    (folder / "data/nlu/gift_wrap.yml").write_text(
        f'version: "3.1"\nnlu:\n- intent: ask_gift_wrap\n  examples: |\n{listed}'
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(model, "CORPUS", folder / "corpus")
        patch.setattr(model, "corpus_files", lambda: sorted(folder.glob("corpus/**/*.txt")))
        yield folder


@pytest.fixture(scope="module")
def played(new_topic, project, tmp_path_factory):
    """The assistant, which has been closed, and its turn on each question while it ran."""
    home = tmp_path_factory.mktemp("home")
    with closing(open_sqlite(home)) as store:
        add_messages(store, messages(FERNWOOD))
        add_rulings(store, ACCOUNT, [RULING])
        with open_assistant(load_settings(home=home), store, project) as bot:
            turns = {text: bot.take_turn(ACCOUNT, text, {}, NOW) for text in (PRICE, SHIPPING, NEW)}
        yield bot, turns


def test_without_the_price_rule_no_price_is_answered(played):
    _, turns = played
    turn = turns[PRICE]
    assert (turn.intents, turn.decision, turn.suggestion) == (("ask_price",), "handoff", None)
    assert "£" not in turn.text and turn.claims == ()
    assert turns[SHIPPING].decision == "answer"


def test_without_rasa_nothing_is_answered(played):
    assistant, _ = played
    assert not assistant.ready
    assert assistant.take_turn(ACCOUNT, SHIPPING, {}, NOW).reason == "unavailable"


def test_a_new_topic_needs_only_its_module_its_examples_and_one_rule(played):
    """Until the reader learns its label, it may take it for another request, and get a draft."""
    _, turns = played
    turn = turns[NEW]
    assert turn.intents == ("ask_gift_wrap",)
    assert (turn.suggestion or turn.text).startswith("Yes, we wrap gifts.")


def test_its_module_alone_gets_a_new_topic_looked_up_worded_and_listed(new_topic):
    history = History(RULING)
    ask = Ask(ACCOUNT, new_topic, heard(NEW), NOW)
    slots, report = answer(lambda _, question, __: history.book().look_up(question), ask, {})
    assert slots == {"topic": "gift_wrap", "outcome": "found", "reply": "Yes, we wrap gifts."}
    assert report.stance == "yes"
    assert [value for _, value in history.sheet("gift_wrap")] == [True]
