"""From all the statements on one question to the one that holds now."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from knowledge.catalogue.grouping import may_be_a_change
from knowledge.catalogue.priced import amount_of
from knowledge.statements.records import PRICE, Origin, Role, Statement
from knowledge.statements.values.money import Money
from knowledge.topics.findings import Reason

# Within this, a change in the same thread puts right what was said before it.
CORRECTED_WITHIN = timedelta(days=3)
BRIEF_WORDS = 3
SIGNALS = {
    Role.DISCONTINUES: Reason.DISCONTINUED,
    Role.DISCOUNTS: Reason.ON_SALE,
    Role.CHANGES: Reason.UNCLEAR,
}
ENDINGS = {
    Origin.RETIRED: Reason.RETIRED,
    Origin.DROPPED: Reason.UNLISTED,
    Origin.REMOVED: Reason.UNLISTED,
}
# What a shop said is sent for this long after its last good read.
SHOP_HOLDS = timedelta(days=1)

Said = Sequence[Statement]


@dataclass(frozen=True)
class Policy:
    conflict: timedelta = timedelta(days=14)
    max_age: timedelta = timedelta(days=180)
    gives_links: bool = True


@dataclass(frozen=True)
class Settled:
    """`evidence` is newest first. With a `doubt`, it is at most a draft, and may be empty."""

    evidence: tuple[Statement, ...]
    doubt: Reason | None = None


def newest_first(statements: Iterable[Statement]) -> list[Statement]:
    """Within one reply, an offer comes before the regular value, and that before a special case."""

    def order(s: Statement) -> tuple[object, ...]:
        if s.origin is not Origin.REPLY:
            return s.when, True, s.number, bool(s.offer_ends)
        is_general = s.is_change or not s.condition or isinstance(s.value, bool)
        return s.when, False, s.passage.thread, bool(s.offer_ends), is_general, s.number

    return sorted(dict.fromkeys(statements), key=order, reverse=True)


def settle(statements: Iterable[Statement], now: datetime, policy: Policy) -> Settled:
    """The latest ruling holds. Without one the latest statement wins, unless it is unclear,
    contradicted, expired or too old."""
    known = newest_first(statements)
    standing = _standing(known, now)
    if ruling := next((each for each in standing if each.origin is not Origin.REPLY), None):
        later = standing[: standing.index(ruling)]
        if not ruling.origin.is_ending:
            return _uphold(ruling, later, standing, now, policy)
        if not any(each.is_quote for each in later):
            return Settled((ruling,), ENDINGS[ruling.origin])
        standing = later
    if not (quotes := [each for each in standing if each.is_quote]):
        return _without_a_value(known, now)
    latest = _latest([each for each in quotes if not _is_in_passing(each, quotes)])
    agreeing = tuple(each for each in quotes if each.value == latest.value)
    evidence = tuple(each for each in agreeing if each.sure) or agreeing
    return Settled(evidence, _doubt(evidence, standing, now, policy))


def next_value(known: Said, now: datetime) -> Statement | None:
    """The first ruling that has yet to start."""
    ruled = (s for s in known if s.origin is not Origin.REPLY and not s.origin.is_ending)
    coming = (s for s in ruled if s.when > now and not (s.replaced_at and s.replaced_at <= s.when))
    return min(coming, key=lambda each: each.when, default=None)


def _standing(known: Said, now: datetime) -> list[Statement]:
    """Those that have begun, and have not ended or been put right."""
    begun = [each for each in known if not each.starts or each.starts <= now]
    offers = [each for each in known if (each.offer_ends or each.may_last) and each.is_quote]
    changes = [s for s in begun if s.is_change and s.is_quote and not s.starts]
    withdrawn = [each for each in begun if each.role is Role.WITHDRAWS and each.sure]
    return [
        replace(each, sure=False) if _is_in_doubt(each, now) else each
        for each in begun
        if not (_has_ended(each, offers, withdrawn, now) or _is_corrected(each, changes))
    ]


def _is_in_doubt(statement: Statement, now: datetime) -> bool:
    if statement.starts and not (statement.started_by and statement.started_by <= now):
        return True
    return bool(statement.offer_ends and statement.offer_ends < now)


def _has_ended(statement: Statement, offers: Said, withdrawn: Said, now: datetime) -> bool:
    """An offer's value is the offer's while it runs, even in a reply that does not say so."""
    if statement.may_last and statement.may_last < now:
        return True
    if statement.origin is not Origin.REPLY:
        is_for_a_time = statement.may_last or statement.starts
        return bool(is_for_a_time and statement.replaced_at and statement.replaced_at <= now)
    own = [each for each in offers if each.value == statement.value]
    if any(each.value == statement.value and each.when > statement.when for each in withdrawn):
        return bool(own)
    return not statement.offer_ends and any(
        each.may_last and each.when <= statement.when <= each.may_last < now for each in own
    )


def _is_corrected(statement: Statement, changes: Said) -> bool:
    return statement.origin is Origin.REPLY and any(
        each.passage.thread == statement.passage.thread
        and (
            (statement.when, statement.number) < (each.when, each.number)
            or (each.passage == statement.passage and _replaces(each, statement))
        )
        and each.when - statement.when <= CORRECTED_WITHIN
        and each.value != statement.value
        and (
            bool(each.offer_ends) == bool(statement.offer_ends) or each.passage != statement.passage
        )
        and statement.role in (Role.STATES, Role.MAY_STATE)
        for each in changes
    )


def _replaces(change: Statement, other: Statement) -> bool:
    """As in "now 52 rather than 45", whichever comes first."""
    return change.sure and not other.is_change and change.products == other.products


def _latest(quotes: Said) -> Statement:
    """Of the latest reply's, one that is sure."""
    beside = (each for each in quotes if each.passage == quotes[0].passage and each.sure)
    return quotes[0] if quotes[0].offer_ends or quotes[0].starts else next(beside, quotes[0])


