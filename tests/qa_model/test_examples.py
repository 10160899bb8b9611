import os
import subprocess
import sys

import pytest

from corpus.library import CALIBRATION, EVALUATION, Inbox, inboxes, training_inboxes
from corpus.markup import parse_message
from qa_model.examples import examples_of, sample, training_examples
from qa_model.reading import prompts
from qa_model.reading.records import Stance
from qa_model.training import sources
from qa_model.training.recipe import Source
from tests.commands import ROOT

pytestmark = pytest.mark.model

THREAD = """\
C(greet): hiya
C(price): love my [throw|~P3]! how much is the [mug|P2]
B: was {£30|price P2 old}, now {£24|price P2}
B: [stool|P1] is {£39|price P1 offer} [til sunday|T]
C(ship_to): and [peru|L:Peru]?
B: {sadly not|ships_to L:Peru no}"""


@pytest.fixture(scope="module")
def examples():
    kept_back = examples_of(inboxes(EVALUATION + CALIBRATION))
    return [*training_examples(training_inboxes(), seed=0), *kept_back]


@pytest.fixture(scope="module")
def made():
    thread = tuple(map(parse_message, THREAD.splitlines()))
    return examples_of([Inbox("fernwood", "GB", "GBP", (thread,))])


def words(example, name):
    return [example.context[start:end] for own, start, end in example.marks if own == name]


def test_a_passage_is_marked_with_the_values_of_its_last_reply(made):
    first, second = (each for each in made if each.question == prompts.STATED)
    assert words(first, prompts.VALUE) == words(first, "price") == ["£30", "£24", "£39"]
    assert (words(first, "old"), words(first, "offer")) == (["£30"], ["£39"])
    assert words(first, "product") == ["throw", "mug", "stool"]
    assert words(second, prompts.VALUE) == words(second, "no") == ["sadly not"]


def test_each_value_is_pointed_at_and_marked_with_what_it_is_for(made):
    abouts = [each for each in made if each.question == prompts.ABOUT]
    belongs = [words(each, prompts.BELONGS) for each in abouts]
    assert belongs == [["mug"], ["mug"], ["stool", "til sunday"], ["peru"]]
    assert "is << £39 >> til" in abouts[2].context
    assert words(abouts[2], "offer") == ["£39"]


def test_a_canonical_question_is_answered_by_the_value_in_force(made):
    assert {e.question: (*e.answers, e.stance) for e in made if not e.scopes} == {
        "How much is mug?": ("£24", Stance.NEITHER),
        "How much is stool?": ("£39", Stance.NEITHER),
        "Do you ship to peru?": ("sadly not", Stance.NO),
    }


def test_a_message_is_marked_with_its_labels_and_asked_after_the_last_topic(made):
    _, price, follow_up = (each for each in made if each.kind == "asked")
    assert (words(price, "is:price"), words(price, prompts.ASIDE)) == (["Customer"], ["throw"])
    assert (price.question, follow_up.question) == (prompts.ASKED, "Ask after price")


def test_every_mark_and_answer_lies_on_words_of_its_context(examples):
    for example in examples:
        assert prompts.takes_marks(example.question) == bool(example.scopes), example
        for start, end in filter(None, [example.answer, *(mark[1:] for mark in example.marks)]):
            span = example.context[start:end]
            assert 0 <= start < end <= len(example.context), example
            assert span == span.strip(), example
            assert prompts.OPEN not in span and prompts.CLOSE not in span, example


def test_every_mark_is_judged_and_a_mention_reads_as_it_was_labelled(examples):
    threads = [
        t for box in training_inboxes() + inboxes(EVALUATION + CALIBRATION) for t in box.threads
    ]
    messages = [message for thread in threads for message in thread]
    labelled = {(n.kind, m.text[n.start : n.end]) for m in messages for n in m.mentions}
    labelled |= {(prompts.VALUE, m.text[s.start : s.end]) for m in messages for s in m.statements}
    for example in examples:
        for name, start, end in example.marks:
            scopes = (s for s in example.scopes if s.start <= start and end <= s.end)
            assert any(name in scope.names for scope in scopes), example
            if name in (*prompts.MENTIONS, prompts.VALUE):
                assert (name, example.context[start:end]) in labelled, example


def test_only_the_brand_answers_and_only_yes_or_no_questions_have_a_stance(examples):
    canonical = [each for each in examples if not each.scopes]
    assert {each.answer is None for each in canonical} == {True, False}
    for example in canonical:
        is_yes_or_no = example.kind in ("canonical ships_to", "canonical stockist")
        assert (example.stance != Stance.NEITHER) == (is_yes_or_no and bool(example.answer))
        assert not example.answer or example.answer[0] > example.context.rindex(prompts.BRAND)


def test_no_kept_back_inbox_reaches_training(monkeypatch):
    given = []
    monkeypatch.setattr(sources, "training_examples", lambda own, **_: given.extend(own) or [])
    sources.Loader().load(Source(name="generated"))
    kept_back = inboxes(EVALUATION + CALIBRATION)
    assert given
    assert len(kept_back) == len(EVALUATION + CALIBRATION)
    assert not {each.name for each in given} & {each.name for each in kept_back}


def test_the_seed_decides_the_examples_in_any_process():
    code = (
        "from corpus.library import training_inboxes\n"
        "from qa_model.examples import training_examples\n"
        "print(ascii(training_examples(training_inboxes()[:2], seed=7)))"
    )
    env = os.environ | {"PYTHONHASHSEED": "123"}
    output = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=env, text=True)
    is_same = output.strip() == ascii(training_examples(training_inboxes()[:2], seed=7))
    assert is_same  # a diff of the two would take minutes
    assert sample(50, seed=8) != sample(50, seed=7)
