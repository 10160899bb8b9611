"""Faults that similar products have shipped.

Those that need Rasa and the reader are in server/test_end_to_end.py and test_conversation.py.
"""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from datetime import timedelta
from threading import Event

import pytest

from bot.desk.cards.drafts import send_edited
from bot.desk.cards.life import Refused
from bot.desk.tables import ConversationRow, DraftRow, EventRow, OutboxRow
from bot.proof.status import desk_status
from ingest.histories.export import read_export
from tests.fakes.assistant import NOTICE, PRICE
from tests.fakes.desk import INSTAGRAM, NOW, PAGE
from tests.fakes.loopback import DEADLINE_SECONDS, eventually
from tests.fakes.meta import DROP, post_webhook
from tests.fakes.slack import text_objects

pytestmark = pytest.mark.model


def test_a_slow_answer_does_not_repeat(desk):
    desk.configure(mode="suggest")
    body, released = PAGE.webhook(PAGE.message("price?", mid="m_1")), Event()
    desk.assistant.during_turn = lambda: released.wait(DEADLINE_SECONDS)
    with desk.serving() as url, ThreadPoolExecutor(2) as pool:
        answers = [post_webhook(url, body)]
        eventually(lambda: desk.assistant.heard)
        answers += pool.map(post_webhook, [url] * 2, [body] * 2)
        assert desk.rows(DraftRow) == []  # all three were answered while the model was busy
        released.set()
    with desk.serving() as url:
        answers.append(post_webhook(url, body))
    assert ([each.status_code for each in answers], len(desk.rows(DraftRow))) == ([200] * 4, 1)


def test_entries_without_messaging_do_not_stop_the_next(desk):
    desk.configure(mode="suggest")
    entries = [
        {"id": PAGE.id, "standby": [PAGE.message("price?", "7002")]},
        {"id": PAGE.id, "changes": [{"field": "feed", "value": {}}]},
        {"id": PAGE.id, "messaging": [PAGE.message("price?")]},
    ]
    with desk.serving() as url:
        assert post_webhook(url, {"object": "page", "entry": entries}).status_code == 200
    assert [card.customer_id for card in desk.cards()] == ["7001"]


def test_all_of_a_batch_is_stored(desk):
    lists = [[PAGE.echo("Enjoy!"), PAGE.message("one")], [PAGE.message("two", "7002")]]
    entries = [{"id": PAGE.id, "messaging": events} for events in lists]
    with desk.serving() as url:
        post_webhook(url, {"object": "page", "entry": entries})
    assert {event.text for event in desk.rows(EventRow)} == {"Enjoy!", "one", "two"}


@pytest.mark.parametrize("types", [["ephemeral"], ["share", "ig_post"], ["hologram"]])
def test_an_attachment_of_any_type_gets_one_card_and_no_model_call(desk, publish, types):
    desk.say(None, attachments=[{"type": name, "payload": None} for name in types])
    [card] = publish()
    assert types[-1] in card.text and desk.assistant.heard == []


def test_a_story_reply_reaches_an_agent(desk, publish):
    desk.say("how much?", reply_to={"story": {"id": "9", "url": "https://cdn.example/s"}})
    assert "[an answer to your story] how much?" in publish()[0].text


@pytest.mark.parametrize("order", [1, -1], ids=["in order", "unsend first"])
def test_unsent_content_does_not_survive(desk, slack, publish, caplog, order):
    caplog.set_level("INFO")
    image = [{"type": "image", "payload": {"url": "https://cdn.example/MARKER-731"}}]
    for event in [PAGE.message("MARKER-731", mid="m_1", attachments=image), PAGE.unsend("m_1")][
        ::order
    ]:
        desk.receive(event)
        desk.work()
        cards = publish()
    desk.scrub()
    files = b"".join(path.read_bytes() for path in desk.home.rglob("*") if path.is_file())
    assert b"MARKER" not in files + f"{slack.messages}{caplog.text}".encode()
    assert not any(card.buttons for card in cards)


def test_an_instagram_echo_that_outruns_the_send_is_no_takeover(desk):
    def echo(sent):
        desk.receive(INSTAGRAM.echo(sent.text, mid=sent.mid), inbox=INSTAGRAM)

    desk.meta.on_send = echo
    desk.receive(INSTAGRAM.message("price?"), inbox=INSTAGRAM)
    desk.work()
    desk.send()
    assert [row.status for row in desk.rows(OutboxRow)] == ["sent"]
    assert not desk.rows(ConversationRow)[0].taken_over


def test_a_reply_typed_in_metas_inbox_joins_its_customers_conversation(desk):
    desk.receive(INSTAGRAM.message("old price?", "8001"), inbox=INSTAGRAM)
    desk.work()
    desk.receive(INSTAGRAM.echo("It's £20", "8001"), inbox=INSTAGRAM)
    assert [row.customer_id for row in desk.rows(ConversationRow)] == ["8001"]
    assert desk.cards()[0].status == "withdrawn"


