"""What the platforms allow a reply to be, and for how long. Times are in the zone of `now`."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.home.settings import Account

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
WINDOW, HUMAN_AGENT_WINDOW = DAY, 7 * DAY
COMMENT_WINDOW = 7 * DAY
MESSENGER_CHARACTERS = 1999
INSTAGRAM_BYTES = 1000


@dataclass(frozen=True)
class TimeLeft:
    """`words` hold until `changes_at`, or for good if that is None."""

    words: str
    changes_at: datetime | None = None


def text_problem(platform: str, text: str) -> str | None:
    """Why the platform would refuse this text, in words for an agent."""
    if not text.strip():
        return "The reply is empty."
    if platform == "instagram" and (size := len(text.encode())) > INSTAGRAM_BYTES:
        return f"Too long for Instagram: {size} bytes of {INSTAGRAM_BYTES}. An emoji takes four."
    if len(text) > MESSENGER_CHARACTERS:
        return f"Too long for Messenger: {len(text)} characters of {MESSENGER_CHARACTERS}."
    return None


def windows(account: Account | None, *, by_person: bool = True) -> tuple[timedelta, ...]:
    """The second is for the human-agent tag, which the bot may never use."""
    has_tag = by_person and account and account.human_agent
    return (WINDOW, HUMAN_AGENT_WINDOW) if has_tag else (WINDOW,)


def window_problem(
    account: Account | None, customer_wrote_at: datetime | None, now: datetime, *, by_person: bool
) -> str | None:
    longest = windows(account, by_person=by_person)[-1]
    if customer_wrote_at and now - customer_wrote_at < longest:
        return None
    if not customer_wrote_at:
        return "The customer has sent no DM, and a comment takes one reply, within 7 days."
    age = "24 hours" if longest == WINDOW else "7 days"
    return f"The customer last wrote over {age} ago. Try Meta's own inbox."


def comment_time_left(written_at: datetime, now: datetime) -> TimeLeft | None:
    """None once it is too late for a private reply."""
    if (end := written_at + COMMENT_WINDOW) <= now:
        return None
    until = f"{end.astimezone(now.tzinfo):%d %b %H:%M %Z}"
    return TimeLeft(f"One private reply can be sent, until {until}. Nothing is public.", end)


def needs_tag(customer_wrote_at: datetime | None, now: datetime) -> bool:
    return not customer_wrote_at or now - customer_wrote_at >= WINDOW


def time_left(
    account: Account | None, customer_wrote_at: datetime | None, now: datetime
) -> TimeLeft:
    for window in windows(account):
        if customer_wrote_at and (left := (end := customer_wrote_at + window) - now) > timedelta():
            unit, name = (DAY, "d") if left > DAY else (HOUR, "h")
            whole = (left - timedelta.resolution) // unit
            amount = f"{whole} {name}" if whole else "Under 1 h"
            how = "" if window == WINDOW else " with the human-agent tag"
            until = f"{end.astimezone(now.tzinfo):%d %b %H:%M %Z}"
            return TimeLeft(f"{amount} left to reply{how}, until {until}.", end - whole * unit)
    return TimeLeft(window_problem(account, customer_wrote_at, now, by_person=True) or "")
