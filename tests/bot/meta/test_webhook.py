import json
from datetime import timedelta

import pytest

from bot.meta.webhook import NotAWebhook, parse_webhook
from tests.fakes.desk import INSTAGRAM, NOW, PAGE

LATER = NOW + timedelta(hours=1)


def parse(payload):
    return parse_webhook(json.dumps(payload).encode(), LATER)


def test_every_event_of_every_entry_is_read():
    entries = [
        {"id": "1001", "standby": [PAGE.message("a")]},
        {"id": "1001", "changes": [{"field": "feed"}]},
        {"id": "1001"},
        {"id": 1001, "messaging": [PAGE.echo("b"), PAGE.message("c", customer=7002)]},
    ]
    events = parse({"object": "page", "entry": entries})
    assert [(event.kind, event.customer_id, event.text) for event in events] == [
        ("standby", "7001", "a"),
        ("other", None, ""),
        ("echo", "7001", "b"),
        ("message", "7002", "c"),
    ]
    assert {event.account_id for event in events} == {"1001"}


@pytest.mark.parametrize(
    "content",
    [
        {"read": {"watermark": 1}},
        {"delivery": {"mids": ["m_1"]}},
        {"reaction": {"mid": "m_1", "action": "unreact"}},
    ],
)
def test_events_that_are_not_messages_ask_for_no_reply(content):
    assert [event.kind for event in parse(PAGE.webhook(PAGE.event(**content)))] == ["other"]


@pytest.mark.parametrize(
    "odd",
    [
        None,
        "text",
        {"sender": [], "message": {"text": "x"}},
        PAGE.event(message=7),
        PAGE.message("\ud83d\0", attachments="none", reply_to=3),
        PAGE.message("x") | {"timestamp": 10**40},
        PAGE.message("x") | {"timestamp": "nan"},
    ],
)
def test_a_malformed_event_does_not_keep_the_next_from_being_answered(desk, odd):
    desk.receive(odd, PAGE.message("price?", customer="7002"))
    desk.work()
    desk.send()
    assert len(desk.meta.texts("7002")) == 1


@pytest.mark.parametrize(
    ("text", "fields", "note"),
    [
        (None, {"attachments": [{"type": "hologram", "payload": None}]}, "attachment: hologram"),
        ("how much?", {"reply_to": {"story": {"id": "9"}}}, "an answer to your story"),
        ("how much?", {"reply_to": {"story": {}}}, "a reply to a story"),
        *(
            (None, {"attachments": [{"payload": {"sticker_id": each}}]}, "a thumbs-up")
            for each in (369239263222822, 369239343222814, 369239383222810)
        ),
        (None, {"is_unsupported": True}, "content that Meta does not pass on"),
        (" ", {}, "a message with no text"),
        ("how much?", {"reply_to": {"mid": "m_0"}}, None),
    ],
)
def test_what_the_bot_cannot_see_is_noted(text, fields, note):
    [event] = parse(INSTAGRAM.webhook(INSTAGRAM.message(text, **fields)))
    assert (event.platform, event.kind, event.note) == ("instagram", "message", note)


def test_a_tapped_button_is_a_message():
    [event] = parse(PAGE.webhook(PAGE.event(postback={"mid": "m_1", "title": "Do you ship?"})))
    assert (event.kind, event.text) == ("message", "Do you ship?")


def test_edits_and_unsends_are_not_duplicates_of_their_message():
    edits = [PAGE.event(message_edit={"mid": "m_1", "text": "b", "num_edit": n}) for n in (1, 2)]
    unsend = PAGE.message(None, mid="m_1", is_deleted="true")
    events = parse(PAGE.webhook(PAGE.message("a", mid="m_1"), *edits, unsend))
    assert len({event.key for event in events}) == 4
    assert events[-1].kind == "unsend"


@pytest.mark.parametrize(
    ("stamp", "time"),
    [(int(NOW.timestamp() * 1000), NOW), (str(int(NOW.timestamp())), NOW), (None, LATER)],
)
def test_the_time_is_metas_or_else_the_time_of_arrival(stamp, time):
    assert parse(PAGE.webhook(PAGE.message("a") | {"timestamp": stamp}))[0].occurred_at == time


@pytest.mark.parametrize("body", [b"", b"[]", b"\xff{", b"[" * 100_000], ids=len)
def test_a_body_that_is_no_json_object_is_refused(body):
    with pytest.raises(NotAWebhook):
        parse_webhook(body, NOW)
