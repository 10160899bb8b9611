import json
import subprocess
import sys

import pytest
import torch
from safetensors.torch import load_file
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from qa_model.networks import weights
from qa_model.reader import load_reader
from qa_model.reading.records import ModelError
from qa_model.training.recipe import RECIPES, load_recipe
from qa_model.training.run import CHECKPOINT_FILE, run_recipe
from tests.commands import ROOT

pytestmark = pytest.mark.model

TRAIN = ROOT / "qa_model" / "train.py"
RECIPE = """
batch_size = 4
steps_between_checkpoints = 3
[reader]
checkpoint.name = '{checkpoint}'
head = {{ width = 16, heads = 2, dropout = {dropout} }}
[[stages]]
depth = "attention"
[[stages]]
epochs = {epochs}
[[train]]
name = "generated"
inboxes = 1
harder = false
count = 25
[[train]]
name = "generated"
inboxes = 1
harder = false
count = 4
seed = 5
imitate = true
"""


@pytest.fixture
def recipe_file(tiny, tmp_path):
    def write(dropout=0.1, epochs=1):
        path = tmp_path / "recipe.toml"
        path.write_text(RECIPE.format(checkpoint=tiny.name, dropout=dropout, epochs=epochs))
        return str(path)

    return write


def model_in(folder):
    stored = load_file(folder / CHECKPOINT_FILE)
    return {name: weight for name, weight in stored.items() if name.startswith("model/")}


def losses_in(folder):
    return [
        event.value for event in EventAccumulator(str(folder / "logs")).Reload().Scalars("loss")
    ]


def test_a_killed_run_resumes_to_the_same_weights(recipe_file, tmp_path):
    recipe = recipe_file(epochs=6)
    command = [sys.executable, TRAIN, "--recipe", recipe, "--output", tmp_path / "killed"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if line.startswith("Step 14 of 49"))
        process.kill()
    assert not (tmp_path / "killed" / weights.WEIGHTS_FILE).exists()
    resumed = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "Resuming after step" in resumed.stderr
    run_recipe(load_recipe(recipe), tmp_path / "whole")
    assert weights.digest(tmp_path / "killed") == weights.digest(tmp_path / "whole")
    whole, killed = model_in(tmp_path / "whole"), model_in(tmp_path / "killed")
    torch.testing.assert_close(killed, whole, rtol=0, atol=0)


def test_two_processes_and_accumulation_take_the_same_steps_as_one(recipe_file, tmp_path):
    path = recipe_file(dropout=0)
    recipe = load_recipe(path)
    run_recipe(recipe, tmp_path / "one")
    halved = recipe.model_copy(update={"batch_size": 2, "accumulation": 2})
    run_recipe(halved, tmp_path / "accumulated")
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--standalone"]
    options = ["--recipe", path, "--output", tmp_path / "two"]
    subprocess.run([*torchrun, "--local-addr=127.0.0.1", TRAIN, *options], check=True, timeout=600)
    expected = losses_in(tmp_path / "one")
    assert len(expected) == 14
    for other in ("accumulated", "two"):
        assert losses_in(tmp_path / other) == pytest.approx(expected, rel=1e-3)


def test_a_folder_from_another_recipe_is_not_resumed(recipe_file, tmp_path):
    recipe = load_recipe(recipe_file())
    run_recipe(recipe, tmp_path)
    with pytest.raises(ModelError, match="another recipe"):
        run_recipe(recipe.model_copy(update={"seed": 1}), tmp_path)


def test_the_smoke_recipe_leaves_a_calibrated_reader_its_scores_and_a_plot(tmp_path):
    report = run_recipe(load_recipe("smoke"), tmp_path)
    assert json.loads((tmp_path / "report.json").read_text())["f1"] == report["f1"] > 0
    reader = load_reader(tmp_path)
    assert reader.marks
    assert 1 not in (reader.calibration.slope, reader.calibration.mark_slope)
    assert (tmp_path / "confidence.png").read_bytes().startswith(b"\x89PNG")


def test_tuning_starts_from_the_shipped_weights(tmp_path):
    changes = {"train": (), "calibrate": (), "evaluate": ()}
    run_recipe(load_recipe("brand").model_copy(update=changes), tmp_path)
    ours, shipped = (load_file(f / weights.WEIGHTS_FILE) for f in (tmp_path, weights.SHIPPED))
    torch.testing.assert_close(ours, shipped, rtol=0, atol=0)


@pytest.mark.parametrize("path", sorted(RECIPES.glob("*.toml")), ids=lambda path: path.stem)
def test_every_named_recipe_loads_and_measures_what_it_trains(path):
    recipe = load_recipe(path.stem)
    assert bool(recipe.train) == bool(recipe.evaluate)


def test_keep_scales_the_encoders_change_and_leaves_the_head(recipe_file, tmp_path):
    recipe = load_recipe(recipe_file())
    run_recipe(recipe, tmp_path / "whole")
    run_recipe(recipe.model_copy(update={"keep": 0.5}), tmp_path / "half")
    whole, half = (load_file(tmp_path / name / weights.WEIGHTS_FILE) for name in ("whole", "half"))
    adapters = [name for name in whole if "lora_B" in name]
    assert any(whole[name].any() for name in adapters)
    for name in adapters:
        torch.testing.assert_close(half[name], whole[name] / 2)
    assert all(half[name].equal(whole[name]) for name in whole if name.startswith("head."))
