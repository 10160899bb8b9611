"""The greeting and the sign-off that a brand uses most, in a form that a bot can truthfully use."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ingest.cleaning.templates import BIDS_FAREWELL, GREETS, Template, edges

# True only at some times, of some customers, or of a person.
NOT_ALWAYS = re.compile(
    r"morning|afternoon|evening|night|weekend|holiday|christmas|year|day\b(?<!g'day)|wait|patien|"
    r"\b(?:i|i'm|i'll|me|my|here|again|back|order\w*|dm|sir|madam)\b",
    re.I,
)


@dataclass(frozen=True)
class Voice:
    greeting: str = ""
    sign_off: str = ""


def learn_voice(replies: Iterable[str], templates: Counter[Template], account: str) -> Voice:
    found = [edges(reply, templates) for reply in replies]
    own = re.sub(r"[\W_]", "", account.lower())
    greetings = [_first_sentence(opening) for opening, _ in found if GREETS.match(opening)]
    sign_offs = [_unsigned(closing, own) for _, closing in found]
    sign_offs = [each for each in sign_offs if BIDS_FAREWELL.search(each)]
    return Voice(_commonest(greetings, own), _commonest(sign_offs, own))


def _first_sentence(opening: str) -> str:
    """What follows it begins with a capital, so a comma will not do."""
    return re.sub(r"(?<=\w)[\s,:–—-]*$", "!", re.sub(r"(?<=[.!?]) \w.*", "", opening, flags=re.S))


def _unsigned(closing: str, own: str) -> str:
    """Without the agent's name in "Cheers, Sam" or "Stay warm - sam"."""
    signed = re.fullmatch(r"(.+?)(?:[,\n]| [-–—~]) ?(\w+)\W*", closing, re.S)
    return signed[1] if signed and signed[2].lower() not in own else closing


def _commonest(wordings: Sequence[str], own: str) -> str:
    counts = Counter(" ".join(each.split()) for each in wordings if not NOT_ALWAYS.search(each))
    nameless = (each for each in counts if not _names_someone(each, own))
    return max(nameless, key=lambda each: (counts[each], each), default="")


def _names_someone(wording: str, own: str) -> bool:
    capitalised = re.findall(r"(?<=\W)[A-Z]\w*", wording)
    return any(w.lower() not in own and not BIDS_FAREWELL.fullmatch(w) for w in capitalised)
