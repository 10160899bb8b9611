"""Labelling an account's passages, so that a brand can tune a reader on its own history."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime

from sqlalchemy import select

from ingest.records import Passage
from ingest.triplets import Triplet, by_rule
from knowledge.facts.lines import Status
from knowledge.history.derivation import Track
from knowledge.history.lookup import Knowledge
from knowledge.history.reading import NOTES, PASSAGE_COLUMNS
from knowledge.history.sheets import price_sheet
from knowledge.statements.notes import FAINT, view_of
from knowledge.statements.records import PRICE, Statement
from knowledge.store.tables import PassageRow
from qa_model.reading import prompts

CONFIRMED, READING = "confirmed", "reading"


def label_passages(
    knowledge: Knowledge,
    account: str,
    now: datetime,
    is_personal: Callable[[Passage], bool],
    track: Track,
) -> Iterator[Triplet]:
    """A confirmed price comes first, one that the reader is sure of second, the paper's rule last.

    An exchange about one customer's order, refund or deal is left out.
    """
    lines = price_sheet(knowledge, account, now, track)
    confirmed = {s for line in lines if line.status is Status.CONFIRMED for s in line.fact.evidence}
    quotes: defaultdict[Passage, list[Statement]] = defaultdict(list)
    for each in book.said(PRICE) if (book := knowledge.book(account, now)) else ():
        quotes[each.passage] += [each] * (each.is_quote and each.sure and not each.starts)
    query = select(PassageRow.notes, *PASSAGE_COLUMNS).filter_by(account=account)
    with knowledge.store.read() as session:
        rows = session.execute(query.order_by(PassageRow.said_at, PassageRow.id)).all()
    for at in track(range(len(rows)), "Screening"):
        notes, passage = NOTES.validate_json(rows[at][0] or "{}"), Passage(*rows[at][1:])
        is_a_deal = any(each.chances.get("personal", 0) >= FAINT for each in notes.values)
        if (
            (passage.said_at or now) > now
            or is_a_deal
            or "[order]" in passage.asked + passage.reply
        ):
            continue
        if not is_personal(passage):
            own = quotes[passage]
            known = [t for s in own for t in _from(s, CONFIRMED if s in confirmed else READING)]
            yield from known or filter(None, [by_rule(passage)])


def _from(quote: Statement, source: str) -> Iterator[Triplet]:
    """The canonical question, and the customer's own where this price is what it asked for."""
    passage, view = quote.passage, view_of(quote.passage)
    start, end = quote.number, quote.number + len(quote.span)
    if quote.products:
        subject = " ".join(name.text for name in (quote.products[-1], *quote.variants[:1]))
        question = prompts.canonical(PRICE, subject)
        yield Triplet(passage.thread, question, view.context, (start, end), source)
    if any(name.text in passage.asked for name in quote.products):
        in_reply = start - view.reply_start, end - view.reply_start
        yield Triplet(passage.thread, passage.asked, passage.reply, in_reply, source)
