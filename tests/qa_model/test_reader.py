import pytest
import torch

from qa_model import prompts, weights
from qa_model.reader import load_reader
from qa_model.records import NO_ANSWER, Example, ModelError
from qa_model.spans import MAX_ANSWER_TOKENS
from qa_model.tensors import batch_inputs, batch_labels
from qa_model.windows import make_windows

CONFIG = weights.ReaderConfig()
PASSAGE = prompts.context("how much is the heron stool", "The Heron stool is £52.")
QUESTION = prompts.PRICE.format(subject="heron stool")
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


def test_the_shipped_reader_reads_a_price_and_declines_another_products(reader):
    other = prompts.PRICE.format(subject="plover bench")
    assert [r.answer for r in reader.read([(QUESTION, PASSAGE), (other, PASSAGE)])] == ["£52", None]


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
