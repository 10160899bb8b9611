"""A passage's statements without its words, for when those must go and the facts stay."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ingest.records import Passage
from knowledge.statements.notes import Notes, view_of
from knowledge.statements.records import Name, Statement

GONE = "…"


def without_words(said: Sequence[Statement], notes: Notes, thread: str) -> list[Statement]:
    """`said` are of one passage. It keeps only their values, conditions and subjects.

    Any other product, place or shop in the reply stays too, since it may hold a fact back.
    """
    passage, view = said[0].passage, view_of(said[0].passage)
    subjects = {text for each in said for text in _subjects(each)}
    values = {text for each in said for text in (each.span, each.condition) if text}
    named = (m for m in notes.mentions if m.kind != "condition" and view.in_reply(m.start))
    others = {view.context[each.start : each.end] for each in named}
    bare = Passage(
        thread,
        _only(passage.earlier, subjects),
        _only(passage.asked, subjects),
        _only(passage.reply, subjects | values | others),
        passage.said_at,
        passage.settles,
        passage.about,
    )
    return [
        replace(each, passage=bare, products=_alone(each.products), variants=_alone(each.variants))
        for each in (
            replace(s, retailers=_alone(s.retailers), nearby=_alone(s.nearby)) for s in said
        )
    ]


def _subjects(statement: Statement) -> Iterator[str]:
    for names in (statement.products, statement.variants, statement.retailers):
        yield from (each.text for each in names)
    if statement.place:
        yield statement.place.name


def _alone(names: tuple[Name, ...]) -> tuple[Name, ...]:
    return tuple(each if each.by_brand else Name(each.text, by_brand=False) for each in names)


def _only(text: str, kept: set[str]) -> str:
    """Each other word leaves a mark, as settling counts words and looks at clauses."""
    ways = [*map(re.escape, sorted(filter(None, kept), key=len, reverse=True)), "(?!)"]
    pattern = rf"(?<![^\W\d])({'|'.join(ways)})(?![^\W\d])|\w+(?:['’]\w+)?|[^\w\s.,;:!?()]"
    return re.sub(f"{GONE}+", GONE, re.sub(pattern, lambda m: m[1] or GONE, text, flags=re.I))
