"""A customer's own figure, as in "is it still $15?", and whether a fact bears it out."""

import operator
import re

from knowledge.records import Fact, Question, Topic
from knowledge.values import HEDGE, MONEY, Money, amount_in

COMPARISONS = {
    "under": operator.lt,
    "below": operator.lt,
    "less than": operator.lt,
    "cheaper than": operator.lt,
    "no more than": operator.le,
    "at most": operator.le,
    "at least": operator.ge,
    "over": operator.gt,
    "above": operator.gt,
    "more than": operator.gt,
}
_COMPARISON = "|".join(COMPARISONS)
# With no currency, a number is a price only where nothing can follow it.
BARE_FIGURE = (
    r"(?:(?<=still )|(?<=really )|(?<=is it )|(?<=only ))\d+(?:[.,]\d\d)?(?= ?(?:\?|$|right))"
)
GUESS = re.compile(rf"(?:\b(?:{_COMPARISON}) )?(?:{MONEY.pattern})|{BARE_FIGURE}", re.I)
# Beside one of these, a plain yes or no could mean either.
UNCLEAR = re.compile(r"\b(?:how much|hm|what|whats|than|about|around|within|not)\b|n'?t it", re.I)


def find_guess(clause: str) -> str | None:
    """The one figure of a yes/no question."""
    found = GUESS.findall(clause)
    return found[0] if len(found) == 1 and not UNCLEAR.search(GUESS.sub("", clause)) else None


def is_confirmed(question: Question, fact: Fact) -> bool | None:
    """Yes or no, for a question that has such an answer."""
    value = fact.value
    if isinstance(value, bool):
        return value
    amount = amount_in(question.guess or "")
    if amount is None or not isinstance(value, Money):
        return None
    guess = (question.guess or "").lower()
    compare = next((c for word, c in COMPARISONS.items() if guess.startswith(word)), operator.eq)
    if fact.topic is Topic.FREE_SHIPPING:
        if compare in (operator.lt, operator.le):
            return False if amount <= value.amount else None
        # An order of just that amount may or may not count as over it.
        return None if compare is operator.eq and amount == value.amount else amount >= value.amount
    return None if HEDGE.match(value.text) else bool(compare(value.amount, amount))
