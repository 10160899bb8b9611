"""From the words for a place to the place."""

import re
from collections.abc import Iterator
from functools import cache

from knowledge.places.gazetteer import ABROAD, WORLD, Place, load_gazetteer, name_key
from knowledge.words import correct, fold, words

MAX_NAME_WORDS = 5
# A city wins over its namesakes abroad when it is this many times their size.
DOMINANCE = 3
FAMOUS = 500_000
# What a country's own people call it, and nobody else.
OWN_NAMES = {"IE": "republic", "CA": "provinces"}
COUNTY = re.compile(r"^co(?:unty|\.)? ", re.I)
LEADS_TO_A_PLACE = re.compile(r"\b(?:to|in|from|for|near|2)(?: the)? $", re.I)
AFTER_A_PLACE = re.compile(r" (?:orders?|customers?|residents?|deliver(?:y|ies))$", re.I)


def home_area(home: str | None) -> Place | None:
    """Where an account means when it names no destination: its country's mainland."""
    places = load_gazetteer().by_key
    return places.get(f"{home}-mainland") or places.get(home or "")


def resolve(name: str, home: str | None, reach: str | None = None) -> Place:
    """The place that a name means. One that is unknown or ambiguous lies within nothing.

    `reach` is the reader's word for a name such as "everywhere" or "all over the country".
    """
    name = COUNTY.sub("", AFTER_A_PLACE.sub("", name))
    if place := load_gazetteer().by_people.get(name_key(name)) or _by_code(name, home):
        return place
    name = f"the {name}" if names_a_place(f"the {name}") and not names_a_place(name) else name
    named = [candidates for candidates, _ in _scan(name, home)]
    if _is_covered(name, home):
        inside = [p for p in named[0] if all(_is_in(p, others) for others in named[1:])]
        if place := _choose(inside, home):
            return place
    elif place := _choose(_misspelled(name, home), home):
        return place
    meant = {"world": WORLD, "abroad": ABROAD, "nationwide": home}.get(reach or "")
    unknown = Place("?" + " ".join(word for word in words(name) if word != "address"), name)
    return load_gazetteer().by_key.get(meant or "", unknown)


def _by_code(name: str, home: str | None) -> Place | None:
    """At home, a state or the country itself goes by its letters. Two may be a word, as "in" is."""
    code = name.upper()
    key = home if code == home else f"{home}-{code}" if name.isupper() or len(name) > 2 else None
    place = load_gazetteer().by_key.get(key or "")
    return place if place and not place.population else None


def names_a_place(word: str) -> bool:
    return name_key(word) in load_gazetteer().by_name


def places_in(text: str) -> list[Place]:
    """The places that a text names. A word like "nice" counts only where a place would stand."""
    found = []
    for candidates, (start, end) in _scan(text, None):
        place, wording = _choose(candidates, None), text[start:end]
        after_cue = bool(LEADS_TO_A_PLACE.search(text[max(0, start - 12) : start]))
        named = wording[0].isupper() and place and place.population > 200_000
        if wording.lower() in ("us", "ni", "oz") and not wording.isupper():
            is_place = text[:start].endswith("the ")
        else:
            is_place = bool(place and (not place.population or after_cue or named))
        found += [place] if place and is_place else []
    return list(dict.fromkeys(found))


def _scan(text: str, home: str | None) -> Iterator[tuple[list[Place], tuple[int, int]]]:
    """Each run of words that is some place's name, the longest run first."""
    by_name = load_gazetteer().by_name
    tokens = list(re.finditer(r"[^\W_]+(?:'[^\W_]+)?", text))
    folded = [fold(token[0]) for token in tokens]
    index = 0
    while index < len(tokens):
        for last in range(min(index + MAX_NAME_WORDS, len(tokens)), index, -1):
            name = " ".join(folded[index:last])
            own = home_area(home) if name in ("mainland", OWN_NAMES.get(home or "")) else None
            if candidates := [own] if own else by_name.get(name):
                yield candidates, (tokens[index].start(), tokens[last - 1].end())
                index = last - 1
                break
        index += 1


def _is_covered(name: str, home: str | None) -> bool:
    """Whether known places make up all of a name, so that "New Mexico Road" is not Mexico."""
    spans = [span for _, span in _scan(name, home)]
    rest = "".join(c for i, c in enumerate(name) if not any(a <= i < b for a, b in spans))
    return bool(spans) and not words(rest)


def _is_in(place: Place, others: list[Place]) -> bool:
    return any(other.key in place.chain for other in others)


def _misspelled(name: str, home: str | None) -> list[Place]:
    return load_gazetteer().by_name.get(correct(name_key(name), _well_known_names(home)), [])


@cache
def _well_known_names(home: str | None) -> frozenset[str]:
    return frozenset(
        name
        for name, places in load_gazetteer().by_name.items()
        if len(name) > 5
        and any(not 0 < each.population < 500_000 or each.country == home for each in places)
    )


def _choose(candidates: list[Place], home: str | None) -> Place | None:
    """An area before a city, the home country's before another's, then a clearly larger city."""
    if areas := [place for place in candidates if not place.population]:
        areas = [place for place in areas if place.country == home] or areas
        return areas[0] if len(areas) == 1 else None
    cities = sorted(candidates, key=lambda place: -place.population)
    for city in cities:
        if city.country == home and city.population * DOMINANCE >= cities[0].population:
            return city
    is_capital = cities and (cities[0].name, cities[0].country) in load_gazetteer().capitals
    if any(city.country == home for city in cities) and not is_capital:
        return None
    rivals = [city for city in cities if city.country != cities[0].country]
    clear = cities and (not rivals or cities[0].population >= DOMINANCE * rivals[0].population)
    # A traveller's "Bali" is the province, and not the town of that name in another country.
    namesakes = load_gazetteer().provinces.get(name_key(cities[0].name), set()) if clear else set()
    is_famous = is_capital or (cities and cities[0].population >= FAMOUS)
    is_outshone = namesakes and not is_famous and cities[0].country not in namesakes
    return cities[0] if clear and not is_outshone else None
