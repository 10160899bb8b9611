"""From a message's mentions, and the turns before it, to what is asked on one topic."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from bot.dialogue.turn import DialogueState
from bot.dialogue.understanding.guesses import find_guess
from bot.dialogue.understanding.hearing import Heard, Named
from knowledge.catalogue.names import name_words, tells_apart
from knowledge.catalogue.variants import COLOURS, HOLDERS, QUALIFIERS
from knowledge.places.resolving import places_in
from knowledge.statements.records import STANDARD
from knowledge.statements.values.money import amounts_in
from knowledge.statements.values.services import names_the_standard, service_named
from knowledge.topics.registry import all_topics
from knowledge.topics.topic import Asked, Destination, Item, Topic
from qa_model.reading.marks import LIKELY

# Between two mentions, these make a list of them.
LISTING = re.compile(r"\b(?:and|n|or|vs|versus|plus|also)\b|[,&/?+]", re.I)
# "A clamp for the easel" is not the easel.
FOR = re.compile(r"\b(?:for|with|to|on|from|fits?)\b", re.I)
BRIEF_WORDS, OF_ONESELF = 7, re.compile(r"\b(?:i|me|my|we|by)\b", re.I)
SURE_OF_ITS_FORM = 0.75
BARE_WORDS, REFERS_BACK = 4, re.compile(r"\b(?:it|that|there)\b", re.I)
WITH = re.compile(r"\bwith(?:out)? (?:an? |the )?(\w{3,})", re.I)
# A kind of delivery, such as by pallet.
KIND_OF = re.compile(r"\b(?:is|for|does) (?!free|your|usual)(\w{4,}) (?:delivery|shipping)\b", re.I)


def understand(heard: Heard, state: DialogueState, *, is_alone: bool) -> list[Asked]:
    """The ways of taking it, the likeliest first."""
    own = {
        kind: _of(heard, kind) for kind in ("product", "variant", "place", "retailer", "service")
    }
    first, *others = _items(heard.text, own["product"], own["variant"], state)
    known_place = (Destination(state["place"], state.get("reach")),) if state.get("place") else ()
    asked = Asked(
        items=first,
        places=_places(heard.text, own["place"]) or known_place,
        retailers=tuple(dict.fromkeys(each.text for each in own["retailer"])),
        services=_services(heard.text, own["service"], state),
        guess=find_guess(heard.text, [(each.start, each.end) for each in heard.mentions]),
        fresh=frozenset(kind for kind, named in own.items() if named),
        is_alone=is_alone,
        words=heard.text,
        before=None if own["product"] else state.get("variant"),
    )
    return [asked, *(replace(asked, items=items) for items in others)]


def unexplained(heard: Heard, topic: Topic, *, is_alone: bool = True) -> list[str]:
    """Words that may make it another question than the one that was understood."""
    if topic.is_matched:
        return []  # the matcher has read all of it
    needed = [each for each in heard.mentions if each.kind in topic.mentions]
    found = [each.text for each in _of(heard, "condition") if each.probability >= LIKELY]
    if all(each.is_aside for each in needed):
        found += [each.text for each in needed]
    if "product" in topic.mentions:
        named = (*_of(heard, "product"), *_of(heard, "variant"))
        found += [word for each in named for word in _words_beside(heard, each)]
        found += [m.text for m in _of(heard, "retailer") if m.probability >= LIKELY and is_alone]
        found += _other_figures(heard) + _fitted_with(heard, named)
        # With no name of its own, a message may have meant one by what was read as a place.
        found += [] if named else [each.text for each in _of(heard, "place") if is_alone]
    if "service" in topic.mentions:
        kinds = KIND_OF.findall(heard.unmarked)
        found += [each for each in kinds if not names_the_standard(each)]
    if "place" in topic.mentions and not _of(heard, "place"):
        found += [place.name for place in places_in(heard.unmarked)]
    return found


def is_only_its_form(heard: Heard, topic: Topic, state: DialogueState) -> bool:
    """ "How long to York?" is about shipping here. "How long is my walk to York?" is not."""
    if not topic.telltale or topic.telltale.search(heard.text) or _of(heard, "service"):
        return False
    is_bare = len(heard.text.split()) <= BARE_WORDS or REFERS_BACK.search(heard.text)
    goes_on = state.get("topic") and is_bare
    beside = ((heard.text[: m.start], heard.text[m.end :]) for m in _of(heard, "place"))
    is_named = any(min(len(side.split()) for side in sides) < 2 for sides in beside)
    is_brief = len(heard.text.split()) <= BRIEF_WORDS or "days" in heard.text
    is_sure = goes_on or heard.chance(topic.label) >= SURE_OF_ITS_FORM
    is_brief = is_brief and bool(is_sure) and not OF_ONESELF.search(heard.text)
    others = (
        each.label
        for each in all_topics().values()
        if each.mentions and not (each.telltale or each.covers)
    )
    return not (is_brief and (is_named or goes_on)) and heard.chance(*others) < LIKELY


def remembered(heard: Heard, state: DialogueState) -> DialogueState:
    """After a message that asks nothing known, "it" is the product that it named."""
    products, variants, places = (_of(heard, kind) for kind in ("product", "variant", "place"))
    kept = dict(state)
    if products or variants:
        is_clear = len(products) == 1 and len(variants) < 2 and not _of(heard, "condition")
        is_clear = is_clear and not any(_words_beside(heard, products[0]))
        kept["product"] = products[0].text if is_clear else None
        kept["variant"] = variants[0].text if is_clear and variants else None
    if places:
        kept |= {"place": places[-1].text, "reach": places[-1].reach}
    return {name: value for name, value in kept.items() if value}


def _of(heard: Heard, kind: str) -> list[Named]:
    return [each for each in heard.mentions if each.kind == kind and not each.is_aside]


def _items(
    text: str, products: Sequence[Named], variants: Sequence[Named], state: DialogueState
) -> list[tuple[Item, ...]]:
    known = state.get("product")
    if not products:
        if not variants:
            return [(Item(known, state.get("variant")),) if known else ()]
        sizes = _parts_or_list(text, variants)
        return [
            tuple(Item(product, size) for size in sizes)
            for product in dict.fromkeys((known, *_stem(known), None))
        ]
    listed = tuple(dict.fromkeys(_paired(text, products, variants)))
    ways = [listed]
    gaps = (text[one.end : other.start] for one, other in pairwise(products))
    if len(products) > 1 and not any(LISTING.search(gap) or FOR.search(gap) for gap in gaps):
        size = " ".join(each.text for each in variants) or None
        ways.insert(0, (Item(" ".join(each.text for each in products), size),))
    is_telling = variants or set(name_words(products[0].text)) - HOLDERS - COLOURS
    if known and len(listed) == 1 and is_telling:
        # "And the pro?" is about the product before, whichever other has a Pro.
        follows = (Item(known, " ".join(filter(None, listed[0]))),)
        is_bare = all(map(tells_apart, name_words(products[0].text)))
        ways.insert(0 if is_bare or state.get("outcome") == "incomplete" else len(ways), follows)
    return ways


def _stem(name: str | None) -> Iterator[str]:
    """Without its size or model, which "and the 1200?" replaces."""
    kept = [each for each in (name or "").split() if not any(map(tells_apart, name_words(each)))]
    yield from filter(None, [" ".join(kept)])


def _paired(text: str, products: Sequence[Named], variants: Sequence[Named]) -> Iterator[Item]:
    def distance(product: Named, variant: Named) -> tuple[bool, int]:
        start, end = sorted((product, variant), key=lambda each: each.start)
        return bool(LISTING.search(text, start.end, end.start)), end.start - start.end

    for product in products:
        own = [v for v in variants if min(products, key=lambda p: distance(p, v)) is product]
        sizes = _parts_or_list(text, own)
        yield from [Item(product.text, size) for size in sizes] or [Item(product.text)]


def _parts_or_list(text: str, mentions: Sequence[Named]) -> list[str]:
    """ "Large oak" is one variant, and "large or small" two."""
    found: list[str] = []
    for before, each in zip([None, *mentions], mentions, strict=False):
        if before and not LISTING.search(text, before.end, each.start):
            found[-1] += f" {each.text}"
        else:
            found.append(each.text)
    return found


def _places(text: str, places: Sequence[Named]) -> tuple[Destination, ...]:
    """ "Perth, Scotland" is one place."""
    found: list[Destination] = []
    for before, each in zip([None, *places], places, strict=False):
        if before and re.fullmatch(r",? ?|,? in (?:the )?| ?\(", text[before.end : each.start]):
            found[-1] = Destination(f"{found[-1].name}, {each.text}")
        else:
            found.append(Destination(each.text, each.reach))
    named = [each for each in found if not each.reach]
    return tuple(dict.fromkeys(named or found))


def _services(text: str, services: Sequence[Named], state: DialogueState) -> tuple[str, ...]:
    named = [service_named(each.text) for each in services]
    named = [STANDARD] * names_the_standard(text) + [
        each for each in named if each != STANDARD
    ] or named
    return tuple(dict.fromkeys(named)) or (state.get("service") or STANDARD,)


def _words_beside(heard: Heard, product: Named) -> Iterator[str]:
    """A size, a model or a part next to a name, which the reader left out of every mention."""
    text = heard.unmarked
    before = re.search(r"([^\W\d_]{2,}) $", text[: product.start])
    after = re.match(r" (\w{2,}|\d)\b(?![.,]\d)", text[product.end :])
    for word in (found[1] for found in (before, after) if found):
        is_guess = word.isdigit() and find_guess(heard.text, []) is not None
        is_telling = any(tells_apart(w) or w in QUALIFIERS for w in name_words(word)[:1])
        if is_telling and not is_guess and word != "4":
            yield word


def _fitted_with(heard: Heard, named: Sequence[Named]) -> list[str]:
    """What a product is to come with or without, right after its name or as all of a follow-up."""
    is_brief = len(heard.text.split()) <= BARE_WORDS
    return [
        found[1]
        for found in WITH.finditer(heard.unmarked)
        if is_brief or any(each.end + 1 == found.start() for each in named)
    ]


def _other_figures(heard: Heard) -> list[str]:
    """A figure after "for" may be what someone else paid, which the customer asks for too."""
    text = heard.unmarked
    found = (m.text for m, start, _ in amounts_in(text) if re.search(r"\bfor $", text[:start]))
    is_asked = re.search(r"how much|what|price|cost", text, re.I)
    return [] if is_asked else list(found)