def _without_a_value(known: Said, now: datetime) -> Settled:
    ended = (s for s in known if s.is_quote and s.offer_ends and s.offer_ends < now)
    if offer := next(ended, None):
        return Settled((offer,), Reason.OFFER_ENDED)
    if coming := next_value(known, now):
        return Settled((coming,), Reason.COMING)
    is_gone = any(each.role is Role.DISCONTINUES for each in known)
    return Settled((), Reason.DISCONTINUED if is_gone else Reason.NEVER_STATED)


def _uphold(
    ruling: Statement, later: Said, standing: Said, now: datetime, policy: Policy
) -> Settled:
    """A later reply contradicts a ruling until the ruling's value has been given again."""
    agreeing = [s for s in standing if s.origin is Origin.REPLY and s.is_quote and s.sure]
    evidence = (ruling, *(each for each in agreeing if each.value == ruling.value))
    last = max(evidence, key=lambda each: each.when)
    if doubt := _overtaken(last, later):
        return Settled(
            evidence,
            doubt if doubt in (Reason.DISCONTINUED, Reason.ON_SALE) else Reason.CONTRADICTED,
        )
    if not ruling.sure:
        return Settled(evidence, Reason.SALE_MAY_BE_OVER)
    if ruling.origin is Origin.SHOP and now - last.when > SHOP_HOLDS:
        return Settled(evidence, Reason.SHOP_UNREAD)
    same_list = (s for s in standing if s.origin is ruling.origin is Origin.LIST)
    if any(
        s.when == ruling.when
        and s.value != ruling.value
        and s.variants == ruling.variants
        and s.products != ruling.products
        and not s.replaced_at
        for s in same_list
    ):
        return Settled(evidence, Reason.CONFLICT)
    return Settled(evidence, Reason.STALE if now - last.when > policy.max_age else None)


def _doubt(evidence: Said, standing: Said, now: datetime, policy: Policy) -> Reason | None:
    latest = evidence[0]
    if doubt := _overtaken(latest, standing):
        return doubt
    if not latest.sure:
        return Reason.UNCLEAR
    if latest.said_at is None:
        return Reason.UNDATED
    rivals = [each for each in standing if each.is_quote and each.value != latest.value]
    # A first value with a condition may be a special case, with the one before it still in force.
    is_special = latest.condition and not (latest.is_change or latest.offer_ends or evidence[1:])
    if latest.topic == PRICE and is_special and rivals and rivals[0].condition != latest.condition:
        return Reason.UNCLEAR
    if _is_a_leap(latest, evidence, standing) or _may_be_any_number(evidence, rivals):
        return Reason.UNCLEAR
    conflicting = [each for each in rivals if _conflicts(each, evidence, standing, policy)]
    if conflicting:
        return Reason.CONFLICT if any(each.sure for each in conflicting) else Reason.UNCLEAR
    return Reason.STALE if now - latest.when > policy.max_age else None


