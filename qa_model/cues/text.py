"""A context as the cues see it: words, each in its turn, sentence and clause."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection
from typing import NamedTuple

from qa_model.reading import prompts

WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d]+|\S")
SPEAKERS = (prompts.CUSTOMER, prompts.BRAND)


class Span(NamedTuple):
    """Words, by their numbers. `kind` is a mention's kind, or a value's topic."""

    first: int
    stop: int
    kind: str = ""


class Text:
    """In `plain`, a number is its shape. In `known`, so is any word that is not `common`."""

    def __init__(self, context: str, common: Collection[str] = ()) -> None:
        found = list(WORD.finditer(context.replace("’", "'")))
        self.starts, self.ends = [w.start() for w in found], [w.end() for w in found]
        self.words = [word[0].lower() for word in found]
        self.shapes = [_shape(word[0]) for word in found]
        pairs = list(zip(self.words, self.shapes, strict=True))
        self.plain = [shape if word[0].isdecimal() else word for word, shape in pairs]
        self.known = [w if w in common or not w.isalpha() else "?" for w in self.plain]
        self.turn: list[int] = []
        self.sentence: list[int] = []
        self.clause: list[int] = []
        self.by_brand: list[bool] = []
        turn, sentence, clause, by_brand = -1, 0, 0, False
        for word in found:
            if opens := context.startswith(SPEAKERS, word.start()):
                turn, by_brand = turn + 1, context.startswith(prompts.BRAND, word.start())
            sentence += opens
            clause += opens
            self.turn.append(turn)
            self.sentence.append(sentence)
            self.clause.append(clause)
            self.by_brand.append(by_brand)
            sentence += word[0] in ".!?"
            clause += word[0] in ".!?,;()"

    def __len__(self) -> int:
        return len(self.words)

    def span(self, start: int, end: int, kind: str = "") -> Span:
        """The words that a stretch of characters touches."""
        first = min(bisect_right(self.ends, start), len(self) - 1)
        return Span(first, max(first + 1, bisect_left(self.starts, end)), kind)

    def stretch(self, span: Span) -> tuple[int, int]:
        return self.starts[span.first], self.ends[span.stop - 1]

    def words_of(self, parts: list[int], number: int) -> range:
        """Those of one turn, sentence or clause."""
        return range(bisect_left(parts, number), bisect_right(parts, number))

    def is_number(self, at: int) -> bool:
        return self.words[at][0].isdecimal()


def _shape(word: str) -> str:
    if word[0].isdecimal():
        return re.sub(r"\d", "9", word)[:7]
    if not word[0].isalpha():
        return "$" if word in "$£€₹¥₦₱₵" else word if word.isascii() else "*"
    return "XX" if word.isupper() and len(word) > 1 else "Xx" if word[0].isupper() else "x"
