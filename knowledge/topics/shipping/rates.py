"""What shipping's cost, time and free threshold have in common."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from knowledge.places.gazetteer import ABROAD, Place
from knowledge.places.resolving import home_area
from knowledge.statements.records import STANDARD, Statement
from knowledge.statements.values.services import FASTER
from knowledge.topics.findings import (
    Fact,
    Finding,
    NoFact,
    Question,
    Reason,
    best_known,
    doubted,
    renamed,
)
from knowledge.topics.shipping import ships_to
from knowledge.topics.shipping.destinations import (
    AT_HOME,
    bearing_on,
    has_own_rates,
    is_domestic,
    is_home,
    key_of,
    levels_of,
    may_be_overtaken,
)
from knowledge.topics.shipping.shipped import Shipped, for_any_product
from knowledge.topics.topic import Record


class Rate(Shipped):
    def in_general(self, place: Place | None, service: str, record: Record) -> Finding:
        """For a place that the brand does not serve, the answer is that no."""
        finding = self._quoted(place, service, record)
        if is_home(place, record.locale.home):
            return finding
        served = ships_to.TOPIC.in_general(place, STANDARD, record)
        known, rate = best_known(served), best_known(finding)
        if known and known.value is False:
            return served
        is_general = rate and key_of(rate.evidence[0]) == ABROAD and place and place.key != ABROAD
        is_unclear = known and isinstance(served, NoFact) and served.reason is not Reason.STALE
        return (
            doubted(finding, Reason.EXCEPTION)
            if is_unclear or (is_general and not known)
            else finding
        )

    def questions_on(self, statement: Statement, record: Record) -> Iterator[Question]:
        """A quoted rate is a yes to whether the brand ships there, too."""
        for question in super().questions_on(statement, record):
            yield question
            if question.place:
                yield Question(ships_to.TOPIC.name, place=question.place)

    def stated(self, record: Record) -> Sequence[Statement]:
        return for_any_product(record.said(self.mark))

    def _quoted(self, place: Place | None, service: str, record: Record) -> Finding:
        home, said = record.locale.home, self.stated(record)
        levels = levels_of(place, home)
        service = _service_meant(service, said, levels)
        said = [each for each in said if each.service == service]
        name = place.name if place and not self.is_unnamed(place, record.locale) else None
        finding = record.conclude(self, bearing_on(said, levels, home), name)
        finding = renamed(finding, service=service)
        if isinstance(finding, Fact) and not (name or finding.condition):
            finding = replace(finding, condition=_area_named(finding, home))
        if isinstance(finding, Fact) and place and not place.is_known:
            is_overtaken = may_be_overtaken(finding.evidence[0], said, home)
            return doubted(finding, Reason.UNCLEAR) if is_overtaken else finding
        if not (isinstance(finding, Fact) and place and name and is_domestic(place, home)):
            return finding
        source, area = finding.evidence[0], home_area(home)
        is_inherited = all(each.place != place for each in finding.evidence)
        is_off_mainland = area and area.key not in place.chain and source.condition
        may_differ = is_off_mainland or (source.place is None and has_own_rates(said, home))
        return doubted(finding, Reason.EXCEPTION) if is_inherited and may_differ else finding


def _area_named(fact: Fact, home: str | None) -> str | None:
    """A rate that was given for the mainland is not one for the whole country."""
    area = home_area(home)
    is_named = area and area.key != home and any(each.place == area for each in fact.evidence)
    return "mainland only" if is_named else None


def _service_meant(service: str, said: Sequence[Statement], levels: Sequence[str]) -> str:
    """Where a place is only ever served by one named carrier, that is its standard service."""
    for key in levels if service == STANDARD else ():
        if services := {each.service for each in said if key_of(each) == key and each.is_quote}:
            is_far = key == levels[0] and AT_HOME not in levels and len(services) == 1
            others = services if is_far else services - FASTER.keys()
            if others:
                return others.pop() if len(others) == 1 else STANDARD
    return service
