"""The reader's labels for a customer's message, blended with the labeller's."""

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np

from corpus.markup import QUESTIONS
from qa_model.reading import prompts
from qa_model.reading.marks import Marks
from qa_model.reading.records import Reader, Reading

# The labeller's share of a label's logit.
SHARE = 0.5
# The reader has learned much of prices and shipping, and little of stock.
SHARES = {prompts.label_mark(each): 0.35 for each in QUESTIONS} | {
    prompts.label_mark("stock"): 0.7,
    prompts.label_mark("stockist"): 0.1,
}
# The labeller can be sure and wrong on a strange name, so its word on a topic has a limit.
SUREST, SUREST_OF_A_TOPIC = 1e-4, 0.03


@dataclass(frozen=True)
class Seconded:
    """A reader of customers' messages. The mentions are all the `reader`'s."""

    reader: Reader
    labeller: Reader

    @property
    def version(self) -> str:
        return f"{self.reader.version}+{self.labeller.version}"

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
        """The reader knows no follow-up on stock, so there the labeller alone labels."""
        after_stock = prompts.asked("stock")
        known = [(prompts.ASKED if asked == after_stock else asked, text) for asked, text in pairs]
        with ThreadPoolExecutor(1) as beside:
            labelled = beside.submit(self.labeller.read, pairs)
            both = zip(pairs, self.reader.read(known), labelled.result(), strict=True)
        return [
            replace(own, marks=_blended(own.marks, other.marks, is_alone=asked == after_stock))
            for (asked, _), own, other in both
        ]


def _blended(own: Marks, other: Marks, *, is_alone: bool) -> Marks:
    if not own.names:
        return own
    names = tuple(dict.fromkeys((*own.names, *other.names)))
    chances = np.pad(own.chances, ((0, 0), (0, len(names) - len(own.names))))
    readers = own.over(*prompts.LABEL_SPAN)
    for name, theirs in other.over(*prompts.LABEL_SPAN).items():
        share = 1.0 if is_alone or name not in own.names else SHARES.get(name, SHARE)
        ours = readers[name] if share < 1 else theirs
        limit = SUREST_OF_A_TOPIC if name in SHARES else SUREST
        logit = share * _logit(theirs, limit) + (1 - share) * _logit(ours, SUREST)
        chances[:, names.index(name)] = 1 / (1 + math.exp(-logit))
    return Marks(names, own.offsets, chances)


def _logit(chance: float, limit: float) -> float:
    chance = min(max(chance, limit), 1 - limit)
    return math.log(chance / (1 - chance))