def _may_be_any_number(evidence: Said, rivals: Said) -> bool:
    """A figure with neither a currency's sign nor a name beside it overturns no signed one."""
    latest = evidence[0]
    is_against = any(latest.passage.settles or (s.sure and not _is_bare(s)) for s in rivals)
    return is_against and _is_loose(latest) and not evidence[1:]


def _is_in_passing(statement: Statement, quotes: Said) -> bool:
    """Such a figure among other words holds a signed one back, and is not even the draft."""
    if (
        not (statement.topic == PRICE and _is_loose(statement))
        or len(statement.passage.reply.split()) <= BRIEF_WORDS
    ):
        return False
    is_once = sum(each.value == statement.value for each in quotes) == 1
    return is_once and any(each.sure and not _is_bare(each) for each in quotes)


def _is_loose(statement: Statement) -> bool:
    if not _is_bare(statement) or statement.is_change or statement.offer_ends:
        return False
    names = (*statement.products, *statement.variants)
    return not any(each.text in statement.passage.reply for each in names)


def _is_bare(statement: Statement) -> bool:
    value = statement.value
    return isinstance(value, Money) and bool(value.amount) and not value.sign


def _is_a_leap(latest: Statement, evidence: Said, standing: Said) -> bool:
    """Given once and as no news, a far higher price may be a total, and a lower one an offer."""
    if latest.topic != PRICE or latest.is_change or latest.offer_ends or evidence[1:]:
        return False
    quotes = (s for s in standing if s.is_quote and s.sure and s.when < latest.when)
    before = [amount for s in quotes if not s.condition and (amount := amount_of(s))]
    if not (before and (new := amount_of(latest))):
        return False
    is_withdrawn = any(s.role is Role.WITHDRAWS and s.passage == latest.passage for s in standing)
    is_cut = new < before[0] and latest.may_be_an_offer and not is_withdrawn
    return is_cut or not any(may_be_a_change(old, new) for old in before)


def _overtaken(latest: Statement, standing: Said) -> Reason | None:
    """Unread is doubt: whatever came with it or since, and was not read as agreeing."""
    for each in sorted(standing, key=lambda s: (s.when, s.role in SIGNALS), reverse=True):
        is_beside = each.passage == latest.passage
        if each.role is Role.DISCOUNTS and not (latest.offer_ends and each.when <= latest.when):
            return Reason.ON_SALE
        if each.when < latest.when:
            break
        if each.role in SIGNALS:
            if each.role is Role.DISCONTINUES and not (is_beside and not each.sure):
                return Reason.DISCONTINUED if each.sure and not is_beside else Reason.UNCLEAR
            if each.role is Role.CHANGES and (not is_beside or each.starts):
                return Reason.UNCLEAR
        elif is_beside and not each.starts:
            if _disagrees_in_one_reply(each, latest):
                return Reason.UNCLEAR
        elif (each.value == latest.value) == (each.role is Role.WITHDRAWS):
            if not (each.role is Role.WITHDRAWS and each.offer_ends):
                return Reason.CONFLICT if each.sure and each.is_quote else Reason.UNCLEAR
        elif each.role is Role.WITHDRAWS and not each.sure:
            return Reason.UNCLEAR
    is_on_sale = any(each.role is Role.DISCOUNTS for each in standing) and not latest.offer_ends
    return Reason.ON_SALE if is_on_sale else None


def _disagrees_in_one_reply(other: Statement, latest: Statement) -> bool:
    """An offer and its regular value do not, nor a value and its special case."""
    is_regular = latest.offer_ends and not other.offer_ends
    is_special = other.condition and not latest.condition and not isinstance(latest.value, bool)
    is_stated = other.role is Role.STATES and other.value != latest.value
    return is_stated and not (is_regular or is_special or latest.starts)


def _conflicts(rival: Statement, evidence: Said, standing: Said, policy: Policy) -> bool:
    latest = evidence[0]
    if rival.passage == latest.passage or (rival.condition and not latest.condition):
        return False
    since = [each for each in evidence if each.when > rival.when]
    is_explained = any(s.offer_ends or s.is_change or s.passage.settles for s in since) or any(
        each.role is Role.WITHDRAWS and each.value == rival.value and each.when >= rival.when
        for each in standing
    )
    return latest.when - rival.when <= policy.conflict and not is_explained
