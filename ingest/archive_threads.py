"""The threads of Meta's archive, put together from their files.

Meta publishes no schema. The second name of a key is that of the download of encrypted chats.
"""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Annotated, Any, NamedTuple

import ftfy
from pydantic import AfterValidator, AliasChoices, BaseModel, Field, ValidationError

from ingest.archive_files import SHARD, ThreadFile
from ingest.records import MAX_MESSAGE_CHARACTERS, TOO_LONG, ExportError

NO_TEXT = "no text (a photo, sticker or share)"
UNSENT = "unsent"
NOTICE = "a reaction, call or system line"

# Lines that Meta writes itself, after the name of whoever did the thing.
ATTACHED = r"(?:sent|shared) (?:an?|\d+) (?:attachment|photo|video|link|sticker|gif|file|story"
ATTACHED += r"|post|reel|product|location|voice message)s?|replied to (?:an ad|a post|your story)"
ATTACHED += r"|mentioned you in their story"
WITHDRAWN = r"unsent a message|this message was unsent"
NOTICES = (
    r"liked a message|reacted \S{1,16} to your (?:message|story)"
    r"|(?:started|missed) (?:an?|your) (?:audio |video )?(?:call|chat)(?: from .*)?"
    r"|(?:the )?(?:audio|video) (?:call|chat) ended|called you|changed the (?:chat )?theme.*"
    r"|(?:are now connected|can now message and call each other)\b.*"
    r"|wasn't notified about this message.*|assigned this conversation to .*"
)
SYSTEM_LINE = re.compile(
    rf"(?:(?P<who>.{{1,80}}?) )??(?:(?P<attached>{ATTACHED})|(?P<unsent>{WITHDRAWN})|{NOTICES})\.?",
    re.I,
)


def _repaired(text: str) -> str:
    """Meta escapes each byte of UTF-8 as a character. Text that is right already stays so."""
    with suppress(UnicodeError):
        text = text.encode("latin-1").decode()
    return ftfy.fix_text(text, fix_encoding=False, uncurl_quotes=False, unescape_html=False).strip()


_Text = Annotated[str, AfterValidator(_repaired)]


class _Entry(BaseModel):
    sender: _Text = Field("", validation_alias=AliasChoices("sender_name", "senderName"))
    milliseconds: int = Field(
        validation_alias=AliasChoices("timestamp_ms", "timestamp"), gt=8 * 10**11, lt=8 * 10**12
    )
    content: str | None = Field(None, validation_alias=AliasChoices("content", "text"))
    unsent: bool | None = Field(None, validation_alias=AliasChoices("is_unsent", "isUnsent"))
    call_duration: Any = None


class _Participant(BaseModel):
    name: _Text = ""


class _Shard(BaseModel):
    participants: list[_Participant | _Text]
    messages: list[Any]
    title: _Text | None = None
    thread_path: str | None = None


class Said(NamedTuple):
    """`left_out` says why a message has no text that is worth keeping."""

    sender: str
    sent_at: datetime
    text: str
    left_out: str | None


@dataclass
class Thread:
    """`id` is the same in every export and names nobody. `said` is oldest first."""

    id: str
    root: str
    title: str | None
    participants: list[str]
    said: list[Said] = field(default_factory=list)

    @property
    def names(self) -> set[str]:
        return {*self.participants, *(each.sender for each in self.said)}


def read_threads(files: Iterable[ThreadFile], skipped: Counter[str]) -> list[Thread]:
    threads: dict[tuple[str, str], Thread] = {}
    for file in files:
        if shard := _parse(file):
            thread = _thread(file, shard)
            thread = threads.setdefault((thread.root, thread.id), thread)
            said = [each for each in map(_said, shard.messages) if each]
            skipped["no time, or not a message"] += len(shard.messages) - len(said)
            # Meta lists the newest first, which decides the order of those with the same time.
            oldest_first = said and said[0].sent_at < said[-1].sent_at
            thread.said[:0] = said if oldest_first else said[::-1]
    for thread in threads.values():
        thread.said.sort(key=lambda each: each.sent_at)
    return list(threads.values())


def _parse(file: ThreadFile) -> _Shard | None:
    """None for a file of something else, such as settings."""
    try:
        return _Shard.model_validate(json.loads(file.content))
    except ValidationError as error:
        if not SHARD.fullmatch(file.path.name):
            return None
        raise ExportError(
            f"{file.path} is not a thread with `participants` and `messages`. "
            "Download the archive again, or remove the file."
        ) from error
    except (ValueError, RecursionError) as error:
        raise ExportError(
            f"{file.path} is not valid JSON ({error}). "
            "Download the archive again, or remove the file."
        ) from error


def _thread(file: ThreadFile, shard: _Shard) -> Thread:
    names = [each if isinstance(each, str) else each.name for each in shard.participants]
    place = file.path.parent.name if SHARD.fullmatch(file.path.name) else file.path.stem
    folder = file.folder or (shard.thread_path or "").rpartition("/")[2] or [place, *sorted(names)]
    digest = hashlib.sha256(json.dumps(folder).encode()).hexdigest()
    return Thread(digest[:16], file.root, shard.title, names)


def _said(raw: object) -> Said | None:
    try:
        entry = _Entry.model_validate(raw)
    except ValidationError:
        return None
    sent_at = datetime.fromtimestamp(entry.milliseconds / 1000, UTC)
    if len(entry.content or "") > 4 * MAX_MESSAGE_CHARACTERS:  # a character has up to four bytes
        return Said(entry.sender, sent_at, "", TOO_LONG)
    text = _repaired(entry.content or "")
    left_out = _why_left_out(entry, text)
    return Said(entry.sender, sent_at, "" if left_out else text, left_out)


def _why_left_out(entry: _Entry, text: str) -> str | None:
    if entry.unsent:
        return UNSENT
    if entry.call_duration is not None:
        return NOTICE
    if not text or len(text) > MAX_MESSAGE_CHARACTERS:
        return TOO_LONG if text else NO_TEXT
    line = SYSTEM_LINE.fullmatch(text)
    # "We sent a link." is the brand's own sentence.
    if not line or not (line["who"] in (None, "You") or _is_called(entry.sender, line["who"])):
        return None
    return NO_TEXT if line["attached"] else UNSENT if line["unsent"] else NOTICE


def _is_called(sender: str, who: str) -> bool:
    """By the whole name, the first name or a handle."""
    return f"{sender} ".startswith(f"{who} ") or bool(re.fullmatch(r"\w+[._\d][\w.]*", who))
