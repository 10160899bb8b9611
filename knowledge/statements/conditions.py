"""A value's condition, in the brand's words."""

import re
from collections.abc import Iterator

from knowledge.places.resolving import names_a_place
from knowledge.statements.links import Links
from knowledge.statements.mentions import NAMING, Mention
from knowledge.statements.notes import Noted, Notes, View
from knowledge.statements.records import PRICE
from knowledge.words import words

MAX_CHARACTERS = 60
# A condition takes in the rest of its clause, if that is near.
REST = re.compile(r"(?: [^\W\d][\w'’]*){1,3}(?=[.,!?;)]|$)")
START = re.compile(r"(?<=[.,!?;] |\S\()(?:[\w'’]+ ){1,3}$")
# A capital within a sentence, which may be a person's name.
NAME = re.compile(r"(?<=[\w,] )[A-Z][a-z]+")
COUNT = re.compile(r"(?<![\w.,$£€])((?:[2-9]|1[0-2])(?: [a-z]+s)?) (?:for|from) $")
LONGEST_LITTLE_WORD = 4


def condition_of(view: View, notes: Notes, value: Noted, links: Links) -> tuple[str | None, bool]:
    """With whether it is fit to send. One that is not keeps its value from being sent."""
    read = [_to_clause(view, notes, each) for each in links.whole(links.own("condition"))]
    read = [each for each in read if _says_more(view, value, links, each)]
    counts = (COUNT.search(view.context, value.start, each.start) for each in notes.values)
    if any(each and each.start() == value.start for each in counts):
        return None, False  # the 3 of "3 for £20"
    if not read and (count := _count_before(view, value, links)):
        return count, False
    if not (own := [(start, end) for start, end in read if view.is_brands(start)]):
        return None, not read
    parts = list(dict.fromkeys(view.context[start:end].strip(" ,.") for start, end in own))
    text = ", ".join(p for p in parts if not any(p != other and p in other for other in parts))
    named = " ".join(links.text(each) for each in notes.mentions if each.kind != "condition")
    names = (name for span in own for name in NAME.findall(view.context, *span))
    is_fit = len(text) <= MAX_CHARACTERS and "[" not in text
    is_fit = is_fit and all(name in named or names_a_place(name) for name in names)
    return text if is_fit else None, is_fit


def _count_before(view: View, value: Noted, links: Links) -> str | None:
    """A number that the price may be for, and that was read as no part of its subject."""
    found = COUNT.search(view.context, max(view.reply_start, value.start - 20), value.start)
    named = (m for kind in NAMING for m in links.own(kind))
    if not found or value.topic != PRICE or any(m.start <= found.start() < m.end for m in named):
        return None
    return f"for {found[1]}"


def _to_clause(view: View, notes: Notes, mention: Mention) -> tuple[int, int]:
    def free(found: re.Match[str] | None) -> Iterator[int]:
        if found and not any(each.start in range(*found.span()) for each in notes.values):
            yield from found.span()

    start = START.search(view.context, max(0, mention.start - MAX_CHARACTERS), mention.start)
    edges = [mention.start, mention.end, *free(start), *free(REST.match(view.context, mention.end))]
    return min(edges), max(edges)


def _says_more(view: View, value: Noted, links: Links, span: tuple[int, int]) -> bool:
    """One little word does not, nor what only leads up to a threshold, as "on orders" does."""
    start, end = span
    sizes = {word for each in links.own("variant") for word in words(links.text(each))}
    own = [word for word in words(view.context[start:end]) if word not in sizes]
    leads_up = value.topic == "free_over" and len(words(view.context[end : value.start])) < 2
    is_little = len(own) < 2 and len("".join(own)) <= LONGEST_LITTLE_WORD
    is_little = is_little and len(view.context[start:end].split()) - len(sizes) < 2
    return not is_little and not (leads_up and end <= value.start and "order" in own[:2])
