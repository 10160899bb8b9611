"""Rulings on prices, as quotes that can be grouped with the history's."""

from collections.abc import Sequence
from functools import lru_cache

from knowledge.labels import Label
from knowledge.quotes import Quote
from knowledge.records import Topic
from knowledge.retrieval import Shelf
from knowledge.rulings import ruled_subjects, rulings_on
from knowledge.words import spellings, words

MAX_PRODUCTS = 30


def ruled_names(shelf: Shelf, named: Sequence[str]) -> list[str]:
    """The listed or confirmed products that have most of these words, shortest first."""
    subjects = {subject: _words(subject) for subject in ruled_subjects(shelf, Topic.PRICE)}
    vocabulary = list(frozenset().union(*subjects.values()))
    wanted = [spellings(word, vocabulary) for word in named]
    shared = {name: sum(map(bool, map(own.intersection, wanted))) for name, own in subjects.items()}
    ranked = sorted(filter(shared.get, shared), key=lambda s: (-shared[s], len(subjects[s])))
    return ranked[:MAX_PRODUCTS]


def ruled_quotes(shelf: Shelf, named: Sequence[str]) -> list[Quote]:
    return [
        Quote(each.statement, Label(each.ruling.subject, True), Label(each.ruling.variant, True))
        for each in rulings_on(shelf, Topic.PRICE, ruled_names(shelf, named))
    ]


@lru_cache(maxsize=2**16)
def _words(name: str) -> frozenset[str]:
    return frozenset(words(name))
