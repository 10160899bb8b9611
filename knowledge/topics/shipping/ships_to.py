"""Whether the brand ships to a place."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from knowledge.places.gazetteer import ABROAD, WORLD, Place
from knowledge.places.resolving import home_area
from knowledge.statements.locale import Locale
from knowledge.statements.records import STANDARD, Origin, Role, Statement
from knowledge.statements.values.types import YES_OR_NO
from knowledge.topics.findings import Fact, Finding, NoFact, Question, Reason, doubted, renamed
from knowledge.topics.phrasebook import Sentence
from knowledge.topics.shipping.destinations import (
    AT_HOME,
    bearing_on,
    has_own_rates,
    is_domestic,
    is_home,
    key_of,
    levels_of,
)
from knowledge.topics.shipping.shipped import (
    COST,
    SHIPS_TO,
    THRESHOLD,
    TIME,
    WHICH_PLACE,
    Shipped,
    for_any_product,
)
from knowledge.topics.topic import Record

SHIPS = Sentence("ships_to_yes", "Yes, we ship {to_place}{details}.")
DOES_NOT_SHIP = Sentence("ships_to_no", "Sorry, we don't ship {to_place}{details}.")


class ShipsTo(Shipped):
    name, title, order = SHIPS_TO, "Ships to", 20
    label, mark = "ship_to", SHIPS_TO
    sentences = (SHIPS, DOES_NOT_SHIP, WHICH_PLACE)
    values = YES_OR_NO
    implied_by = (COST, TIME, THRESHOLD)

    def in_general(self, place: Place | None, service: str, record: Record) -> Finding:
        if place is None:
            return NoFact(Reason.NO_SUBJECT)
        home, said = record.locale.home, _stated_or_implied(record, service)
        levels = levels_of(place, home)
        if is_domestic(place, home):
            said = [s for s in said if s.value is True or not _is_of_all_home(s, home)]
            if has_own_rates(record.said(COST), home) and place.key != home:
                levels = [key for key in levels if key != AT_HOME]
        elif place.key != ABROAD:
            # "We ship abroad" promises no country in particular.
            said = [each for each in said if key_of(each) != ABROAD or each.value is False]
        own = bearing_on(said, levels, home)
        for refusal in _left_out(place, said, home):
            is_overtaken = any(each.value is True and each.when < refusal.when for each in own)
            if (is_overtaken and refusal.role is Role.STATES) or not any(
                each.value is True for each in own
            ):
                own.append(replace(refusal, sure=refusal.sure and not is_overtaken))
        finding = renamed(record.conclude(self, own, place.name), service=service)
        is_open = _may_not_reach(finding, place, home) or _may_be_left_out(finding, said, levels)
        is_open = is_open or _is_a_lone_reversal(finding, own, said)
        is_open = is_open or _may_be_for_all(finding, record.said(SHIPS_TO), levels)
        is_open = is_open or _is_only_a_limit(finding, place)
        return doubted(finding, Reason.EXCEPTION) if is_open else finding

    def questions_on(self, statement: Statement, record: Record) -> Iterator[Question]:
        if statement.place:
            yield from super().questions_on(statement, record)

    def is_unnamed(self, place: Place | None, locale: Locale) -> bool:
        return False

    def word(self, fact: Fact) -> tuple[Sentence, dict[str, str]]:
        what = f"the {fact.only_for} " if fact.only_for else ""
        how = "" if fact.service == STANDARD else f" by {fact.service} shipping"
        return SHIPS if fact.value else DOES_NOT_SHIP, {"to_place": f"{what}to {fact.subject}{how}"}


def _stated_or_implied(record: Record, service: str) -> list[Statement]:
    """A quoted cost or time is a yes, and so is a yes by any service to whether it goes at all."""
    stated = for_any_product(record.said(SHIPS_TO))
    refused = {(each.passage, each.place) for each in stated if each.value is False}
    implied = [
        replace(
            each, value=True, condition=None, offer_ends=None, may_last=None, origin=Origin.REPLY
        )
        for mark in (COST, TIME)
        for each in for_any_product(record.said(mark))
        if each.is_quote and each.sure and not each.starts and not each.origin.is_ending
        if not (each.origin is Origin.SHOP or (each.may_last and not each.offer_ends))
        if (each.passage, each.place) not in refused
    ]
    said = sorted([*implied, *stated], key=lambda each: each.when)
    return [s for s in said if s.service == service or (service == STANDARD and s.value is True)]


def _is_of_all_home(statement: Statement, home: str | None) -> bool:
    """A no to these is about something else, unless an agent ruled so or it comes as news."""
    is_meant = statement.origin is not Origin.REPLY or statement.is_change
    return statement.place is None or (is_home(statement.place, home) and not is_meant)


def _left_out(place: Place, said: Sequence[Statement], home: str | None) -> Iterator[Statement]:
    """ "Only A and B" is a no for everywhere else, while nothing has been added to it since."""
    only = next((s for s in reversed(said) if s.is_only and s.value is True and s.is_quote), None)
    if only is None or not place.is_known:
        return
    area = home_area(home)
    listed = [s.place or area for s in said if s.passage == only.passage and s.value is True]
    if not only.is_change:  # it may be an earlier list again, less fully
        again = {s.passage for s in said if s.is_only and s.sure and s.place and s.place in listed}
        listed += [s.place for s in said if s.passage in again and s.value is True and s.place]
    wholes = [p for p in listed if p and any(each and p.key in each.within for each in listed)]
    if any(not each.population and each.key != each.country for each in wholes):
        return  # "in Asia, only Japan" says nothing of the rest of the world
    is_off_mainland = area and area in listed and area.key != home and place.key != home
    is_placed = any(each and each.is_known for each in listed)
    if not is_placed or (is_domestic(place, home) and not is_off_mainland):
        return

    def is_listed(other: Place) -> bool:
        is_beyond = other.key in (ABROAD, WORLD) and any(
            not is_domestic(each, home) for each in listed
        )
        return is_beyond or any(
            each and (each.key in other.chain or (other.key in each.within and other.key != WORLD))
            for each in listed
        )

    if not is_listed(place):
        later = (s.place for s in said if s.when > only.when and s.value is True and s.place)
        has_grown = any(p.is_known and not is_listed(p) and not is_domestic(p, home) for p in later)
        if has_grown and not only.place:
            return  # it was about something else, such as one country's islands
        is_clear = all(each and each.is_known for each in listed) and not has_grown
        role = Role.STATES if only.sure else Role.MAY_STATE
        yield replace(only, value=False, sure=only.sure and is_clear, condition=None, role=role)


def _may_be_left_out(finding: Finding, said: Sequence[Statement], levels: Sequence[str]) -> bool:
    """A yes to the whole, however late, does not end what may have been a no to this part."""
    if not (isinstance(finding, Fact) and finding.value is True):
        return False
    served = {key_of(each) for each in finding.evidence}
    parts = set(takewhile(lambda key: key not in served, levels))
    replies = {each.passage for each in finding.evidence if parts}
    unmapped = (s for s in said if s.passage in replies and s.place and not s.place.is_known)
    own = (each for each in said if key_of(each) in parts)
    return any(s.value is not True for s in own) or any(s.value is False for s in unmapped)


def _is_a_lone_reversal(
    finding: Finding, own: Sequence[Statement], said: Sequence[Statement]
) -> bool:
    """One reply that overturns another, and is not said to be news, may have been misread."""
    if not isinstance(finding, Fact):
        return False
    last = finding.evidence[0]
    before = [s for s in own if s.value is (not finding.value) and s.sure and s.when < last.when]
    since = [each for each in finding.evidence if before and each.when > before[0].when]
    # A no may be a product's own limit. A yes beside a no may have been meant for another place.
    is_mixed = any(each.value is False and each.passage == last.passage for each in said)
    is_own = finding.value is False or (is_mixed and any(s.place == last.place for s in before))
    is_alone = {each.passage for each in since} == {last.passage}
    return last.origin is Origin.REPLY and is_alone and is_own and not last.is_change


def _may_be_for_all(finding: Finding, said: Sequence[Statement], levels: Sequence[str]) -> bool:
    """A no that was linked to what the customer wanted, in a reply that names no product."""
    if not (isinstance(finding, Fact) and finding.value is True):
        return False
    since = max(each.when for each in finding.evidence)
    refusals = (s for s in said if s.value is False and s.products and s.when >= since)
    named = {s.passage for s in said if any(name.by_brand for name in s.products)}
    return any(s.place and key_of(s) in levels and s.passage not in named for s in refusals)


def _is_only_a_limit(finding: Finding, place: Place) -> bool:
    """ "Only in Asia" rules the rest out, and promises no country there."""
    return (
        isinstance(finding, Fact)
        and finding.value is True
        and all(
            s.is_only and s.place and s.place != place and s.place.is_a_continent
            for s in finding.evidence
        )
    )


def _may_not_reach(finding: Finding, place: Place, home: str | None) -> bool:
    """A condition on the whole, such as "mainland only", may be about this very part."""
    said = finding.evidence[0] if isinstance(finding, Fact) else None
    area = home_area(home)
    is_off_mainland = area and is_domestic(place, home) and area.key not in place.chain
    return bool(said and said.condition and said.place != place and is_off_mainland)


TOPIC = ShipsTo()
