"""The matcher's questions: does an answer cover a message, and does a reply agree with it?"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

from knowledge.topics.topic import Entry
from knowledge.words import words
from qa_model.reading import prompts
from qa_model.reading.marks import LIKELY
from qa_model.reading.records import Reader, Reading, Stance

# Of more answers than this, only those most like the message are read.
MOST_READ = 40
# The matcher reads no further into a message, so a longer one is never covered.
MAX_MESSAGE_CHARACTERS = 240
# Short of this chance, an answer is in doubt if another has far more of the message's rarer words.
SURE_ALONE = 0.9
REMEMBERED = 2**12
STEM = 5
COUNTED = re.compile(r"(\d+(?:[.,:]\d+)?)[ -]?([^\W\d]{2,4}|%)|([$£€₹]) ?(\d+(?:[.,]\d+)?)")


class Index:
    """Finds the texts that share most with another, by their rarer words."""

    def __init__(self, texts: Sequence[str]) -> None:
        stems = list(map(stems_of, texts))
        counts = Counter(stem for own in stems for stem in own)
        self._weights = {stem: math.log(1 + len(texts) / n) ** 2 for stem, n in counts.items()}
        self._lengths = list(map(self._length, stems))
        self._having: defaultdict[str, list[int]] = defaultdict(list)
        for at, own in enumerate(stems):
            for stem in own:
                self._having[stem].append(at)

    def nearest(self, text: str, count: int) -> list[tuple[int, float]]:
        """Their positions, each with its cosine."""
        own = stems_of(text) & self._weights.keys()
        shared: defaultdict[int, float] = defaultdict(float)
        for stem in sorted(own):
            for at in self._having[stem]:
                shared[at] += self._weights[stem] / self._lengths[at]
        length, best = self._length(own), sorted(shared, key=lambda at: (-shared[at], at))
        return [(at, shared[at] / length) for at in best[:count]]

    def _length(self, stems: set[str]) -> float:
        return math.sqrt(sum(self._weights[each] for each in sorted(stems)))


class Matcher:
    def __init__(self, reader: Reader) -> None:
        self._read = lru_cache(REMEMBERED)(lambda *pair: reader.read([pair])[0])
        self._reader = reader

    def coverage(self, message: str, entries: Sequence[Entry]) -> list[float]:
        if len(message) > MAX_MESSAGE_CHARACTERS:
            return [0.0] * len(entries)
        shared = dict(_index(tuple(entries)).nearest(message, len(entries))) if entries[1:] else {}
        chosen = list(shared)[:MOST_READ] if len(entries) > MOST_READ else range(len(entries))
        pairs = [(message, prompts.saved_context(*entries[at])) for at in chosen]
        readings = dict(zip(chosen, self._reader.read(pairs), strict=True))
        chances = [
            readings[at].probability if at in readings else 0.0 for at in range(len(entries))
        ]
        least = max(shared.values(), default=0.0) / 2
        return [
            chance if chance >= SURE_ALONE or shared.get(at, 0.0) >= least else min(chance, LIKELY)
            for at, chance in enumerate(chances)
        ]

    def agrees(self, reply: str, entry: Entry) -> bool | None:
        """None for a reply on another matter. Another figure is a no, whatever the matcher says."""
        reading: Reading = self._read(prompts.replied(reply), prompts.saved_context(*entry))
        if reading.probability < LIKELY:
            return None
        own, theirs = _figures(entry.answer), _figures(reply)
        is_other = any(figures - own[unit] for unit, figures in theirs.items() if unit in own)
        return reading.stance is Stance.YES and not is_other


def stems_of(text: str) -> set[str]:
    return {word[:STEM] for word in words(text)}


@lru_cache(maxsize=4)
def _index(entries: tuple[Entry, ...]) -> Index:
    return Index([" ".join(each) for each in entries])


def _figures(text: str) -> dict[str, set[str]]:
    """By what they count."""
    found: dict[str, set[str]] = {}
    for number, unit, sign, amount in COUNTED.findall(text.lower()):
        if unit == "week" and number.isdecimal():
            number, unit = str(7 * int(number)), "day"
        found.setdefault(sign or unit[:3], set()).add(number or amount)
    return found
