"""The price of a product: which product is meant, which variant, and what it costs now."""

import re
from dataclasses import replace
from datetime import datetime, timedelta

from ingest.records import Passage
from knowledge.inquiry import Inquiry, held
from knowledge.listed import ruled_quotes
from knowledge.names import NEVER_REGULAR, PACKAGING, TELLING_IN_A_LIST, Name, extends
from knowledge.places import resolve
from knowledge.products import Entry, Product, group_products, is_near, may_be_same, spell
from knowledge.quotes import Quote, completed, read_quotes
from knowledge.readings import View
from knowledge.records import Fact, Finding, NoFact, Origin, Reason
from knowledge.settle import when
from knowledge.terms import HAS_MONEY
from knowledge.values import MONEY, Money, is_own_currency, money_at
from knowledge.variants import (
    BIGGER,
    SMALLER,
    choose_variants,
    group_variants,
    statements_for,
    variant_label,
)
from knowledge.words import SENTENCE_END, correct, words
from qa_model import prompts

MAX_NAME_WORDS = 10
USUAL_PRICE = re.compile(
    rf"\b(?:normally|usually|regular(?:ly| price)?|was|instead of|down from|back (?:up )?to)"
    rf"(?: is| it's| of|:)? ({MONEY.pattern})",
    re.I,
)


def find_price(inquiry: Inquiry) -> Finding:
    question = inquiry.question
    named = words(question.product or "")
    if not named:
        return NoFact(Reason.NO_SUBJECT)
    if _is_for_another_market(inquiry):
        return NoFact(Reason.OTHER_MARKET)
    passages = _retrieve(inquiry, named[:MAX_NAME_WORDS])
    quotes = [q for q in read_quotes(inquiry.reader, passages) if _is_in_own_currency(inquiry, q)]
    if ruled := ruled_quotes(inquiry.shelf, named[:MAX_NAME_WORDS]):
        quotes = completed([*ruled, *quotes])
    vocabulary = _vocabulary(inquiry, passages, quotes)
    asked = spell(question.product or "", question.variant or "", vocabulary)
    products = group_products(quotes, vocabulary)
    finding = _price_among(inquiry, asked, products)
    # A price filed under the customer's words is as good as unread, if the reply names the product.
    quoted = {
        quote.statement.passage
        for quote in quotes
        if quote.product.by_brand or asked.product.isdisjoint(words(quote.statement.passage.reply))
    }
    unquoted = [passage for passage in passages if passage not in quoted]
    if isinstance(finding, Fact) and (
        _was_overlooked(inquiry, finding, asked, unquoted)
        or _changed_beside_an_offer(finding)
        or _may_be_one_of_several(finding, asked, quotes)
    ):
        return held(finding, Reason.UNCLEAR)
    return finding


def _may_be_one_of_several(fact: Fact, asked: Name, quotes: list[Quote]) -> bool:
    """Whether a variant that nobody asked for has a price after it that the reader passed over."""
    said = fact.evidence[0]
    is_asked = set(words(fact.variant or "")) & (asked.product | asked.variant)
    if not fact.variant or is_asked or said.origin is not Origin.REPLY:
        return False
    read = [quote.statement.value for quote in quotes if quote.statement.passage == said.passage]
    rest = SENTENCE_END.split(said.passage.reply.partition(said.span)[2])[0]
    return any(money_at(rest, *found.span()) not in read for found in MONEY.finditer(rest))


def _changed_beside_an_offer(fact: Fact) -> bool:
    """Whether an offer that has since ended named another regular price than the one returning."""
    later = [s for s in fact.timeline if s.offer_ends and when(s) > when(fact.evidence[0])]
    usual = [USUAL_PRICE.findall(statement.passage.reply) for statement in later]
    return any(
        each and fact.value not in [money_at(text, 0, len(text)) for text in each] for each in usual
    )


