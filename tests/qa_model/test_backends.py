import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import torch
from transformers import AutoConfig, AutoModelForQuestionAnswering

from qa_model import reader as reader_module
from qa_model.backends import choice
from qa_model.backends.built import built_folder
from qa_model.backends.choice import Backend
from qa_model.backends.onnx_runtime import OnnxEngine, thread_count
from qa_model.backends.pytorch import TorchEngine
from qa_model.export.int8 import quantise
from qa_model.export.model import export
from qa_model.gpu_check.seeded import save_seeded_reader
from qa_model.networks import weights
from qa_model.reader import load_reader
from qa_model.reading import prompts
from qa_model.reading.records import ModelError
from qa_model.reading.windows import make_windows
from qa_model.stored.config import ReaderConfig
from qa_model.training.recipe import Source
from qa_model.training.sources import Loader
from tests.commands import ROOT

pytestmark = pytest.mark.model

EXAMPLES = Loader(seed=3, marked=False).load(Source(name="held-back", count=24))
PAIRS = [(each.question, each.context) for each in EXAMPLES]
MARKS = (prompts.FIRST, prompts.VALUE)
HEAD = {"width": 16, "heads": 2}
USE = """
import json, sys
from qa_model.reader import load_reader
loaded = lambda: sorted({"torch", "transformers", "onnxruntime", "tokenizers"} & set(sys.modules))
reader = load_reader()
steps = [(reader.version, loaded())]
steps.append((reader.read([sys.argv[1:]])[0].answer, loaded()))
print(json.dumps(steps))
"""


@pytest.fixture
def folder(tiny, tmp_path, monkeypatch):
    """A tiny reader, and an empty cache."""
    monkeypatch.setenv("DMDESK_CACHE", str(tmp_path / "cache"))
    save_seeded_reader(ReaderConfig(checkpoint=tiny, head=HEAD), tmp_path / "reader")
    return tmp_path / "reader"


@pytest.mark.skipif(choice.has_gpu(), reason="a GPU is read through PyTorch")
def test_a_cached_reader_loads_each_library_when_it_is_needed_and_pytorch_never(reader, tmp_path):
    reader.warm_up()
    pair = (
        prompts.canonical("price", "stool"),
        prompts.lay_out(["price?", "The stool is £52."])[0],
    )
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path)}
    command = [sys.executable, "-c", USE, *pair]
    assert json.loads(subprocess.check_output(command, cwd=ROOT, env=offline)) == [
        [reader.version, []],
        ["£52", ["onnxruntime", "tokenizers"]],
    ]


def test_int8_stays_close_to_full_precision_under_another_version():
    int8, fp32 = load_reader(backend=Backend.ONNX), load_reader(backend=Backend.PYTORCH)
    both = list(zip(int8.read(PAIRS), fp32.read(PAIRS), strict=True))
    assert 0 < sum(abs(a.probability - b.probability) for a, b in both) / len(both) < 0.015
    assert all(a.text == b.text for a, b in both if min(b.probability, b.span_probability) > 0.9)
    assert int8.version != fp32.version
    stated = [(prompts.STATED, context) for _, context in PAIRS[:8]]
    for a, b in zip(int8.read(stated), fp32.read(stated), strict=True):
        assert abs(a.marks.chances - b.marks.chances).mean() < 0.005


def test_no_two_int8_products_overflow_16_bits_at_the_largest_activation():
    weight = torch.randn(64, 768, generator=torch.Generator().manual_seed(0))
    weight[0], weight[1, 1::2] = -1, -weight[1, ::2]
    steps, scales = quantise(weight)
    assert 255 * steps.int().unflatten(1, (-1, 2)).sum(2).abs().max() < 2**15
    assert ((steps * scales[:, None] - weight).abs() <= 0.501 * scales[:, None]).all()
    assert steps[1].abs().max() == 127


def test_no_group_thread_or_neighbour_changes_an_int8_reading(monkeypatch):
    reader = load_reader(backend=Backend.ONNX)
    with ThreadPoolExecutor(4) as threads:
        alone = list(threads.map(lambda pair: reader.read([pair])[0], PAIRS[:12]))
    monkeypatch.setattr(reader_module, "TOKENISED_AT_ONCE", 5)
    together = reader.read(PAIRS[:12])
    assert together == alone
    for a, b in zip(together, alone, strict=True):
        assert (a.marks.chances == b.marks.chances).all()


