"""How a reader does on labelled examples."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from qa_model.records import Example, Reader


def score_by_question(reader: Reader, examples: Sequence[Example]) -> dict[str, Counter[str]]:
    """Counts for each kind of question, and for "all".

    Of the `answerable`, `right` have the exact span, or for a yes/no question the right stance.
    Of the `unanswerable`, `answered` got a span all the same.
    """
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    readings = reader.read([(each.question, each.context) for each in examples])
    for example, reading in zip(examples, readings, strict=True):
        if example.answer is None:
            outcome = Counter(unanswerable=1, answered=reading.answer is not None)
        elif example.stance == "neither":
            right = reading.answer == example.context[slice(*example.answer)]
            outcome = Counter(answerable=1, right=right)
        else:
            right = reading.answer is not None and reading.stance == example.stance
            outcome = Counter(answerable=1, right=right)
        for group in (example.kind.partition("/")[0], "all"):
            counts[group].update(outcome)
    return dict(sorted(counts.items(), key=lambda item: (item[0] == "all", item[0])))
