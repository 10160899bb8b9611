import json
import re
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from qa_model.backends.choice import Backend
from qa_model.backends.onnx_runtime import OnnxEngine
from qa_model.export.model import export
from qa_model.gpu_check.seeded import save_seeded_reader
from qa_model.networks import weights
from qa_model.networks.tensors import WHOLE_WEIGHT, Logits, batch_labels
from qa_model.reader import BertNetReader, load_reader
from qa_model.reading import prompts
from qa_model.reading.marks import NO_MARKS, Mark, Marks, Scope, found_in, gather
from qa_model.reading.records import Example
from qa_model.reading.spans import Span
from qa_model.reading.windows import make_windows
from qa_model.stored.config import Calibration, ReaderConfig
from qa_model.training.loop import Trainer, make_accelerator
from qa_model.training.losses import label_loss
from qa_model.training.recipe import Recipe

pytestmark = pytest.mark.model

NAMES = (prompts.FIRST, prompts.VALUE, "offer")
HEAD = {"width": 16, "heads": 2, "dropout": 0}


def labelled(context, offer=None):
    """Its amounts are its values."""
    values = [each.span() for each in re.finditer(r"£\d+", context)]
    marks = [Mark(name, *span) for span in values for name in NAMES[:2]]
    marks += [Mark("offer", *span) for span in values if context[slice(*span)] == offer]
    scopes = [Scope(NAMES[:2], 0, len(context), False), *(Scope(("offer",), *v) for v in values)]
    return Example(prompts.STATED, context, None).marked(marks, scopes)


EXAMPLES = [
    labelled("the stool is £52 but £40 today", offer="£40"),
    labelled("mugs £8 £12"),
    labelled("open from 9 to 5"),
]
PAIRS = [(each.question, each.context) for each in EXAMPLES]
LONG = " ".join(f"stool {n} is £{n}0," for n in range(150))


@pytest.fixture(scope="module")
def tokenizer(tiny):
    return weights.tokenizer(ReaderConfig(checkpoint=tiny)).backend_tokenizer


@pytest.fixture(scope="module")
def trained(tiny, tmp_path_factory):
    config, folder = (
        ReaderConfig(checkpoint=tiny, head=HEAD, marks=NAMES),
        tmp_path_factory.mktemp("m"),
    )
    torch.manual_seed(0)
    model, tokenizer = weights.build(config), weights.tokenizer(config)
    recipe = Recipe(stages=[{"epochs": 70, "encoder_rate": 6e-3, "head_rate": 2e-2}])
    list(Trainer(make_accelerator(), model, tokenizer, recipe, EXAMPLES, marks=NAMES).fit())
    weights.save(model, config, folder)
    return folder


def marks_of(values, firsts=()):
    """Piece n is the character n."""
    rows = [(at in firsts, chance) for at, chance in enumerate(values)]
    return Marks(NAMES[:2], np.array([(n, n + 1) for n in range(len(rows))]), np.array(rows))


def reader_on(engine, tokenizer, **calibration):
    return BertNetReader(
        lambda: tokenizer,
        lambda: engine,
        backend=Backend.ONNX,
        version="test",
        calibration=Calibration(**calibration),
        marks=NAMES,
    )


@pytest.mark.parametrize(
    ("values", "firsts", "floor", "spans"),
    [
        ([0.9, 0.7, 0.1, 0.8], [], 0.5, [(0, 2), (3, 4)]),
        ([0.9, 0.9, 0.9], [0, 2], 0.5, [(0, 2), (2, 3)]),
        ([0.3, 0.3, 0.1], [], 0.5, []),
        ([0.3, 0.9, 0.1, 0.3, 0.3], [], 0.2, [(1, 2), (3, 5)]),
    ],
    ids=["apart", "touching", "unlikely", "faint only where apart from the likely"],
)
def test_stretches(values, firsts, floor, spans):
    found = marks_of(values, firsts).stretches(prompts.VALUE, floor)
    assert found == [(a, b, pytest.approx(np.mean(values[a:b]))) for a, b in spans]


def test_a_chance_is_the_mean_and_zero_for_what_is_unknown():
    marks = marks_of([0.9, 0.5, 0.0])
    assert marks.chance(prompts.VALUE, 0, 2) == pytest.approx(0.7)
    assert marks.chance("offer", 0, 2) == marks.chance(prompts.VALUE, 5, 9) == 0
    assert (NO_MARKS.chance(prompts.VALUE, 0, 2), NO_MARKS.stretches(prompts.VALUE)) == (0, [])


def test_tokens_are_gathered_into_whole_words_numbers_and_emoji(tokenizer):
    text = "Tottlewick £12345.50 😍 3kg"
    offsets = tokenizer.encode(text, add_special_tokens=False).offsets
    chances = np.zeros((len(offsets), 2))
    chances[0] = 1
    marks = gather(NAMES[:2], text, offsets, chances)
    pieces = [text[start:end] for start, end in marks.offsets]
    assert pieces == ["Tottlewick", "£", "12345", ".", "50", "😍", "3", "kg"]
    tokens = sum(end <= len(pieces[0]) for _, end in offsets)
    assert tokens > 1
    assert marks.chances[0] == pytest.approx([1, 1 / tokens])


