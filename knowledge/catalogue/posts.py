"""Which of an account's products a post shows, by the words that were written about it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ingest.records import Passage
from knowledge.catalogue.finding import SETS
from knowledge.catalogue.lexicon import Lexicon
from knowledge.catalogue.names import difference, name_words
from knowledge.catalogue.priced import Product, name_of
from knowledge.catalogue.products import Catalogue
from knowledge.statements.mentions import WORD, Mention
from knowledge.statements.notes import Notes, view_of
from knowledge.statements.records import Statement
from knowledge.words import fold, singular
from qa_model.reading.marks import LIKELY

HASHTAG = re.compile(r"#(\w+)")
# A variant is that of a name which stands this near.
BESIDE_CHARACTERS = 12
# Less sure than this, a name with no word of any product's is only a prop.
SURELY_A_PRODUCT = 0.85


class Pictured(NamedTuple):
    """One thing in a post. Without a `product`, its name is not surely any of the account's."""

    name: str
    product: Product | None = None
    variant: str | None = None

    @property
    def label(self) -> str:
        return f"{self.name} ({self.variant})" if self.variant else self.name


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
    likely = [m for m in own if m.kind == "product" and m.probability >= LIKELY]
    faint = {m.start for m in own if m.kind == "product"}
    known = {
        (start, end)
        for start, end in _known_names(text, view.reply_start, catalogue, lexicon)
        if " " in text[start:end] or start in faint or _stands_out(text, start, end)
    }
    read = {lexicon.widened(text, m.start, m.end): m.probability for m in likely}
    spans = known | {
        span
        for span, chance in read.items()
        if not _lies_in(span, known)
        if chance >= SURELY_A_PRODUCT or any(map(lexicon.knows, text[slice(*span)].split()))
    }
    spans = {span for span in spans if not _lies_in(span, spans - {span})}
    variants = [m for m in own if m.kind == "variant" and m.probability >= LIKELY]
    found = []
    for start, end in sorted(spans):
        size = " ".join(text[m.start : m.end] for m in _beside(start, end, variants))
        found.append(_resolved(text[start:end], size or None, catalogue))
    return distinct(found)


def _known_names(
    text: str, start: int, catalogue: Catalogue, lexicon: Lexicon
) -> Iterator[tuple[int, int]]:
    """Where two words of one product's name stand together, or its first has a capital."""
    for word in (each for each in WORD.finditer(text, start) if lexicon.knows(each[0])):
        span = lexicon.widened(text, *word.span())
        own, found = name_words(text[slice(*span)]), catalogue.find(text[slice(*span)])
        fitting = [p for p in (found.sure, *found.possible) if p and p.group.covers(own)]
        opens = any(name_words(each.name)[0] == own[0] for each in fitting)
        if fitting and (own[1:] or (opens and word[0][0].isupper())):
            yield span


def _stands_out(text: str, start: int, end: int) -> bool:
    """Whether a word has its capital for being a name, and is not the start of another."""
    is_inside = re.search(r"(?:\w,?|[+&/]) $", text[:start])
    return bool(is_inside) and not re.match(r" [A-Z]", text[end:])


def _resolved(words: str, size: str | None, catalogue: Catalogue) -> Pictured:
    found, variant = catalogue.find_item(words, size)
    # A list has all that is sold, so there "the stool" is the only one.
    is_the_only = found.sure and found.sure.listed_in and singular(fold(words)) == fold(words)
    if found.sure and (is_the_only or not is_a_kind(words, found.sure)):
        return Pictured(found.sure.name, found.sure, variant)
    own = name_words(words)
    fitting = [each for each in found.possible if own[1:] and each.group.covers(own)]
    if len(fitting) == 1 and not size and difference(own, fitting[0].group.words).lacked <= SETS:
        return Pictured(fitting[0].name, fitting[0])
    return Pictured(words)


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
    """Each once, and without "this stool" beside the Heron stool."""
    products = [each.product for each in pictured if each.product]
    kept = {
        (each.product or name_words(each.name), name_words(each.variant or "")): each
        for each in pictured
        if each.product or not any(is_word_for(each.name, product) for product in products)
    }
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