def _since(inquiry: Inquiry, fact: Fact) -> datetime:
    """From when on another price would cast doubt on a fact."""
    latest = fact.evidence[0]
    return when(latest) - (
        inquiry.policy.conflict if latest.origin is Origin.REPLY else timedelta()
    )


def _was_overlooked(inquiry: Inquiry, fact: Fact, asked: Name, unquoted: list[Passage]) -> bool:
    """Whether a recent reply that gave no quote has another price, when asked for this product.

    Missing the reply that changed a price would otherwise send the old one.
    """
    since = _since(inquiry, fact)
    views = [
        View(passage)
        for passage in unquoted
        if passage.said_at and passage.said_at >= since
        if all(each.passage != passage for each in fact.timeline)
        if 2 * len(asked.product & set(words(View(passage).context))) > len(asked.product)
    ]
    question = prompts.PRICE.format(subject=f"{fact.subject} {fact.variant or ''}".strip())
    readings = inquiry.reader.read([(question, view.context) for view in views])
    values = (view.value(reading, money_at) for view, reading in zip(views, readings, strict=True))
    return any(value and value != fact.value for value in values)


def _vocabulary(inquiry: Inquiry, passages: list[Passage], quotes: list[Quote]) -> set[str]:
    """The words that are no slips: the brand's, real words, and past customers' other words.

    "Tablet" is a letter away from "table", and not a misspelling of it.
    """
    labelled = {word for quote in quotes for word in words(quote.product.text)}
    asked = words(f"{inquiry.question.product} {inquiry.question.variant or ''}")
    replies = {*passages, *(quote.statement.passage for quote in quotes)}
    right = {word for passage in replies for word in words(passage.reply)}
    right |= set(filter(inquiry.reader.is_word, [*labelled, *asked]))
    return right | {word for word in labelled if correct(word, right) == word}


def _is_for_another_market(inquiry: Inquiry) -> bool:
    question, profile = inquiry.question, inquiry.shelf.profile
    abroad = question.place and resolve(question.place, profile.home).country != profile.home
    return bool(abroad) or not is_own_currency(question.currency, profile.currency)


def _is_in_own_currency(inquiry: Inquiry, quote: Quote) -> bool:
    value = quote.statement.value
    return isinstance(value, Money) and is_own_currency(
        value.currency, inquiry.shelf.profile.currency
    )


def _retrieve(inquiry: Inquiry, named: list[str]) -> list[Passage]:
    """The newest passages with the whole name, and with each word of it, for the siblings."""
    shelf = inquiry.shelf
    each_word = [shelf.spellings(word) for word in named]
    found = shelf.newest([HAS_MONEY], *each_word)
    for spellings in each_word:
        found += shelf.newest([HAS_MONEY], spellings)
    return list(dict.fromkeys(found))


def _price_among(inquiry: Inquiry, asked: Name, products: list[Product]) -> Finding:
    fitting = [product for product in products if _fits(asked, product)]
    if not fitting:
        return _price_by_shorter_name(inquiry, asked, products)
    chosen = _closest(asked, fitting)
    if len(chosen) != 1:
        titles = sorted({product.title for product in chosen if product.title})
        return NoFact(Reason.AMBIGUOUS, options=tuple(titles))
    product = chosen[0]
    finding = _price_of(inquiry, asked, product)
    if all(extends(name - asked.product - asked.variant) for name in product.names):
        return held(finding, Reason.NEVER_STATED)
    if isinstance(finding, Fact) and _is_contested(inquiry, finding, product, products):
        return held(finding, Reason.UNCLEAR)
    return finding


def _price_by_shorter_name(inquiry: Inquiry, asked: Name, products: list[Product]) -> Finding:
    """A longer name than any quoted may be another product, so the shorter one's is a draft."""
    names = {name for product in products for name in product.names if name < asked.product}
    if not names:
        return NoFact(Reason.NEVER_STATED)
    shorter = replace(asked, product=max(names, key=lambda name: (len(name), sorted(name))))
    return held(_price_among(inquiry, shorter, products), Reason.LONGER_NAME)


