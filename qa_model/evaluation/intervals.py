"""95% bootstrap intervals. Questions on one context are alike, so whole contexts are drawn."""

from collections.abc import Sequence

import numpy as np

from qa_model.evaluation.scores import Outcome

DRAWS = 2_000
# Each measure's field, and whether it counts answerable questions alone.
MEASURES = {"exact": ("exact", False), "f1": ("f1", False), "HasAns_f1": ("f1", True)}


def intervals(
    outcomes: Sequence[Outcome], baseline: Sequence[Outcome] | None = None
) -> dict[str, dict[str, float]]:
    """Each measure with its bounds, or its paired gain over a baseline on the same questions."""
    found = {}
    for name, (field, answerable_only) in MEASURES.items():
        rows = [i for i, each in enumerate(outcomes) if each.example.answers or not answerable_only]
        values = [
            getattr(outcomes[row], field) - (getattr(baseline[row], field) if baseline else 0.0)
            for row in rows
        ]
        if rows:
            found[name] = _interval(values, [outcomes[row].example.context for row in rows])
    return found


def _interval(values: list[float], contexts: list[str]) -> dict[str, float]:
    numbers = {context: number for number, context in enumerate(dict.fromkeys(contexts))}
    cluster = [numbers[context] for context in contexts]
    sums, sizes = np.bincount(cluster, weights=values), np.bincount(cluster)
    rng = np.random.default_rng(0)
    draws = (rng.integers(len(sums), size=len(sums)) for _ in range(DRAWS))
    means = [100 * sums[drawn].sum() / sizes[drawn].sum() for drawn in draws]
    low, high = np.percentile(means, [2.5, 97.5]).tolist()
    return {"value": 100 * float(np.mean(values)), "low": low, "high": high}
