"""What an erasure does to the facts. It must not bring back a value that its reply had changed."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from ingest.records import Passage
from knowledge.facts.book import Book
from knowledge.facts.lines import Line
from knowledge.facts.sheet import line_of, questions_on
from knowledge.topics.findings import Fact
from knowledge.topics.registry import all_topics


class Loss(NamedTuple):
    """`line` is as it stands. `older` is what would be sent in its place, and is to be retired."""

    line: Line
    older: Line | None


def losses(account: str, book: Book, going: Collection[Passage]) -> list[Loss]:
    """The facts that go or change without these passages."""
    own = [s for t in all_topics().values() for s in book.said(t.mark) if s.passage in going]
    if not own:
        return []
    # What is still unread would only delay an older value.
    book = replace(book, unread=None)
    after, found = replace(book, statements=book.statements.without(going)), {}
    for question in questions_on(book, own):
        was = line_of(account, book.look_up(question), book.locale)
        now = line_of(account, finding := after.look_up(question), book.locale)
        is_kept = was and now and was.fact.value == now.fact.value
        if isinstance(finding, Fact) and now and not (is_kept and was and not was.doubt):
            found[now.id] = Loss(was or now, now)
        elif was and not is_kept:
            found[was.id] = Loss(was, None)
    return list(found.values())
