"""Turning a webhook body into events. Whatever one event holds, the others are still read."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

from bot.desk.queue import Event
from knowledge.store.desk_tables import EventKind

PLATFORMS = {"page": "messenger", "instagram": "instagram"}
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# As milliseconds this is 1973. The dashboard's test events count in seconds.
SMALLEST_MILLISECONDS = 10**11


class NotAWebhook(ValueError):
    """The body is not a JSON object."""


def parse_webhook(body: bytes, now: datetime) -> list[Event]:
    """Every event in the body. One that is not understood comes back as OTHER, without text."""
    try:
        payload = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise NotAWebhook from error
    if not isinstance(payload, dict):
        raise NotAWebhook
    platform = PLATFORMS.get(_text(payload.get("object")), "")
    entries = _objects(payload.get("entry"))
    return [event for entry in entries for event in _entry_events(platform, entry, now)]


def _entry_events(platform: str, entry: dict[str, Any], now: datetime) -> Iterator[Event]:
    account_id = _text(entry.get("id"))
    for channel in ("messaging", "standby", "changes"):
        for item in _objects(entry.get(channel)):
            occurred_at = _time(item.get("timestamp")) or now
            event = Event("", EventKind.OTHER, platform, account_id, occurred_at)
            if platform and channel != "changes":
                event = _read(event, item)
            if channel == "standby" and event.kind == EventKind.MESSAGE:
                event = replace(event, kind=EventKind.STANDBY)
            yield replace(event, key=_key(event, item))


def _read(blank: Event, item: dict[str, Any]) -> Event:
    sender, recipient = (_text(_object(item.get(end)).get("id")) for end in ("sender", "recipient"))
    field = next((name for name in ("message", "postback", "message_edit") if name in item), None)
    content = _object(item.get(field or ""))
    from_brand = _flag(content.get("is_echo")) or sender == blank.account_id
    customer_id = recipient if from_brand else sender
    if not (field and customer_id) or (from_brand and field != "message"):
        return blank
    event = replace(blank, customer_id=customer_id, mid=_text(content.get("mid")) or None)
    if _flag(content.get("is_deleted")):
        return replace(event, kind=EventKind.UNSEND)
    text = _text(content.get("title" if field == "postback" else "text"))
    kind = EventKind.ECHO if from_brand else EventKind.MESSAGE
    return replace(event, kind=kind, text=text, note=_note(field, content, text))


def _note(field: str, content: dict[str, Any], text: str) -> str | None:
    """What the bot cannot see. Media addresses are left out: Meta forbids keeping some."""
    types = (_text(part.get("type")) or "unknown" for part in _objects(content.get("attachments")))
    notes = [f"attachment: {name}" for name in dict.fromkeys(types)]
    if "story" in _object(content.get("reply_to")):
        notes.append("a reply to your story")
    if _flag(content.get("is_unsupported")):
        notes.append("content that Meta does not pass on")
    if field == "message_edit":
        notes.append("an edit of an earlier message")
    return "; ".join(notes) or (None if text.strip() else "a message with no text")


def _key(event: Event, item: dict[str, Any]) -> str:
    """Unsends and edits reuse the mid of their message, so the mid alone is no key."""
    edit = _text(_object(item.get("message_edit")).get("num_edit"))
    identity = [event.kind, event.account_id, event.customer_id, event.mid or item, edit]
    return hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).hexdigest()


def _time(value: object) -> datetime | None:
    try:
        number = float(_text(value))
        scale = 1000 if number < SMALLEST_MILLISECONDS else 1
        return EPOCH + timedelta(milliseconds=number * scale) if number > 0 else None
    except (ValueError, OverflowError):
        return None


def _text(value: object) -> str:
    """Ids come as strings or numbers. Databases refuse lone surrogates and NUL."""
    if not isinstance(value, str | int | float):
        return ""
    return str(value).encode(errors="replace").decode().replace("\0", "")


def _flag(value: object) -> bool:
    return value in (True, "true")


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _objects(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
