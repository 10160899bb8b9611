"""Labelling an account's passages, so that a brand can tune a reader on its own history."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from ingest.records import Passage
from ingest.triplets import Triplet, by_rule
from knowledge.lines import Status
from knowledge.lookup import Knowledge
from knowledge.quotes import Quote, read_quotes
from knowledge.readings import View
from knowledge.records import Statement, Topic
from knowledge.retrieval import Shelf
from knowledge.rulings import ruled_subjects
from knowledge.sheet import price_sheet
from knowledge.terms import is_private_matter
from knowledge.values import MONEY
from qa_model import prompts
from qa_model.records import Reader

CONFIRMED, READING = "confirmed", "reading"


def confirmed_prices(knowledge: Knowledge, shelf: Shelf) -> list[Statement]:
    """The replies that give a price which an agent or the price list has confirmed."""
    if not ruled_subjects(shelf, Topic.PRICE):
        return []
    lines = price_sheet(knowledge, shelf.account, shelf.now)
    return [s for line in lines if line.status is Status.CONFIRMED for s in line.fact.evidence]


def label_passages(
    reader: Reader, passages: Sequence[Passage], confirmed: Collection[Statement] = ()
) -> Iterator[Triplet]:
    """A confirmed price comes first, one that the reader is sure of second, the paper's rule last.

    An exchange about one customer's order, refund or deal is left out.
    """
    public = [passage for passage in passages if not is_private_matter(passage)]
    quotes: defaultdict[Passage, list[Quote]] = defaultdict(list)
    for quote in read_quotes(reader, [each for each in public if MONEY.search(each.reply)]):
        quotes[quote.statement.passage].append(quote)
    for passage in public:
        known = [
            triplet
            for quote in quotes[passage]
            for triplet in _from_quote(
                quote, CONFIRMED if quote.statement in confirmed else READING
            )
        ]
        yield from known or filter(None, [by_rule(passage)])


def _from_quote(quote: Quote, source: str) -> Iterator[Triplet]:
    """The canonical question, and the customer's own where this price is what it asked for."""
    passage = quote.statement.passage
    places = list(re.finditer(rf"(?<!\d){re.escape(quote.statement.span)}(?!\d)", passage.reply))
    if not quote.statement.sure or len(places) != 1:
        return
    start, end = places[0].span()
    view = View(passage)
    context, shift = view.context, view.reply_start
    if quote.product.text in context:
        subject = f"{quote.product.text} {quote.variant.text}".strip()
        question = prompts.PRICE.format(subject=subject)
        yield Triplet(passage.thread, question, context, (start + shift, end + shift), source)
    if any(quote.alias):
        yield Triplet(passage.thread, passage.asked, passage.reply, (start, end), source)
