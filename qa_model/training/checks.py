"""Checking the data before any time is spent on it."""

import logging
from collections import Counter
from collections.abc import Sequence

from qa_model.reading.records import DataError, Example

# From this length a context is recognisable, whatever is asked of it.
PARAGRAPH_CHARACTERS = 300
MAX_OVERLAP = 0.1

logger = logging.getLogger(__name__)


def check_offsets(examples: Sequence[Example]) -> None:
    if bad := [example for example in examples if not _is_at_its_offsets(example)]:
        first = bad[0]
        raise DataError(
            f"{len(bad)} answers are not where answer_start says. The first is question {first.id} "
            f"in {first.source}. answer_start counts characters from the start of the context."
        )


def without_overlap(examples: Sequence[Example], others: Sequence[Example]) -> list[Example]:
    """Leave out the few examples that `others` share by chance; refuse a source with more."""
    seen = {_key(example): example.source for example in others}
    sizes = Counter(example.source for example in examples)
    shared = [example for example in examples if _key(example) in seen]
    for source, count in Counter(example.source for example in shared).items():
        first = next(example for example in shared if example.source == source)
        if count > max(1, MAX_OVERLAP * sizes[source]) or count == sizes[source]:
            raise DataError(
                f"{count} of {sizes[source]} questions in {source} are also in "
                f"{seen[_key(first)]}, or share a paragraph with it. The first is {first.id}. "
                "Split the data by article or by thread."
            )
        logger.info("Left out %d questions of %s that %s has too", count, source, seen[_key(first)])
    return [example for example in examples if _key(example) not in seen]


def _is_at_its_offsets(example: Example) -> bool:
    if example.answer is None:
        return True
    start, end = example.answer
    return 0 <= start < end and example.context[start:end] == example.answers[0]


def _key(example: Example) -> tuple[str, ...]:
    is_paragraph = len(example.context) >= PARAGRAPH_CHARACTERS
    texts = [example.context] if is_paragraph else [example.question, example.context]
    return tuple(" ".join(text.lower().split()) for text in texts)
