"""The few names that are worth comparing with one, out of thousands."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator
from typing import Generic, TypeVar

from knowledge.words import spellings

Thing = TypeVar("Thing", bound=Hashable)


class Kinship(Generic[Thing]):
    """One name can be part of another only if its first word is akin to a word of that.

    Words are akin if they are the same, a slip apart, or one begins or ends the other.
    """

    def __init__(self) -> None:
        self._numbers: dict[Thing, int] = {}
        self._having: defaultdict[str, set[Thing]] = defaultdict(set)
        self._starting: defaultdict[str, set[Thing]] = defaultdict(set)
        self._by_letter: defaultdict[str, list[str]] = defaultdict(list)
        self._by_end: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, thing: Thing, first: str, vocabulary: Iterable[str]) -> None:
        """It may be added again, with more words."""
        self._numbers.setdefault(thing, len(self._numbers))
        self._starting[first].add(thing)
        for word in vocabulary:
            if word not in self._having:
                self._by_letter[word[0]].append(word)
                for end in _ends(word):
                    self._by_end[end].append(word)
            self._having[word].add(thing)

    def near(self, first: str, vocabulary: Collection[str]) -> list[Thing]:
        """In the order in which they were added."""
        found = {thing for word in self._akin(first) for thing in self._having[word]}
        for word in (akin for each in vocabulary for akin in self._akin(each)):
            found |= self._starting.get(word, set())
        return sorted(found, key=self._numbers.__getitem__)

    def _akin(self, word: str) -> set[str]:
        if not self._numbers:
            return set()
        within = (each for each in _ends(word) if each in self._having)
        slips = spellings(word, self._by_letter.get(word[0], ()))
        return {*slips, *within, *self._by_end.get(word, ())}


def _ends(word: str) -> Iterator[str]:
    for cut in range(1, len(word) * word.isalpha()):
        yield from (word[:cut], word[cut:])
