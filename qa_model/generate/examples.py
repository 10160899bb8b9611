"""Draws examples in the proportions that `text/mix.yaml` sets."""

from random import Random
from typing import Any

from qa_model.generate import scene
from qa_model.generate.questions import ASKERS
from qa_model.generate.wording import Wording, load, read
from qa_model.records import Example

MAX_ATTEMPTS = 10_000


def generate(
    count: int,
    *,
    seed: int,
    held_back: bool = False,
    harder: bool = False,
    mix: dict[str, Any] | None = None,
) -> list[Example]:
    """The same arguments give the same examples in any process.

    With `held_back`, trades and sentence patterns come from the part that training never sees.
    """
    rng = Random(seed)
    wording, mix = load(held_back, harder), mix or read("mix")
    names = rng.choices(list(mix), [entry["share"] for entry in mix.values()], k=count)
    return [_example(name, mix[name], wording, rng) for name in names]


def _example(prompt: str, entry: dict[str, Any], wording: Wording, rng: Random) -> Example:
    """Decide whether there is to be an answer, then build scenes until one can oblige."""
    unanswered = rng.random() < entry["unanswered"]
    families, weights = list(entry["scenes"]), list(entry["scenes"].values())
    for _ in range(MAX_ATTEMPTS):
        family = rng.choices(families, weights)[0]
        built = scene.build(family, wording, rng)
        fitting = [q for q in ASKERS[prompt](built, rng) if (q.answer is None) == unanswered]
        if fitting:
            text, mark, stance = rng.choice(fitting)
            span = (mark.start, mark.end) if mark else None
            return Example(text, built.context, span, stance, f"{prompt}/{family}")
    raise ValueError(f"No scene of {families} gives {prompt} with {unanswered=}")
