"""A check on the reader: words in a question that it passed over and that may matter.

"How much is the lamp shade" must not be answered with the price of the lamp.
"""

import re
from collections.abc import Iterable

from knowledge.everyday import unusual_words
from knowledge.names import EXTENSION, REGULAR, SIZE
from knowledge.values import CURRENCY, MONEY
from knowledge.words import fold, words

LINK = r"(?:in|with|as|and|or|plus|for|of|[&+])(?: the| an?| your| ur)?"
# Wherever these stand in a question, the plain price or rate is not what is asked for.
OTHER_TERMS = re.compile(
    r"\b(?:wholesale|bulk|trade price|dozen|student|discount\w*|repair\w*|engrav\w*|rent|hire|"
    r"personali[sz]\w*|second.?hand|returns?|outside|except|(?:on|for) (?:a )?(?:satur|sun)days?|"
    r"(?:with|incl\w*|plus) (?:shipping|delivery|postage|tax|vat)|the new one)\b",
    re.I,
)
LETTER_SIZE = re.compile(r"\bsize (x*[sml])\b")
AMOUNTS = re.compile(
    rf"{MONEY.pattern}|{CURRENCY.pattern}|\bset (?:me|us) back|(?<=\w )4 (?=the\b|\0)", re.I
)


def is_bare(clause: str) -> bool:
    """Whether a clause names nothing at all, like "and how much is it?"."""
    return not unusual_words(AMOUNTS.sub(" ", clause))


def unread_words(clause: str, read: Iterable[str | None], *, strict: bool) -> tuple[str, ...]:
    """Sizes and numbers outside the spans that were `read`, and unusual words beside them.

    With `strict`, unusual words count wherever they are.
    """
    for span in filter(None, read):
        clause = clause.replace(span, "\0")
    rest = fold(AMOUNTS.sub(" ", clause))
    beside = re.findall(rf"(\w+) (?=\0)|\0 (?!for |of )(?:{LINK} )?(\w+)|(\w+) {LINK} (?=\0)", rest)
    suspects = unusual_words(rest if strict else " ".join(word for pair in beside for word in pair))
    suspects = [word for word in suspects if word not in REGULAR] + OTHER_TERMS.findall(rest)
    suspects += LETTER_SIZE.findall(rest)
    return tuple(dict.fromkeys([*suspects, *filter(is_qualifier, words(rest))]))


def words_beside(story: str, product: str) -> tuple[str, ...]:
    """The unusual words that touch a product which is named outside the question itself."""
    before, _, after = (fold(part) for part in story.partition(product))
    left = re.search(r"(?:\w+ ){1,2}(?:\w+ of (?:the |your )?)?$", before)
    right = re.match(rf",? (?:{LINK} |the )?\w+(?: (?:g|kg|ml|oz|cm))?\b", after)
    return tuple(unusual_words(" ".join(found[0] for found in (left, right) if found)))


def is_qualifier(word: str) -> bool:
    return bool(SIZE.fullmatch(word) or EXTENSION.fullmatch(word)) and word not in ("plu", *REGULAR)


def unread_service(clause: str) -> tuple[str, ...]:
    """A kind of shipping that is not one of the known services, as in "pallet delivery"."""
    kinds = re.findall(r"(\w+) (?:shipping|delivery|postage)\b", fold(clause))
    return tuple(word for word in unusual_words(" ".join(kinds)) if word not in REGULAR)


def unread_destination(clause: str) -> tuple[str, ...]:
    """What follows "to" in a question in which the reader saw no destination."""
    return tuple(unusual_words(" ".join(re.findall(r"\bto (?:the )?(\w+)", clause, re.I))))


def unread_shop(clause: str) -> str | None:
    """The name that ends a question in which the reader saw no shop."""
    found = re.search(r"\b(?:on|in|at|from) ((?:[A-Z][\w'&-]* ?)+)\W*$", clause)
    return found[1].strip() if found and unusual_words(found[1]) else None
