"""The price sheet: all that an account has told its customers, as the bot would now look it up."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from ingest.records import Passage
from knowledge.derivation import Track, untracked
from knowledge.lookup import Knowledge
from knowledge.records import (
    STANDARD,
    Fact,
    Finding,
    NoFact,
    Origin,
    Question,
    Reason,
    Statement,
    Topic,
)
from knowledge.retrieval import Shelf
from knowledge.rulings import Ruled, rulings_on
from knowledge.subjects import (
    price_questions,
    shipping_questions,
    stockist_questions,
    worth_reading,
)
from knowledge.words import words

PASSAGES_AT_ONCE = 25


class Status(StrEnum):
    CONFLICTING = "conflicting"
    STALE = "stale"
    EXPIRED = "expired"
    CURRENT = "current"
    CONFIRMED = "confirmed"


STATUSES = {
    Reason.STALE: Status.STALE,
    Reason.UNDATED: Status.STALE,
    Reason.OFFER_ENDED: Status.EXPIRED,
    Reason.RETIRED: Status.EXPIRED,
}


@dataclass(frozen=True)
class Line:
    """A fact of the sheet. With a `doubt`, the bot does not send it."""

    account: str
    fact: Fact
    doubt: Reason | None = None

    @property
    def subject(self) -> str:
        fact = self.fact
        is_new = not set(words(fact.variant or "")) <= set(words(fact.subject or ""))
        qualifier = fact.service if fact.service != STANDARD else fact.variant if is_new else None
        return (fact.subject or "home") + (f" ({qualifier})" if qualifier else "")

    @property
    def id(self) -> str:
        """The same for as long as the subject keeps its name."""
        key = f"{self.account} {self.fact.topic} {sorted(words(self.subject))}"
        return hashlib.sha256(key.encode()).hexdigest()[:8]

    @property
    def status(self) -> Status:
        if self.doubt:
            return STATUSES.get(self.doubt, Status.CONFLICTING)
        return Status.CURRENT if self.fact.evidence[0].origin is Origin.REPLY else Status.CONFIRMED

    @property
    def other_quote(self) -> Statement | None:
        """The latest regular price that an agent gave, where the price list says another."""
        replies = (s for s in self.fact.timeline if s.origin is Origin.REPLY and not s.offer_ends)
        latest = next(replies, None)
        is_listed = self.fact.evidence[0].origin is Origin.LIST
        return latest if is_listed and latest and latest.value != self.fact.value else None


def price_sheet(
    knowledge: Knowledge, account: str, now: datetime, track: Track = untracked
) -> list[Line]:
    shelf = knowledge.shelf(account, now)
    if shelf is None:
        return []
    questions = questions_in(knowledge, shelf, worth_reading(shelf), track)
    lines: dict[str, Line] = {}
    for index in track(range(len(questions)), f"Settling {account}"):
        finding = knowledge.look_up(account, questions[index], now)
        if (line := _line(account, finding)) and line.fact.topic is questions[index].topic:
            lines.setdefault(line.id, line)
    covered = {statement for line in lines.values() for statement in line.fact.timeline}
    for line in _ruled_lines(knowledge, shelf, covered):
        lines.setdefault(line.id, line)
    order = list(Topic)
    return sorted(lines.values(), key=lambda n: (order.index(n.fact.topic), n.subject.lower()))


def questions_in(
    knowledge: Knowledge, shelf: Shelf, passages: Sequence[Passage], track: Track = untracked
) -> list[Question]:
    """The questions that these passages may answer."""
    questions: list[Question] = []
    reader = knowledge.reader
    for first in track(range(0, len(passages), PASSAGES_AT_ONCE), f"Reading {shelf.account}"):
        chunk = passages[first : first + PASSAGES_AT_ONCE]
        questions += price_questions(reader, chunk)
        questions += shipping_questions(reader, chunk, shelf.profile.home)
        questions += stockist_questions(reader, chunk)
    return list(dict.fromkeys(questions))


def _line(account: str, finding: Finding) -> Line | None:
    if not isinstance(finding, NoFact):
        return Line(account, finding)
    # The draft for a longer or a vaguer name is another subject's fact, which has its own line.
    is_own = finding.reason not in (Reason.LONGER_NAME, Reason.NEVER_STATED)
    fact = finding.draft or finding.past
    return Line(account, fact, finding.reason) if fact and is_own else None


def _ruled_lines(knowledge: Knowledge, shelf: Shelf, covered: set[Statement]) -> Iterator[Line]:
    """The rulings on subjects that the history is silent on, such as most of a price list."""
    groups: defaultdict[tuple[Topic, str, str, str], list[Ruled]] = defaultdict(list)
    for each in (ruled for topic in Topic for ruled in rulings_on(shelf, topic)):
        ruling = each.ruling
        groups[ruling.topic, ruling.subject, ruling.variant, ruling.service].append(each)
    for (topic, subject, variant, service), group in groups.items():
        if group[-1].statement not in covered:
            inquiry = knowledge.inquiry(shelf, Question(topic, service=service))
            found = inquiry.conclude([r.statement for r in group], subject or None, variant or None)
            yield from filter(None, [_line(shelf.account, found)])
