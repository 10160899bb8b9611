"""Whether an agent's own words still say what the bot's draft said."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.dialogue.turn import Claim
from knowledge.rulings import parse_value
from knowledge.values import (
    DURATION,
    FREE,
    MONEY,
    Money,
    Value,
    amount_in,
    duration_at,
    write_value,
)

PLEASANTRY = re.compile(
    r"\b(?:no (?:problem|worries|rush)|not a problem|(?:don'?t|do not) (?:hesitate|worry)|"
    r"can'?t wait|sorry (?:for|about|to keep))\b",
    re.I,
)
NO = re.compile(r"n't\b|\b(?:no|not|nope|never|cannot|dont|cant|unable|unfortunately)\b", re.I)
YES = re.compile(
    r"\b(?:yes|yep|yeah|sure|absolutely|of course|certainly|you can|you'll find|"
    r"we(?:'re| are| do| can| ship| deliver| post| send))\b",
    re.I,
)
TAKES_BACK = re.compile(r"\b(?:was|were|now|not|used to|instead|from|actually|correction)\b", re.I)


def is_upheld(claims: Sequence[Claim], draft: str, reply: str) -> bool | None:
    """None where every value is there, beside another that may or may not take its place."""
    if reply == draft:
        return True
    if not all(states(claim, reply, draft) for claim in claims):
        return False
    if _values(reply) <= _values(draft):
        return True
    return False if TAKES_BACK.search(reply) else None


def states(claim: Claim, reply: str, draft: str = "") -> bool:
    """Whether a reply has the claim's value. The draft's own yes and no are passed over."""
    value = parse_value(claim.topic, claim.value)
    if not isinstance(value, bool):
        return value in _values(reply) or (value is None and claim.value in reply)
    own, drafted = (PLEASANTRY.sub("", text.replace("’", "'")) for text in (reply, draft))
    if not value:
        return bool(NO.search(own))
    return bool(YES.search(own)) and len(NO.findall(own)) <= len(NO.findall(drafted))


def disputes(claim: Claim, reply: str) -> bool:
    """Whether a reply has another value of the claim's kind instead, and not just none."""
    value = parse_value(claim.topic, claim.value)
    if isinstance(value, bool):
        return states(replace(claim, value=write_value(not value)), reply)
    return not states(claim, reply) and any(type(each) is type(value) for each in _values(reply))


def _values(text: str) -> set[Value | None]:
    amounts = [amount_in(each) for each in MONEY.findall(text) + ["0"] * bool(FREE.search(text))]
    money: set[Value | None] = {Money(each, None, "") for each in amounts if each is not None}
    return money | {duration_at(text, *found.span()) for found in DURATION.finditer(text)}
