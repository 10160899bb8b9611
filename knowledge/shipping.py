"""Whether the brand ships to a place, for how much, how fast, and from what amount for free."""

from collections import defaultdict
from dataclasses import replace
from itertools import islice

from ingest.records import Passage
from knowledge.gazetteer import ABROAD, Place
from knowledge.inquiry import Inquiry, held
from knowledge.places import Mention, home_area, resolve
from knowledge.readings import View
from knowledge.records import (
    STANDARD,
    Fact,
    Finding,
    NoFact,
    Question,
    Reason,
    Statement,
    Topic,
    best_known,
)
from knowledge.settle import newest_first, when
from knowledge.shipping_limits import (
    apart_from_products,
    general_lists,
    is_about_product,
    limits_on_product,
    ruled_out,
)
from knowledge.shipping_statements import (
    Destination,
    find_destinations,
    read_destinations,
    ruled_destinations,
)
from knowledge.terms import ABOUT_SHIPPING, HAS_DURATION, HAS_MONEY, may_settle_shipping, place_term
from knowledge.words import occurrences, words

HOME = "home"


def find_shipping(inquiry: Inquiry) -> Finding:
    question, home = inquiry.question, inquiry.shelf.profile.home
    if question.topic is Topic.SHIPS_TO and not question.place:
        return NoFact(Reason.NO_SUBJECT)
    place = resolve(question.place, home) if question.place else None
    if place and question.topic is not Topic.SHIPS_TO:
        # A rate from before the brand stopped shipping there is no rate.
        whether = replace(question, topic=Topic.SHIPS_TO, service=STANDARD)
        ships = _find(replace(inquiry, question=whether), place)
        said = best_known(ships)
        if said and said.value is False:
            return ships
    finding = _find(inquiry, place)
    limits = limits_on_product(inquiry)
    return _for_product(inquiry, place, finding, limits) if limits else finding


def _find(inquiry: Inquiry, place: Place | None) -> Finding:
    question, home = inquiry.question, inquiry.shelf.profile.home
    levels = _levels(place, home, question.topic)
    passages = _retrieve(inquiry, place, levels)
    found = find_destinations(inquiry.reader, passages, home) + _unlisted(place, passages)
    relevant = [each for each in found if _level(each, levels, home) is not None]
    read = read_destinations(inquiry.reader, relevant, question.topic, question.service)
    read = apart_from_products(inquiry, [each for each in read if not _denies_home(each, home)])
    by_level: defaultdict[int | None, list[Destination]] = defaultdict(list)
    for each in [*read, *ruled_destinations(inquiry.shelf, question.topic, question.service)]:
        by_level[_level(each, levels, home)].append(each)
    widest = _elsewhere(inquiry, place, general_lists(inquiry)) if ABROAD in levels else []
    statements, doubt = _inherit([*(by_level[index] for index in range(len(levels))), widest])
    finding = inquiry.conclude(statements, _subject(place, statements, relevant))
    if not doubt and isinstance(finding, Fact) and HOME in levels:
        doubt = _doubt_from_towns(inquiry, finding, found)
    return held(finding, doubt) if doubt else finding


def _for_product(
    inquiry: Inquiry, place: Place | None, general: Finding, limits: list[Passage]
) -> Finding:
    """A product's own no beats the general rule. Any other limit on it is for an agent."""
    if isinstance(general, Fact) and general.value is False:
        return general
    home, own = inquiry.shelf.profile.home, [p for p in limits if is_about_product(inquiry, p)]
    if place and place.key != home:
        found = find_destinations(inquiry.reader, own, home)
        areas = [key for key in place.chain if key != home] + [ABROAD] * (place.country != home)
        about = [each for each in found if each.place and each.place.key in areas]
        read = read_destinations(inquiry.reader, about, Topic.SHIPS_TO, STANDARD)
        said = [each.statement for each in read if each.statement] or ruled_out(inquiry, place, own)
        whether = replace(inquiry, question=Question(Topic.SHIPS_TO))
        finding = whether.conclude(said, place.name)
        if isinstance(finding, Fact) and all(each.value is False for each in said):
            return replace(finding, only_for=inquiry.question.product)
    return held(general, Reason.PRODUCT_LIMIT) if isinstance(general, Fact) else general


def _elsewhere(inquiry: Inquiry, place: Place | None, lists: list[Passage]) -> list[Destination]:
    if not (place and place.country and inquiry.question.topic is Topic.SHIPS_TO):
        return []
    said = ruled_out(inquiry, place, lists)
    return [Destination(View(each.passage), None, statement=each) for each in said]


def _unlisted(place: Place | None, passages: list[Passage]) -> list[Destination]:
    """A place that the gazetteer lacks is found in a reply by its name."""
    if not place or not place.key.startswith("?"):
        return []
    return [
        Destination(View(passage), Mention(place, passage.reply[start:end]), by_brand=True)
        for passage in filter(may_settle_shipping, passages)
        for start, end in islice(occurrences(place.key, passage.reply), 1)
    ]


