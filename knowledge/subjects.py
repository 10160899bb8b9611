"""Every question that an account's history may hold an answer to."""

import re
from collections.abc import Iterator, Sequence

from ingest.records import Passage
from knowledge.quotes import read_quotes
from knowledge.readings import View
from knowledge.records import STANDARD, Question, Topic
from knowledge.retrieval import Shelf
from knowledge.services import services_in
from knowledge.shipping_statements import find_destinations, read_destinations
from knowledge.terms import is_private_matter, may_settle_shipping
from knowledge.values import DURATION, FREE, MONEY
from qa_model import prompts
from qa_model.records import Reader

# Passages without these words are not worth the reader's time.
ABOUT_STOCKISTS = re.compile(
    r"\b(?:stock\w*|sold|sells?|stores?|shops?|retail\w*|carr(?:y|ies)|in person|find (?:you|us)|"
    r"(?:buy|get|available) .*\b(?:in|at|from|on)|(?:are|r) (?:you|u)(?: \w+)? (?:in|at|on))\b",
    re.I,
)


def worth_reading(shelf: Shelf) -> list[Passage]:
    return list(filter(is_worth_reading, shelf.everything()))


def is_worth_reading(passage: Passage) -> bool:
    return not is_private_matter(passage) and bool(
        MONEY.search(passage.reply) or may_settle_shipping(passage) or _about_stockists(passage)
    )


def price_questions(reader: Reader, passages: Sequence[Passage]) -> Iterator[Question]:
    for quote in read_quotes(reader, [each for each in passages if MONEY.search(each.reply)]):
        yield Question(Topic.PRICE, quote.product.text, quote.variant.text or None)


def shipping_questions(
    reader: Reader, passages: Sequence[Passage], home: str | None
) -> Iterator[Question]:
    for destination in find_destinations(reader, passages, home):
        passage = destination.view.passage
        place = destination.mention.wording if destination.mention else None
        services = [STANDARD, *services_in(f"{passage.asked} {passage.reply}")]
        possible = {
            Topic.SHIPS_TO: [STANDARD] if place else [],
            Topic.SHIPPING_COST: services if _has(passage, MONEY, FREE) else [],
            Topic.SHIPPING_TIME: services if _has(passage, DURATION) else [],
            Topic.FREE_SHIPPING: [STANDARD] if _has(passage, MONEY) else [],
        }
        for topic, service in ((t, each) for t, kinds in possible.items() for each in kinds):
            if read_destinations(reader, [destination], topic, service)[0].statement:
                yield Question(topic, place=place, service=service)


def stockist_questions(reader: Reader, passages: Sequence[Passage]) -> Iterator[Question]:
    views = [View(passage) for passage in passages if _about_stockists(passage)]
    for reading in reader.read([(prompts.ASKED_STOCKIST, view.asked) for view in views]):
        if reading.answer:
            yield Question(Topic.STOCKIST, stockist=reading.text)


def _about_stockists(passage: Passage) -> bool:
    return bool(ABOUT_STOCKISTS.search(f"{passage.asked} {passage.reply}"))


def _has(passage: Passage, *patterns: re.Pattern[str]) -> bool:
    return any(pattern.search(passage.reply) for pattern in patterns)
