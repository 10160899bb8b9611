"""What a reply is about, after an attachment or an edit."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from ingest.cleaning.exchanges import pair_exchanges
from ingest.cleaning.passages import derive_passages
from ingest.histories.export import read_export
from ingest.histories.fetched import FetchedThread, read_fetched
from ingest.pointers import to_link
from ingest.records import Message
from knowledge.history.adding import add_messages
from tests.ingest.files import archived, as_csv, save, thread_file

FAULTS = Path(__file__).parent / "faults"
START = datetime(2026, 3, 4, 9, tzinfo=UTC)
BEFORE = [("Zoë", "is the mug blue?", {}), ("shop", "Yes it is!", {})]
TOLD = ("shop", "It's $48", {})
CUT_OFF = ("", "how much is it?", "It's $48")


def passages(messages):
    return [(p.earlier, p.asked, p.reply) for p in derive_passages(messages).passages]


def timed(said):
    return [(START + timedelta(minutes=n), *each) for n, each in enumerate(said)]


def from_archive(tmp_path, *said):
    entries = [archived(who, at, text, **more) for at, who, text, more in timed(said)]
    path = save(tmp_path / "message_1.json", thread_file(["Zoë", "shop"], entries))
    return passages(read_export(path, accounts=["shop"]).messages)


def test_a_price_for_a_story_or_a_post_is_not_the_earlier_products(store):
    messages = read_export(FAULTS / "archive-story-reply").messages
    assert {CUT_OFF, ("", "how much is it?", "It's $140")} <= set(passages(messages))
    add_messages(store, [each for each in messages if each.text])
    assert add_messages(store, messages) == 2


@pytest.mark.parametrize(
    "asked",
    [
        [("how much is it?", {"photos": [{"uri": "1.jpg"}]})],
        [("how much is it?", {}), (None, {"videos": [{"uri": "1.mp4"}]})],
        [("and the lamp?", {}), ("Zoë sent an attachment.", {}), ("how much is it?", {})],
        [("Reacted 😍 to your story", {}), ("how much is it?", {})],
    ],
)
def test_whatever_a_customer_points_at_cuts_off_what_came_before(tmp_path, asked):
    assert from_archive(tmp_path, *BEFORE, *(("Zoë", *a) for a in asked), TOLD)[-1] == CUT_OFF


def test_a_link_cuts_off_and_a_sticker_does_not(tmp_path):
    assert not from_archive(tmp_path, *BEFORE, ("Zoë", "www.example.com/1 price?", {}), TOLD)[-1][0]
    asked = [("Zoë", None, {"sticker": {"uri": "1.png"}}), ("Zoë", "how much is it?", {})]
    assert "mug" in from_archive(tmp_path, *BEFORE, *asked, TOLD)[-1][0]


@pytest.mark.parametrize("field", ["story", "shares", "attachments"])
def test_a_fetched_thread_is_cut_too(field):
    said = timed([*BEFORE, ("Zoë", "how much is it?", {field: {"data": [{"id": "1"}]}}), TOLD])
    entries = [
        {"id": str(at), "created_time": at, "from": {"id": who}, "message": text, **more}
        for at, who, text, more in reversed(said)
    ]
    messages = read_fetched(FetchedThread("t", entries, False), "shop", ["shop"], Counter())
    assert passages(messages)[-1] == CUT_OFF


def test_a_spreadsheets_attachment_cuts_too(tmp_path):
    said = timed([*BEFORE, ("Zoë", "how much is it?", "1.jpg"), TOLD])
    rows = [["time", "sender", "text", "attachments", "thread"], *([*row, "t"] for row in said)]
    export = read_export(save(tmp_path / "a.csv", as_csv(rows)), accounts=["shop"])
    assert passages(export.messages)[-1] == CUT_OFF


def test_an_edit_replaces_its_message():
    assert passages(read_export(FAULTS / "archive-edited").messages) == [
        ("", "how much is the harbor lamp?", "The Harbor Lamp is $64"),
        ("", "how much is the dune throw?", "It's $89"),
        ("", "how much is the big woven one?", "The Reed Basket is $29"),
    ]


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        (
            ">lamp?|Lamp is $46|Ships for $5|Lamp is $64 (edited)",
            ["lamp?|Lamp is $64|Ships for $5"],
        ),
        (">lamp?|It's $46|>thanks|It's $64 (edited)", ["lamp?|It's $64"]),
        (">lamp?|Trade only|It's $64 (edited)", ["lamp?|Trade only|It's $64"]),
        (">the mug?|$17|>the rug? (edited)|$90", ["the mug?|$17", "the rug?|$90"]),
        (">mug?|It's $17|>lamp?|It's $46|It's $95 (edited)", ["mug?|", "lamp?||"]),
        (">mug?|It's $17|>lamp?|It's $64 (edited)", ["mug?|", "lamp?|"]),
    ],
)
def test_an_edit_replaces_only_what_it_surely_does(said, meant):
    messages = [
        Message("shop", "t", "c" if asks else "shop", not asks, text.lstrip(">"), at)
        for at, text, asks in timed((each, each[0] == ">") for each in said.split("|"))
    ]
    assert ["|".join(e.asked + e.replies) for e in pair_exchanges(messages)] == meant


@pytest.mark.parametrize(
    ("address", "pointer"),
    [
        ("https://www.instagram.com/reel/Cx1/?igsh=a", "link:instagram.com/p/Cx1"),
        ("https://instagram.com/fern.wood/p/Cx1/", "link:instagram.com/p/Cx1"),
        ("https://www.instagram.com/stories/fern.wood/318/", "media:318"),
        ("https://m.facebook.com/1001/posts/77", "media:77"),
        (
            "www.Shop.example/collections/new/products/mug?variant=1",
            "link:shop.example/products/mug",
        ),
        (
            "https://l.facebook.com/l.php?u=https%3A%2F%2Fshop.example%2F%3Fp%3D9",
            "link:shop.example?p=9",
        ),
        ("ftp://shop.example/mug", None),
        ("https://[", None),
    ],
)
def test_one_page_has_one_pointer_however_its_link_is_written(address, pointer):
    assert to_link(address) == pointer


def test_an_archive_keeps_what_a_message_pointed_at(tmp_path):
    share = {"share": {"link": "https://www.instagram.com/p/Cx1/", "share_text": "Not kept"}}
    photo = ("Zoë", None, {"photos": [{"uri": "1.jpg"}]})
    asked = [("Zoë", "Zoë sent an attachment.", share), ("Zoë", "how much is it?", {})]
    said = timed([*asked, TOLD, *asked, photo, TOLD])
    entries = [archived(who, at, text, **more) for at, who, text, more in said]
    path = save(tmp_path / "message_1.json", thread_file(["Zoë", "shop"], entries))
    derived = derive_passages(read_export(path, accounts=["shop"]).messages)
    assert [each.about for each in derived.passages] == ["link:instagram.com/p/Cx1", None]


@pytest.mark.parametrize(
    ("fields", "pointer"),
    [
        ({"story": {"reply_to": {"id": "318", "link": "https://cdn.example/1"}}}, "media:318"),
        (
            {"shares": {"data": [{"link": "https://instagram.com/p/Cx1"}]}},
            "link:instagram.com/p/Cx1",
        ),
        (
            {"shares": {"data": [{"link": "https://a.example"}, {"link": "https://b.example"}]}},
            None,
        ),
    ],
)
def test_a_fetched_thread_keeps_what_a_message_pointed_at(fields, pointer):
    entries = [
        {"id": str(at), "created_time": at, "from": {"id": who}, "message": text, **more}
        for at, who, text, more in reversed(timed([("Zoë", "how much is it?", fields), TOLD]))
    ]
    messages = read_fetched(FetchedThread("t", entries, False), "shop", ["shop"], Counter())
    assert [each.about for each in derive_passages(messages).passages] == [pointer]
