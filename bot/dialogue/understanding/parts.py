"""A message that asks several things, cut where one ends and the next begins."""

import re
from collections.abc import Callable
from itertools import pairwise

from bot.dialogue.understanding.hearing import Heard
from knowledge.topics.registry import all_topics
from knowledge.topics.saved import TOPIC as SAVED

BETWEEN = re.compile(
    r"(?:[?!.;]+ |,? (?:and|n|&|\+|plus|but) |, | (?=also\b))(?:(?:oh|and|also|plus|btw),? )*", re.I
)
MOST_CLAUSES, ASKS, SURELY_ASKS = 6, 0.5, 0.8


def is_everyday(heard: Heard, floor: float = ASKS) -> bool:
    """One clause that is surely on another topic is none, though its name may sound like one."""
    is_taken = _on_a_topic(heard) >= SURELY_ASKS and not clauses_of(heard)
    return heard.chance(SAVED.label) >= floor and not is_taken


def _on_a_topic(heard: Heard) -> float:
    return heard.chance(*(each.label for each in all_topics().values() if each.mentions))


def parts_of(heard: Heard, hear: Callable[[str], Heard]) -> list[Heard]:
    """Each everyday question is a part, and so is each run of questions on other topics.

    Words that ask nothing go with the question after them. With one part there are none.
    """
    text, clauses = heard.text, clauses_of(heard)
    kinds = [_kind(hear(text[start:end])) for start, end in clauses]
    asking = [at for at, kind in enumerate(kinds) if kind]
    lasts = [a for a, b in pairwise(asking) if "everyday" in (kinds[a], kinds[b])]
    bounds = zip([0, *(at + 1 for at in lasts)], [*lasts, len(kinds) - 1], strict=True)
    return (
        [hear(text[clauses[first][0] : clauses[last][1]]) for first, last in bounds]
        if lasts
        else []
    )


def clauses_of(heard: Heard) -> list[tuple[int, int]]:
    """None where there is one, or too many."""
    cuts = [each for each in BETWEEN.finditer(heard.unmarked) if each.end() < len(heard.text)]
    starts = [0, *(each.end() for each in cuts)]
    ends = [*(each.start() + each[0].count("?", 0, 1) for each in cuts), len(heard.text)]
    return list(zip(starts, ends, strict=True)) if 0 < len(cuts) < MOST_CLAUSES else []


def _kind(clause: Heard) -> str | None:
    if len(clause.text.split()) < 2 and "?" not in clause.text:
        return None
    topic, everyday = _on_a_topic(clause), clause.chance(SAVED.label, "recommend")
    everyday *= topic < SURELY_ASKS
    return None if max(topic, everyday) < ASKS else "topic" if topic > everyday else "everyday"
