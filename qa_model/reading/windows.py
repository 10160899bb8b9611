"""Text to tokens: the overlapping windows in which a context is read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tokenizers import Encoding, Tokenizer

MAX_TOKENS = 384
MAX_QUESTION_TOKENS = 64
OVERLAP_TOKENS = 128


@dataclass(frozen=True, slots=True)
class Window:
    """A question with one stretch of its context. `pair` is the index of the pair it came from.

    `question` and `context` are the positions of each one's tokens.
    """

    pair: int
    input_ids: list[int]
    token_type_ids: list[int]
    question: range
    context: range
    offsets: list[tuple[int, int]]


def make_windows(tokenizer: "Tokenizer", pairs: Sequence[tuple[str, str]]) -> list[Window]:
    """Cover each context with overlapping windows. A context with no tokens gets none."""
    tokenizer.no_padding()
    short = _shorten(tokenizer, list({question for question, _ in pairs}))
    tokenizer.enable_truncation(MAX_TOKENS, stride=OVERLAP_TOKENS, strategy="only_second")
    encoded = tokenizer.encode_batch([(short[question], context) for question, context in pairs])
    return [window for pair, each in enumerate(encoded) for window in _windows(pair, each)]


def _windows(pair: int, encoded: "Encoding") -> Iterator[Window]:
    for part in (encoded, *encoded.overflowing):
        segments = part.sequence_ids
        if context := _positions(segments, 1):
            question = _positions(segments, 0)
            yield Window(pair, part.ids, part.type_ids, question, context, part.offsets)


def _positions(segments: list[int | None], segment: int) -> range:
    length = segments.count(segment)
    first = segments.index(segment) if length else 0
    return range(first, first + length)


def _shorten(tokenizer: "Tokenizer", questions: list[str]) -> dict[str, str]:
    tokenizer.enable_truncation(MAX_QUESTION_TOKENS)
    encoded = tokenizer.encode_batch(questions, add_special_tokens=False)
    ends = (each.offsets[-1][1] if len(each) else 0 for each in encoded)
    return {question: question[:end] or "?" for question, end in zip(questions, ends, strict=True)}
