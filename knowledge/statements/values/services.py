"""The names of shipping services, so that two wordings of one service share a fact."""

import re

from knowledge.statements.records import STANDARD
from knowledge.words import words

FASTER = {
    "next-day": r"next[ -]?(?:working |business )?day|\b1[ -]day",
    "same-day": r"same[ -]?day",
    "overnight": r"overnight",
    "express": r"express|expedit|\brush|\b(?:2|two)[ -]day|\b(?:fast|quick)",
    "priority": r"priority|(?:first|1st) class",
}
OTHERS = {"economy": r"economy|(?:second|2nd) class", STANDARD: r"standard|regular|normal|ordinary"}
GENERIC = {"shipping", "delivery", "post", "postage", "option", "service", "by"}


def names_the_standard(text: str) -> bool:
    return bool(re.search(rf"\b(?:{OTHERS[STANDARD]})\b", text, re.I))


def service_named(text: str) -> str:
    known = (name for name, wording in (FASTER | OTHERS).items() if re.search(wording, text, re.I))
    own = " ".join(word for word in words(text) if word not in GENERIC)
    return next(known, own or STANDARD)
