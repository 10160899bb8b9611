"""Which of an account's products a post shows, by the words that were written about it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ingest.records import Passage
from knowledge.catalogue.lexicon import Lexicon
from knowledge.catalogue.names import difference, name_words
from knowledge.catalogue.priced import Product, name_of
from knowledge.catalogue.products import Catalogue
from knowledge.statements.mentions import Mention
from knowledge.statements.notes import Notes, view_of
from knowledge.statements.records import Statement
from knowledge.words import fold
from qa_model.reading.marks import LIKELY

HASHTAG = re.compile(r"#(\w+)")
# A variant is that of a name which stands this near.
BESIDE_CHARACTERS = 12


class Pictured(NamedTuple):
    """One thing in a post. Without a `product`, its name is not surely any of the account's."""

    name: str
    product: Product | None = None
    variant: str | None = None


def named(name: str, catalogue: Catalogue) -> Pictured:
    """By a tag's words, or an agent's."""
    found, variant = catalogue.find_item(name, None)
    return Pictured(found.sure.name, found.sure, variant) if found.sure else Pictured(name)


def priced_as(statement: Statement, catalogue: Catalogue) -> Pictured | None:
    if not (placed := catalogue.place(statement)):
        return None
    product, variant = placed
    return Pictured(product.name, product, name_of(variant) if variant else None)


def pictured_in(
    passage: Passage, notes: Notes, catalogue: Catalogue, lexicon: Lexicon
) -> list[Pictured]:
    """What a caption names. A word for a whole kind of product is no sure name."""
    view = view_of(passage)
    text = HASHTAG.sub(lambda tag: "\0" * len(tag[0]), view.context)
    own = [m for m in notes.mentions if view.in_reply(m.start) and text[m.start] != "\0"]
    read = {lexicon.widened(text, m.start, m.end): m for m in own if m.kind == "product"}
    whole = {span for span in lexicon.names_in(text) if view.in_reply(span[0])}
    spans = [s for s, m in read.items() if m.probability >= LIKELY and not _lies_in(s, whole)]
    variants = [m for m in own if m.kind == "variant" and m.probability >= LIKELY]
    found = []
    for start, end in sorted({*spans, *whole}):
        size = " ".join(text[m.start : m.end] for m in _beside(start, end, variants))
        item, variant = catalogue.find_item(text[start:end], size or None)
        product = item.sure if item.sure and not is_a_kind(text[start:end], item.sure) else None
        name = product.name if product else text[start:end]
        found.append(Pictured(name, product, variant if product else None))
    return distinct(found)


def hashtagged(caption: str, catalogue: Catalogue) -> list[Pictured]:
    """Brands paste the same few under every post, so only a lone one counts."""
    tags = {fold(each) for each in HASHTAG.findall(caption)}
    found = [
        Pictured(each.name, each)
        for each in (catalogue.products if tags else ())
        if each.group.words[1:] and re.sub(r"\W", "", fold(each.name)) in tags
    ]
    return found if len(found) == 1 else []


def distinct(pictured: Sequence[Pictured]) -> list[Pictured]:
    """Each once, and without "this stool" beside the Heron stool. Two variants leave it open."""
    kept: dict[object, Pictured] = {}
    products = [each.product for each in pictured if each.product]
    for each in pictured:
        if not each.product and any(is_word_for(each.name, product) for product in products):
            continue
        key = each.product or name_words(each.name)
        variants = {p.variant for p in pictured if p.product is each.product and p.variant}
        kept.setdefault(key, each._replace(variant=variants.pop() if len(variants) == 1 else None))
    return list(kept.values())


def is_word_for(words: str, product: Product) -> bool:
    known = (*sorted(product.group.vocabulary), *product.terms)
    return difference(name_words(words), known).is_part


def is_a_kind(words: str, product: Product) -> bool:
    """ "Candles" may be new ones, though the account has only ever priced one."""
    own, name = name_words(words), name_words(product.name)
    is_its_end = len(own) == 1 < len(name) and difference(own, name[-1:]).is_none
    return is_its_end or bool(own and set(own) <= set(product.terms))


def _lies_in(span: tuple[int, int], spans: set[tuple[int, int]]) -> bool:
    return any(start <= span[0] and span[1] <= end for start, end in spans)


def _beside(start: int, end: int, variants: Sequence[Mention]) -> Iterator[Mention]:
    return (m for m in variants if 0 <= max(m.start - end, start - m.end) <= BESIDE_CHARACTERS)
