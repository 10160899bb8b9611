"""A line of the price sheet."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from knowledge.statements.records import STANDARD, Origin, Statement
from knowledge.topics.findings import Fact, Reason
from knowledge.words import words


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
    Reason.DISCONTINUED: Status.EXPIRED,
    Reason.RETIRED: Status.EXPIRED,
}


@dataclass(frozen=True)
class Line:
    """A fact of the sheet. With a `doubt`, the bot does not send it.

    `kept_ids` were given out while its subject had another name.
    """

    account: str
    fact: Fact
    doubt: Reason | None = None
    kept_ids: tuple[str, ...] = ()

    @property
    def subject(self) -> str:
        return subject_of(self.fact)

    @property
    def id(self) -> str:
        """The same for as long as the subject keeps its name."""
        return next(iter(self.kept_ids), fact_id(self.account, self.fact.topic, self.subject))

    def answers_to(self, given: str) -> bool:
        """Whether an id is one that it would have under another or a shorter name."""
        names = (name.split() for name in self.fact.also_known_as)
        starts = {" ".join(name[:stop]) for name in names for stop in range(1, len(name) + 1)}
        facts = (replace(self.fact, subject=start) for start in starts)
        subjects = (self.subject, *map(subject_of, facts))
        return any(fact_id(self.account, self.fact.topic, each) == given for each in subjects)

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


def subject_of(fact: Fact) -> str:
    is_new = not set(words(fact.variant or "")) <= set(words(fact.subject or ""))
    qualifier = fact.service if fact.service != STANDARD else fact.variant if is_new else None
    return (fact.subject or "home") + (f" ({qualifier})" if qualifier else "")


def fact_id(account: str, topic: str, subject: str) -> str:
    return hashlib.sha256(f"{account} {topic} {sorted(words(subject))}".encode()).hexdigest()[:8]


def line_with_id(lines: Sequence[Line], given: str) -> Line | None:
    """None too where an id may be that of several."""
    own = [each for each in lines if given in (each.id, *each.kept_ids)]
    found = own[:1] or [each for each in lines if each.answers_to(given)]
    return found[0] if len(found) == 1 else None
