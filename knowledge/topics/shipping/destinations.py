"""Which statements bear on a destination: its own, and those that it inherits."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

from knowledge.catalogue.priced import amount_of
from knowledge.places.gazetteer import ABROAD, WORLD, Place
from knowledge.places.resolving import home_area
from knowledge.statements.records import Origin, Role, Statement

# The key of what was said with no destination.
AT_HOME = ""
# Statements this close in time were made with each other in mind.
TOGETHER = timedelta(days=14)
# Further apart than this, a town's rate is its own and no news of the general one.
LARGEST_RISE = Decimal("1.35")

Said = Sequence[Statement]


def key_of(statement: Statement) -> str:
    return statement.place.key if statement.place else AT_HOME


def is_home(place: Place | None, home: str | None) -> bool:
    """Whether it is all of the home country or of its mainland, which need not be named."""
    return place is None or place.key == home or place == home_area(home)


def is_domestic(place: Place | None, home: str | None) -> bool:
    return place is None or (home is not None and place.country == home)


def levels_of(place: Place | None, home: str | None) -> list[str]:
    """The keys of all that it inherits from, narrowest first."""
    area = home_area(home)
    if place is None or is_home(place, home):
        return list(dict.fromkeys([AT_HOME, *([area.key, home] if area and home else [])]))
    if is_domestic(place, home):
        own = list(place.chain[: place.chain.index(home or "") + 1])
        return [*own, AT_HOME] if area and area.key in own else own
    if not place.is_known or place.key in (WORLD, ABROAD):
        return [place.key, WORLD] if place.key == ABROAD else [place.key]
    return [*(key for key in place.chain if key != WORLD), *([ABROAD] if home else []), WORLD]


def bearing_on(said: Said, levels: Sequence[str], home: str | None) -> list[Statement]:
    """The narrowest level's statements, with those of a wider one that it only follows.

    What may have overtaken them at another level comes as a doubt.
    """
    found = _by_level(said, levels, home)
    if not found:
        return []
    (key, own), *wider = found.items()
    for wider_key, whole in wider:
        # A shop's zones leave no part out, so what they say of the whole outranks replies on one.
        if all(each.origin is Origin.REPLY for each in own):
            own = [*own, *(each for each in whole if each.origin is Origin.SHOP and each.since)]
        if wider_key in (ABROAD, WORLD) and not _is_a_refusal(own, whole):
            whole = [each for each in whole if each.is_change]
        own = [*own, *_from_the_whole(own, whole)]
    return [*own, *_from_parts(key, own, said, levels, home)]


def has_own_rates(said: Said, home: str | None) -> bool:
    """Whether the towns of the home area are quoted one by one."""
    area = home_area(home)
    general = {each.value for each in said if each.place is None}
    towns = {
        each.place
        for each in said
        if each.is_quote and each.sure and each.place and area and area.key in each.place.within
        if each.value not in general and each.place.population
    }
    for_all = {s.passage for s in said if s.is_quote and s.sure and is_home(s.place, home)}
    return len(towns) > max(1, len(for_all))


def may_be_overtaken(last: Statement, said: Said, home: str | None) -> bool:
    """Whether a place on no map may lie in a town that has since been quoted a little more."""
    known = {each.place for each in said if each.when <= last.when}
    later = (s for s in said if s.when > last.when and s.is_quote and s.place not in known)
    amounts = (amount_of(s) for s in later if is_domestic(s.place, home))
    ours = amount_of(last)
    return bool(ours) and any(a and ours and ours < a <= LARGEST_RISE * ours for a in amounts)


def _by_level(said: Said, levels: Sequence[str], home: str | None) -> dict[str, list[Statement]]:
    """The names for home are one level, unless the brand has a rate for the rest of the country."""
    at: defaultdict[str, list[Statement]] = defaultdict(list)
    for each in said:
        at[key_of(each)].append(each)
    names = [key for key in levels if key in levels_of(None, home)]
    general = {each.value for key in names if key for each in at[key]}
    is_two_tier = not general & {each.value for each in at[AT_HOME]} and has_own_rates(said, home)
    if AT_HOME in names and not is_two_tier:
        at[names[0]] = [each for key in names for each in at.pop(key, [])]
    found = {key: at[key] for key in levels if at[key]}
    # What is only a doubt on a part does not keep it from inheriting.
    keys = list(found)
    while len(keys) > 1 and not any(each.is_quote and each.sure for each in found[keys[0]]):
        found[keys[1]] += found.pop(keys[0])
        keys.pop(0)
    return found


def _from_the_whole(own: Said, whole: Said) -> Iterator[Statement]:
    if not (quotes := [each for each in own if each.is_quote]):
        return
    last = max(quotes, key=lambda each: each.when)
    before = [each for each in whole if each.is_quote and each.when <= last.when + TOGETHER]
    then = [each for each in before if each.when <= last.when][-1:] or before[:1]
    later = [each for each in whole if each.when > last.when]
    if any(each.value == last.value for each in then) and last.origin is Origin.REPLY:
        yield from later  # the part was only an instance of the whole
    elif last.value is True and not (then and then[0].when <= last.when):
        yield from later  # a later no to the whole ends a part's yes
    elif not then:
        # An island or a region has its own rate for a reason. A town may only have had the usual.
        is_town = last.place and last.place.population
        yield from _as_doubts([s for s in later if s.is_change or (s.sure and is_town)])
    else:
        yield from (
            each for each in later if each.origin is not Origin.REPLY and each.value is False
        )
        ours = amount_of(last)
        # A part that cost more than the whole cannot well cost less now.
        yield from _as_doubts(
            [
                s
                for s in later
                if ours and (amount_of(then[0]) or ours) < ours <= (amount_of(s) or 0)
            ]
        )


def _from_parts(
    key: str, own: Said, said: Said, levels: Sequence[str], home: str | None
) -> Iterator[Statement]:
    """News of a change may have come in a reply about one town or country within the level."""
    if not (quotes := [each for each in own if each.is_quote]):
        return
    last, area = max(quotes, key=lambda each: each.when), home_area(home)
    whole = area.key if area and key in levels_of(None, home) else key
    parts = [s for s in said if s.place and whole in s.place.within and s.place.key not in levels]
    since = last.when - TOGETHER * (not last.is_change)
    earlier = [each for each in parts if each.when <= since or each.passage == last.passage]
    exceptions = {key_of(each) for each in earlier if each.value not in {s.value for s in quotes}}
    parts = [each for each in parts if each.place and exceptions.isdisjoint(each.place.chain)]
    for each in (s for s in parts if s.when > since and s.is_quote):
        ours, theirs = amount_of(last), amount_of(each)
        is_town = bool(each.place and each.place.population)
        if ours and theirs:
            is_news = max(ours, theirs) <= LARGEST_RISE * min(ours, theirs) and (
                is_town or each.is_change
            )
        else:
            is_news = is_town and (
                each.is_change or (each.value is False and not is_domestic(each.place, home))
            )
        if is_news and each.value != last.value and whole not in (WORLD, ABROAD):
            is_later = each.when > last.when
            yield from _as_doubts([each]) if is_later else [replace(each, sure=False)]


def _is_a_refusal(own: Said, whole: Said) -> bool:
    return any(each.value is False for each in whole) and any(each.value is True for each in own)


def _as_doubts(said: Said) -> list[Statement]:
    return [replace(each, sure=False, role=Role.MAY_STATE, origin=Origin.REPLY) for each in said]
