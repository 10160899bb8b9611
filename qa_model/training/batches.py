"""Which windows each step takes, and how a step is cut into forward passes."""

from collections.abc import Sequence
from random import Random

from qa_model.reading.windows import Window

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


def dealt_into(steps: list[list[Window]], windows: Sequence[Window], seed: str) -> None:
    """Spread `windows` evenly over the steps. By their length they would fall into a few."""
    for at, window in enumerate(Random(seed).sample(windows, len(windows))):
        steps[at * len(steps) // len(windows)].append(window)


def shares(windows: Sequence[Window], processes: int) -> list[list[Window]]:
    """About as many tokens for each process, so that none waits for another."""
    parts: list[list[Window]] = [[] for _ in range(processes)]
    for window in sorted(windows, key=_length, reverse=True):
        min(parts, key=lambda part: sum(map(_length, part))).append(window)
    return parts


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
