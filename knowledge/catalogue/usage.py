"""Words that stood beside a name or a price, but that the reader did not take as part of it."""

import re
from collections.abc import Collection
from itertools import pairwise

from knowledge.catalogue.grouping import words_of
from knowledge.catalogue.names import Words, name_words, tells_apart
from knowledge.statements.records import Statement

CLAUSE = re.compile(r"[.!?;,:()]\s|\n|\b(?:and|but|or|n|with)\b")
PHRASE = re.compile(rf"{CLAUSE.pattern}|\b(?:for|of|in|the)\b")


def are_its_words(added: Words, vocabulary: Collection[str], said: Collection[Statement]) -> bool:
    """Whether each word has adjoined the product's name, or was in a question that it answered."""
    if any(map(tells_apart, added)):
        return False
    texts = {text for s in said if s.is_quote for text in (s.passage.asked, s.passage.reply)}
    clauses = (name_words(clause) for text in texts for clause in PHRASE.split(text))
    pairs = {pair for clause in clauses for pair in pairwise(clause)}
    beside = {a for a, b in pairs if b in vocabulary} | {b for a, b in pairs if a in vocabulary}
    asked = {word for s in said if s.is_quote for word in name_words(s.passage.asked)}
    return (beside | asked).issuperset(added)


def is_priced_as(statement: Statement, words: Collection[str]) -> bool:
    """Whether a price's own clause has these words, as "£14 for 250g" has, and no other figure."""
    own = (each for each in CLAUSE.split(statement.passage.reply) if statement.span in each)
    said = set(name_words(next(own, "").replace(statement.span, " ")))
    named = {word for name in (*statement.products, *statement.variants) for word in words_of(name)}
    has_more = any(word[0].isdigit() for word in said - named - set(words))
    return statement.is_quote and statement.sure and said >= set(words) and not has_more
