"""Replies that limit shipping: for one product, or to a list of places."""

import re
from dataclasses import replace

from ingest.records import Passage
from knowledge.everyday import unusual_words
from knowledge.gazetteer import ABROAD, WORLD, Place
from knowledge.inquiry import Inquiry
from knowledge.places import mentions
from knowledge.readings import View, read_stance
from knowledge.records import Statement
from knowledge.shipping_statements import Destination
from knowledge.spotting import spot_names
from knowledge.terms import ABOUT_SHIPPING, AREA_OF_A_LIST, LISTS_PLACES, ONLY_SOME_PLACES
from knowledge.words import SENTENCE_END, words
from qa_model import prompts

LIMIT = re.compile(
    r"n't\b|\b(?:not|cannot|cant|no|only|except|excluding|unable|extra|surcharge|heavy|bulky|"
    r"oversized?|freight|pallet|its own)\b",
    re.I,
)
A_THING = re.compile(
    r"\b(?:ship|send|post|deliver) (?:it|that|this|them|those|these)\b|\b(?:that|this) one\b|"
    r"\b(?:it|that|they|those|these)(?:'s|'re| is| are| can| only| do)",
    re.I,
)
MAX_LISTS = 5


def apart_from_products(inquiry: Inquiry, read: list[Destination]) -> list[Destination]:
    """Leave out what a reply says of one product. What it may be saying of one is only a doubt."""
    general = []
    for each in read:
        passage, said = each.view.passage, each.statement
        if said and LIMIT.search(passage.reply):
            if _limits_a_product(inquiry, passage):
                continue
            if A_THING.search(passage.reply) and _names(inquiry, each.view.asked):
                each = replace(each, statement=replace(said, sure=False))
        general.append(each)
    return general


def limits_on_product(inquiry: Inquiry) -> list[Passage]:
    """The passages that may qualify the shipping of the product that the question names."""
    shelf = inquiry.shelf
    named = unusual_words(inquiry.question.product or "")[:10]
    found = [
        passage
        for spellings in (shelf.spellings(w) for w in named if w not in shelf.account.lower())
        for passage in shelf.newest([ABOUT_SHIPPING], spellings)
        if LIMIT.search(passage.reply)
        if spellings & set(words(passage.reply)) or A_THING.search(passage.reply)
    ]
    return list(dict.fromkeys(found))


def is_about_product(inquiry: Inquiry, passage: Passage) -> bool:
    named = set(unusual_words(inquiry.question.product or ""))
    return named <= set(words(f"{passage.asked} {passage.reply}"))


def ruled_out(inquiry: Inquiry, place: Place, passages: list[Passage]) -> list[Statement]:
    """ "Only A and B" is a no for a place that is not, is not in, and has no part in A or B."""
    home, question = inquiry.shelf.profile.home, prompts.SHIPS_TO.format(place=place.name)
    views = [
        View(passage)
        for passage in passages
        if ONLY_SOME_PLACES.search(passage.reply)
        if _is_off_the_list(place, passage.reply, home)
    ][:MAX_LISTS]
    readings = inquiry.reader.read([(question, view.context) for view in views])
    stances = (read_stance(*pair) for pair in zip(views, readings, strict=True))
    return [each for each in stances if each and each.value is False]


def _is_off_the_list(place: Place, reply: str, home: str | None) -> bool:
    area = AREA_OF_A_LIST.search(reply)
    areas = [each.place for each in mentions(area[1], home)] if area else []
    named = [each.place for each in mentions(reply, home) if each.place not in areas]
    listed = [each for each in named if each.key not in (ABROAD, WORLD)]
    if areas and not any(each.key in place.within for each in areas):
        return False
    return bool(listed) and not any(e.key in place.chain or place.key in e.chain for e in listed)


def general_lists(inquiry: Inquiry) -> list[Passage]:
    found = inquiry.shelf.newest([LISTS_PLACES], limit=MAX_LISTS)
    return [
        passage
        for passage in found
        if not (_limits_a_product(inquiry, passage) or _names(inquiry, passage.asked))
    ]


def _limits_a_product(inquiry: Inquiry, passage: Passage) -> bool:
    """Whether a sentence of the reply has both a limit and a product in it."""
    (asked,) = inquiry.reader.read([(prompts.ASKED_PRODUCT, passage.asked)])
    places = {w for each in mentions(passage.asked, None) for w in words(each.wording)}
    own = set(unusual_words(asked.answer or "")) - places
    return any(
        (own and own <= set(words(sentence))) or _names(inquiry, sentence)
        for sentence in SENTENCE_END.split(passage.reply)
        if LIMIT.search(sentence)
    )


def _names(inquiry: Inquiry, text: str) -> list[str]:
    found = spot_names(inquiry.shelf, inquiry.reader, text)
    return [name for name in found if not mentions(name, None)]
