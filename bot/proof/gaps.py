"""The questions that the history could not answer, by how often they came."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from bot.dialogue.wording.facts import describe
from ingest.cleaning.personal import remove_personal_data
from knowledge.statements.records import STANDARD
from knowledge.topics.findings import Question, Reason
from knowledge.topics.registry import topic_named
from knowledge.words import words

UNCOVERED = "everyday questions with no saved answer"
EXAMPLES = 5


@dataclass(frozen=True)
class Gap:
    """`reason` is the commonest. `customers` counts conversations or threads.

    `topic` and `subject` are set where one fact would fill it. For everyday questions, which are
    counted together, there are `examples`.
    """

    account: str
    question: str
    reason: Reason
    times: int
    customers: int
    topic: str | None = None
    subject: str | None = None
    examples: tuple[str, ...] = ()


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
            **_filling([miss for _, miss in group]),
        )
        for (account, _), group in groups.items()
    ]
    return sorted(gaps, key=lambda gap: (-gap.times, gap.account, gap.question))


def subject_asked(question: Question) -> str | None:
    """As `facts add` takes it."""
    mentions = topic_named(question.topic).mentions
    if "product" in mentions:
        return question.product and question.product + f" ({question.variant})" * bool(
            question.variant
        )
    if "service" in mentions:
        return (question.place or "home") + f" ({question.service})" * (
            question.service != STANDARD
        )
    return question.stockist


def _filling(misses: list[Miss]) -> dict[str, Any]:
    first, *others = misses[0].questions
    asked = (q.words for each in misses for q in each.questions if q.words)
    examples = dict.fromkeys(remove_personal_data(each, (), lambda _: False) for each in asked)
    subject = None if others else subject_asked(first)
    about = {"topic": first.topic, "subject": subject} if subject else {}
    return {**about, "examples": tuple(examples)[-EXAMPLES:]}


def _commonest(texts: Iterable[str]) -> str:
    return Counter(texts).most_common(1)[0][0]
