from dataclasses import replace
from types import SimpleNamespace

import pytest
import torch

from qa_model.networks import weights
from qa_model.networks.tensors import batch_inputs, batch_labels
from qa_model.reader import SecondOpinion, load_reader
from qa_model.reading import prompts
from qa_model.reading.records import NO_ANSWER, Example, ModelError
from qa_model.reading.spans import MAX_ANSWER_TOKENS
from qa_model.reading.windows import make_windows
from qa_model.stored.folder import SHIPPED, read_config

pytestmark = pytest.mark.model

CONFIG = weights.ReaderConfig(marks=(prompts.FIRST, prompts.VALUE))
PASSAGE, _ = prompts.lay_out(["how much is the heron stool", "The Heron stool is £52."])
QUESTION = prompts.canonical("price", "heron stool")
LONG = "We talked about the weather for a while. " * 120 + PASSAGE


@pytest.fixture(scope="module")
def tokenizer():
    return weights.tokenizer(CONFIG).backend_tokenizer


def test_an_untrained_head_reads_exactly_as_the_checkpoint_does(tokenizer):
    model = weights.build(CONFIG).eval()
    inputs = batch_inputs(make_windows(tokenizer, [(QUESTION, PASSAGE)]), pad_id=1)
    with torch.no_grad():
        ours, base = model(inputs), model.checkpoint(inputs.input_ids)
    start, end = base.start_logits[0], base.end_logits[0]
    tokens = inputs.context[0].nonzero().flatten().tolist()
    best = max(start[i] + end[j] for i in tokens for j in tokens if 0 <= j - i < MAX_ANSWER_TOKENS)
    torch.testing.assert_close(ours.start[0, tokens], start[tokens])
    torch.testing.assert_close(ours.end[0, tokens], end[tokens])
    torch.testing.assert_close(ours.no_answer[0], start[0] + end[0] - best)


def marked(marks, name, context):
    return [context[start:end] for start, end, _ in marks.stretches(name)]


def test_the_shipped_reader_answers_each_products_canonical_question(reader):
    context, _ = prompts.lay_out(["prices?", "The Heron stool is £52 and the Plover bench is £90"])
    pairs = [
        (prompts.canonical("price", name), context) for name in ("heron stool", "plover bench")
    ]
    assert [each.answer for each in reader.read(pairs)] == ["£52", "£90"]


def test_the_shipped_reader_marks_what_a_reply_states_and_what_it_is_for(reader):
    assert read_config(SHIPPED).format == 2
    context, _ = prompts.lay_out(["prices?", "The Heron stool is £52 and the Plover bench is £90"])
    value = len(context) - len("£90"), len(context)
    pointed = prompts.point_at(context, *value)
    stated, about = reader.read([(prompts.STATED, context), (prompts.ABOUT, pointed)])
    assert marked(stated.marks, prompts.VALUE, context) == ["£52", "£90"]
    assert marked(stated.marks, "product", context) == ["Heron stool", "Plover bench"]
    assert stated.marks.chance("price", *value) > 0.5
    products = stated.marks.stretches("product")
    belongs = [about.marks.chance(prompts.BELONGS, start, end) > 0.5 for start, end, _ in products]
    assert belongs == [False, True]


def test_the_shipped_reader_marks_what_a_message_asks(reader):
    context = prompts.message_context("do you ship to Peru?")
    (reading,) = reader.read([(prompts.ASKED, context)])
    assert marked(reading.marks, "place", context) == ["Peru"]
    for label, is_asked in (("ship_to", True), ("refund", False)):
        chance = reading.marks.chance(prompts.label_mark(label), *prompts.LABEL_SPAN)
        assert (chance > 0.5) == is_asked


def test_batch_mates_and_padding_change_nothing(reader):
    (alone,) = reader.read([(QUESTION, PASSAGE)])
    _, among, _ = reader.read([(QUESTION, LONG), (QUESTION, PASSAGE), ("?", "hi")])
    assert (among.start, among.end, among.stance) == (alone.start, alone.end, alone.stance)
    assert among.probability == pytest.approx(alone.probability, abs=1e-4)
    assert among.span_probability == pytest.approx(alone.span_probability, abs=1e-4)


def test_an_answer_beyond_the_first_window_is_found_at_its_offsets(reader, tokenizer):
    assert len(make_windows(tokenizer, [(QUESTION, LONG)])) > 2
    (reading,) = reader.read([(QUESTION, LONG)])
    assert LONG[reading.start : reading.end] == reading.text == "£52"


def test_only_the_window_with_the_answer_is_labelled_answerable(tokenizer):
    example = Example(QUESTION, LONG, (LONG.index("£"), len(LONG) - 1))
    labels = batch_labels(make_windows(tokenizer, [(QUESTION, LONG)]), [example])
    assert (labels.no_answer[0], labels.no_answer[-1]) == (1, 0)


def test_empty_input_is_no_answer_and_a_long_question_is_cut(reader):
    assert reader.read([]) == []
    assert reader.read([(QUESTION, "")]) == [NO_ANSWER]
    assert reader.read([(QUESTION + " really" * 900, PASSAGE)])[0].end > 0


def test_a_folder_without_a_reader_gets_a_message(tmp_path):
    with pytest.raises(ModelError, match="does not hold a reader"):
        load_reader(tmp_path)


def test_a_second_opinion_answers_the_canonical_questions_and_keeps_the_order():
    def named(name):
        def read(pairs):
            return [replace(NO_ANSWER, text=f"{name} {context}") for _, context in pairs]

        return SimpleNamespace(read=read, version=f"{name}-onnx", backend="onnx")

    both = SecondOpinion(named("marker"), named("own"))
    questions = [prompts.STATED, QUESTION, prompts.asked("ship_to"), prompts.ABOUT, "Who?"]
    readings = both.read([(question, str(at)) for at, question in enumerate(questions)])
    assert [r.text for r in readings] == ["marker 0", "own 1", "marker 2", "marker 3", "own 4"]
    assert both.version == "marker+own-onnx"
