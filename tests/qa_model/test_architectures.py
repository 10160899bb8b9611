import pytest
import torch
from transformers import AutoConfig, AutoModel

from qa_model.backends.choice import Backend
from qa_model.backends.onnx_runtime import OnnxEngine
from qa_model.backends.pytorch import TorchEngine
from qa_model.export.model import export
from qa_model.networks import weights
from qa_model.networks.embeddings import read_glove
from qa_model.reader import load_reader
from qa_model.reading.records import DataError, Example, Stance
from qa_model.reading.windows import make_windows
from qa_model.stored.config import ReaderConfig
from qa_model.training.loop import Trainer, make_accelerator
from qa_model.training.recipe import Recipe

pytestmark = pytest.mark.model

STOOL = "the stool is ninety pounds and the bench is sixty"
EXAMPLES = [
    Example("price of stool", STOOL, (13, 26)),
    Example("how much would a bench cost me", STOOL, (44, 49)),
    Example("who", "thanks for writing", None),
    Example("peru ?", "we do", (0, 5), Stance.YES),
    Example("peru ?", "sadly not yet", (6, 13), Stance.NO),
]
PAIRS = [(each.question, each.context) for each in EXAMPLES]
# Questions that it never saw leave the probabilities away from 0 and 1, where changes show.
UNSEEN = [("bench ?", "sixty for the stool"), ("who is writing", STOOL * 30)]
HEAD = {"width": 16, "heads": 2}
BIDAF = {"hidden": 16, "dropout": 0.05}
ARCHITECTURES = {
    "bertnet with adapters": {"head": HEAD},
    "bertnet fine-tuned": {"head": HEAD, "encoder": "fine_tuned"},
    "bertnet frozen, top layer": {"head": {**HEAD, "layers": "top"}, "encoder": "frozen"},
    "plain": {"architecture": "plain", "encoder": "fine_tuned"},
    **{
        f"bidaf {kind}": {"architecture": "bidaf", "bidaf": {**BIDAF, "embeddings": kind}}
        for kind in ("words", "first", "last", "sum_of_four", "four_joined")
    },
    "bidaf glove": {"architecture": "bidaf"},
}


@pytest.fixture(scope="module")
def glove(tmp_path_factory):
    path = tmp_path_factory.mktemp("glove") / "glove.txt"
    words = sorted({word for pair in PAIRS for word in " ".join(pair).split()})
    vectors = torch.randn(len(words) + 1, 8, generator=torch.Generator().manual_seed(0)).tolist()
    rows = zip([*words, ". . ."], vectors, strict=True)
    path.write_text(
        f"{len(vectors)} 8\n" + "".join(f"{word} {' '.join(map(str, row))}\n" for word, row in rows)
    )
    return path


def train(config, **options):
    torch.manual_seed(0)
    model = weights.build(config)
    stages = [{"epochs": 70, "encoder_rate": 6e-3, "head_rate": 1e-2}]
    recipe = Recipe.model_validate({"stages": stages} | options)
    list(Trainer(make_accelerator(), model, weights.tokenizer(config), recipe, EXAMPLES).fit())
    return model


def answers(reader):
    return [(reading.answer,) if reading.answer else () for reading in reader.read(PAIRS)]


@pytest.fixture(scope="module", params=ARCHITECTURES)
def trained(request, tiny, glove, tmp_path_factory):
    options = ARCHITECTURES[request.param]
    if "glove" in request.param:
        options = options | {"bidaf": {**BIDAF, "glove": glove}}
    config, folder = ReaderConfig(checkpoint=tiny, **options), tmp_path_factory.mktemp("reader")
    weights.save(train(config), config, folder)
    return load_reader(folder, Backend.PYTORCH), config, folder


def test_every_architecture_overfits_a_tiny_set_and_survives_saving(trained):
    reader, config, _ = trained
    assert answers(reader) == [each.answers for each in EXAMPLES]
    if config.architecture != "plain":
        assert [r.stance for r in reader.read(PAIRS)] == [each.stance for each in EXAMPLES]


