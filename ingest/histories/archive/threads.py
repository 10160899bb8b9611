"""The threads of Meta's archive, put together from their files.

Meta publishes no schema. The second name of a key is that of the download of encrypted chats.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AfterValidator, AliasChoices, BaseModel, Field, ValidationError

from ingest.histories.archive.files import SHARD, ThreadFile
from ingest.histories.said import NOTICE, UNSENT, Said, read_said, tidied
from ingest.pointers import to_link
from ingest.records import ExportError

ATTACHMENTS = ("share", "story_share", "photos", "videos", "audio_files", "files", "media")


def _repaired(text: str) -> str:
    """Meta escapes each byte of UTF-8 as a character. Text that is right already stays so."""
    with suppress(UnicodeError):
        return text.encode("latin-1").decode()
    return text


_Text = Annotated[str, AfterValidator(_repaired), AfterValidator(tidied)]


class _Entry(BaseModel):
    sender: _Text = Field("", validation_alias=AliasChoices("sender_name", "senderName"))
    milliseconds: int = Field(
        validation_alias=AliasChoices("timestamp_ms", "timestamp"), gt=8 * 10**11, lt=8 * 10**12
    )
    content: str | None = Field(None, validation_alias=AliasChoices("content", "text"))
    unsent: bool | None = Field(None, validation_alias=AliasChoices("is_unsent", "isUnsent"))
    call_duration: Any = None
    sticker: Any = None
    share: Any = None


class _Participant(BaseModel):
    name: _Text = ""


class _Shard(BaseModel):
    participants: list[_Participant | _Text]
    messages: list[Any]
    title: _Text | None = None
    thread_path: str | None = None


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


def _said(raw: Any) -> Said | None:
    try:
        entry = _Entry.model_validate(raw)
    except ValidationError:
        return None
    sent_at = datetime.fromtimestamp(entry.milliseconds / 1000, UTC)
    if entry.unsent or entry.call_duration is not None:
        return Said(entry.sender, sent_at, "", UNSENT if entry.unsent else NOTICE)
    attached = any(raw.get(key) not in (None, []) for key in ATTACHMENTS)
    text = _repaired(entry.content or "")
    said = read_said(entry.sender, sent_at, text, attached=attached, sticker=bool(entry.sticker))
    link = entry.share.get("link") if isinstance(entry.share, dict) else None
    return said._replace(points_at=to_link(link)) if isinstance(link, str) else said
