"""Passages as question-context-answer triplets, in the format of SQuAD 2.0."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ingest.records import Passage

RULE = "rule"
# A mark inside a word or a figure, as in $4.50 or 3-5, ends nothing.
FIRST_CLAUSE = re.compile(r"[\w$£€¥₹].*?(?=\s*(?:[!?;(]|[.,:](?!\w)|\s[-–—]\s|$))", re.S)
PLACEHOLDER = re.compile(r"\[(?:link|email|order|code|number|address)\]")


@dataclass(frozen=True)
class Triplet:
    """`answer` is a character range of `context`, and `source` says how it was found."""

    thread: str
    question: str
    context: str
    answer: tuple[int, int] | None
    source: str


def by_rule(passage: Passage) -> Triplet | None:
    """The rule of Sekhar, Mui and Minocha: a message with a question mark is a question, and its
    answer is the reply up to the first punctuation. Here a link in that place is no answer."""
    if "?" not in passage.asked:
        return None
    clause = FIRST_CLAUSE.search(passage.reply)
    is_answer = clause and not PLACEHOLDER.search(passage.reply, 0, clause.end())
    answer = clause.span() if clause and is_answer else None
    return Triplet(passage.thread, passage.asked, passage.reply, answer, RULE)


def split(triplets: Iterable[Triplet], dev_share: float) -> dict[str, list[Triplet]]:
    """A thread stays whole, and on the same side in a later export. Repeats are left out."""
    distinct: dict[tuple[str, str], Triplet] = {}
    for triplet in triplets:
        distinct.setdefault((triplet.question.lower(), triplet.context.lower()), triplet)
    sides: dict[str, list[Triplet]] = {"train": [], "dev": []}
    for triplet in distinct.values():
        place = int.from_bytes(hashlib.sha256(triplet.thread.encode()).digest()[:4]) / 2**32
        sides["dev" if place < dev_share else "train"].append(triplet)
    return sides


def write_squad(triplets: Sequence[Triplet], path: Path) -> None:
    """A thread is an article. Its title is a number, since a thread's id may be a customer's."""
    threads: defaultdict[str, list[dict[str, object]]] = defaultdict(list)
    for triplet in triplets:
        threads[triplet.thread].append(_paragraph(triplet))
    articles = [
        {"title": f"thread {number}", "paragraphs": paragraphs}
        for number, paragraphs in enumerate(threads.values(), 1)
    ]
    path.write_text(json.dumps({"version": "v2.0", "data": articles}, indent=1), encoding="utf-8")


def _paragraph(triplet: Triplet) -> dict[str, object]:
    spans = [triplet.answer] if triplet.answer else []
    question = {
        "id": hashlib.sha256(repr((triplet.question, triplet.context)).encode()).hexdigest()[:24],
        "question": triplet.question,
        "answers": [{"text": triplet.context[a:b], "answer_start": a} for a, b in spans],
        "is_impossible": not spans,
        "source": triplet.source,
    }
    return {"context": triplet.context, "qas": [question]}
