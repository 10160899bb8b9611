"""What counts as said in a thread from Meta, the same for its archive and its API."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

import ftfy

from ingest.records import MAX_MESSAGE_CHARACTERS, TOO_LONG, Message

NO_TEXT = "no text (a photo, sticker or share)"
UNSENT = "unsent"
NOTICE = "a reaction, call or system line"
IN_A_GROUP = "in a group thread"

# Lines that Meta writes itself, after the name of whoever did the thing.
ATTACHED = r"(?:sent|shared) (?:an?|\d+) (?:attachment|photo|video|link|sticker|gif|file|story"
ATTACHED += r"|post|reel|product|location|voice message)s?|replied to (?:an ad|a post|your story)"
ATTACHED += r"|mentioned you in their story|reacted \S{1,16} to your story"
WITHDRAWN = r"unsent a message|this message was unsent"
NOTICES = (
    r"liked a message|reacted \S{1,16} to your message"
    r"|(?:started|missed) (?:an?|your) (?:audio |video )?(?:call|chat)(?: from .*)?"
    r"|(?:the )?(?:audio|video) (?:call|chat) ended|called you|changed the (?:chat )?theme.*"
    r"|(?:are now connected|can now message and call each other)\b.*"
    r"|wasn't notified about this message.*|assigned this conversation to .*"
)
SYSTEM_LINE = re.compile(
    rf"(?:(?P<who>.{{1,80}}?) )??(?:(?P<attached>{ATTACHED})|(?P<unsent>{WITHDRAWN})|{NOTICES})\.?",
    re.I,
)


class Said(NamedTuple):
    """`left_out` says why a message has no text that is worth keeping.

    It `points` where it shows or answers something that is not in the text, such as a story.
    `points_at` says what, where that is known.
    """

    sender: str
    sent_at: datetime
    text: str
    left_out: str | None
    points: bool = False
    points_at: str | None = None


def read_said(
    sender: str, sent_at: datetime, content: str, *, attached: bool = False, sticker: bool = False
) -> Said:
    if len(content) > MAX_MESSAGE_CHARACTERS:
        return Said(sender, sent_at, "", TOO_LONG)
    text = tidied(content)
    left_out = _why_left_out(sender, text)
    points = (attached or left_out == NO_TEXT) and not sticker
    return Said(sender, sent_at, "" if left_out else text, left_out, points)


def tidied(text: str) -> str:
    """Trimmed, in NFC, and without the broken characters that a database refuses."""
    return ftfy.fix_text(text, fix_encoding=False, uncurl_quotes=False, unescape_html=False).strip()


def worth_keeping(
    thread: Iterable[Message], pointing: Mapping[Message, str | None]
) -> Iterator[Message]:
    """The messages with text, and a blank where a customer points or has a turn without any.

    Without it, the price of what a photo shows would join the reply to the question before.
    """
    turns = split_turns(thread)
    for turn in turns:
        is_answered = not turn[0].from_brand and turn is not turns[-1]
        if is_answered and not any(message.text for message in turn):
            yield replace(turn[-1], points_at=pointing.get(turn[-1]))
            continue
        for message in turn:
            if is_answered and message in pointing:
                yield replace(message, text="", points_at=pointing[message])
            if message.text:
                yield message


def split_turns(thread: Iterable[Message]) -> list[list[Message]]:
    return [list(turn) for _, turn in groupby(thread, key=lambda message: message.from_brand)]


def _why_left_out(sender: str, text: str) -> str | None:
    if not text:
        return NO_TEXT
    line = SYSTEM_LINE.fullmatch(text)
    # "We sent a link." is the brand's own sentence.
    if not line or not (line["who"] in (None, "You") or _is_called(sender, line["who"])):
        return None
    return NO_TEXT if line["attached"] else UNSENT if line["unsent"] else NOTICE


def _is_called(sender: str, who: str) -> bool:
    """By the whole name, the first name or a handle."""
    return f"{sender} ".startswith(f"{who} ") or bool(re.fullmatch(r"\w+[._\d][\w.]*", who))
