"""`python -m benchmarks.autonomy`: a seeded simulation of topics that earn and lose autonomy."""

import json
from random import Random
from typing import Any

import numpy as np
import typer

from bot.proof.autonomy.evidence import Record, is_proven, still_needed, with_verdict


def verdicts_until_change(
    record: Record, limit: float, rate: float, horizon: int, random: Random
) -> float:
    """Until a promotion or a demotion, looked for after every verdict. Infinite if none comes."""
    was_proven = is_proven(record, limit)
    for number in range(1, horizon + 1):
        record = with_verdict(record, limit, is_right=random.random() >= rate)
        if is_proven(record, limit) != was_proven:
            return number
    return np.inf


def simulate(limit: float, topics: int, horizon: int, seed: int) -> dict[str, Any]:
    """A topic that turns bad has 1,000 more clean verdicts than it needed: the slowest case."""
    random, faultless = Random(seed), still_needed(Record(), limit)

    def run(record: Record, rate: float) -> list[float]:
        return [verdicts_until_change(record, limit, rate, horizon, random) for _ in range(topics)]

    def spread(counts: list[float]) -> dict[str, float]:
        median, most = np.percentile(counts, [50, 95], method="higher")
        return {"median": float(median), "percentile_95": float(most)}

    trusted, worse = Record(faultless + 1000, 0, 0.0), (2 * limit, 4 * limit, 0.5)
    return {
        "limit": limit,
        "at_the_limit_ever_promoted": float(np.isfinite(run(Record(), limit)).mean()),
        "faultless_promoted_after": faultless,
        "at_a_fifth_of_the_limit_promoted_after": spread(run(Record(), limit / 5)),
        "demoted_after": {f"{rate:.0%}": spread(run(trusted, rate)) for rate in worse},
    }


def main(topics: int = 1000, horizon: int = 5000, seed: int = 1) -> None:
    """Print a line of JSON for each of two limits. `horizon` is the verdicts that a topic gets."""
    for limit in (0.05, 0.01):
        print(json.dumps(simulate(limit, topics, horizon, seed)), flush=True)


if __name__ == "__main__":
    typer.run(main)
