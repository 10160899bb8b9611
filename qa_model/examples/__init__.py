"""The reader's examples, generated from the corpus's labelled inboxes."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from corpus.library import Inbox, training_inboxes
from corpus.markup import CONCERNS, LABELS
from qa_model.examples.canonical import absent_examples, canonical_examples
from qa_model.examples.exchanges import exchanges_of
from qa_model.examples.messages import composed_examples, message_examples
from qa_model.examples.passages import passage_examples
from qa_model.reading import prompts
from qa_model.reading.records import Example

# Of the canonical questions, which only give a second opinion, training takes this share.
CANONICAL_SHARE = 0.1
ABSENT_SHARE = 0.4
# An example is plain if it bears no other marks, and at most this many of each.
PLAIN = {
    **dict.fromkeys(("price", "ship_cost", "ship_time", "ships_to", "stock", "yes"), 1),
    **{prompts.label_mark(label): 1 for label in LABELS if label not in CONCERNS},
    **{prompts.VALUE: 1, "product": 2, "place": 2, prompts.BELONGS: 2, prompts.FIRST: 3},
}


def examples_of(inboxes: Sequence[Inbox]) -> list[Example]:
    """Every question on every exchange and message, as the product would ask it."""
    exchanges = [each for inbox in inboxes for each in exchanges_of(inbox)]
    return [
        *(each for exchange in exchanges for each in passage_examples(exchange)),
        *(each for exchange in exchanges for each in canonical_examples(exchange)),
        *(each for inbox in inboxes for each in message_examples(inbox)),
    ]


def training_examples(
    inboxes: Sequence[Inbox], *, seed: int, harder: bool = True, marked: bool = True
) -> list[Example]:
    """Fewer of the questions that teach least. `harder` adds messages made of two."""
    rng = Random(seed)
    exchanges = [each for inbox in inboxes for each in exchanges_of(inbox, rng)]
    canonical = [each for exchange in exchanges for each in canonical_examples(exchange)]
    canonical += (each for each in absent_examples(exchanges, rng) if rng.random() < ABSENT_SHARE)
    if not marked:
        return canonical
    return [
        *(each for exchange in exchanges for each in passage_examples(exchange, rng)),
        *rng.sample(canonical, round(CANONICAL_SHARE * len(canonical))),
        *(each for inbox in inboxes for each in message_examples(inbox)),
        *(composed_examples(inboxes, rng) if harder else ()),
    ]


def silent_examples(inboxes: Sequence[Inbox]) -> list[Example]:
    """The replies that state nothing, whose figures and whose yes or no are no values."""
    exchanges = (each for inbox in inboxes for each in exchanges_of(inbox) if not each.statements)
    return [each for exchange in exchanges for each in passage_examples(exchange)]


def thinned(examples: Sequence[Example], share: float, seed: int) -> list[Example]:
    """All the examples with something unusual in them, and a share of the plain ones."""
    rng = Random(seed)
    return [each for each in examples if not _is_plain(each) or rng.random() < share]


def _is_plain(example: Example) -> bool:
    counts = Counter(mark.name for mark in example.marks)
    labels = sum(mark[1:] == prompts.LABEL_SPAN for mark in example.marks)
    return labels <= 1 and all(count <= PLAIN.get(name, 0) for name, count in counts.items())


def sample(count: int, *, seed: int = 0, marked: bool = True) -> list[Example]:
    """A few examples of each kind, for a check that needs text like the product's."""
    examples = training_examples(training_inboxes()[:4], seed=seed, harder=False, marked=marked)
    return Random(seed).sample(examples, count)
