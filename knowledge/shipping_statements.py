"""Reading what passages say about shipping, each in its own words for the place."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ingest.records import Passage
from knowledge.gazetteer import Place
from knowledge.offers import read_offers
from knowledge.places import Mention, mentions, resolve
from knowledge.readings import DOUBT, SURE, View, read_stance
from knowledge.records import STANDARD, Statement, Topic
from knowledge.retrieval import Shelf
from knowledge.rulings import rulings_on
from knowledge.terms import AREA_OF_A_LIST, may_settle_shipping
from knowledge.values import DURATION, MONEY, cost_at, duration_at, threshold_at
from qa_model import prompts
from qa_model.records import Reader, Reading, Stance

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
THE_REST = re.compile(r"\b(?:rest of|(?:every|any)where else|elsewhere|all other)\b", re.I)
PLAIN_SERVICE = re.compile(r"n't\b|\b(?:standard|regular|normal|usual|no|not|only)\b", re.I)
EVERYWHERE = re.compile(r"\b(?:flat|(?:every|any)where|(?:nation|country)wide)\b(?! else)", re.I)
NO_SHIPPING = r"(?:not|n't|no longer|stopped|unable to) (?:ship|deliver|post|send)\w* to"
OUTSIDE = re.compile(r"\b[Oo]utside (?:of )?(?:the )?(?:[A-Z]\w* ?)+")
EXCEPT = r"\b(?:except|excluding|excl|bar|apart from|other than|not including|but not)\b"
# The services that the reader knows, with the words that ask for each.
SERVICES = {
    "next-day": r"next[ -]?(?:working |business )?day|\b1[ -]day",
    "same-day": r"same[ -]?day",
    "overnight": r"overnight",
    "express": r"express|expedited|\brush (?:ship|deliv|order)|\b(?:2|two)[ -]day|"
    r"\b(?:fast|quick)(?:er|est)? (?:ship|deliv|post|option)",
    "priority": r"priority|(?:first|1st) class",
    "economy": r"economy|(?:second|2nd) class",
}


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


def services_in(text: str) -> list[str]:
    return [name for name, cue in SERVICES.items() if re.search(cue, text, re.I)]


def service_in(text: str) -> str | None:
    return next(iter(services_in(text)), None)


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
        None
        if _is_left_out(each, reading)
        or _is_for_another_service(each.view, reading, topic, service)
        else _statement(each, reading, topic)
        for each, reading in zip(destinations, reader.read(asked), strict=True)
    ]
    if topic in (Topic.SHIPPING_COST, Topic.FREE_SHIPPING):
        dated = iter(read_offers(reader, [each for each in statements if each]))
        statements = [each and next(dated) for each in statements]
    return [replace(d, statement=s) for d, s in zip(destinations, statements, strict=True)]


def _is_left_out(destination: Destination, reading: Reading) -> bool:
    """Whether the reply shows that what was read belongs to another place."""
    if not destination.by_brand:
        sentence = _sentence_of(destination.view, reading)
        return DOUBT <= reading.probability < SURE and bool(mentions(sentence, None))
    return _is_excepted(destination, reading) or _is_for_the_rest(destination, reading)


def _is_for_another_service(view: View, reading: Reading, topic: Topic, service: str) -> bool:
    """The only rate in an exchange about a faster service is not the standard one."""
    if topic not in (Topic.SHIPPING_COST, Topic.SHIPPING_TIME):
        return False
    if service != STANDARD:
        return service not in services_in(view.context)
    reply = view.passage.reply
    values = (MONEY if topic is Topic.SHIPPING_COST else DURATION).findall(reply)
    if len(values) != 1 or PLAIN_SERVICE.search(reply):
        return False
    return bool(
        service_in(f"{view.passage.asked} {_sentence_of(view, reading)}".replace(values[0], ""))
    )


def _sentence_of(view: View, reading: Reading) -> str:
    start = len(view.context) - len(view.passage.reply)
    before, after = view.context[start : reading.start], view.context[max(start, reading.start) :]
    return re.split(r"[.!?] ", before)[-1] + re.split(r"[.!?] ", after)[0]


def _is_excepted(destination: Destination, reading: Reading) -> bool:
    """What is said before "except" is not said of the places after it, unless it is a no."""
    wording = re.escape(destination.mention.wording if destination.mention else "")
    view = destination.view
    start = len(view.context) - len(view.passage.reply)
    if (area := AREA_OF_A_LIST.search(view.passage.reply)) and re.search(wording, area[1]):
        return reading.stance is not Stance.NO
    found = re.compile(rf"{EXCEPT}[^.!?;]*{wording}").search(view.context, start)
    if not found or reading.stance is Stance.NO:
        return False
    return reading.stance is Stance.YES or reading.start < found.start()


def _is_for_the_rest(destination: Destination, reading: Reading) -> bool:
    """The value for "the rest" is not that of a place which the reply has dealt with before."""
    view, mention = destination.view, destination.mention
    start = len(view.context) - len(view.passage.reply)
    rest = THE_REST.search(view.context, start, reading.end)
    if not (rest and mention):
        return False
    before, after = view.context[start : rest.start()], view.context[rest.start() :]
    return mention.wording in before and mention.wording not in after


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
