"""A line of the price sheet."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from enum import StrEnum

from knowledge.statements.locale import Locale
from knowledge.statements.records import STANDARD, Origin, Statement
from knowledge.topics.findings import Fact, Reason
from knowledge.words import words


class Status(StrEnum):
    CONFLICTING = "conflicting"
    STALE = "stale"
    EXPIRED = "expired"
    CURRENT = "current"
    CONFIRMED = "confirmed"
    COMING = "coming"


STATUSES = {
    Reason.STALE: Status.STALE,
    Reason.UNDATED: Status.STALE,
    Reason.OFFER_ENDED: Status.EXPIRED,
    Reason.DISCONTINUED: Status.EXPIRED,
    Reason.RETIRED: Status.EXPIRED,
    Reason.UNLISTED: Status.EXPIRED,
    Reason.COMING: Status.COMING,
    Reason.SALE_MAY_BE_OVER: Status.STALE,
    Reason.SHOP_UNREAD: Status.STALE,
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
    locale: Locale = field(default=Locale(), compare=False)

    def day(self, moment: datetime) -> date:
        return self.locale.day_of(moment)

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
    def regular(self) -> Fact:
        """Its fact as it is outside a declared sale."""
        sale, *evidence = self.fact.evidence
        if sale.origin is not Origin.SALE or (value := evidence[0].value) is None:
            return self.fact
        condition = (self.fact.condition or "").removesuffix(sale.span).rstrip(", ") or None
        return replace(self.fact, value=value, evidence=tuple(evidence), condition=condition)

    @property
    def status(self) -> Status:
        if self.doubt:
            return STATUSES.get(self.doubt, Status.CONFLICTING)
        return Status.CURRENT if self.fact.evidence[0].origin is Origin.REPLY else Status.CONFIRMED

    @property
    def other_quote(self) -> Statement | None:
        """The latest regular price that an agent gave, where the list or shop says another."""
        replies = (s for s in self.fact.timeline if s.origin is Origin.REPLY and not s.offer_ends)
        latest = next(replies, None)
        ruling = self.fact.evidence[0]
        listed = {s.value for s in self.fact.timeline if s.number == ruling.number and s.listing}
        is_other = latest and latest.value not in {*listed, ruling.value}
        return latest if ruling.origin.is_listed and is_other else None

    @property
    def replaced_ruling(self) -> Statement | None:
        """An agent's other value, where it was the last ruling before the list's."""
        ruling = self.fact.evidence[0]
        # A list's own earlier editions are folded into it, and give it a `since`.
        ruled = (s for s in self.fact.timeline if s.origin is not Origin.REPLY)
        earlier = (
            s for s in ruled if s.when <= ruling.when and (s.since or s.number != ruling.number)
        )
        before = next(earlier, None)
        is_other = before and before.origin is Origin.CONFIRMED and before.value != ruling.value
        return before if ruling.origin is Origin.LIST and is_other else None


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
