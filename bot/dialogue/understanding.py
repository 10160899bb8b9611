"""From a clause and its intent to the questions that it may be asking."""

import re
from dataclasses import dataclass, replace

from bot.dialogue.guesses import find_guess
from bot.dialogue.leftovers import (
    OTHER_TERMS,
    is_bare,
    is_qualifier,
    unread_destination,
    unread_service,
    unread_shop,
    unread_words,
    words_beside,
)
from bot.dialogue.relevance import stray_words
from bot.dialogue.subjects import Ask, is_market, less_variant, read_product
from bot.dialogue.turn import DialogueState
from knowledge.names import REGULAR
from knowledge.places import mentions
from knowledge.records import STANDARD, Question, Topic
from knowledge.services import less_services, service_in
from knowledge.terms import SHIPPING_WORDS
from knowledge.values import currency_in
from knowledge.words import words
from qa_model import prompts
from qa_model.records import Reader

TOPICS = {
    "ask_price": Topic.PRICE,
    "ask_ships_to": Topic.SHIPS_TO,
    "ask_shipping_cost": Topic.SHIPPING_COST,
    "ask_shipping_time": Topic.SHIPPING_TIME,
    "ask_free_shipping": Topic.FREE_SHIPPING,
    "ask_stockist": Topic.STOCKIST,
}
NEGATION = re.compile(r"n't\b|\b(?:not|no|instead|without|than|vs|versus|except)\b", re.I)
SHIPS_IT = re.compile(r"\b(?:ship|send|deliver|post|get) (?:it|that|this|them|those)\b", re.I)
POSTAGE = re.compile(r"\b(?:shipping|delivery|postage)\b", re.I)
CARGO = re.compile(r"\b(?:ship|send|deliver|post) (?:me |us )?((?:[\w'-]+ ){1,5}?)to\b", re.I)
ASKS_AN_AMOUNT = re.compile(r"\b(?:how much|charge|costs?|fee|price|rate)\b", re.I)
OWNED = re.compile(r"\b(?:my|our|have|got|bought|own|love|loved) (?:\w+ )?$", re.I)
CORRECTION = re.compile(r"^\W*(?:(?:no+|nope|nah|sorry|oh|oops|actually|wait)\b\W*)+", re.I)
SHIPPING = {Topic.SHIPS_TO, Topic.SHIPPING_COST, Topic.SHIPPING_TIME, Topic.FREE_SHIPPING}


@dataclass(frozen=True)
class Understood:
    """`questions` are ways to take one clause, the likeliest first.

    `unread` are words that may change the question and that the reader did not account for.
    """

    questions: tuple[Question, ...]
    unread: tuple[str, ...] = ()


def understand(reader: Reader, ask: Ask, state: DialogueState) -> Understood:
    """An intent with no topic of its own follows up the topic in `state`."""
    topic = TOPICS.get(ask.intent, _previous(state).topic)
    if ask.intent not in TOPICS:
        ask = replace(ask, clause=CORRECTION.sub("", ask.clause))
    if topic is Topic.PRICE or TOPICS.get(ask.intent) is Topic.SHIPPING_COST:
        topic = _cost_of_what(ask, topic)
    understood = _understand(reader, ask, topic, state)
    if ask.intent not in TOPICS:
        return understood
    first = understood.questions[0]
    subject = (first.variant, first.place, first.stockist, first.guess)
    named = first.product if topic is Topic.PRICE else None
    rest = _without(ask.clause, named, *ask.names, *subject)
    has_subject = bool(state.get("topic") or first.product or service_in(rest) or any(subject))
    stray = stray_words(topic, ask.text, less_services(rest), has_subject=has_subject)
    if len(stray) == 1 and topic is Topic.PRICE and ask.names_in(ask.clause):
        stray = ()  # beside a product's name, one odd word is slang
    return replace(understood, unread=(*understood.unread, *stray))


def _understand(reader: Reader, ask: Ask, topic: Topic, state: DialogueState) -> Understood:
    previous = _previous(state)
    if topic is Topic.STOCKIST:
        (stockist,) = _read(reader, ask, prompts.ASKED_STOCKIST)
        return Understood((Question(topic, stockist=stockist or unread_shop(ask.clause)),))
    if topic is Topic.PRICE:
        return _price(reader, ask, previous, state)
    return _shipping(reader, ask, previous, topic)


def _cost_of_what(ask: Ask, topic: Topic) -> Topic:
    """ "How much is ..." is about shipping if it names only that, and is not if it never does."""
    places = [mention.wording for mention in mentions(ask.clause, None)]
    rest = SHIPPING_WORDS.sub(" ", _without(ask.clause, *places))
    if topic is Topic.PRICE:
        about = ask.text if is_bare(ask.clause) else ask.clause
        is_shipping = POSTAGE.search(about) and is_bare(rest) and not ask.names_in(about)
        return Topic.SHIPPING_COST if is_shipping else topic
    has_destination = places or re.search(r"\bto\b", ask.clause)
    names_shipping = SHIPPING_WORDS.search(ask.text) or service_in(ask.clause)
    return topic if has_destination or names_shipping or is_bare(rest) else Topic.PRICE


def _previous(state: DialogueState) -> Question:
    text = {name: value for name, value in state.items() if value}
    return Question(
        Topic(text.get("topic", Topic.PRICE)),
        product=text.get("product"),
        variant=text.get("variant"),
        place=text.get("place"),
        service=text.get("service", STANDARD),
    )


def _read(reader: Reader, ask: Ask, *questions: str) -> list[str | None]:
    readings = reader.read([(question, ask.text) for question in questions])
    return [reading.answer for reading in readings]


