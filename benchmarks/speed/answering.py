"""A question on a benchmark brand, and the quick commands."""

import json
import sys
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from statistics import median

from benchmarks.run import DMDESK
from benchmarks.score import read_lines
from benchmarks.speed.programs import Measure, ask, dmdesk, haystack, timed

BRAND = Path(__file__).parents[1] / "brands/tidy/lumora"
HISTORY = BRAND / "history.csv"
NOW = json.loads((BRAND / "brand.json").read_text("utf-8"))["now"]
ROUNDS = 7


def questions(folder: Path) -> Iterator[Measure]:
    """Only the cases that have an answer: the screen is quicker with many of the others."""
    cases = [case for case in read_lines(BRAND / "cases.jsonl") if case["expect"] == "answer"]
    peer = median(haystack(HISTORY, questions=[case["messages"][-1] for case in cases]))
    for name, flag, target in (
        ("A question, against Haystack", "--facts", 0.25),
        ("The same, starting from an empty cache", "--no-facts", None),
    ):
        dmdesk(home := folder / flag.lstrip("-"), NOW, "import", HISTORY, flag)
        yield Measure(
            name, "ms", median(each["ms"] for each in ask(home, NOW, cases)), peer, target
        )


def commands(folder: Path) -> Iterator[Measure]:
    if not (home := folder / "facts").exists():
        dmdesk(home, NOW, "import", HISTORY, "--facts")
    rounds = [
        (
            timed(sys.executable, "-c", "import torch").seconds,
            timed(DMDESK, "--help").seconds,
            dmdesk(home, NOW, "facts").seconds,
        )
        for _ in range(ROUNDS)
    ]
    torch, usage, facts = map(median, zip(*rounds, strict=True))
    yield Measure("`dmdesk --help`, against importing PyTorch", "s", usage, torch, 1)
    yield Measure("`dmdesk facts`, against importing PyTorch", "s", facts, torch, 1)
    later = dmdesk(
        home, NOW, "facts", "--now", str(datetime.fromisoformat(NOW) + timedelta(days=1))
    ).seconds
    yield Measure("The same, when the sheet has to be settled again", "s", later, torch)
