from dataclasses import replace
from shutil import copytree

import numpy as np
import pytest

from corpus.library import CALIBRATION, inboxes, training_inboxes
from qa_model.cues.blending import Cues
from qa_model.cues.fitting import train_cues, weigh
from qa_model.cues.judges import LINKS
from qa_model.cues.text import WORD, Text
from qa_model.reader import load_reader
from qa_model.reading import prompts
from qa_model.reading.marks import Marks
from qa_model.reading.records import NO_ANSWER
from qa_model.stored.folder import CUES_FILE, SHIPPED, read_config

pytestmark = pytest.mark.model

NAMES = read_config(SHIPPED).marks


@pytest.fixture(scope="module")
def cues():
    return train_cues(training_inboxes("wordy")[:8], seed=0)


def undecided(context, **stretches):
    """Marks at one half on the words given for each, and next to none elsewhere."""
    offsets = np.array([each.span() for each in WORD.finditer(context)])
    chances = np.full((len(offsets), len(NAMES)), 0.001)
    for name, words in stretches.items():
        start = context.rindex(words)
        rows = (offsets[:, 1] > start) & (offsets[:, 0] < start + len(words))
        chances[rows, NAMES.index(name)] = 0.5
    return Marks(NAMES, offsets, chances)


def chance(cues, question, context, name, words, **more):
    marks = cues.revise(question, context, undecided(context, **{name: words}, **more))
    start = context.rindex(words)
    return marks.chance(name, start, start + len(words))


def test_the_words_around_a_price_tell_an_offer_from_a_plain_price(cues):
    def offer(reply):
        context = f"Customer: how much is the lectern Brand: {reply}"
        return chance(cues, prompts.STATED, context, "offer", "£39", value="£39")

    assert offer("It's on special offer at £39 this week.") > 0.5 > offer("The lectern is £39.")


def test_a_message_gets_its_label(cues):
    def price(text):
        context = prompts.message_context(text)
        return chance(cues, prompts.ASKED, context, "is:price", "Customer")

    assert price("hi, what is the price of the lectern?") > 0.5 > price("do you ship to norway")


def test_a_value_belongs_to_the_name_that_leads_up_to_it(cues):
    context = "Customer: prices? Brand: The lectern is £64, the awl is << £9 >>."
    marks = undecided(context, value="£64")
    for name in ("lectern", "awl"):
        row = marks.offsets[:, 0].tolist().index(context.index(name))
        marks.chances[row, [NAMES.index("product"), NAMES.index("belongs")]] = 0.99, 0.5
    revised = cues.revise(prompts.ABOUT, context, marks)
    own, other = (context.index(name) for name in ("awl", "lectern"))
    assert revised.chance("belongs", own, own + 1) > revised.chance("belongs", other, other + 1)


def test_the_cues_propose_no_value_of_their_own(cues):
    context = "Customer: how much is the lectern Brand: The lectern is £64."
    assert cues.revise(prompts.STATED, context, undecided(context)).stretches("value", 0.01) == []


@pytest.mark.parametrize("context", ["x", "<<  >>", "Brand: << >> >> <<", "² ٣ 🙂 " + "9" * 5000])
@pytest.mark.parametrize("question", [prompts.STATED, prompts.ABOUT, prompts.ASKED])
def test_any_text_keeps_its_marks_in_range(cues, question, context):
    marks = undecided(context, value=context)
    revised = cues.revise(question, context, marks).chances
    assert revised.shape == marks.chances.shape and 0 <= revised.min() <= revised.max() <= 1


def test_saved_cues_give_the_same_marks(cues, tmp_path):
    cues.save(tmp_path / CUES_FILE)
    context = prompts.message_context("how much is the lectern")
    both = (cues, Cues.load(tmp_path / CUES_FILE))
    saved, loaded = (each.revise(prompts.ASKED, context, undecided(context)) for each in both)
    assert np.array_equal(saved.chances, loaded.chances)


def test_beside_a_reader_that_knows_nothing_a_judge_gets_more_weight(cues):
    class Undecided:
        def read(self, pairs):
            marks = (undecided(text, belongs=text) for _, text in pairs)
            return [replace(NO_ANSWER, marks=each) for each in marks]

    weighed = weigh(cues, Undecided(), inboxes(CALIBRATION[:1]))
    assert weighed.judges[LINKS].blend[0, 1] > cues.judges[LINKS].blend[0, 1] + 0.1


def test_other_cues_are_another_reader_so_that_a_history_is_read_again(cues, tmp_path):
    folder = copytree(SHIPPED, tmp_path / "reader")
    versions = {load_reader(folder).version}
    cues.save(folder / CUES_FILE)
    versions.add(load_reader(folder).version)
    (folder / CUES_FILE).unlink()
    assert len(versions | {load_reader(folder).version}) == 3


def test_a_word_that_few_inboxes_have_is_unknown():
    assert Text("the Zorvik is 45", {"the", "is"}).known == ["the", "?", "is", "99"]
