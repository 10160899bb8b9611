"""A customer's own figure, as in "is it still $15?", and whether a fact bears it out."""

import operator
import re

from knowledge.records import Fact, Question, Topic
from knowledge.values import MONEY, Money, amount_in

COMPARISONS = {
    "under": operator.lt,
    "below": operator.lt,
    "less than": operator.lt,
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
OPEN_QUESTION = re.compile(r"\b(?:how much|hm|what|whats)\b", re.I)


def find_guess(clause: str) -> str | None:
    """The one figure of a yes/no question."""
    found = GUESS.findall(clause)
    return found[0] if len(found) == 1 and not OPEN_QUESTION.search(clause) else None


def is_confirmed(question: Question, fact: Fact) -> bool | None:
    """Yes or no, for a question that has such an answer."""
    value = fact.value
    if isinstance(value, bool):
        return value
    amount = amount_in(question.guess or "")
    if amount is None or not isinstance(value, Money):
        return None
    if fact.topic is Topic.FREE_SHIPPING:
        # An order of just that amount may or may not count as over it.
        is_order = not re.match(_COMPARISON, question.guess or "", re.I)
        return None if is_order and amount == value.amount else amount >= value.amount
    guess = (question.guess or "").lower()
    compare = next((c for word, c in COMPARISONS.items() if guess.startswith(word)), operator.eq)
    return None if value.text.startswith("from") else bool(compare(value.amount, amount))
