"""What a passage is indexed under: its words, and marks that no word can be mistaken for."""

import re

from ingest.records import Passage
from knowledge.places import mentions
from knowledge.store.index import ABOUT_SHIPPING, HAS_DURATION, HAS_MONEY
from knowledge.values import DURATION, FREE, MONEY
from knowledge.words import words

LISTS_PLACES = "#only"
_SHIPS = r"(?:ship|deliver|post|send)\w*"
ONLY_SOME_PLACES = re.compile(
    rf"\b(?:only {_SHIPS} (?:to|within|in|inside)|{_SHIPS} only (?:to|within|in)|"
    rf"(?<!free ){_SHIPS} (?:to|within) [^.!?\d]{{2,60}} only|"
    rf"(?:not?|\w+n'?t) {_SHIPS} (?:anywhere )?(?:outside|beyond|else)|nowhere else)\b",
    re.I,
)
# The area of which a reply says "only", as in "In Africa we ship only to Kenya".
AREA_OF_A_LIST = re.compile(
    r"\b(?:in|within|for) ([^.!?,]{2,40}?),? (?:we|i|it'?s)\b[^.!?]*\bonly\b", re.I
)
SHIPPING_WORDS = re.compile(
    r"\b(?:ship\w*|deliver\w*|post(?:s|ed|age|ing)?|p ?& ?p|s ?& ?h|courier|freight|sen[dt]\w*|"
    r"mail\w*|express|standard|overnight|next.day|arrive\w*|takes?|"
    r"how (?:long|fast|quick\w*|soon))\b",
    re.I,
)
ORDERING = re.compile(r"\b(?:can|could|able to) (?:\w+ ){0,2}(?:order|buy|get)\b|\bfree\b", re.I)
# A reply about one customer's order or complaint, or with a deal for them, is never a fact.
PRIVATE_MATTER = re.compile(
    r"\[order\]|\b(?:refund(?:ed|ing)?(?! within| policy)|goodwill|"
    r"(?:just|only) for you|this once|one[- ]off|"
    r"for (?:you|yourself|yourselves|your \w+) (?:only|alone)|that order only|"
    r"(?:just|only) for yourse\w+|special price for|"
    r"(?:mates?'?|staff|trade|family) (?:rates?|price)|(?:i|we)(?:'ll| can| could| will) "
    r"(?:do|give|let) (?:it|them|you|that|one|the)\b[^.!?]{0,40} (?:for|at)(?= \W?\d)|"
    r"one[- ]time (?:code|offer|price|apology)|(?:as an|by way of) apology)\b",
    re.I,
)
PRICE_CHANGE = re.compile(r"\b(?:gone|went|going|come) (?:up|down) to\b|\bnew price\b", re.I)
MAX_TERM_LENGTH = 40


def may_settle_shipping(passage: Passage) -> bool:
    """A place may as well be where a product is from, or part of its name."""
    text = f"{passage.earlier} {passage.asked} {passage.reply}"
    return bool(SHIPPING_WORDS.search(text) or ORDERING.search(text))


def is_private_matter(passage: Passage) -> bool:
    return "[order]" in passage.asked or bool(PRIVATE_MATTER.search(passage.reply))


def place_term(key: str) -> str:
    return f"@{key}"


def terms_of(passage: Passage, home: str | None) -> set[str]:
    """A private matter has no terms, so it is never retrieved, unless it tells of a new price."""
    if is_private_matter(passage) and not PRICE_CHANGE.search(passage.reply):
        return set()
    text = f"{passage.earlier} {passage.asked} {passage.reply}"
    marks = {
        HAS_MONEY: MONEY.search(passage.reply) or FREE.search(passage.reply),
        HAS_DURATION: DURATION.search(passage.reply),
        ABOUT_SHIPPING: SHIPPING_WORDS.search(text),
        LISTS_PLACES: ONLY_SOME_PLACES.search(passage.reply),
    }
    return {
        *(word for word in words(text) if len(word) <= MAX_TERM_LENGTH),
        *(mark for mark, present in marks.items() if present),
        *(place_term(mention.place.key) for mention in mentions(text, home)),
    }
