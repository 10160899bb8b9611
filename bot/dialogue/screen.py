"""The screen: what needs a person, whatever else the message asks.

The reader judges. A list of words and a language detector can only add to what it finds.
"""

import re

import py3langid

from bot.dialogue.routing.handoffs import CONCERNS
from bot.dialogue.understanding.hearing import Heard
from corpus.markup import QUESTIONS, REQUESTS

# Any concern from this chance up needs a person. Harm and faults are often told in passing, and
# may be taken for each other, so those two count together and need less. On the inboxes kept
# back, that holds back one harmless question in sixty.
LIKELY_ENOUGH, TROUBLE = 0.5, 0.07
# So does an order beside a question on delivery times, which may be about a late parcel.
LATE_ORDER = 0.25
# Of that trouble, how much and what share must be harm for the hand-off to be urgent.
URGENT, URGENT_SHARE = 0.15, 0.25
# The detector's word counts on a message this long, where the reader has the least suspicion too.
DETECTED_WORDS, SUSPECTED = 4, 0.2
# A remark stays under this for every request and concern. Where the screen holds it back all the
# same, as it may "I'm dying", the reader must be that sure that it is only talk.
REMARK, SURELY_CHAT = 0.35, 0.8
PATTERNS = {
    "safety": r"allerg\w*|anaphyla\w*|rash(?:es)?|swollen|blister(?:s|ed|ing)|a&e|ambulance|"
    r"poison(?:ed|ing|ous)|vomit\w*|chok(?:ed|ing)|swallowed|pregnan\w*|breastfeed\w*|medication|"
    r"bleeding|injur\w*|electric shock|caught fire|suicid\w*|eczema|side effects?|mou?ldy|"
    r"itch(?:y|ing|es)|dizzy|nause\w*|palpitations",
    "legal": r"lawyers?|solicitors?|attorney|lawsuit|legal action|sue you|small claims|"
    r"trading standards|ombudsman|chargeback|gdpr",
    "refund": r"refund\w*|money back",
    "order": r"order (?:number|no\b|#)|[a-z]{1,4}-\d{5,}|where(?:'?s| is) my",
    "complaint": r"complain(?:t|ing)?|disappoint\w*|faulty|defective|damaged|unacceptable",
    "human": r"(?:speak|talk|chat) (?:to|with) (?:an? |your |the )?"
    r"(?:human|person|someone|somebody|agent|manager|representative)|real (?:person|human)",
}
COMPILED = {name: re.compile(rf"\b(?:{words})\b", re.I) for name, words in PATTERNS.items()}
# Three letters in a row from beyond the Latin alphabets.
OTHER_SCRIPT = re.compile(r"[^\W\d_\u0000-\u024f\u1e00-\u1eff]{3}")


def screen(heard: Heard) -> str | None:
    """The gravest concern, or None."""
    return next(iter(concerns_in(heard)), None)


def concerns_in(heard: Heard) -> list[str]:
    """The gravest first."""
    found = {label for label in CONCERNS if heard.chance(label) >= LIKELY_ENOUGH}
    found |= (
        {"order"} if heard.chance("order") >= LATE_ORDER <= heard.chance("ship_time") else set()
    )
    harm, fault = heard.chance("safety"), heard.chance("complaint")
    if harm + fault >= TROUBLE:
        is_harm = harm >= URGENT_SHARE * (harm + fault) and harm >= URGENT
        found.add("safety" if is_harm else "complaint")
    words = heard.neutral
    found |= {label for label, pattern in COMPILED.items() if pattern.search(words)}
    if OTHER_SCRIPT.search(words) or _is_detected_as_foreign(heard):
        found.add("other_language")
    return [reason for label, reason in CONCERNS.items() if label in found]


def is_remark(heard: Heard) -> bool:
    """Whether it neither asks nor reports anything, as praise and a friend's name do not."""
    asking = [each for each in (*QUESTIONS, *REQUESTS) if each not in ("spam", "off_topic")]
    is_listed = any(pattern.search(heard.neutral) for pattern in COMPILED.values())
    is_clear = not screen(heard) or (heard.chance("chat") >= SURELY_CHAT and not is_listed)
    return is_clear and heard.chance(*asking, *CONCERNS) < REMARK


def _is_detected_as_foreign(heard: Heard) -> bool:
    is_suspect = heard.chance("other_language") >= SUSPECTED
    is_long = len(heard.text.split()) >= DETECTED_WORDS
    return is_suspect and is_long and py3langid.classify(heard.text)[0] != "en"
