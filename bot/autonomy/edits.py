"""Whether an agent's own words still say what the bot's draft said."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from bot.dialogue.turn import Claim
from knowledge.rulings import parse_value
from knowledge.values import (
    DURATION,
    FREE,
    HEDGE,
    MONEY,
    Money,
    Value,
    duration_at,
    is_own_currency,
    money_at,
    write_value,
)

PLEASANTRY = re.compile(
    r"\b(?:no (?:problem|worries|rush)|not a problem|(?:don'?t|do not) (?:hesitate|worry)|"
    r"feel free|can'?t wait|sorry (?:for|about|to keep))\b",
    re.I,
)
NO = re.compile(r"n't\b|\b(?:no|not|nope|never|cannot|dont|cant|unable|unfortunately)\b", re.I)
YES = re.compile(
    r"\b(?:yes|yep|yeah|sure|absolutely|of course|certainly|you can|you'll find|"
    r"we(?:'re| are| do| can| ship| deliver| post| send))\b",
    re.I,
)
DENIAL = re.compile(rf"(?:\bnot|n['’]t|no longer) (?:{MONEY.pattern}|free)", re.I)
TAKES_BACK = re.compile(r"\b(?:was|were|now|not|used to|instead|from|actually|correction)\b", re.I)


def is_upheld(claims: Sequence[Claim], draft: str, reply: str) -> bool | None:
    """None where every value is there, beside another that may or may not take its place."""
    if reply == draft:
        return True
    if not all(states(claim, reply, draft) for claim in claims):
        return False
    if DENIAL.search(reply):
        return False
    if set(_values(reply)) <= set(_values(draft)):
        return True
    return False if TAKES_BACK.search(reply) else None


def states(claim: Claim, reply: str, draft: str = "") -> bool:
    """Whether a reply has the claim's value. The draft's own yes and no are passed over."""
    value = parse_value(claim.topic, claim.value)
    if not isinstance(value, bool):
        return _has(reply, value) or (value is None and claim.value in reply)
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


def _values(text: str) -> list[Value]:
    found: list[Value | None] = [money_at(text, *each.span()) for each in MONEY.finditer(text)]
    found += [duration_at(text, *each.span()) for each in DURATION.finditer(text)]
    found += [Money(Decimal(0), None, "free")] * bool(FREE.search(PLEASANTRY.sub("", text)))
    return [each for each in found if each]


def _has(text: str, value: Value | None) -> bool:
    return any(each == value and _is_meant_alike(each, value) for each in _values(text))


def _is_meant_alike(one: Value, other: Value | None) -> bool:
    """Equal amounts may differ in their currency, or in a "from" before one of them."""
    if not (isinstance(one, Money) and isinstance(other, Money)):
        return True
    pair = one.currency, other.currency
    is_hedged_alike = bool(HEDGE.match(one.text)) == bool(HEDGE.match(other.text))
    return is_hedged_alike and (is_own_currency(*pair) or is_own_currency(*pair[::-1]))
