"""From a clause and its intent to the questions that it may be asking."""

import re
from dataclasses import dataclass, replace

from bot.dialogue.leftovers import is_bare, unread_destination, unread_service, unread_words
from bot.dialogue.turn import DialogueState
from knowledge.names import SIZE
from knowledge.places import mentions
from knowledge.records import STANDARD, Question, Topic
from knowledge.shipping_statements import service_in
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
SHIPPING = {Topic.SHIPS_TO, Topic.SHIPPING_COST, Topic.SHIPPING_TIME, Topic.FREE_SHIPPING}


@dataclass(frozen=True)
class Ask:
    """`context` is the clause with the story around it, where the subject may be."""

    intent: str
    clause: str
    context: str | None = None


@dataclass(frozen=True)
class Understood:
    """`questions` are ways to take one clause, the likeliest first.

    `unread` are words that may change the question and that the reader did not account for.
    """

    questions: tuple[Question, ...]
    unread: tuple[str, ...] = ()


def understand(reader: Reader, ask: Ask, state: DialogueState) -> Understood:
    """An intent with no topic of its own follows up the topic in `state`."""
    previous = _previous(state)
    topic = TOPICS.get(ask.intent, previous.topic)
    if topic is Topic.STOCKIST:
        (stockist,) = _read(reader, ask, prompts.ASKED_STOCKIST)
        return Understood((Question(topic, stockist=stockist),))
    if topic is Topic.PRICE:
        return _price(reader, ask, previous, state)
    return _shipping(reader, ask, previous, topic)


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
    readings = reader.read([(question, ask.context or ask.clause) for question in questions])
    return [reading.answer for reading in readings]


def _price(reader: Reader, ask: Ask, previous: Question, state: DialogueState) -> Understood:
    product, variant = _read(reader, ask, prompts.ASKED_PRODUCT, prompts.ASKED_VARIANT)
    if product and all(SIZE.fullmatch(word) for word in words(product)):
        product, variant = None, product if variant in (None, product) else f"{product} {variant}"
    if not (product or variant) and previous.topic in SHIPPING and is_bare(ask.clause):
        return Understood((replace(previous, topic=Topic.SHIPPING_COST),))
    rest = _without(ask.clause, product, variant)
    places = mentions(rest, None)
    place = places[0].wording if places else None
    asked = Question(Topic.PRICE, product, variant, place, currency=currency_in(rest))
    unread = unread_words(ask.clause, [product, variant, place], strict=not product)
    if not product:
        carried = replace(asked, product=previous.product, variant=variant or previous.variant)
        return Understood((carried,), unread)
    if state.get("outcome") == "incomplete" and not previous.product:
        asked = replace(asked, variant=variant or previous.variant)
    if ask.intent in TOPICS or not previous.product:
        return Understood((asked,), unread)
    # "And the oak?" may be a variant of the last product or a product of its own.
    as_variant = replace(asked, product=previous.product, variant=f"{product} {variant or ''}")
    return Understood((as_variant, asked), unread)


def _shipping(reader: Reader, ask: Ask, previous: Question, topic: Topic) -> Understood:
    place, product = _read(reader, ask, prompts.ASKED_PLACE, prompts.ASKED_PRODUCT)
    if product and (product == place or service_in(product)):
        product = None
    service = service_in(_without(ask.clause, product))
    follows_up = ask.intent not in TOPICS or (previous.topic in SHIPPING and is_bare(ask.clause))
    if follows_up and service and topic is Topic.SHIPS_TO:
        topic = Topic.SHIPPING_COST
    if not place and len(named := mentions(_without(ask.clause, product), None)) == 1:
        place = named[0].wording
    # With no destination read, a place anywhere in the story may be it.
    elsewhere = _without(ask.clause if place else ask.context or ask.clause, place, product)
    unread = tuple(mention.wording for mention in mentions(elsewhere, None))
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
    )
    return Understood((question,), unread)


def _without(text: str, *spans: str | None) -> str:
    for span in filter(None, spans):
        text = re.sub(re.escape(span), " ", text, count=1)
    return text
