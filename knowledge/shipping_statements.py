"""Reading what passages say about shipping, each in its own words for the place."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ingest.records import Passage
from knowledge.gazetteer import Place
from knowledge.offers import read_offers
from knowledge.places import Mention, mentions, resolve
from knowledge.readings import SURE, View, read_stance
from knowledge.records import Statement, Topic
from knowledge.retrieval import Shelf
from knowledge.rulings import rulings_on
from knowledge.shipping_checks import (
    is_for_another_place,
    is_for_another_service,
    is_left_out,
    refuses_only_a_service,
)
from knowledge.terms import may_settle_shipping
from knowledge.values import DURATION, cost_at, duration_at, threshold_at
from qa_model import prompts
from qa_model.records import Reader, Reading

PROMPTS = {
    Topic.SHIPS_TO: prompts.SHIPS_TO,
    Topic.SHIPPING_COST: prompts.SHIPPING_COST,
    Topic.SHIPPING_TIME: prompts.SHIPPING_TIME,
    Topic.FREE_SHIPPING: prompts.FREE_SHIPPING,
}
PARSERS = {
    Topic.SHIPPING_COST: cost_at,
    Topic.SHIPPING_TIME: duration_at,
    Topic.FREE_SHIPPING: threshold_at,
}
EVERYWHERE = re.compile(r"\b(?:flat|(?:every|any)where|(?:nation|country)wide)\b(?! else)", re.I)
NO_SHIPPING = r"(?:not|n't|no longer|stopped|unable to) (?:ship|deliver|post|send)\w* to"
OUTSIDE = re.compile(r"\b[Oo]utside (?:of )?(?:the )?(?:[A-Z]\w* ?)+")


@dataclass(frozen=True)
class Destination:
    """A place that a passage names, or None for none, and what the reader found for it."""

    view: View
    mention: Mention | None
    by_brand: bool = False
    statement: Statement | None = None

    @property
    def place(self) -> Place | None:
        return self.mention.place if self.mention else None


def find_destinations(
    reader: Reader, passages: Sequence[Passage], home: str | None
) -> list[Destination]:
    """Each place that a passage names, and no place too where the customer named none."""
    views = [_view(passage, home) for passage in passages if may_settle_shipping(passage)]
    asked = reader.read([(prompts.ASKED_PLACE, view.asked) for view in views])
    destinations = []
    for view, reading in zip(views, asked, strict=True):
        stated = {each.place: each for each in mentions(view.passage.reply, home)}
        # "Outside Wales it is £9" says nothing of Wales.
        inside = [m for m in stated.values() if m.wording in OUTSIDE.sub("", view.passage.reply)]
        destinations += [Destination(view, mention, by_brand=True) for mention in inside]
        if reading.answer is None or DURATION.search(reading.text):
            destinations.append(Destination(view, None))
            continue
        # Asked about a country, a reply that names a part of it speaks for that part alone.
        covered = {key for place in stated for key in place.chain}
        named = [m for m in _asked_places(reading.text, home) if m.place.key not in covered]
        destinations += [Destination(view, mention) for mention in named]
        is_at_home = named and all(home and each.place.country == home for each in named)
        if is_at_home and not stated and EVERYWHERE.search(view.passage.reply):
            destinations.append(Destination(view, None))
    return destinations


def ruled_destinations(shelf: Shelf, topic: Topic, service: str) -> list[Destination]:
    """Agents' verdicts on shipping, in the shape of what the reader finds."""
    return [
        Destination(
            View(each.statement.passage),
            Mention(resolve(name, shelf.profile.home), name) if name else None,
            by_brand=True,
            statement=each.statement,
        )
        for each in rulings_on(shelf, topic)
        for name in [each.ruling.subject]
        if each.ruling.service == service
    ]


def _asked_places(wording: str, home: str | None) -> list[Mention]:
    """One place, as in "Lyon, France", or several, as in "France or Spain"."""
    place, several = resolve(wording, home), mentions(wording, home)
    return several if len(several) > 1 and not place.within else [Mention(place, wording)]


def read_destinations(
    reader: Reader, destinations: Sequence[Destination], topic: Topic, service: str
) -> list[Destination]:
    """Ask the topic's canonical question about each destination."""
    asked = [(_question(each, topic, service), each.view.context) for each in destinations]
    statements = [
        _exception(each, topic)
        or (
            None if _is_misread(each, reading, topic, service) else _statement(each, reading, topic)
        )
        for each, reading in zip(destinations, reader.read(asked), strict=True)
    ]
    if topic in (Topic.SHIPPING_COST, Topic.FREE_SHIPPING):
        dated = iter(read_offers(reader, [each for each in statements if each]))
        statements = [each and next(dated) for each in statements]
    return [replace(d, statement=s) for d, s in zip(destinations, statements, strict=True)]


def _exception(destination: Destination, topic: Topic) -> Statement | None:
    """The reader is seldom sure of the no in "everywhere except B"."""
    view, mention = destination.view, destination.mention
    if topic is Topic.SHIPS_TO and mention and is_left_out(view, mention.wording):
        return Statement(False, view.passage, mention.wording, True)
    return None


def _is_misread(destination: Destination, reading: Reading, topic: Topic, service: str) -> bool:
    view, mention = destination.view, destination.mention
    stated = mention.wording if mention and destination.by_brand else None
    if topic is Topic.SHIPS_TO and refuses_only_a_service(view, reading, stated):
        return True
    return is_for_another_place(view, reading, stated) or is_for_another_service(
        view, reading, topic, service
    )


def _view(passage: Passage, home: str | None) -> View:
    """ "And how much is it?" is about the place that the customer named a turn before."""
    own_place = mentions(f"{passage.asked} {passage.reply}", home)
    return View(passage, with_earlier=bool(passage.earlier and not own_place))


def _question(destination: Destination, topic: Topic, service: str) -> str:
    place = destination.mention.wording if destination.mention else None
    return PROMPTS[topic].format(place=place, to=prompts.destination(place), service=service)


def _statement(destination: Destination, reading: Reading, topic: Topic) -> Statement | None:
    view, mention = destination.view, destination.mention
    if topic is Topic.SHIPS_TO:
        denial = rf"{NO_SHIPPING} (?:the )?{re.escape(mention.wording)}" if mention else None
        return read_stance(view, reading, denial)
    value = view.value(reading, PARSERS[topic])
    if value is None:
        return None
    return Statement(value, view.passage, reading.text, reading.probability >= SURE)
