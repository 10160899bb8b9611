"""Which windows each step takes, and how a step is cut into forward passes."""

from collections.abc import Sequence
from random import Random

from qa_model.windows import Window

STEPS_SORTED_TOGETHER = 32
LONGEST_OVER_SHORTEST = 2


def epoch_steps(windows: Sequence[Window], size: int, seed: str) -> list[list[Window]]:
    """Steps of windows of about equal length, for little padding, in random order."""
    rng = Random(seed)
    shuffled = rng.sample(windows, len(windows))
    steps = []
    for first in range(0, len(shuffled), size * STEPS_SORTED_TOGETHER):
        pool = sorted(shuffled[first : first + size * STEPS_SORTED_TOGETHER], key=_length)
        steps += [pool[index : index + size] for index in range(0, len(pool), size)]
    return rng.sample(steps, len(steps))


def passes(windows: Sequence[Window], size: int) -> list[list[Window]]:
    """Batches of at most `size`, cut where a DM would be padded to a paragraph's length."""
    batches: list[list[Window]] = []
    for window in sorted(windows, key=_length):
        last = batches[-1] if batches else None
        if (
            last
            and len(last) < size
            and _length(window) <= LONGEST_OVER_SHORTEST * _length(last[0])
        ):
            last.append(window)
        else:
            batches.append([window])
    return batches


def _length(window: Window) -> int:
    return len(window.input_ids)
