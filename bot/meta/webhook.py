"""Turning a webhook body into events. Whatever one event holds, the others are still read."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

from bot.desk.bursts import THUMBS_UP
from bot.desk.echoes import OTHER_APP, OWN
from bot.desk.queue import Event
from bot.desk.timers import machine_now
from knowledge.store.desk_tables import EventKind

PLATFORMS = {"page": "messenger", "instagram": "instagram"}
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# As milliseconds this is 1973. The dashboard's test events count in seconds.
SMALLEST_MILLISECONDS = 10**11
# A time further ahead would keep the window open, and make every later message a late one.
CLOCK_SKEW = timedelta(days=1)
LONGEST_ID = 512
THUMBS_UP_STICKER = "369239263222822"
# The Page inbox, as libraries and as Meta's reference give its id, and Instagram's inbox.
INBOX_APPS = ("263902037430900", "26390203743090", "1217981644879628")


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


def as_id(value: object) -> str:
    """An id that is too long for a database's index is replaced by its digest."""
    text = _text(value)
    return text if len(text.encode()) <= LONGEST_ID else hashlib.sha256(text.encode()).hexdigest()


def _entry_events(platform: str, entry: dict[str, Any], now: datetime) -> Iterator[Event]:
    account_id = as_id(entry.get("id"))
    latest = max(now, machine_now()) + CLOCK_SKEW
    for channel in ("messaging", "standby", "changes"):
        for item in _objects(entry.get(channel)):
            stated = _time(item.get("timestamp"))
            occurred_at = stated if stated and stated < latest else now
            event = Event("", EventKind.OTHER, platform, account_id, occurred_at)
            if platform and channel != "changes":
                event = _policy(event, item) or _read(event, item)
            if channel == "standby" and event.kind == EventKind.MESSAGE:
                event = replace(event, kind=EventKind.STANDBY)
            yield replace(event, key=_key(event, item))


def _policy(blank: Event, item: dict[str, Any]) -> Event | None:
    notice = _object(item.get("policy_enforcement") or item.get("policy-enforcement"))
    return (
        replace(blank, kind=EventKind.POLICY, text=as_id(notice.get("action"))) if notice else None
    )


def _read(blank: Event, item: dict[str, Any]) -> Event:
    sender, recipient = (as_id(_object(item.get(end)).get("id")) for end in ("sender", "recipient"))
    field = next((name for name in ("message", "postback", "message_edit") if name in item), None)
    content = _object(item.get(field or ""))
    from_brand = _flag(content.get("is_echo")) or sender == blank.account_id
    customer_id = recipient if from_brand else sender
    if not field and "referral" in item and customer_id and not from_brand:
        return replace(blank, kind=EventKind.REFERRAL, customer_id=customer_id, note="an advert")
    # Instagram is reported to send an edit with the number 0 beside a new message.
    is_no_edit = field == "message_edit" and _text(content.get("num_edit")) == "0"
    if not (field and customer_id) or (from_brand and field != "message") or is_no_edit:
        return blank
    event = replace(blank, customer_id=customer_id, mid=as_id(content.get("mid")) or None)
    if _flag(content.get("is_deleted")):
        return replace(event, kind=EventKind.UNSEND)
    text = _text(content.get("title" if field == "postback" else "text"))
    event = replace(event, text=text, note=_note(content, text))
    if from_brand:
        return replace(event, kind=EventKind.ECHO, author=_author(content))
    edit = _edit_number(content) if field == "message_edit" else 0
    return replace(event, kind=EventKind.MESSAGE, edit=edit, refers_to=_referred(item, content))


def _note(content: dict[str, Any], text: str) -> str | None:
    """What the bot cannot see. Media addresses are left out: Meta forbids keeping some."""
    notes = list(dict.fromkeys(map(_attachment, _objects(content.get("attachments")))))
    if "story" in _object(content.get("reply_to")):
        notes.append("a reply to your story")
    if _flag(content.get("is_unsupported")):
        notes.append("content that Meta does not pass on")
    return "; ".join(notes) or (None if text.strip() else "a message with no text")


def _attachment(part: dict[str, Any]) -> str:
    if _text(_object(part.get("payload")).get("sticker_id")) == THUMBS_UP_STICKER:
        return THUMBS_UP
    return f"attachment: {_text(part.get('type')) or 'unknown'}"


def _author(echo: dict[str, Any]) -> str | None:
    """Instagram's echoes name no app, and count as a person's unless their id is one of ours."""
    if (mark := as_id(echo.get("metadata"))).startswith(OWN):
        return mark
    return None if _text(echo.get("app_id")) in ("", *INBOX_APPS) else OTHER_APP


def _edit_number(content: dict[str, Any]) -> int:
    number = _text(content.get("num_edit"))
    return int(number) if re.fullmatch(r"[1-9][0-9]{0,3}", number) else 1


def _referred(item: dict[str, Any], content: dict[str, Any]) -> str | None:
    if "referral" in item or "referral" in content:
        return "referral"
    return as_id(_object(content.get("reply_to")).get("mid")) or None


def _key(event: Event, item: dict[str, Any]) -> str:
    """Unsends and edits reuse the mid of their message, so the mid alone is no key."""
    unnamed = [_text(item.get("timestamp")), event.text, event.note]
    edit = (
        (_text(_object(item.get("message_edit")).get("num_edit")) or unnamed) if event.edit else ""
    )
    identity = [event.kind, event.account_id, event.customer_id, event.mid or unnamed, edit]
    return hashlib.sha256(json.dumps(identity).encode()).hexdigest()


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