def _denies_home(destination: Destination, home: str | None) -> bool:
    """ "We don't ship outside X" is easily misread as a no to X, the brand's own country."""
    place, statement = destination.place, destination.statement
    return bool(place and statement and place.key == home and statement.value is False)


def _levels(place: Place | None, home: str | None, topic: Topic) -> list[str]:
    """The keys of a place and of what contains it, narrowest first.

    For a cost or a time at home, the mainland, the country and no place at all are one level.
    """
    area = home_area(home)
    if place is None:
        return [HOME]
    if area and topic is not Topic.SHIPS_TO and (area.key in place.chain or place.key == home):
        return [*(key for key in place.chain if key not in area.chain), HOME]
    if home and place.country == home:
        # The country's rate is its mainland's, so a place off the mainland inherits only the yes.
        return list(place.chain[: place.chain.index(home) + (topic is Topic.SHIPS_TO)])
    return [*place.chain, ABROAD] if home and place.within else list(place.chain)


def _level(destination: Destination, levels: list[str], home: str | None) -> int | None:
    area = home_area(home)
    key = destination.place.key if destination.place else HOME
    if HOME in levels and area and key in (area.key, home):
        key = HOME
    return levels.index(key) if key in levels else None


def _retrieve(inquiry: Inquiry, place: Place | None, levels: list[str]) -> list[Passage]:
    shelf, topic = inquiry.shelf, inquiry.question.topic
    mark = HAS_DURATION if topic is Topic.SHIPPING_TIME else HAS_MONEY
    found = [passage for key in levels for passage in shelf.newest([place_term(key)])]
    if HOME in levels:
        cues = [word for word in words(inquiry.question.service) if word != STANDARD]
        cues += ["free"] if topic is Topic.FREE_SHIPPING else []
        found += shelf.newest([ABOUT_SHIPPING], [mark], *([cue] for cue in cues), limit=60)
    if (
        place
        and not place.within
        and (named := words(place.key if place.key[0] == "?" else place.name)[:5])
    ):
        found += shelf.newest(*(shelf.spellings(word) for word in named))
    return list(dict.fromkeys(found))


def _inherit(levels: list[list[Destination]]) -> tuple[list[Statement], Reason | None]:
    """What applies: the narrowest place's own statements, unless a wider place's overtook them."""
    own: list[Statement] = []
    named: dict[Passage, Statement | None] = {}
    for level in levels:
        wider = newest_first(filter(None, map(_passed_down, level)))
        # A reply that singles a place out from its surroundings makes it an exception to them.
        if any(s.passage in named and _differs(named[s.passage], s) for s in wider):
            return own, None if own else Reason.EXCEPTION
        if not own:
            own = wider
        elif wider and _follows(own[0], wider):
            own = newest_first([*own, *wider])
        elif wider and when(wider[0]) > when(own[0]) and not _stood_apart(own[0], wider):
            return own, Reason.CONFLICT
        named |= {d.view.passage: d.statement for d in level if d.by_brand or d.statement}
    return own, None


def _passed_down(destination: Destination) -> Statement | None:
    """ "We ship abroad" promises no country in particular; "we don't" rules them all out."""
    statement, place = destination.statement, destination.place
    is_vague = statement and place and place.key == ABROAD and statement.value is not False
    return None if is_vague else statement


def _differs(narrow: Statement | None, wide: Statement) -> bool:
    return narrow is None or narrow.value != wide.value


def _follows(own: Statement, wider: list[Statement]) -> bool:
    """Whether a place had what the wider area had, and so goes with it. A later no ends a yes."""
    if when(wider[0]) <= when(own):
        return wider[0].value == own.value
    return wider[0].value is False or any(each.value == own.value for each in wider)


def _stood_apart(own: Statement, wider: list[Statement]) -> bool:
    """Whether the wider area's value is older than the place's own, and so no news."""
    return any(each.value == wider[0].value and when(each) <= when(own) for each in wider)


def _doubt_from_towns(inquiry: Inquiry, fact: Fact, found: list[Destination]) -> Reason | None:
    """A change at home may so far have been told only to someone who named their town."""
    area = home_area(inquiry.shelf.profile.home)
    later = [
        each
        for each in found
        if area and each.place and area.key in each.place.within
        if (each.view.passage.said_at or when(fact.evidence[0])) > when(fact.evidence[0])
    ]
    read = read_destinations(inquiry.reader, later, fact.topic, fact.service)
    latest = newest_first(each.statement for each in read if each.statement)[:1]
    return Reason.CONFLICT if any(each.value != fact.value for each in latest) else None


def _subject(
    place: Place | None, statements: list[Statement], read: list[Destination]
) -> str | None:
    """The place asked about, or else the area for which the brand gave the value."""
    if place:
        return place.name
    latest = newest_first(statements)[:1]
    areas = [d.place for d in read for s in latest if d.place and d.view.passage == s.passage]
    return areas[0].name if areas else None
