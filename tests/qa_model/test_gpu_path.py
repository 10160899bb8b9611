"""All that a CPU can run of what is written for a GPU."""

import json
import math
import sys

import numpy as np
import pytest
import torch

from bot.dialogue.understanding.hearing import hear, hear_all
from qa_model.backends.choice import Backend
from qa_model.backends.pytorch import TorchEngine
from qa_model.examples import sample
from qa_model.gpu_check import __main__ as gpu_check
from qa_model.gpu_check.__main__ import main
from qa_model.gpu_check.reading import Agreement
from qa_model.networks import weights
from qa_model.reader import load_reader
from qa_model.reading.records import ModelError
from qa_model.reading.spans import Span
from qa_model.reading.windows import make_windows
from qa_model.stored.config import ReaderConfig
from qa_model.terminal import run_command
from qa_model.training.checkpoints import Checkpoint
from qa_model.training.loop import Trainer, make_accelerator
from qa_model.training.recipe import Recipe

pytestmark = pytest.mark.model

EXAMPLES = sample(16)
MARKS = ("first", "product", "value")
SPAN = Span(3, 4, 0.9, -2.0, 1, 0.8, np.zeros((5, 2)))


@pytest.fixture(scope="module")
def config(tiny):
    return ReaderConfig(checkpoint=tiny, head={"width": 16, "heads": 2, "dropout": 0}, marks=MARKS)


@pytest.fixture(scope="module")
def tokenizer(config):
    return weights.tokenizer(config)


def with_room_for(config, windows):
    """A model that runs out of memory on a larger batch, and the batches that it was given."""
    torch.manual_seed(0)
    model, sizes = weights.build(config), []

    def check(_, operands):
        sizes.append(len(operands[0].input_ids))
        if sizes[-1] > windows:
            raise torch.OutOfMemoryError("CUDA out of memory")

    model.register_forward_pre_hook(check)
    return model, sizes


def test_reading_halves_its_batch_until_it_fits_and_keeps_to_that(config, tokenizer):
    windows = make_windows(tokenizer.backend_tokenizer, [(e.question, e.context) for e in EXAMPLES])
    right = TorchEngine(with_room_for(config, 16)[0], 1).find_spans(windows)
    model, sizes = with_room_for(config, 5)
    for ours, theirs in zip(TorchEngine(model, 1).find_spans(windows), right, strict=True):
        assert ours[:-1] == pytest.approx(theirs[:-1], abs=1e-4)
        assert ours.marks == pytest.approx(theirs.marks, abs=1e-4)
    assert sizes == [16, 8, 4, 4, 4, 4]
    with pytest.raises(torch.OutOfMemoryError):
        TorchEngine(with_room_for(config, 0)[0], 1).find_spans(windows)


def test_training_halves_its_batch_and_takes_the_same_steps(config, tokenizer):
    def losses(model):
        recipe = Recipe(batch_size=8, stages=[{"epochs": 2, "head_rate": 0.01}])
        trainer = Trainer(make_accelerator(), model, tokenizer, recipe, EXAMPLES, marks=MARKS)
        return [progress.loss for progress in trainer.fit()]

    model, sizes = with_room_for(config, 2)
    assert losses(model) == pytest.approx(losses(with_room_for(config, 8)[0]), rel=1e-3)
    assert max(sizes) > 2
    with pytest.raises(torch.OutOfMemoryError):
        losses(with_room_for(config, 0)[0])


def test_a_checkpoint_keeps_the_loss_scale_of_fp16(tmp_path):
    model, checkpoint = torch.nn.Linear(1, 1), Checkpoint(tmp_path / "state.safetensors", "run")
    optimizer, resumed = torch.optim.AdamW(model.parameters()), torch.GradScaler("cpu", 1024.0)
    checkpoint.save(1, model, optimizer, None)
    checkpoint.restore_scaler(resumed)
    assert resumed.get_scale() == 1024
    checkpoint.save(2, model, optimizer, torch.GradScaler("cpu", 8.0))
    checkpoint.restore_scaler(resumed)
    assert resumed.get_scale() == 8


def test_the_check_runs_small_and_half_precision_agrees(monkeypatch, capsys):
    monkeypatch.setattr(gpu_check, "read_config", lambda _: ReaderConfig(marks=MARKS))
    monkeypatch.setattr(sys, "argv", ["gpu_check", "--small"])
    with pytest.raises(SystemExit, match=r"^0$"):
        run_command(main)
    report = json.loads(capsys.readouterr().out)
    assert report["agreement"]["passed"]
    assert report["agreement"]["logit_error"] > 0
    for part in ("reading", "training"):
        assert all(report[part][way]["sequences_per_second"] > 0 for way in ("tuned", "eager"))


def test_the_full_check_asks_for_a_gpu(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(ModelError, match="--small"):
        main(small=False)


@pytest.mark.parametrize(
    "fault",
    [
        {"no_answer": math.nan},
        {"no_answer": -1.5},
        {"last": 5},
        {"stance": 2},
        {"marks": np.ones((5, 2))},
    ],
)
def test_an_overflow_or_another_reading_fails_the_check(fault):
    assert not Agreement.between([SPAN, SPAN._replace(**fault)], [SPAN, SPAN]).passed


def test_several_customers_messages_are_one_batch_and_are_heard_as_they_are_alone(monkeypatch):
    reader, batches = load_reader(backend=Backend.PYTORCH), []
    messages = [("how much is the oak stool?", None), ("and to Lyon?", "ship_cost"), ("hi", None)]
    alone = [hear(reader, *each) for each in messages]
    read = TorchEngine._read
    monkeypatch.setattr(TorchEngine, "_read", lambda own, b: batches.append(len(b)) or read(own, b))
    for ours, right in zip(hear_all(reader, messages), alone, strict=True):
        assert ours.labels == pytest.approx(right.labels, abs=1e-3)
        assert [each.text for each in ours.mentions] == [each.text for each in right.mentions]
    assert batches == [3]