def test_a_dropped_connection_does_not_double_the_reply(desk):
    desk.meta.script.append(DROP)
    desk.say("price?")
    assert (desk.send(), desk.cards()[0].deliveries[0].status) == ([PRICE], "unknown")
    desk.receive(PAGE.echo(PRICE, mid=desk.meta.sent[0].mid))
    assert (desk.send(), desk.cards()[0].deliveries[0].status) == ([PRICE], "sent")


@pytest.mark.parametrize(
    ("age", "enabled", "sent"),
    [
        (timedelta(hours=23, minutes=59), "true", {PRICE: None, "Here!": None}),
        (timedelta(hours=24, minutes=1), "true", {"Here!": "HUMAN_AGENT"}),
        (timedelta(hours=24, minutes=1), "false", {}),
        (timedelta(days=7, minutes=1), "true", {}),
    ],
)
def test_only_a_persons_late_reply_is_tagged(desk, age, enabled, sent):
    desk.configure(first_account=f"human_agent = {enabled}")
    desk.say("anyone?", at=NOW - age)
    desk.say("price?", customer="7002", at=NOW - age)
    with nullcontext() if sent else pytest.raises(Refused, match="last wrote over"):
        send_edited(desk.store, desk.settings, desk.cards()[0].draft_id, "ana", "Here!")
    desk.send()
    assert {each.text: each.tag for each in desk.meta.sent if each.text != NOTICE} == sent
    assert PRICE in sent or desk.cards()[1].deliveries[0].status == "failed"


def test_slacks_markup_does_not_reach_the_customer(desk, slack):
    typed = (
        "Q&amp;A at 10:30:45 <https://shop.example/?a=1&amp;b=2|here> "
        "<mailto:a@shop.example|a@shop.example> :wave::skin-tone-3:"
    )
    desk.say("anyone?")
    with desk.serving():
        slack.edit(slack.card(button="Edit"), typed)
    read = "Q&A at 10:30:45 here (https://shop.example/?a=1&b=2) a@shop.example 👋🏼"
    assert desk.meta.texts() == [NOTICE, read]


@pytest.mark.parametrize("text", ["<!channel> <https://a.example|refund>", "&" * 1900], ids=len)
def test_outside_text_cannot_ping_the_channel(desk, slack, text):
    slack.user = {"id": "U01", "username": "<!channel>"}
    desk.say(text)
    with desk.serving():
        slack.click(slack.card(text), "Claim")
        card = slack.card(text, "Claimed by <!channel>")
        markup = [
            slack.command("pause"),
            card.body["text"],
            eventually(lambda: slack.alerts)[0]["text"],
        ]
    assert {node["type"] for node in text_objects(card.body["blocks"])} == {"plain_text"}
    assert "<" not in "".join(markup)


def test_a_retry_from_slack_is_handled_exactly_once(desk, slack):
    mention = {"type": "app_mention", "text": "<@U00> pause"}
    with desk.serving():
        slack.event("Ev1", retry_attempt=1, **mention)
        assert desk_status(desk.store).paused_by
        slack.command("resume")
        desk.wait(minutes=6)
        slack.event("Ev1", retry_attempt=2, **mention)
    assert not desk_status(desk.store).paused_by


def write_thread(folder, *messages):
    thread = folder / "messages" / "inbox" / "jo_1"
    thread.mkdir(parents=True)
    listed = [
        {"sender_name": "Jo", "timestamp_ms": 1780000000000 - n, **each}
        for n, each in enumerate(messages)
    ]
    listed.insert(0, {"sender_name": "Shop", "timestamp_ms": 1780000060000, "content": "Hi!"})
    content = {"participants": [{"name": "Jo"}, {"name": "Shop"}], "messages": listed}
    (thread / "message_1.json").write_text(json.dumps(content))
    return read_export(folder, accounts=["Shop"])


def test_garbled_text_is_repaired_and_correct_text_is_kept(tmp_path):
    written = ["caf\u00c3\u00a9", "voil\u00c3\u00a0", "\u201cfine\u201d", "caf\u00e9"]
    export = write_thread(tmp_path, *({"content": text} for text in written))
    assert [each.text for each in export.messages[3::-1]] == ["café", "voilà", "“fine”", "café"]


def test_messages_without_the_usual_keys_are_counted_and_the_rest_imported(tmp_path):
    export = write_thread(
        tmp_path, {}, {"photos": [{"uri": "a"}]}, {"share": {}}, {"content": "hm?"}
    )
    assert [each.text for each in export.messages if each.text] == ["hm?", "Hi!"]
    assert sum(export.skipped.values()) == 3