def test_two_builds_at_once_clear_what_a_killed_one_left_and_share_one_model(folder):
    target = built_folder(weights.digest(folder))
    target.with_suffix(".part").mkdir(parents=True)
    (target.with_suffix(".part") / "weights.bin").write_bytes(b"half")
    readers = [load_reader(folder, Backend.ONNX) for _ in range(2)]
    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(lambda reader: reader.read(PAIRS), readers)
    assert first == second
    assert [each for each in target.parent.iterdir() if each.is_dir()] == [target]


def test_a_damaged_cache_is_named(folder):
    target = built_folder(weights.digest(folder))
    target.mkdir(parents=True)
    with pytest.raises(ModelError, match=f"{target.name}. Delete that folder"):
        load_reader(folder, Backend.ONNX).warm_up()


def test_a_failed_build_gives_its_reason(folder):
    reader = load_reader(folder, Backend.ONNX)
    (folder / weights.WEIGHTS_FILE).unlink()
    with pytest.raises(ModelError, match=r"Cannot prepare.*does not hold a reader"):
        reader.warm_up()


def test_weights_replaced_after_loading_are_not_read_under_the_old_version(folder):
    reader = load_reader(folder, Backend.ONNX)
    with (folder / weights.CONFIG_FILE).open("a") as file:
        file.write("\n")
    built_folder(weights.digest(folder)).mkdir(parents=True)
    with pytest.raises(ModelError, match="changed after it was loaded"):
        reader.warm_up()


@pytest.mark.parametrize(
    ("family", "options"),
    [
        ("bert", {"hidden_act": "gelu_new"}),
        ("electra", {"hidden_act": "relu", "embedding_size": 8}),
        ("xlm-roberta", {"hidden_act": "silu"}),
    ],
)
@pytest.mark.filterwarnings("ignore:Using padding=.same. with even kernel")
def test_every_family_of_encoder_exports(tiny, tmp_path, family, options):
    tokenizer = weights.tokenizer(ReaderConfig(checkpoint=tiny)).backend_tokenizer
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_attention_heads": 2}
    shape = AutoConfig.for_model(
        family, vocab_size=51_000, num_hidden_layers=2, initializer_range=0.3, **sizes, **options
    )
    torch.manual_seed(0)
    AutoModelForQuestionAnswering.from_config(shape).save_pretrained(tmp_path)
    config = ReaderConfig(
        checkpoint={"name": str(tmp_path)}, head=HEAD | {"kernel": 4}, marks=MARKS
    )
    save_seeded_reader(config, tmp_path / "reader")
    model, _ = weights.load(tmp_path / "reader")
    windows = make_windows(tokenizer, [*PAIRS[:3], ("who?", "a <pad> in the text"), ("who?", "I")])
    right = TorchEngine(model, 1).find_spans(windows)
    weights.merge_adapters(model)
    export(model, tokenizer, tmp_path / "built", int8=False)
    for ours, theirs in zip(OnnxEngine(tmp_path / "built").find_spans(windows), right, strict=True):
        assert ours[:-1] == pytest.approx(theirs[:-1], abs=0.01)
        assert ours.marks == pytest.approx(theirs.marks, abs=0.02)


@pytest.mark.parametrize(
    ("cores", "asked", "threads"), [(2, "", 2), (4, "3,1", 3), (2, "6", 2), (64, "0", 8)]
)
def test_threads_follow_the_affinity_and_the_environment(monkeypatch, cores, asked, threads):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(cores)), raising=False)
    monkeypatch.setenv("OMP_NUM_THREADS", asked)
    assert thread_count() == threads


@pytest.mark.parametrize(
    ("status", "usable", "chosen"), [(0, True, "cuda"), (0, False, "onnx"), (100, True, "onnx")]
)
def test_cuda_is_chosen_when_the_driver_and_pytorch_both_see_a_gpu(
    monkeypatch, status, usable, chosen
):
    driver = SimpleNamespace(cuInit=lambda _: status)
    monkeypatch.setattr(choice, "ctypes", SimpleNamespace(CDLL=lambda _: driver))
    monkeypatch.setattr(torch.cuda, "is_available", lambda: usable)
    reader = load_reader()
    assert reader.backend == chosen
    assert chosen in reader.version


def test_asking_for_cuda_without_a_gpu_gets_a_message(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(ModelError, match="no CUDA GPU"):
        load_reader(backend=Backend.CUDA)
