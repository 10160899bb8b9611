"""A question about a post: what the post shows, and so what is asked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from ingest.pointers import site_of
from ingest.records import Passage
from knowledge.catalogue.names import name_words, tells_apart
from knowledge.catalogue.posts import (
    HASHTAG,
    Pictured,
    distinct,
    hashtagged,
    is_a_kind,
    is_word_for,
    named,
    pictured_in,
    priced_as,
)
from knowledge.catalogue.usage import are_its_words
from knowledge.facts.book import Book
from knowledge.statements.drawing import DOUBT
from knowledge.statements.notes import Notes, view_of
from knowledge.statements.records import PRICE, SALE, Statement
from knowledge.topics.findings import (
    Fact,
    Finding,
    NoFact,
    Question,
    Reason,
    best_known,
    doubted,
)
from knowledge.topics.registry import topic_named
from knowledge.topics.topic import Topic
from qa_model.reading.marks import LIKELY

# No list or shop can correct a price that was given with no name.
NAMELESS_HOLDS = timedelta(days=30)
NAMELESS = "That one"
MOST_SHOWN = 13
ALL_OF_IT = ("both", "all", "everything", "whole")
# Words that may pick one thing out of a picture, which need not be the one that its caption names.
SINGLES_OUT = re.compile(
    r"\b(?:left|right|middle|first|second|third|last|[123](?:st|nd|rd)|slide|other|behind|"
    rf"background|wearing|holding|{'|'.join(ALL_OF_IT)}|"
    r"(?:the|that|those|ur|your|her|his) "
    r"(?!(?:price|cost|one|is|are|for|in|please|pls|still|go|be|come|item|post|story)s?\b)\w+)\b",
    re.I,
)


@dataclass(frozen=True)
class Post:
    """All that is known of one post. `pointers` are its names, and any page that it leads to.

    `names` are an agent's for its products. `passages` are its caption and the replies to
    questions on it, oldest first.
    """

    pointers: frozenset[str]
    is_own: bool = False
    caption: str = ""
    tags: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    passages: tuple[tuple[Passage, Notes], ...] = ()


def is_brands(post: Post, book: Book) -> bool:
    return post.is_own or any(site_of(each) in book.statements.sites for each in post.pointers)


def pictured(post: Post, book: Book) -> list[Pictured]:
    """An agent's word comes first, then a link, the tags, and what the brand wrote about it."""
    catalogue, linked = book.catalogue, book.statements.by_link
    if post.names:
        return distinct([named(each, catalogue) for each in post.names])
    if products := [product for each in sorted(post.pointers) for product in linked.get(each, ())]:
        return distinct([Pictured(each.name, each) for each in products])
    if post.tags:
        return distinct([named(each, catalogue) for each in post.tags])
    captions = [each for each in post.passages if not each[0].asked]
    found = pictured_in(*captions[-1], catalogue, book.statements.lexicon) if captions else []
    answers = [passage for passage, _ in _answers(post, book)[-1:]]
    quotes = [each for each in _prices(post, book) if each.is_quote and each.passage in answers]
    # Beside a bare price, a name is that of something else, as in "it goes well with the mug".
    if all(each.products and each.sure for each in quotes):
        found += filter(None, (priced_as(each, catalogue) for each in quotes))
    return distinct(found) or hashtagged(post.caption, catalogue)


def look_up_about(question: Question, post: Post, book: Book) -> Finding:
    topic, plain = topic_named(question.topic), replace(question, post=None)
    if not is_brands(post, book):
        return NoFact(Reason.OTHERS_POST, best_known(book.look_up(plain)))
    shown = pictured(post, book)
    if "product" not in topic.mentions:
        return _for_each(plain, shown, book)
    if question.product:
        found = _by_name(plain, shown, post, book)
        return _unless_outquoted(found, post, book) if len(shown) == 1 else found
    if not shown:
        return _nameless(topic, plain, post, book)
    if len(shown) > 1:
        return NoFact(
            Reason.SEVERAL_SHOWN, options=tuple(each.label for each in shown[:MOST_SHOWN])
        )
    return _unless_outquoted(_of(plain, shown[0], book), post, book)


def _unless_outquoted(found: Finding, post: Post, book: Book) -> Finding:
    """An agent's "That one's £70" says that the post shows something else than was thought."""
    replies = [each for each in _prices(post, book) if each.passage.asked and each.is_quote]
    if not (replies and isinstance(found, Fact)):
        return found
    latest = [each for each in replies if each.passage == replies[-1].passage]
    known = {found.value, *(each.value for each in found.timeline if each.dated <= latest[0].dated)}
    is_other = any(not each.products and each.value not in known for each in latest)
    return doubted(found, Reason.UNKNOWN_POST) if is_other else found


