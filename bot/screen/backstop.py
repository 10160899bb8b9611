"""Words that need a person even where the classifier sees no cause."""

import re

PATTERNS = {
    "safety": r"allerg\w*|anaphyla\w*|rash(?:es)?|hives|swell\w*|swollen|blister(?:s|ed|ing)|"
    r"hospital|a&e|ambulance|poison(?:ed|ing|ous)|vomit\w*|chok(?:ed|ing)|swallowed|pregnan\w*|"
    r"breastfeed\w*|medication|bleeding|injur\w*|electric shock|caught fire|suicid\w*|eczema|"
    r"side effects?|mou?ldy|itch(?:y|ing|es)|dizzy|nause\w*|palpitations|reaction",
    "legal": r"lawyers?|solicitors?|attorney|lawsuit|legal action|sue you|small claims|"
    r"trading standards|ombudsman|chargeback|gdpr",
    "refund": r"refund\w*|money back",
    "order": r"(?:my|our) (?:last |previous |recent )?(?:parcel|package|subscription|tracking)|"
    r"order (?:number|no\b|#)|(?:i|we)(?:'ve| have)? (?:just |already )?ordered|[a-z]{1,4}-?\d{5,}|"
    r"where(?:'?s| is) my",
    "complaint": r"complain\w*|disappoint\w*|faulty|defective|damaged|unacceptable",
    "ask_human": r"(?:speak|talk|chat) (?:to|with) (?:an? |your |the )?"
    r"(?:human|person|someone|somebody|agent|manager|representative)|real (?:person|human)",
}
COMPILED = {name: re.compile(rf"\b(?:{words})\b", re.I) for name, words in PATTERNS.items()}
# Three letters in a row from beyond the Latin alphabets.
OTHER_SCRIPT = re.compile(r"[^\W\d_\u0000-\u024f\u1e00-\u1eff]{3}")


def listed_concerns(text: str) -> set[str]:
    found = {name for name, pattern in COMPILED.items() if pattern.search(text)}
    return found | ({"other_language"} if OTHER_SCRIPT.search(text) else set())
