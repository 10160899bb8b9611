"""A customer's own figure, as in "is it still $15?"."""

import re
from collections.abc import Sequence

from knowledge.statements.values.money import amounts_in
from knowledge.topics.topic import COMPARISONS

COMPARED = re.compile(rf"\b(?:{'|'.join(COMPARISONS)}) $", re.I)
# With no currency, a number is a price only after one of these, and where nothing can follow it.
LEADS_TO_A_FIGURE = re.compile(r"\b(?:still|really|is it|only) $", re.I)
ENDS_A_QUESTION = re.compile(r" ?(?:\?|$|right)", re.I)
# Beside one of these, a plain yes or no could mean either.
UNCLEAR = re.compile(r"\b(?:how much|hm|what|whats|than|about|around|within|not)\b|n'?t it", re.I)


def find_guess(text: str, names: Sequence[tuple[int, int]] = ()) -> str | None:
    """The one figure of a yes/no question. `names` are stretches whose numbers are no prices."""
    found = [
        (compared.start() if (compared := COMPARED.search(text[:start])) else start, end)
        for money, start, end in amounts_in(text)
        if not any(first < end and last > start for first, last in names)
        if money.sign
        or (LEADS_TO_A_FIGURE.search(text[:start]) and ENDS_A_QUESTION.match(text, end))
    ]
    if len(found) != 1:
        return None
    start, end = found[0]
    return None if UNCLEAR.search(text[:start] + text[end:]) else text[start:end]
