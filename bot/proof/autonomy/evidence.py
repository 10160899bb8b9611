"""What a run of verdicts shows about an error rate, however often it is looked at.

The evidence against "the rate is at the limit or above" is a mixture of likelihood ratios. If that
is true, the chance that it ever reaches 20 is at most 1 in 20 (Ville's inequality).
"""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from itertools import count
from math import exp, log, log1p

from bot.desk.kinds import Hold
from bot.dialogue.turn import Decision, Turn

ENOUGH = 20
# True rates that a good topic may have, as shares of the limit, each with its weight.
HOPES = {0.0: 0.45, 0.1: 0.25, 0.25: 0.2, 0.5: 0.1}
# A long clean record would hide a turn for the worse. So once a topic has been promoted, a CUSUM
# weighs twice the limit against half of it, and its alarm wipes the record.
ALARM = 2.5


@dataclass(frozen=True)
class Record:
    """`suspicion` is the CUSUM, and None until the record has first been enough."""

    verdicts: int = 0
    errors: int = 0
    suspicion: float | None = None


def is_proven(record: Record, limit: float) -> bool:
    errors, clean = record.errors, record.verdicts - record.errors
    logs = (
        log(weight)
        + (errors and errors * log(share))
        + clean * (log1p(-share * limit) - log1p(-limit))
        for share, weight in HOPES.items()
        if share or not errors
    )
    return sum(exp(min(each, ENOUGH)) for each in logs) >= ENOUGH


def with_verdict(record: Record, limit: float, *, is_right: bool) -> Record:
    suspicion = record.suspicion
    if suspicion is None and is_proven(record, limit):
        suspicion = 0.0
    if suspicion is not None:
        step = log1p(-2 * limit) - log1p(-limit / 2) if is_right else log(4)
        if (suspicion := max(0.0, suspicion + step)) >= ALARM:
            return Record()
    return Record(record.verdicts + 1, record.errors + (not is_right), suspicion)


def upper_bound(record: Record) -> float:
    """The lowest limit that the record proves, or 1."""
    low, high = 0.0, 1.0
    for _ in range(20):
        middle = (low + high) / 2
        low, high = (low, middle) if is_proven(record, middle) else (middle, high)
    return high


def still_needed(record: Record, limit: float) -> int:
    """How many more verdicts it takes, if all are clean."""
    later = (Record(record.verdicts + more, record.errors) for more in count())
    return next(each.verdicts for each in later if is_proven(each, limit)) - record.verdicts


def hold_for(turn: Turn, proven: Set[str], is_drawn: bool) -> Hold | None:
    """Small talk and notices have no topic, and wait for the account's first."""
    topics: Sequence[str | None] = ()
    if turn.decision is Decision.ANSWER:
        topics = [claim.topic for claim in turn.claims]
    elif turn.decision is Decision.CLARIFY:
        topics = [turn.state.get("topic")]
    if not (proven and all(each in proven for each in topics)):
        return Hold.UNPROVEN
    return Hold.AUDIT if is_drawn and turn.decision is Decision.ANSWER else None