def _price(reader: Reader, ask: Ask, previous: Question, state: DialogueState) -> Understood:
    product, variant = read_product(reader, ask)
    if not (product or variant) and previous.topic in SHIPPING and is_bare(ask.clause):
        return Understood((replace(previous, topic=Topic.SHIPPING_COST),))
    if variant and find_guess(variant) == variant:
        variant = None
    guess = find_guess(_without(ask.clause, product, variant))
    rest = _without(ask.clause, product, variant)
    market = next((m.wording for m in mentions(rest, None) if is_market(m.wording, rest)), None)
    asked = Question(Topic.PRICE, product, variant, market, currency=currency_in(rest), guess=guess)
    unread = unread_words(
        _without(ask.clause, guess), [product, variant, market], strict=not product
    )
    beside: tuple[str, ...] = ()
    if product and product not in ask.clause:
        story = _without(
            ask.text, ask.clause, variant if variant and variant not in product else None
        )
        beside = words_beside(story, product)
        unread += tuple(word for word in beside if is_qualifier(word))
    if not variant and (regular := REGULAR & set(words(rest))):
        asked = replace(asked, variant=min(regular))
    if unread and not (NEGATION.search(rest) or OTHER_TERMS.search(rest)):
        # They are part of the name, if the history knows a product by all of these words.
        asked, unread = replace(asked, product=" ".join([product or "", *unread]).strip()), ()
    unread += tuple(name for name in ask.names_in(rest) if not OWNED.search(rest.split(name)[0]))
    fuller = [replace(asked, product=" ".join([asked.product or "", *beside]))] if beside else []
    return Understood((*fuller, *_with_memory(asked, ask, previous, state)), unread)


def _with_memory(
    asked: Question, ask: Ask, previous: Question, state: DialogueState
) -> tuple[Question, ...]:
    """Fill in what a follow-up, or the reply to a question back, leaves unsaid."""
    last = less_variant(previous.product, previous.variant)
    if not asked.product:
        if not asked.variant:
            return (replace(asked, product=previous.product, variant=previous.variant),)
        if not last or any(map(is_qualifier, words(asked.variant))):
            return (replace(asked, product=last),)
        # After the "oak stool", "and the ash?" may be the "ash stool".
        sibling = replace(asked, product=f"{asked.variant} {last.split()[-1]}", variant=None)
        return replace(asked, product=last), sibling
    if state.get("outcome") == "incomplete" and not previous.product:
        return (replace(asked, variant=asked.variant or previous.variant),)
    if ask.intent in TOPICS or not previous.product:
        return (asked,)
    # "And the oak?" may be a variant of the last product or a product of its own.
    variant = f"{asked.product} {asked.variant or ''}"
    return replace(asked, product=last, variant=variant), asked


def _shipping(reader: Reader, ask: Ask, previous: Question, topic: Topic) -> Understood:
    (place,), (product, _) = _read(reader, ask, prompts.ASKED_PLACE), read_product(reader, ask)
    if place and any(place in name for name in ask.names):
        place = None
    is_a_service = product not in ask.names and POSTAGE.match(ask.text.partition(f"{product} ")[2])
    if not product or is_a_service or _is_no_product(product, place):
        product = _cargo(ask)
    service = service_in(_without(ask.clause, product))
    follows_up = ask.intent not in TOPICS or (previous.topic in SHIPPING and is_bare(ask.clause))
    if topic is Topic.SHIPS_TO and (service or ASKS_AN_AMOUNT.search(ask.clause)):
        topic = Topic.SHIPPING_COST
    place = _whole_place(place, _without(ask.text, product))
    # With no destination read, a place anywhere in the story may be it.
    elsewhere = _without(ask.clause if place else ask.text, place, product)
    unread = tuple(mention.wording for mention in mentions(elsewhere, None))
    unread += tuple(OTHER_TERMS.findall(_without(ask.clause, product)))
    if SHIPS_IT.search(ask.clause) or (follows_up and previous.topic in SHIPPING):
        product = product or previous.product
    if not service:
        unread += unread_service(_without(ask.clause, place, product))
    if not place:
        unread += unread_destination(_without(ask.clause, product))
    if ask.intent not in TOPICS and not (place or service):
        unread += (ask.clause,)
    question = Question(
        topic,
        product=product,
        place=place or previous.place,
        service=service or (previous.service if follows_up else STANDARD),
        guess=find_guess(ask.clause),
    )
    return Understood((question,), unread)


def _cargo(ask: Ask) -> str | None:
    """The thing in "can you send a ... to", which may have limits of its own."""
    if names := ask.names_in(ask.clause):
        return names[0]
    found = CARGO.search(ask.clause)
    return found[1].strip() if found and not (is_bare(found[1]) or service_in(found[1])) else None


def _is_no_product(product: str, place: str | None) -> bool:
    overlaps = place and (place in product or product in place)
    return bool(overlaps or service_in(product) or SHIPPING_WORDS.search(product))


def _whole_place(read: str | None, text: str) -> str | None:
    """Join the places beside the one that was read. With none read, take the only one named."""
    named = [mention.wording for mention in mentions(text, None)]
    if not read:
        return named[0] if len(named) == 1 else None
    other = "|".join(map(re.escape, named)) or "(?!)"
    link = r"(?:,? (?:and|or|&)|,)? (?:the )?"
    whole = re.search(rf"(?:(?:{other}){link})*{re.escape(read)}(?:{link}(?:{other})\b)*", text)
    return whole[0] if whole else read


def _without(text: str, *spans: str | None) -> str:
    for span in filter(None, spans):
        text = re.sub(re.escape(span), " ", text, count=1)
    return text
