"""Digests that recognise a text without holding it. They are stored, so they cannot change."""

import hashlib
from datetime import datetime

import ftfy


def text_digest(text: str) -> str:
    """The same for a message as it was sent and as an export gives it back."""
    return hashlib.sha256(" ".join(ftfy.fix_text(text).split()).encode()).hexdigest()


def message_digest(account: str, text: str, said_at: datetime) -> str:
    """Exports have no message ids, so a message is known by its words and its second."""
    return text_digest(f"{account} {int(said_at.timestamp())} {text}")


def thread_digest(account: str, thread: str, sender: str, text: str) -> str:
    """For a copy of an export in which a spreadsheet has changed the times."""
    return text_digest(f"{account} {thread} {sender} {text}")