def test_padding_and_batching_never_change_a_prediction(trained):
    reader, *_ = trained
    pairs = PAIRS + UNSEEN
    for pair, among in zip(pairs, reader.read(pairs), strict=True):
        (alone,) = reader.read([pair])
        assert (among.start, among.end, among.stance) == (alone.start, alone.end, alone.stance)
        assert among.probability == pytest.approx(alone.probability, abs=1e-5)
        assert among.span_probability == pytest.approx(alone.span_probability, abs=1e-5)


def test_every_architecture_exports_to_onnx_and_keeps_its_answers_in_int8(trained, tmp_path):
    model, config = weights.load(trained[2])
    tokenizer = weights.tokenizer(config)
    windows = make_windows(tokenizer.backend_tokenizer, PAIRS + UNSEEN)
    right = TorchEngine(model, tokenizer.pad_token_id).find_spans(windows)
    weights.merge_adapters(model)
    export(model, tokenizer.backend_tokenizer, tmp_path / "fp32", int8=False)
    for ours, theirs in zip(OnnxEngine(tmp_path / "fp32").find_spans(windows), right, strict=True):
        assert ours[2:-1] == pytest.approx(theirs[2:-1], abs=0.02)
    export(model, tokenizer.backend_tokenizer, tmp_path / "int8")
    int8 = list(OnnxEngine(tmp_path / "int8").find_spans(windows[: len(PAIRS)]))
    for example, ours, theirs in zip(EXAMPLES, int8, right, strict=False):
        assert (ours.no_answer > 0) == (example.answer is None)
        assert not example.answer or (ours.first, ours.last) == (theirs.first, theirs.last)


def test_the_loss_over_whole_spans_learns_them_too(tiny, tmp_path):
    config = ReaderConfig(checkpoint=tiny, head=HEAD)
    weights.save(train(config, span_loss="whole"), config, tmp_path)
    reader = load_reader(tmp_path, Backend.PYTORCH)
    assert answers(reader) == [each.answers for each in EXAMPLES]


@pytest.mark.parametrize(
    ("depth", "moved"),
    [
        ("output", {"checkpoint"}),
        ("attention", {"checkpoint", "attention"}),
        ("encoders", {"checkpoint", "attention", "encoders"}),
    ],
)
def test_a_stage_trains_the_layers_up_to_its_depth(tiny, depth, moved):
    config = ReaderConfig(checkpoint=tiny, head=HEAD)
    before = weights.trained(train(config, stages=[{"encoder_rate": 0, "head_rate": 0}]))
    after = weights.trained(train(config, stages=[{"depth": depth, "epochs": 3}]))
    changed = {
        name.removeprefix("head.").split(".")[0]
        for name in before
        if not torch.equal(before[name], after[name])
    }
    assert changed & {"checkpoint", "attention", "encoders"} == moved


def test_a_checkpoint_from_another_task_gets_a_span_layer(tiny, tmp_path):
    AutoModel.from_config(AutoConfig.from_pretrained(tiny.name, num_labels=1)).save_pretrained(
        tmp_path
    )
    model = weights.build(ReaderConfig(checkpoint={"name": str(tmp_path)}))
    assert model.checkpoint.qa_outputs.out_features == 2


def test_bidaf_computes_its_embeddings_once_however_many_epochs(tiny):
    config = ReaderConfig(checkpoint=tiny, architecture="bidaf", bidaf={"embeddings": "last"})
    model, rows = weights.build(config), []
    model.embeddings.encoder.register_forward_hook(lambda _, __, out: rows.append(len(out[0])))
    recipe = Recipe(stages=[{"epochs": 3}])
    list(Trainer(make_accelerator(), model, weights.tokenizer(config), recipe, EXAMPLES).fit())
    assert sum(rows) == len(EXAMPLES)


@pytest.mark.parametrize("content", ["", "stool 1 2\nbench 1\n", "stool one two\n", "stool\n"])
def test_a_malformed_glove_file_is_named(tmp_path, content):
    (tmp_path / "vectors.txt").write_text(content)
    with pytest.raises(DataError, match=r"vectors\.txt is not a GloVe file"):
        read_glove(tmp_path / "vectors.txt")
