"""Expands a pattern's choices.

    (a|b|)        one of the options, which may nest or be empty
    <family>      a line of another family, or an item of a word list
    {slot}        a value, the same throughout the scene, whose offsets are recorded
    [label:text]  text whose offsets are recorded
    « »           literal parentheses
    ‹ ›           literal square brackets, as around [order] in a passage
    asked => reply

Slots and labels are left for `scene` to fill.
"""

import re
from random import Random

from qa_model.generate.wording import Wording

_CHOICE = re.compile(r"\(([^()]*)\)")
_FAMILY = re.compile(r"<(\w+)>")


def expand(pattern: str, wording: Wording, rng: Random) -> str:
    while "(" in pattern:
        pattern, found = _CHOICE.subn(lambda match: rng.choice(match[1].split("|")), pattern)
        if not found:
            raise ValueError(f"Unbalanced parentheses in {pattern!r}")
    return _FAMILY.sub(
        lambda match: expand(rng.choice(wording.options(match[1])), wording, rng), pattern
    )


def tidy(text: str) -> str:
    """Close the gaps that empty options leave."""
    text = re.sub(r" ([,.!]|'s\b)", r"\1", " ".join(text.split()))
    return text.replace("«", "(").replace("»", ")")
