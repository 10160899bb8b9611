"""Mending the reader's labels for what a price is for, where it cut a name short."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from ingest.records import Passage
from knowledge.everyday import ORDINARY
from knowledge.names import EXTENSION, SIZE, proper_part, without_sizes
from knowledge.words import occurrences, words
from qa_model.records import Reading

PROPER_RUN = re.compile(r"[A-Z][\w'’-]*(?: (?:(?:the|of|a|to|in) )?[A-Z][\w'’-]*)+")
IN_A_SHADE = re.compile(r"([A-Z].* [A-Z]\S+) in ([A-Z].*)")
DESCRIPTION = re.compile(r"(?: is (?:our|the|an?))?((?: [a-z][a-z-]+){1,3})")
ENDS_A_DESCRIPTION = re.compile(r"and|or|with|without|in|for|of|but|not|vs|plus")
NEGATION = re.compile(r"n['’]t\b|\b(?:no|not|never|only|instead|sorry)\b", re.I)


@dataclass(frozen=True)
class Label:
    """A product or variant as a passage words it."""

    text: str = ""
    by_brand: bool = False


NO_LABEL = Label()


def whole_variant(reading: Reading, text: str) -> str | None:
    """A span that stops at the word "size" takes in the size."""
    size = re.compile(r"size[ :]+(\d+|x*[sml]|x+[sl])\b", re.I).match(text, reading.start)
    return size[1] if size and not words(reading.text) else reading.answer


def proper_names(label: Label) -> Iterator[str]:
    """A label's capitalised part, if the brand wrote it and it has several words."""
    name = proper_part(label.text)
    if label.by_brand and name[:1].isupper() and len(words(name)) > 1:
        yield name


def complete(label: Label, passage: Passage, known: Collection[str]) -> Label:
    """Widen a label that lies across part of a name: one that is `known`, or one that the customer
    and the brand both wrote here."""
    asked = f"{passage.earlier} {passage.asked}"
    shared = [run for run in PROPER_RUN.findall(passage.reply) if any(occurrences(run, asked))]
    text = passage.reply if label.by_brand else asked
    own, places = set(words(label.text)), list(occurrences(label.text, text))
    for name in sorted({*shared, *known}, key=lambda name: (-len(words(name)), name)):
        if own.isdisjoint(words(name)) or own.issuperset(words(name)):
            continue
        spans = list(occurrences(name, text))
        across = [next((s for s in spans if s[0] <= a < s[1]), None) for a, _ in places]
        if across and all(across):
            tail = text[across[0][1] : places[0][1]].lower() if across[0] else ""
            whole = re.sub(r"^(?:The|Our) ", "", name) + tail
            return Label(whole, whole.lower() in passage.reply.lower())
    return label


def straighten(product: Label, variant: Label, reply: str, price: str) -> tuple[Label, Label]:
    """Put right the line between a name and its variant, where the reply's wording shows it."""
    if not variant.text and (shade := IN_A_SHADE.fullmatch(product.text)):
        return Label(shade[1], product.by_brand), Label(shade[2], product.by_brand)
    product = without_other_size(product, variant)
    rest_of_name = rf"((?<=[a-z])(?: [A-Z][a-z]+)+) is (?:\w+ )?{re.escape(price)}"
    longer = re.search(re.escape(product.text) + rest_of_name, reply)
    if (
        longer
        and product.text[:1].isupper()
        and set(words(longer[1])).isdisjoint(words(variant.text))
    ):
        product = replace(product, text=product.text + longer[1])
    return product, variant


def without_other_size(product: Label, variant: Label) -> Label:
    """ "The Owl Mini is £9 and the large is £20" prices no large Mini."""
    sizes = set(filter(SIZE.fullmatch, words(variant.text)))
    if sizes and sizes.isdisjoint(words(product.text)):
        return replace(product, text=without_sizes(product.text) or product.text)
    return product


def description(label: Label, passage: Passage) -> frozenset[str]:
    """The nouns that follow a name where it is priced, as in "the Night Owl is our desk lamp".

    A customer's count too, unless the reply may be turning that thing down.
    """
    texts = [passage.reply, *([] if NEGATION.search(passage.reply) else [passage.asked.lower()])]
    following = (word for text in texts for word in _following(label.text, text))
    return frozenset(w for w in following if not (SIZE.fullmatch(w) or EXTENSION.fullmatch(w)))


def other_sizes(variant: Label, passage: Passage) -> frozenset[str]:
    """A second word for the same size, as in "the 40ml travel size"."""
    return frozenset(filter(SIZE.fullmatch, _following(variant.text, passage.reply)))


def _following(name: str, text: str) -> Iterator[str]:
    for _, end in occurrences(name, text):
        found = DESCRIPTION.match(text, end)
        for written in found[1].split() if found else ():
            if ENDS_A_DESCRIPTION.fullmatch(written) or ORDINARY.issuperset(words(written)):
                break
            yield from words(written)
