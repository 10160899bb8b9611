"""A check on the reader: words in a question that it passed over and that may matter.

"How much is the lamp shade" must not be answered with the price of the lamp.
"""

import re
from collections.abc import Iterable

from knowledge.names import EXTENSION, REGULAR, SIZE
from knowledge.values import CURRENCY, MONEY
from knowledge.words import correct, fold, words

_ORDINARY = """
    about actual actually address again also am any anyone approx are around arrive as ask asking
    at atm available average back basic be because been before btw but buy by can charge charging
    checkout cheers come cost costing could curious currently d damage days dear deliver delivery
    did dm do does domestic door each estimated exact exactly expected extra fast find flat free
    from get getting give go goes going gonna good got guys has have he hello help her here hey hi
    his hiya hm hmu home house how howmuch hw i id if ill im info is it item its ive just kindly
    know let like lmk lol long looking many may mch me mean meant mine minimum mo moment much my
    need new no normally not now nowadays offer oh ok okay on or order out over pay please pls plz
    post postage pp price priced pricing product question quick r rate really remind retail right
    rn roughly rrp run s say see sell selling set she ship shipping should so some sorry spend
    still take tell than thank thanks that thats them then there these they thing this those thx
    tia time to today too total ty typical u um up us usual usually wanna want was wat we well were
    what whats when which will wondering work wot would x xx xxx ya yall yeah yes yet yo you
"""
LINK = r"(?:in|with|as|and|or|plus|for|of|[&+])(?: the| an?| your| ur)?"
# Wherever these stand in a question, the plain price or rate is not what is asked for.
OTHER_TERMS = re.compile(
    r"\b(?:wholesale|bulk|trade price|dozen|student|discount\w*|repair\w*|engrav\w*|rent|hire|"
    r"personali[sz]\w*|second.?hand|returns?|outside|except|(?:on|for) (?:a )?(?:satur|sun)days?|"
    r"(?:with|incl\w*|plus) (?:shipping|delivery|postage|tax|vat)|the new one)\b",
    re.I,
)
ORDINARY = frozenset(words(_ORDINARY))
AMOUNTS = re.compile(rf"{MONEY.pattern}|{CURRENCY.pattern}|\bset (?:me|us) back|\b4 (?=\w)", re.I)


def is_bare(clause: str) -> bool:
    """Whether a clause names nothing at all, like "and how much is it?"."""
    return not _unusual(AMOUNTS.sub(" ", clause))


def unread_words(clause: str, read: Iterable[str | None], *, strict: bool) -> tuple[str, ...]:
    """Sizes and numbers outside the spans that were `read`, and unusual words beside them.

    With `strict`, unusual words count wherever they are.
    """
    for span in filter(None, read):
        clause = clause.replace(span, "\0")
    rest = fold(AMOUNTS.sub(" ", clause))
    beside = re.findall(rf"(\w+) (?=\0)|\0 (?!for |of )(?:{LINK} )?(\w+)|(\w+) {LINK} (?=\0)", rest)
    suspects = _unusual(rest if strict else " ".join(word for pair in beside for word in pair))
    qualifiers = [w for w in words(rest) if SIZE.fullmatch(w) or EXTENSION.fullmatch(w)]
    suspects = [word for word in suspects if word not in REGULAR] + OTHER_TERMS.findall(rest)
    return tuple(
        dict.fromkeys(suspects + [word for word in qualifiers if word not in ("plu", *REGULAR)])
    )


def unread_service(clause: str) -> tuple[str, ...]:
    """A kind of shipping that is not one of the known services, as in "pallet delivery"."""
    kinds = re.findall(r"(\w+) (?:shipping|delivery|postage)\b", fold(clause))
    return tuple(word for word in _unusual(" ".join(kinds)) if word not in REGULAR)


def unread_destination(clause: str) -> tuple[str, ...]:
    """What follows "to" in a question in which the reader saw no destination."""
    return tuple(_unusual(" ".join(re.findall(r"\bto (?:the )?(\w+)", clause, re.I))))


def _unusual(text: str) -> list[str]:
    return [word for word in words(text) if correct(word, ORDINARY) not in ORDINARY]
