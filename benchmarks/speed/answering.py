"""A question on a benchmark brand, and the quick commands."""

import json
import sys
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from statistics import median, quantiles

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
    dmdesk(home := folder / "facts", NOW, "import", HISTORY, "--facts")
    times = [each["ms"] for each in ask(home, NOW, cases)]
    yield Measure("Median question, against Haystack's", "ms", median(times), peer, 1 / 10)
    slow = quantiles(times, n=20)[-1]
    yield Measure("Its 95th percentile, against Haystack's median", "ms", slow, peer, 1 / 5)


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
