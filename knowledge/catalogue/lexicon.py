"""The names that an account is known to use, which mend a name that the reader cut short."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from knowledge.catalogue.names import is_measure, name_words, respelt
from knowledge.statements.mentions import WORD
from knowledge.statements.records import Name
from knowledge.words import spellings

MAX_ADDED_WORDS = 3
MAX_NAME_WORDS = 6
COMMON = 50

Span = tuple[int, int]


class Lexicon:
    """`options` are the words of the variants that a list or a shop has."""

    def __init__(
        self, names: Iterable[str] = (), shops: Iterable[str] = (), options: Iterable[str] = ()
    ) -> None:
        self.options = frozenset(options)
        self._shops = sorted(set(shops), key=lambda name: (-len(name), name))
        self._by_word: defaultdict[str, set[frozenset[str]]] = defaultdict(set)
        self._mended: dict[tuple[str, str], str] = {}
        for own in {frozenset(name_words(name)) for name in names}:
            for word in own:
                self._by_word[word].add(own)
        self._words = list(self._by_word)
        self._forms = lru_cache(maxsize=2**14)(self._find_forms)

    def widened(self, text: str, start: int, end: int) -> Span:
        """A span with as many of the words beside it as one known name has too."""
        starts = [start, *_edges(text[:start], is_before=True)]
        ends = [end, *(end + at for at in _edges(text[end:], is_before=False))]
        spans = sorted(((a, b) for a in starts for b in ends), key=lambda span: span[1] - span[0])
        known = (span for span in spans if self.knows(text[slice(*span)]))
        return max(known, key=lambda span: len(name_words(text[slice(*span)])), default=spans[0])

    def mended(self, name: Name) -> Name:
        if not (name.before or name.after):
            return name
        text, start = name.before + name.text + name.after, len(name.before)
        if (text, name.text) not in self._mended:
            span = self.widened(text, start, start + len(name.text))
            self._mended[text, name.text] = text[slice(*span)]
        return Name(self._mended[text, name.text], name.by_brand)

    def names_in(self, text: str) -> Iterator[Span]:
        """Where a text has a whole name of two words or more."""
        done = 0
        for word in (each for each in WORD.finditer(text) if each.start() >= done):
            if self.knows(word[0]):
                start, end = self.widened(text, *word.span())
                own = frozenset(name_words(text[start:end]))
                if len(own) > 1 and own in self._by_word.get(min(own), ()):
                    done = end
                    yield start, end

    def shop_in(self, text: str) -> Span | None:
        """Where a text has the name of a shop that the brand has spoken of."""
        found = (re.search(rf"\b{re.escape(each)}\b", text, re.I) for each in self._shops)
        return next((each.span() for each in found if each), None)

    def knows(self, text: str) -> bool:
        """Whether all of its words are in one name."""
        own = name_words(text)
        if not 0 < len(own) <= MAX_NAME_WORDS or all(map(is_measure, own)):
            return False
        having = sorted(filter(None, (self._by_word.get(word) for word in own)), key=len)
        # A word that very many names have narrows nothing down, beside a rarer one.
        telling = [*having[:1], *(each for each in having[1:] if len(each) < COMMON)]
        names = (name for each in telling for name in each)
        if not any(a[0].isdigit() or a + b in self._by_word for a, b in pairwise(own)):
            # Respelling is slow, and with no unit and no compound each word stands for itself.
            forms = [self._forms(word) for word in own]
            names = (name for name in names if not any(map(name.isdisjoint, forms)))
        return any(name.issuperset(respelt(own, name)) for name in names)

    def _find_forms(self, word: str) -> set[str]:
        """A name that has this word, however it is spelt, has one of these."""
        starts = (word[:cut] for cut in range(2, len(word) - 1) if word[cut:] in self._by_word)
        return {word, *starts, *spellings(word, self._words)}


def _edges(text: str, *, is_before: bool) -> Iterator[int]:
    """The far edges of the words that adjoin one end of a text, nearest first."""
    words = list(WORD.finditer(text))
    at = len(text) if is_before else 0
    for word in (words[::-1] if is_before else words)[:MAX_ADDED_WORDS]:
        between = text[word.end() : at] if is_before else text[at : word.start()]
        if not re.fullmatch(r" ?", between):
            return
        at = word.start() if is_before else word.end()
        yield at
