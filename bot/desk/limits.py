"""What the platforms allow a reply to be, and for how long."""

from datetime import datetime, timedelta

WINDOW = timedelta(hours=24)
MESSENGER_CHARACTERS = 2000
INSTAGRAM_BYTES = 1000


def text_problem(platform: str, text: str) -> str | None:
    """Why the platform would refuse this text, in words for an agent."""
    if not text.strip():
        return "The reply is empty."
    if platform == "instagram" and (size := len(text.encode())) > INSTAGRAM_BYTES:
        return f"Too long for Instagram: {size} bytes of {INSTAGRAM_BYTES}. An emoji takes four."
    if len(text) > MESSENGER_CHARACTERS:
        return f"Too long for Messenger: {len(text)} characters of {MESSENGER_CHARACTERS}."
    return None


def window_problem(customer_wrote_at: datetime | None, now: datetime) -> str | None:
    if customer_wrote_at and now - customer_wrote_at < WINDOW:
        return None
    return "The customer last wrote over 24 hours ago. Reply from Meta's own inbox."
