"""What every topic with a destination has in common."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace

from knowledge.catalogue.names import Match, match, name_words, tells_apart
from knowledge.places.gazetteer import Place, load_gazetteer
from knowledge.places.resolving import resolve
from knowledge.statements.locale import Locale
from knowledge.statements.records import Origin, Statement
from knowledge.topics.findings import Fact, Finding, Question, Reason, doubted, renamed
from knowledge.topics.phrasebook import Sentence
from knowledge.topics.shipping.destinations import is_home, key_of, levels_of
from knowledge.topics.topic import Asked, Destination, Item, Record, Topic

SHIPS_TO, COST, TIME, THRESHOLD = MARKS = "ships_to", "ship_cost", "ship_time", "free_over"
WHICH_PLACE = Sentence("which_place", "Where would you like it shipped to?")


class Shipped(Topic):
    mentions = ("place", "service")
    telltale = re.compile(
        r"\b(?:shi?p|del[ie]?v|post|courier|parcel|packag|order|sen[dt]|freight|"
        r"d[ie]spatch|p ?& ?p)",
        re.I,
    )

    def ask(self, asked: Asked) -> list[Question]:
        return [
            Question(self.name, product, None, place, None, service, None, asked.guess, reach)
            for place, reach in asked.places or [Destination(None)]
            for service in asked.services
            for product in dict.fromkeys(item.product for item in asked.items or [Item(None)])
        ]

    def ask_back(self, question: Question) -> Sentence:
        return WHICH_PLACE

    def look_up(self, question: Question, record: Record) -> Finding:
        """A product's own no beats the general rule, and any other limit on it needs an agent."""
        home = record.locale.home
        place = resolve(question.place, home, question.reach) if question.place else None
        general = self.in_general(place, question.service, record)
        levels = levels_of(place, home)
        limits = [
            each
            for mark in MARKS
            for each in record.said(mark)
            if question.product and _is_about(each, question.product, record)
            if each.place is None or each.is_only or key_of(each) in levels
        ]
        refusals = [each for each in limits if each.topic == SHIPS_TO and key_of(each) in levels]
        if place and any(each.value is False for each in refusals):
            own = record.conclude(self, refusals, place.name)
            name = refusals[-1].products[-1].text
            own = renamed(own, topic=SHIPS_TO, only_for=name)
            return (
                own if getattr(own, "value", True) is False else doubted(own, Reason.PRODUCT_LIMIT)
            )
        is_refused = isinstance(general, Fact) and general.value is False
        value = getattr(general, "value", None)
        is_apart = _ships_apart(question.product, record)
        is_limited = _may_be_limited(question.product, levels, record) or any(
            each.is_only
            or (each.value != value if each.topic == self.mark else each.value is False)
            for each in limits
        )
        return (
            doubted(general, Reason.PRODUCT_LIMIT)
            if is_apart or (is_limited and not is_refused)
            else general
        )

    @abstractmethod
    def in_general(self, place: Place | None, service: str, record: Record) -> Finding:
        """For any product."""

    def questions_on(self, statement: Statement, record: Record) -> Iterator[Question]:
        place = statement.place
        if statement.is_quote and statement.sure and not statement.products:
            name = place.name if place and not self.is_unnamed(place, record.locale) else None
            yield Question(self.name, place=name, service=statement.service)

    def is_unnamed(self, place: Place | None, locale: Locale) -> bool:
        """Whether a fact on it is that of shipping with no destination."""
        return is_home(place, locale.home)

    def about(self, ruled: Statement, subject: str, variant: str, locale: Locale) -> Statement:
        """A shop gives its place's key as `variant`."""
        named = resolve(subject, locale.home) if subject and not variant else None
        return replace(ruled, place=named or load_gazetteer().by_key.get(variant))


def for_any_product(said: Sequence[Statement]) -> list[Statement]:
    return [each for each in said if not each.products]


def destination(fact: Fact) -> str:
    return f"to {fact.subject}" if fact.subject else ""


def _ships_apart(product: str | None, record: Record) -> bool:
    found = record.catalogue.find(product or "")
    said = (s for each in filter(None, (found.sure, *found.possible)) for s in record.said_of(each))
    return any(each.since and each.listing and each.listing.ships_apart for each in said)


def _may_be_limited(product: str | None, levels: Sequence[str], record: Record) -> bool:
    """Whether its name stands in a reply that set some limit, whatever that was read to be on."""
    own = {word for word in name_words(product or "") if not tells_apart(word)}
    near = {*levels, *levels_of(None, record.locale.home)}

    def is_in(text: str) -> bool:
        return 2 * len(own & set(name_words(text))) >= len(own) > 0

    return any(
        is_in(each.passage.reply) or (is_a_limit and is_in(each.passage.asked))
        for each in record.said(SHIPS_TO)
        if each.origin is Origin.REPLY
        for is_a_limit in [each.is_only or each.value is not True or not each.sure]
        if each.is_only or key_of(each) in near or not each.sure
        if is_a_limit or not each.products
    )


def _is_about(statement: Statement, product: str, record: Record) -> bool:
    asked = record.catalogue.find(product).sure
    return any(
        match(name.text, product) is not Match.DIFFERENT
        or (asked and record.catalogue.find(name.text).sure is asked)
        or match(product, name.text) is not Match.DIFFERENT
        for name in statement.products
    )
