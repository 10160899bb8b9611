"""Words that stood beside a name or a price, but that the reader did not take as part of it."""

import re
from collections.abc import Collection, Iterable
from itertools import pairwise

from knowledge.catalogue.names import Words, name_words, tells_apart
from knowledge.statements.money import amounts_in
from knowledge.statements.records import Statement

SENTENCE = re.compile(r"(?<=[.!?;])\s|\n")
CLAUSE = re.compile(r"[.!?;,:()\n]\s|\n")


def are_its_words(added: Words, vocabulary: Collection[str], said: Iterable[Statement]) -> bool:
    """Whether each word has adjoined the product's name where it was priced."""
    if any(map(tells_apart, added)):
        return False
    texts = {text for s in said if s.is_quote for text in (s.passage.asked, s.passage.reply)}
    clauses = (name_words(clause) for text in texts for clause in CLAUSE.split(text))
    pairs = {pair for clause in clauses for pair in pairwise(clause)}
    beside = {a for a, b in pairs if b in vocabulary} | {b for a, b in pairs if a in vocabulary}
    return beside.issuperset(added)


def is_priced_as(statement: Statement, words: Iterable[str]) -> bool:
    """Whether a price's own sentence has these words, as "£14 for 250g" has, and no other price."""
    own = (each for each in SENTENCE.split(statement.passage.reply) if statement.span in each)
    sentence = next(own, "")
    prices = {money.amount for money, _, _ in amounts_in(sentence) if money.sign}
    is_plain = statement.is_quote and statement.sure and len(prices) < 2
    return is_plain and set(words) <= set(name_words(sentence))
