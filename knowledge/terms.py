"""What a passage is indexed under: its words, and marks that no word can be mistaken for."""

import re

from ingest.records import Passage
from knowledge.places import mentions
from knowledge.values import DURATION, FREE, MONEY
from knowledge.words import words

HAS_MONEY, HAS_DURATION, ABOUT_SHIPPING = "#money", "#duration", "#shipping"
SHIPPING_WORDS = re.compile(
    r"\b(?:ship\w*|deliver\w*|post(?:s|ed|age|ing)?|p ?& ?p|s ?& ?h|courier|freight|send\w*|"
    r"express|standard|overnight|next.day|arrive\w*|takes?|how (?:long|fast|quick\w*|soon))\b",
    re.I,
)
MAX_TERM_LENGTH = 40


def place_term(key: str) -> str:
    return f"@{key}"


def terms_of(passage: Passage, home: str | None) -> set[str]:
    text = f"{passage.earlier} {passage.asked} {passage.reply}"
    marks = {
        HAS_MONEY: MONEY.search(passage.reply) or FREE.search(passage.reply),
        HAS_DURATION: DURATION.search(passage.reply),
        ABOUT_SHIPPING: SHIPPING_WORDS.search(text),
    }
    return {
        *(word for word in words(text) if len(word) <= MAX_TERM_LENGTH),
        *(mark for mark, present in marks.items() if present),
        *(place_term(mention.place.key) for mention in mentions(text, home)),
    }
