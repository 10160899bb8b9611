"""The questions that the history could not answer, by how often they came."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from bot.dialogue.wording.facts import describe
from knowledge.topics.findings import Question, Reason
from knowledge.words import words

UNCOVERED = "everyday questions with no saved answer"


@dataclass(frozen=True)
class Gap:
    """`reason` is the commonest. `customers` counts conversations or threads."""

    account: str
    question: str
    reason: Reason
    times: int
    customers: int


@dataclass(frozen=True)
class Miss:
    account: str
    customer: object
    questions: tuple[Question, ...]
    reason: str


def rank_gaps(misses: Iterable[Miss]) -> list[Gap]:
    """Of a two-part question it is not known which part failed, so they count as one."""
    groups: dict[tuple[str, frozenset[str]], list[tuple[str, Miss]]] = {}
    for miss in misses:
        if miss.questions and miss.reason in set(Reason):
            wording = "; ".join(UNCOVERED if q.words else describe(q) for q in miss.questions)
            groups.setdefault((miss.account, frozenset(words(wording))), []).append((wording, miss))
    gaps = [
        Gap(
            account,
            _commonest(wording for wording, _ in group),
            Reason(_commonest(miss.reason for _, miss in group)),
            times=len(group),
            customers=len({miss.customer for _, miss in group}),
        )
        for (account, _), group in groups.items()
    ]
    return sorted(gaps, key=lambda gap: (-gap.times, gap.account, gap.question))


def _commonest(texts: Iterable[str]) -> str:
    return Counter(texts).most_common(1)[0][0]
