"""A line of the price sheet."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum

from knowledge.records import STANDARD, Fact, Origin, Reason, Statement, Topic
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
        return subject_of(self.fact)

    @property
    def id(self) -> str:
        """The same for as long as the subject keeps its name."""
        return fact_id(self.account, self.fact.topic, self.subject)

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


def fact_id(account: str, topic: Topic, subject: str) -> str:
    return hashlib.sha256(f"{account} {topic} {sorted(words(subject))}".encode()).hexdigest()[:8]
