"""Turning a webhook body into events. Whatever one event holds, the others are still read."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta

from bot.desk.intake.echoes import OTHER_APP, OWN
from bot.desk.intake.events import Event
from bot.desk.kinds import EventKind
from bot.desk.timers import machine_now
from bot.desk.turns.bursts import GET_STARTED, POINTING, REFERRED, TAP
from bot.meta.comments import read_comment
from bot.meta.fields import Fields, as_flag, as_id, as_object, as_objects, as_text, as_time
from bot.meta.pointing import read_beside

PLATFORMS = {"page": "messenger", "instagram": "instagram"}
# A time further ahead would keep the window open, and make every later message a late one.
CLOCK_SKEW = timedelta(days=1)
# The Page inbox, as libraries and as Meta's reference give its id, and Instagram's inbox.
INBOX_APPS = ("263902037430900", "26390203743090", "1217981644879628")
NO_TEXT = "a message with no text"
# Meta's own title for the button, and the payload that its guide gives it.
STARTS = re.compile(r"get[ _]started(?:_payload)?", re.I)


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
    platform = PLATFORMS.get(as_text(payload.get("object")), "")
    entries = as_objects(payload.get("entry"))
    return [event for entry in entries for event in _entry_events(platform, entry, now)]


def key_of(event: Event, item: Fields | None = None) -> str:
    """Unsends and edits reuse the mid of their message, so the mid alone is no key."""
    item = item or {}
    unnamed = [as_text(item.get("timestamp")), event.text, event.note]
    number = as_text(as_object(item.get("message_edit")).get("num_edit"))
    edit = (number or unnamed) if event.edit else ""
    identity = [event.kind, event.account_id, event.customer_id, event.mid or unnamed, edit]
    return hashlib.sha256(json.dumps(identity).encode()).hexdigest()


def _entry_events(platform: str, entry: Fields, now: datetime) -> Iterator[Event]:
    latest = max(now, machine_now()) + CLOCK_SKEW

    def blank(stamp: object) -> Event:
        stated = as_time(stamp)
        occurred_at = stated if stated and stated < latest else now
        return Event("", EventKind.OTHER, platform, as_id(entry.get("id")), occurred_at)

    for channel in ("messaging", "standby"):
        for item in as_objects(entry.get(channel)):
            event = blank(item.get("timestamp"))
            event = (_policy(event, item) or _read(event, item)) if platform else event
            if channel == "standby" and event.kind == EventKind.MESSAGE:
                event = replace(event, kind=EventKind.STANDBY, post=None)
            yield replace(event, key=key_of(event, item))
    # Instagram Login puts the one change on the entry itself.
    for change in [*as_objects(entry.get("changes")), *[entry] * ("field" in entry)]:
        event = blank(as_object(change.get("value")).get("created_time") or entry.get("time"))
        event = read_comment(event, change) if platform else event
        yield replace(event, key=key_of(event))


def _policy(blank: Event, item: Fields) -> Event | None:
    notice = as_object(item.get("policy_enforcement") or item.get("policy-enforcement"))
    return (
        replace(blank, kind=EventKind.POLICY, text=as_id(notice.get("action"))) if notice else None
    )


def _read(blank: Event, item: Fields) -> Event:
    ends = (as_object(item.get(end)) for end in ("sender", "recipient"))
    sender, recipient = (as_id(each.get("id")) for each in ends)
    field = next((name for name in ("message", "postback", "message_edit") if name in item), None)
    content = as_object(item.get(field or ""))
    from_brand = as_flag(content.get("is_echo")) or sender == blank.account_id
    customer_id = recipient if from_brand else sender
    # Instagram is reported to send an edit with the number 0 beside a new message.
    is_no_edit = field == "message_edit" and as_text(content.get("num_edit")) == "0"
    if not customer_id or (from_brand and field != "message") or is_no_edit:
        return blank
    note, post = read_beside(content, as_object(item.get("referral") or content.get("referral")))
    if not field:
        event = _without_a_message(replace(blank, customer_id=customer_id), item)
        return replace(event, post=post) if event else blank
    event = replace(blank, customer_id=customer_id, mid=as_id(content.get("mid")) or None)
    if as_flag(content.get("is_deleted")):
        return replace(event, kind=EventKind.UNSEND)
    text, tap = _tapped(content) if field == "postback" else _typed(content)
    note = "; ".join(filter(None, (tap, note))) or (None if text.strip() else NO_TEXT)
    event = replace(event, text=text, note=note)
    if from_brand:
        return replace(event, kind=EventKind.ECHO, author=_author(content))
    edit = _edit_number(content) if field == "message_edit" else 0
    event = replace(event, kind=EventKind.MESSAGE, edit=edit, post=post)
    return replace(event, refers_to=_referred(item, content))


def _without_a_message(event: Event, item: Fields) -> Event | None:
    if "referral" in item:
        return replace(event, kind=EventKind.REFERRAL, note=POINTING["advert"])
    is_added = as_object(item.get("reaction")).get("action") == "react"
    return replace(event, kind=EventKind.REACTION) if is_added else None


def _tapped(postback: Fields) -> tuple[str, str | None]:
    title, payload = (as_text(postback.get(name)) for name in ("title", "payload"))
    if STARTS.fullmatch(title) or STARTS.fullmatch(payload):
        return "", GET_STARTED
    return title, TAP if title.strip() else None


def _typed(message: Fields) -> tuple[str, str | None]:
    """The title of our own quick reply may be cut short, so its payload has the whole."""
    text, quick_reply = as_text(message.get("text")), as_object(message.get("quick_reply"))
    if (payload := as_text(quick_reply.get("payload"))).startswith(OWN):
        return payload.removeprefix(OWN), None
    return text, TAP if quick_reply and text.strip() else None


def _author(echo: Fields) -> str | None:
    """Instagram's echoes name no app, and count as a person's unless their id is one of ours."""
    if (mark := as_id(echo.get("metadata"))).startswith(OWN):
        return mark
    return None if as_text(echo.get("app_id")) in ("", *INBOX_APPS) else OTHER_APP


def _edit_number(content: Fields) -> int:
    number = as_text(content.get("num_edit"))
    return int(number) if re.fullmatch(r"[1-9][0-9]{0,3}", number) else 1


def _referred(item: Fields, content: Fields) -> str | None:
    if "referral" in item or "referral" in content:
        return REFERRED
    return as_id(as_object(content.get("reply_to")).get("mid")) or None
