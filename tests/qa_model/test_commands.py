import json
import subprocess
import sys

import pytest
import torch

from qa_model.terminal import run_command
from tests.commands import ROOT

pytestmark = pytest.mark.model

ROWS = [
    ("Where was the stool made?", "The stool was made in Leeds in 1931.", ["Leeds"]),
    ("Who painted the bench?", "The stool was made in Leeds. [/bold]", []),
]


def script(name, *arguments, cwd):
    command = [sys.executable, ROOT / "qa_model" / name, *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)


def test_evaluate_scores_the_shipped_reader_and_compares_a_file_with_its_run(squad_file, tmp_path):
    data = squad_file(ROWS)
    report = json.loads(
        script("evaluate.py", data, "--json", "--output", "run", cwd=tmp_path).stdout
    )
    assert (report["HasAns_exact"], report["HasAns_total"], report["NoAns_total"]) == (100, 1, 1)
    (tmp_path / "other.json").write_text('{"q0": "York", "q1": "Leeds"}')
    options = ("--predictions", "other.json", "--compare", "run")
    shown = script("evaluate.py", data, *options, cwd=tmp_path).stdout
    for part in (f"Gain in F1: -{report['f1']:.1f}", "Error q1", "[/bold]", "Given: Leeds"):
        assert part in shown


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["evaluate.py", "missing.json"], "Cannot read missing.json"),
        (["evaluate.py", "data.json", "--predictions", "data.json"], "does not map ids"),
        (["evaluate.py", "data.json", "--predictions", "few.json"], "lacks 1 of 2"),
        (["evaluate.py", "data.json", "--reader", "nowhere"], "does not hold a reader"),
        (["evaluate.py", "data.json", "--predictions", "few.json", "--backend", "onnx"], "no use"),
        (["train.py", "--recipe", "nonesuch"], "one of: bidaf"),
        (["train.py", "--mix", "data.json"], "FILE=SHARE"),
    ],
)
def test_bad_input_gets_a_message_and_no_traceback(squad_file, tmp_path, arguments, message):
    squad_file(ROWS)
    (tmp_path / "few.json").write_text('{"q0": ""}')
    result = script(*arguments, cwd=tmp_path)
    assert result.returncode != 0
    assert message in result.stderr
    assert "Traceback" not in result.stderr


def test_running_out_of_memory_says_what_to_change(monkeypatch):
    def main():
        torch.empty(2**60, dtype=torch.uint8)

    monkeypatch.setattr(sys, "argv", ["train.py"])
    with pytest.raises(SystemExit, match="lower batch_size"):
        run_command(main)
