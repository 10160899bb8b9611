"""From all the statements on one question to the one that holds now."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from knowledge.records import Origin, Policy, Reason, Statement

LONG_AGO = datetime(1900, 1, 1, tzinfo=UTC)
SIGN_OF_CHANGE = re.compile(
    r"\b(?:(?:it'?s|is|are|we|do|can|they're) now|now(?= \W?\d| it'?s| free)|(?<=\d )now|"
    r"no longer|any ?more|new (?:\w+ )?(?:price|rate)|(?:went|gone|going) (?:up|down)|"
    r"(?:up|down) from|increased?|raised|lowered|dropped|reduced|changed|stopped|paused|suspended|"
    r"(?:just|have|we|we've) started|resumed|as of|used to|correction|"
    r"(?:correct|right|current|updated) (?:price|rate|figure)|to (?:confirm|clarify|be clear)|"
    r"mix.?up|confusion|(?:a|our|my) (?:mistake|error|typo)|misquoted|was wrong|"
    r"(?:i|we)(?:'ve| have)? (?:just |double.?)?checked)\b",
    re.I,
)


@dataclass(frozen=True)
class Settled:
    """`evidence` is newest first. With a `doubt`, it is at most a draft, and may be empty."""

    evidence: tuple[Statement, ...]
    doubt: Reason | None = None


def when(statement: Statement) -> datetime:
    """For ordering: an undated statement is older than any dated one."""
    return statement.said_at or LONG_AGO


def newest_first(statements: Iterable[Statement]) -> list[Statement]:
    """Within one reply, an offer comes before the regular value."""
    return sorted(
        dict.fromkeys(statements),
        key=lambda s: (when(s), s.number, bool(s.offer_ends), s.passage.thread),
        reverse=True,
    )


def settle(statements: Iterable[Statement], now: datetime, policy: Policy) -> Settled:
    """The latest ruling holds. Without one the latest statement wins, unless it is unclear,
    contradicted, expired or too old."""
    known = newest_first(statements)
    standing = [each for each in known if not _has_expired(each, known, now)]
    if ruling := next((each for each in known if each.origin is not Origin.REPLY), None):
        later = standing[: standing.index(ruling)]
        if ruling.origin is not Origin.RETIRED:
            return _uphold(ruling, later, standing, now, policy)
        if not (standing := later):
            return Settled((ruling,), Reason.RETIRED)
    if not standing:
        return Settled(tuple(known[:1]), Reason.OFFER_ENDED if known else Reason.NEVER_STATED)
    agreeing = tuple(each for each in standing if each.value == standing[0].value)
    evidence = tuple(each for each in agreeing if each.sure) or agreeing
    return Settled(evidence, _doubt(evidence, standing, now, policy))


def _uphold(
    ruling: Statement,
    later: Sequence[Statement],
    standing: Sequence[Statement],
    now: datetime,
    policy: Policy,
) -> Settled:
    """A later reply contradicts a ruling until the ruling's value has been given again."""
    agreeing = [s for s in standing if s.origin is Origin.REPLY and s.value == ruling.value]
    evidence = (ruling, *(each for each in agreeing if each.sure))
    if later and later[0].value != ruling.value:
        return Settled(evidence, Reason.CONTRADICTED)
    if any(_is_listed_beside(each, ruling) for each in standing):
        return Settled(evidence, Reason.CONFLICT)
    is_stale = now - max(map(when, evidence)) > policy.max_age
    return Settled(evidence, Reason.STALE if is_stale else None)


def _is_listed_beside(other: Statement, ruling: Statement) -> bool:
    """Whether one list has two prices under names that differ only in what is not compared."""
    names = {each.passage.reply.removesuffix(each.span).lower() for each in (other, ruling)}
    same_list = other.origin is ruling.origin is Origin.LIST and when(other) == when(ruling)
    return same_list and other.value != ruling.value and len(names) > 1


def _has_expired(statement: Statement, known: Sequence[Statement], now: datetime) -> bool:
    """An offer's value is the offer's while it runs, even in a reply that does not say so."""
    return statement.origin is Origin.REPLY and any(
        offer.offer_ends < now
        and offer.value == statement.value
        and (offer == statement or when(offer) <= when(statement) <= offer.offer_ends)
        for offer in known
        if offer.offer_ends
    )


def _doubt(
    evidence: Sequence[Statement], standing: Sequence[Statement], now: datetime, policy: Policy
) -> Reason | None:
    latest = evidence[0]
    # A reply that gives an offer and the regular price beside it does not contradict itself.
    beside = [s for s in standing if latest.offer_ends and s.passage == latest.passage]
    rivals = [s for s in standing if s.value != latest.value and (s.offer_ends or s not in beside)]
    if not latest.sure or any(not rival.sure and when(rival) >= when(latest) for rival in rivals):
        return Reason.UNCLEAR
    if any(when(rival) > when(latest) for rival in rivals):
        return Reason.CONFLICT
    if latest.said_at is None:
        return Reason.UNDATED
    if any(_conflicts(rival, evidence, policy) for rival in rivals if rival.sure):
        return Reason.CONFLICT
    if any(_conflicts(rival, evidence, policy) for rival in rivals):
        return Reason.UNCLEAR
    return Reason.STALE if now - latest.said_at > policy.max_age else None


def _conflicts(rival: Statement, evidence: Sequence[Statement], policy: Policy) -> bool:
    since = [each for each in evidence if when(each) > when(rival)]
    explained = any(
        each.offer_ends or each.passage.settles or SIGN_OF_CHANGE.search(each.passage.reply)
        for each in since
    )
    return when(evidence[0]) - when(rival) <= policy.conflict and not explained
