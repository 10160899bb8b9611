"""How people type: slips and letter case."""

import re
from random import Random

_WORD = re.compile(r"(?<![\w{\[.$])[a-z]{4,}")
_SENTENCE_START = re.compile(r"(?:^|(?<=[.!?] ))[a-z]")


def typo(text: str, rng: Random) -> str:
    """Drop, double or swap a letter of one word. Slot names and labels are left alone."""
    words = list(_WORD.finditer(text))
    if not words:
        return text
    word = rng.choice(words)
    at = rng.randrange(word.start() + 1, word.end() - 1)
    first, second = text[at], text[at + 1]
    slip = rng.choice([second, first + first + second, second + first])
    return text[:at] + slip + text[at + 2 :]


def lower(text: str) -> str:
    """Lower-case without moving any offset."""
    lowered = text.lower()
    return lowered if len(lowered) == len(text) else text


def sentence_case(text: str) -> str:
    return _SENTENCE_START.sub(lambda match: match[0].upper(), text)
