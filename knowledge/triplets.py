"""Labelling an account's passages, so that a brand can tune a reader on its own history."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ingest.records import Passage
from ingest.triplets import Triplet, by_rule
from knowledge.quotes import Quote, read_quotes
from knowledge.readings import View
from knowledge.terms import is_private_matter
from knowledge.values import MONEY
from qa_model import prompts
from qa_model.records import Reader

READING = "reading"


def label_passages(reader: Reader, passages: Sequence[Passage]) -> Iterator[Triplet]:
    """A price that the reader found and then confirmed comes first, and the paper's rule second.

    An exchange about one customer's order, refund or deal is left out.
    """
    public = [passage for passage in passages if not is_private_matter(passage)]
    quotes: defaultdict[Passage, list[Quote]] = defaultdict(list)
    for quote in read_quotes(reader, [each for each in public if MONEY.search(each.reply)]):
        quotes[quote.statement.passage].append(quote)
    for passage in public:
        known = [triplet for quote in quotes[passage] for triplet in _from_quote(quote)]
        yield from known or filter(None, [by_rule(passage)])


def _from_quote(quote: Quote) -> Iterator[Triplet]:
    """The canonical question, and the customer's own where this price is what it asked for."""
    passage = quote.statement.passage
    places = list(re.finditer(rf"(?<!\d){re.escape(quote.statement.span)}(?!\d)", passage.reply))
    if not quote.statement.sure or len(places) != 1:
        return
    start, end = places[0].span()
    context = View(passage).context
    if quote.product.text in context:
        shift = len(context) - len(passage.reply)
        subject = f"{quote.product.text} {quote.variant.text}".strip()
        question = prompts.PRICE.format(subject=subject)
        yield Triplet(passage.thread, question, context, (start + shift, end + shift), READING)
    if any(quote.alias):
        yield Triplet(passage.thread, passage.asked, passage.reply, (start, end), READING)
