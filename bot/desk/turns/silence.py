"""When the bot keeps silent, and when it says that a person will reply."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.desk.kinds import Hold
from bot.home.office import Office
from bot.home.sentences import AWAY
from knowledge.topics.phrasebook import Phrasebook

# How long a customer whose card was dismissed counts as told that a person will reply.
TOLD_FOR = timedelta(hours=24)


@dataclass(frozen=True)
class Circumstances:
    """`unearned` is what `earned` mode has against the reply."""

    mode: str
    taken_over: bool
    is_paused: bool
    has_waiting: bool
    unearned: Hold | None


def reason_for_silence(now: Circumstances) -> Hold | None:
    reasons = {
        Hold.SUGGEST_MODE: now.mode == "suggest",
        Hold.TAKEN_OVER: now.taken_over,
        Hold.PAUSED: now.is_paused,
        Hold.UNPROVEN: now.unearned is Hold.UNPROVEN,
        Hold.EARLIER_WAITS: now.has_waiting,
    }
    return next((reason for reason, applies in reasons.items() if applies), now.unearned)


def is_owed_notice(told_at: datetime | None, silence: Hold | None, now: datetime) -> bool:
    if told_at is None:
        return silence in (None, Hold.EARLIER_WAITS)
    return silence is None and now - told_at > TOLD_FOR


def away(office: Office | None, now: datetime, say: Phrasebook) -> str:
    opening = office and office.next_opening(now)
    if not opening:
        return ""
    days = (opening.date() - now.astimezone(opening.tzinfo).date()).days
    day = f"{opening:%A}" if days < 7 else f"{opening.day} {opening:%B}"
    zone = f"{opening:%Z}" if f"{opening:%Z}".isalpha() else f"UTC{opening:%Z}"
    return " " + say(AWAY, time=f"{opening:%H:%M} {zone}", day=day)