def _fits(asked: Name, product: Product) -> bool:
    core = asked.product - PACKAGING or asked.product
    return bool(core & product.name_words) and core <= _known_words(product)


def _known_words(product: Product) -> frozenset[str]:
    return product.name_words | product.variant_words | product.description


def _closest(asked: Name, fitting: list[Product]) -> list[Product]:
    """Narrow down by the variant's words, then to an exact name, then to the plain models."""
    whole = asked.product | asked.variant
    for test in (
        lambda product: whole - PACKAGING - BIGGER - SMALLER <= _known_words(product),
        lambda product: whole - PACKAGING <= _known_words(product),
        lambda product: whole - PACKAGING <= product.name_words | product.variant_words,
        lambda product: product.is_named(whole & product.name_words),
        lambda product: any(entry.name.product == asked.product for entry in product.listed),
        lambda product: not all(extends(name - whole) for name in product.names),
    ):
        fitting = [product for product in fitting if test(product)] or fitting
    return fitting


def _is_contested(inquiry: Inquiry, fact: Fact, product: Product, products: list[Product]) -> bool:
    """Whether a later or nearly as late price may be this product's under another name."""
    variant = frozenset(words(fact.variant or ""))
    similar = [other for other in products if may_be_same(product, other)]
    return any(
        when(entry.statement) >= _since(inquiry, fact)
        and entry.statement.value != fact.value
        and is_near([entry], product.entries)
        and not entry.statement.offer_ends
        and entry.name.variant <= variant
        and (entry.name.variant or not variant & NEVER_REGULAR)
        and not _is_anothers(entry, other, [each for each in products if each is not product])
        for other in products
        if other is not product
        for entry in other.entries
        if entry.alias.product in product.names or other in similar
    )


def _is_anothers(entry: Entry, own: Product, products: list[Product]) -> bool:
    """Whether a quote under a short name has the price of another product that it fits."""
    return any(
        each is not own
        and entry.name.product < each.name_words
        and any(other.statement.value == entry.statement.value for other in each.entries)
        for each in products
    )


def _as_asked(written: str, product: Product) -> str:
    """The customer's name for a product that the brand never named, less any words it lacks."""
    known = _known_words(product) | PACKAGING
    kept = (w for w in written.split() if all(correct(each, known) in known for each in words(w)))
    return " ".join(kept) or written


def _price_of(inquiry: Inquiry, asked: Name, product: Product) -> Finding:
    name_only = product.name_words - product.variant_words | frozenset.intersection(*product.names)
    name_only |= product.description - product.variant_words
    wanted = (asked.product | asked.variant) - name_only - PACKAGING
    written = words(f"{inquiry.question.product} {inquiry.question.variant or ''}")
    for entry in product.listed:
        wanted |= TELLING_IN_A_LIST.intersection(written, entry.name.variant)
    if "pair" in written and product.variant_words & {"pair", "single"}:
        wanted |= {"pair"}
    variants = group_variants(product)
    keys = choose_variants(variants, wanted, regular=asked.regular)
    if not keys:
        return NoFact(Reason.UNKNOWN_VARIANT)
    findings = [
        inquiry.conclude(
            statements_for(variants, key),
            product.title_for(key) or _as_asked(inquiry.question.product or "", product),
            variant_label(variants[key], wanted),
        )
        for key in keys
    ]
    values = {finding.value if isinstance(finding, Fact) else None for finding in findings}
    if len(findings) == 1:
        return findings[0]
    if len(values) == 1 and isinstance(findings[0], Fact):
        # They all cost the same, so only what they have in common needs naming.
        common = frozenset.intersection(*keys)
        return replace(findings[0], variant=" ".join(sorted(common)) or None)
    labels = (variant_label(variants[key], key) for key in keys)
    return NoFact(Reason.AMBIGUOUS, options=tuple(label for label in labels if label))
