"""Whether an agent's own words still say what the bot's draft said.

Where that cannot be told, there is no verdict: a guess would bias the record either way.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.dialogue.turn import Claim
from knowledge.statements.values.durations import durations_in
from knowledge.statements.values.money import FREE, Money, amounts_in, is_own
from knowledge.statements.values.types import Value, Wording, write_value
from knowledge.topics.registry import parse_value
from knowledge.words import words

PLEASANTRY = re.compile(
    r"\b(?:no (?:problem|worries|rush)|not a problem|(?:don'?t|do not) (?:hesitate|worry)|"
    r"feel free|can'?t wait|sorry (?:for|about|to keep))\b",
    re.I,
)
NO = re.compile(
    r"n't\b|\b(?:no|not|nope|never|cannot|dont|cant|unable|unfortunately|sorry|afraid|stopped|"
    r"paused|only|instead)\b",
    re.I,
)
YES = re.compile(
    r"\b(?:yes|yep|yeah|sure do|absolutely|of course|certainly|we do(?=[.!,]|$))", re.I
)
# Without a word for yes, this is one only where the subject is named too.
WE_DO = re.compile(
    r"\b(?:we (?:\w+ )?(?:ship|deliver|post|send)|find us|stocked|sold|available)\b", re.I
)
TAKES_BACK = re.compile(
    r"(?:\bnot|n't|no longer|\bwas|\bwere|used to be|down from|up from) $", re.I
)
HEDGED = re.compile(r"\b(?:(from|start(?:s|ing)? at)|about|around|roughly|up to) $", re.I)
LINK = re.compile(r"https?://\S+")
NARROWS = re.compile(
    r"\b(?:only(?! \W?\d)|unless|except|excl(?:\.|uding)|plus|per|until|"
    r"provided|as long as|minimum)\b",
    re.I,
)
NUMBER = re.compile(r"\d+(?:[.,]\d+)?")


def is_upheld(claims: Sequence[Claim], draft: str, reply: str) -> bool | None:
    if reply == draft:
        return True
    found = [_finding(claim, _plain(reply), _plain(draft)) for claim in claims]
    if False in found or any(changes_condition(each, reply, draft) for each in claims):
        return False
    drafted, given = _values(draft), _values(reply)
    has_more = any(not _has(draft, each) for each in given) or _numbers(reply) - _numbers(draft)
    # Two values in another order may have changed places.
    is_in_order = [*dict.fromkeys(given)] == [
        each for each in dict.fromkeys(drafted) if each in given
    ]
    return True if None not in found and is_in_order and not has_more else None


def states(claim: Claim, reply: str, draft: str = "") -> bool:
    return bool(_finding(claim, _plain(reply), _plain(draft)))


def disputes(claim: Claim, reply: str) -> bool:
    """Whether a reply gives something else instead, and does not just put the answer off."""
    value = parse_value(claim.topic, claim.value)
    has_a_value = isinstance(value, bool | Wording) or any(
        type(v) is type(value) for v in _values(reply)
    )
    return has_a_value and _finding(claim, _plain(reply), "") is False


def changes_condition(claim: Claim, reply: str, draft: str) -> bool:
    """Whether it keeps the value, but drops or changes its condition, or seems to set one."""
    is_dropped = not set(words(claim.condition or "")) <= set(words(reply))
    narrowing = ({each.lower() for each in NARROWS.findall(_plain(t))} for t in (reply, draft))
    return states(claim, reply, draft) and (is_dropped or bool(set.difference(*narrowing)))


def given_instead(claim: Claim, reply: str, draft: str) -> list[str]:
    """The values of the claim's type that the reply has and the draft had not."""
    if isinstance(parse_value(claim.topic, "yes"), bool):
        stance = _stance(_plain(reply), claim.subject)
        return [] if stance is None or write_value(stance) == claim.value else [write_value(stance)]
    new = dict.fromkeys(each for each in _values(reply) if not _has(draft, each))
    written = (
        each.hedge + each.text if isinstance(each, Money) else write_value(each) for each in new
    )
    parsed = ((text, parse_value(claim.topic, text)) for text in written)
    return [text for text, own in parsed if own is not None and not isinstance(own, Wording)]


def _finding(claim: Claim, reply: str, draft: str) -> bool | None:
    value = parse_value(claim.topic, claim.value)
    if isinstance(value, bool):
        if draft and draft in reply and not NO.search(reply.replace(draft, "")):
            return True
        stance = _stance(reply, claim.subject)
        return None if stance is None else stance == value
    if isinstance(value, Wording):
        own = _plain(claim.value)
        other_number = _numbers(own) and _numbers(reply) - _numbers(own)
        other_value = _values(own) and any(not _has(own, each) for each in _values(reply))
        return True if own in reply else False if other_number or other_value else None
    if value is None:
        return claim.value in reply
    starts = (start for each, start, _ in _found(reply) if each == value)
    return _has(reply, value) and not any(TAKES_BACK.search(reply[:start]) for start in starts)


def _stance(reply: str, subject: str) -> bool | None:
    """None where it is mixed or not given."""
    is_named = set(words(subject)) <= set(words(reply))
    if not NO.search(reply):
        return True if YES.search(reply) or (is_named and WE_DO.search(reply)) else None
    return None if YES.search(reply) or re.search(r"\b(?:but|sure|check)\b", reply) else False


def _plain(text: str) -> str:
    return PLEASANTRY.sub("", LINK.sub("", text).replace("’", "'"))


def _numbers(text: str) -> set[str]:
    """Those that are part of no amount and no time."""
    text = LINK.sub("", text)
    spans = [(start, end) for _, start, end in _found(text)]
    numbers = NUMBER.finditer(text)
    return {each[0] for each in numbers if not any(a <= each.start() < b for a, b in spans)}


def _values(text: str) -> list[Value]:
    """In the order that they are given."""
    return [value for value, _, _ in _found(_plain(text))]


def _found(text: str) -> list[tuple[Value, int, int]]:
    found: list[tuple[Value, int, int]] = list(durations_in(text))
    found += [(FREE, *each.span()) for each in re.finditer(r"\bfree\b", text, re.I)]
    for money, start, end in (each for each in amounts_in(text) if each[0].sign):
        hedged = HEDGED.search(text[:start])
        hedge = ("from " if hedged[1] else "about ") if hedged else ""
        found.append((replace(money, hedge=hedge), start, end))
    return sorted(found, key=lambda each: each[1])


def _has(text: str, value: Value) -> bool:
    return any(each == value and _is_meant_alike(each, value) for each in _values(text))


def _is_meant_alike(one: Value, other: Value) -> bool:
    """Equal amounts may differ in their currency."""
    if isinstance(one, Money) and isinstance(other, Money):
        return is_own(one.sign, other.sign)
    return True
