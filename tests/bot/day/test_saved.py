import json
from datetime import timedelta

import pytest

from bot.curation.answers.listing import Standing, list_answers
from bot.curation.answers.wanted import most_wanted
from bot.dialogue.turn import Decision
from bot.home.settings import load_settings
from bot.proof.gaps import Miss
from bot.proof.replay.report import replay
from corpus.saved import Part, standing
from ingest.records import Message
from knowledge.history.derivation import untracked
from knowledge.statements.records import Origin
from knowledge.topics.registry import all_topics
from knowledge.topics.topic import Entry
from tests.bot.day.conftest import CARE, FAQ, PAYMENT, PRODUCTS, RETURNS
from tests.commands import run
from tests.history import NOW, messages

pytestmark = pytest.mark.model

WRAP = "Gift wrapping is free on every order, just tick the box at checkout."
WRAPPING = [
    (9, "Hi, I'm Imogen. Do you do gift wrapping?", f"Hi Imogen! {WRAP} Order #48213 has it."),
    (7, "do you offer gift wrap?", f"Hello Tobias, we do. {WRAP}"),
    (5, "can things be gift wrapped?", f"{WRAP} I have emailed you at ro@example.com too."),
    (4, "are you open on sundays?", "The workshop is closed on Sundays, sorry."),
]


def settings_of(brand):
    return load_settings(home=brand.home, now=brand.now.isoformat())


def answers_of(brand):
    return list_answers(settings_of(brand), brand.assistant.knowledge, brand.account)


def later(brand, *exchanges):
    return brand.with_history(brand.account, messages(exchanges), NOW + timedelta(days=3))


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        ("what is your returns policy?", RETURNS),
        ("how long do i have to send something back", RETURNS),
        ("can I pay with paypal?", PAYMENT),
        ("how should i clean the oak?", CARE),
    ],
)
def test_an_answer_is_sent_word_for_word(brand, asked, answer):
    assert answer in brand.answer(asked)


@pytest.mark.parametrize(
    "asked",
    [
        "I want to return my order",
        "can I return sale items?",
        "who pays for the return postage?",
        "my paypal payment was taken twice",
        "the oak has cracked, how do I look after it?",
        "what is the capital of Peru?",
    ],
)
def test_a_near_miss_goes_to_an_agent(brand, asked):
    assert brand.ask(asked).decision is Decision.HANDOFF


def test_a_mixed_message_gets_every_answer(brand):
    text = brand.answer(
        "how much is the marten rug, is it in stock, and what's your returns policy?"
    )
    assert "£140" in text and "in stock" in text and RETURNS in text


def test_with_one_part_unknown_the_others_are_the_draft(brand):
    turn = brand.ask("how much is the marten rug? also do you do gift wrapping?")
    assert turn.decision is Decision.HANDOFF and "£140" in turn.suggestion


def test_an_answer_that_agents_contradict_gives_drafts_until_it_is_approved_again(new_brand):
    asked = "what is your returns policy?"
    brand = later(new_brand(), (-1, asked, "You have 28 days to return unused furniture."))
    assert RETURNS in brand.answer(asked)
    brand = later(brand, (-2, asked, "You can return unused furniture within 14 days."))
    turn = brand.ask(asked)
    assert (turn.decision, RETURNS in turn.suggestion) == (Decision.HANDOFF, True)
    [doubted] = [each for each in answers_of(brand) if each.doubt]
    assert "14 days" in doubted.evidence[-1].reply
    brand.agent().save(brand.account, doubted.entry)
    assert RETURNS in brand.answer(asked)


@pytest.mark.parametrize(("price", "decision"), [(140, Decision.ANSWER), (125, Decision.HANDOFF)])
def test_an_amount_inside_an_answer_is_checked_against_the_facts(new_brand, price, decision):
    entry = f"Which rugs are machine washable?,The Marten Rug is machine washable. It is £{price}."
    turn = new_brand(lists=(PRODUCTS, FAQ + entry)).ask("are any of your rugs machine washable?")
    assert turn.decision is decision and f"£{price}" in (turn.suggestion or turn.text)


def test_a_proposal_has_nobodys_details_and_is_sent_only_once_approved(new_brand):
    brand, asked = new_brand(WRAPPING, lists=()), "do you gift wrap?"
    [found] = answers_of(brand)
    assert (found.status, found.answer, found.times) == (Standing.PROPOSED, WRAP, 3)
    assert "Imogen" not in found.question and len(found.evidence) == 3
    turn = brand.ask(asked)
    assert turn.decision is Decision.HANDOFF

    miss = Miss(brand.account, "a customer", turn.questions, turn.reason)
    [step] = most_wanted(settings_of(brand), lambda: brand.assistant.knowledge, [miss, miss])
    assert step.times == 2 and WRAP[:30] in step.action

    brand.agent().save(brand.account, found.entry)
    assert WRAP in brand.answer(asked)
    brand.agent().save(brand.account, found.entry, Origin.RETIRED)
    assert brand.ask(asked).decision is Decision.HANDOFF
    assert [each.status for each in answers_of(brand)] == [Standing.RETIRED]


def test_a_replay_counts_unanswered_questions_and_today_knows_the_saved_answers(new_brand):
    brand = new_brand([(9, "can I pay with paypal?", f"{PAYMENT} Delivery is £4.50.")])
    alone = Message("", "lost", "c9", False, "is the wren shelf in stock?", NOW - timedelta(days=2))
    brand = brand.with_history(brand.account, [alone], brand.now)
    given = settings_of(brand), brand.assistant, [brand.account], untracked
    then, today = replay(*given), replay(*given, today=True)
    assert (then.asked, then.no_reply, then.answered) == (2, 1, 0)
    assert (today.asked, today.answered, today.agreed) == (2, 2, 1)
    assert set(today.by_kind) == {"saved_answer", "stock"}
    assert today.by_account[brand.account].asked == 2


def test_the_commands_list_add_and_retire(tmp_path):
    home = tmp_path / "home"
    (faq := tmp_path / "faq.csv").write_text(FAQ, "utf-8")
    assert run(home, "import", faq, "--account", "fernwood").returncode == 0
    added = run(home, "answers", "add", "Do you gift wrap?", WRAP).stdout.split()[1]
    assert run(home, "answers", "retire", added).returncode == 0
    listed = json.loads(run(home, "answers", "--json").stdout)
    assert {each["answer"]: each["status"] for each in listed} == {
        **dict.fromkeys((RETURNS, PAYMENT, CARE), "approved"),
        WRAP: "retired",
    }
    assert set(listed[0]) >= {"id", "account", "question", "answer", "status", "times"}
    assert "no saved answer" in run(home, "answers", "approve", "nothing").stderr


def test_the_matcher_has_learned_each_topics_own_answer():
    learned = {Entry(each.question, each.answer) for each in standing(Part.TRAINING)}
    assert {each.covers for each in all_topics().values() if each.covers} == learned