def test_overlapping_windows_give_each_token_its_own_marks_once(tokenizer):
    def marked(window):
        is_sign = ["£" in LONG[slice(*window.offsets[at])] for at in window.context]
        return Span(*[window.context.start] * 2, 1, 0, 0, 1, np.outer(is_sign, [4, 4, 4]) - 2.0)

    assert len(make_windows(tokenizer, [(prompts.STATED, LONG)])) > 2
    engine = SimpleNamespace(find_spans=lambda windows: list(map(marked, windows)))
    (reading,) = reader_on(engine, tokenizer, mark_slope=0.5).read([(prompts.STATED, LONG)])
    assert "".join(LONG[a:b] for a, b in reading.marks.offsets) == LONG.replace(" ", "")
    scaled = pytest.approx(1 / (1 + np.exp(-1)))
    signs = [(*each.span(), scaled) for each in re.finditer("£", LONG)]
    assert reading.marks.stretches(prompts.VALUE) == signs


def test_labels_lie_on_their_tokens_and_nothing_outside_a_scope_is_judged(tokenizer):
    windows = make_windows(tokenizer, PAIRS)
    labels = batch_labels(windows, EXAMPLES, NAMES)

    def words(values):
        return "".join(PAIRS[0][1][slice(*windows[0].offsets[at])] for at in values.nonzero())

    assert [words(column) for column in labels.marks[0].T] == ["££", "£52£40", "£40"]
    assert words(labels.judged[0, :, 2]) == "£52£40"
    assert labels.judged[0, :, 2].sum() == 2 * WHOLE_WEIGHT
    for window, judged in zip(windows, labels.judged, strict=True):
        assert judged[:, 1].nonzero().flatten().tolist() == list(window.context)


def test_a_marked_example_trains_no_span_and_a_span_no_marks(tokenizer):
    examples = [EXAMPLES[0], Example("price?", "it is £5", (6, 8))]
    windows = make_windows(tokenizer, [(each.question, each.context) for each in examples])
    labels = batch_labels(windows, examples, NAMES)
    tokens = labels.marks.shape[:2]
    shapes = (tokens, tokens, (2,), (2, 3), labels.marks.shape)
    logits = Logits(*(torch.zeros(shape, requires_grad=True) for shape in shapes))
    label_loss(logits, labels).sum().backward()
    moved = [[bool(each.grad[row].any()) for each in logits[:5]] for row in range(2)]
    assert moved == [[False] * 4 + [True], [True] * 4 + [False]]


def test_a_tiny_reader_learns_marks_and_survives_saving(trained):
    readings = load_reader(trained, Backend.PYTORCH).read(PAIRS)
    for example, reading in zip(EXAMPLES, readings, strict=True):
        found = {each for each in found_in(reading.marks, example.scopes) if each.name != "first"}
        assert found == {each for each in example.marks if each.name != "first"}


def test_marks_in_padded_batches_agree_with_onnx_which_reads_alone(trained, tokenizer, tmp_path):
    pairs = [(prompts.STATED, LONG), *PAIRS, (prompts.ABOUT, "£")]
    model, _ = weights.load(trained)
    weights.merge_adapters(model)
    export(model.eval(), tokenizer, tmp_path / "built", int8=False)
    alone = reader_on(OnnxEngine(tmp_path / "built"), tokenizer).read(pairs)
    for ours, theirs in zip(alone, load_reader(trained, Backend.PYTORCH).read(pairs), strict=True):
        assert (ours.marks.offsets == theirs.marks.offsets).all()
        assert ours.marks.chances == pytest.approx(theirs.marks.chances, abs=0.03)


def test_padding_and_batching_never_change_a_mark(trained):
    reader = load_reader(trained, Backend.PYTORCH)
    pairs = [(prompts.STATED, LONG), *PAIRS]
    for pair, among in zip(pairs, reader.read(pairs), strict=True):
        (alone,) = reader.read([pair])
        assert among.marks.chances == pytest.approx(alone.marks.chances, abs=1e-4)


def test_a_reader_of_format_1_loads_and_has_no_marks(tiny, tmp_path):
    save_seeded_reader(ReaderConfig(checkpoint=tiny, head=HEAD), tmp_path)
    path = tmp_path / weights.CONFIG_FILE
    config = json.loads(path.read_text())
    assert config["format"] == 2
    del config["marks"], config["calibration"]["mark_slope"]
    path.write_text(json.dumps(config | {"format": 1}))
    (reading,) = load_reader(tmp_path, Backend.PYTORCH).read(PAIRS[:1])
    assert reading.text
    assert reading.marks is NO_MARKS