def _of(question: Question, shown: Pictured, book: Book) -> Finding:
    variant = question.variant or shown.variant
    found = book.look_up(replace(question, product=shown.name, variant=variant))
    return found if shown.product else doubted(found, Reason.UNKNOWN_POST)


def _by_name(question: Question, shown: Sequence[Pictured], post: Post, book: Book) -> Finding:
    """ "The stool" is the post's stool. A word that fits nothing in it may mean a new product."""
    words = question.product or ""
    if chosen := [each for each in shown if name_words(each.label) == name_words(words)]:
        return _of(question, chosen[0], book)
    fitting = [each for each in shown if _fits(words, each, book)]
    fitting = fitting or [
        each for each in shown if not shown[1:] and _is_its_kind(words, each, post)
    ]
    item = book.catalogue.find_item(words, question.variant)[0].sure
    is_named = item and not is_a_kind(words, item)
    if exact := [each for each in fitting if each.product is item or not is_named]:
        if len(exact) > 1:
            return NoFact(Reason.SEVERAL_SHOWN, options=tuple(each.label for each in exact))
        asked = book.catalogue.find_item(words, None)[1] if is_named else None
        return _of(replace(question, variant=question.variant or asked), exact[0], book)
    found = book.look_up(question)
    if is_named:
        return found
    guess = _of(question, shown[0], book) if len(shown) == 1 else found
    return NoFact(Reason.UNKNOWN_POST, best_known(found) or best_known(guess))


def _is_its_kind(words: str, shown: Pictured, post: Post) -> bool:
    """ "The case" is a suitcase, and "the bag" what was posted as a #workbag."""
    own, ends = (
        name_words(words),
        name_words(f"{shown.name} {' '.join(HASHTAG.findall(post.caption))}"),
    )
    is_a_word = len(own) == 1 and len(own[0]) > 2 and not tells_apart(own[0])
    return is_a_word and any(each.endswith(own[0]) for each in ends)


def _fits(words: str, shown: Pictured, book: Book) -> bool:
    if not (product := shown.product):
        return name_words(words) == name_words(shown.name)
    added = tuple(word for word in name_words(words) if not product.has(word))
    said = [each for each in book.said_of(product) if each.products and not each.passage.about]
    is_free = not (found := book.catalogue.find(words)).sure and not found.possible
    return is_word_for(words, product) or (
        is_free and are_its_words(added, product.group.vocabulary, said)
    )


def _for_each(question: Question, shown: Sequence[Pictured], book: Book) -> Finding:
    """Whatever the post shows may have shipping limits of its own."""
    names = [question.product] if question.product else [each.name for each in shown[:MOST_SHOWN]]
    asked = [replace(question, product=name) for name in names] or [question]
    first, *others = map(book.look_up, asked)
    is_alike = all(getattr(f, "value", None) == getattr(first, "value", None) for f in others)
    return first if is_alike else doubted(first, Reason.PRODUCT_LIMIT)


def _answers(post: Post, book: Book) -> list[tuple[Passage, Notes]]:
    """The replies that price all of the post, for a customer who singled nothing out of it."""
    quoted = {each.passage for each in _prices(post, book) if each.is_quote and each.sure}
    return [
        (passage, notes)
        for passage, notes in post.passages
        if passage.asked and passage in quoted and not SINGLES_OUT.search(passage.asked)
        if not any(value.chances.get("no", 0) >= DOUBT for value in notes.values)
        if not any(
            m.kind in ("product", "variant", "condition") and m.probability >= LIKELY
            for m in notes.mentions
            if not view_of(passage).in_reply(m.start)
        )
    ]


def _prices(post: Post, book: Book) -> list[Statement]:
    return [each for pointer in post.pointers for each in book.statements.about.get(pointer, ())]


def _nameless(topic: Topic, question: Question, post: Post, book: Book) -> Finding:
    """A price that was given for the post itself, as in "That one is £40"."""
    whole = {passage for passage, _ in _answers(post, book)}
    whole |= {passage for passage, _ in post.passages if not passage.asked}
    own = _prices(post, book)
    is_bare = {s: s.passage in whole and not (s.products or s.variants) for s in own}
    said = [replace(each, sure=each.sure and is_bare[each]) for each in own]
    if topic.mark != PRICE or not any(each.is_quote and each.passage in whole for each in own):
        return NoFact(Reason.UNKNOWN_POST)
    found = book.conclude(topic, [*said, *book.statements.by_product.get(None, ())], NAMELESS)
    if not isinstance(found, Fact):
        return found
    since = found.evidence[0].when
    if question.variant:
        return doubted(found, Reason.UNKNOWN_VARIANT)
    if any(not each.may_last or each.may_last > since for each in book.said(SALE)):
        return doubted(found, Reason.ON_SALE)
    if question.place or question.currency or question.guess:
        return doubted(found, Reason.UNKNOWN_POST)
    return doubted(found, Reason.STALE) if book.now - since > NAMELESS_HOLDS else found
