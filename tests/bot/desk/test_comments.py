import json
from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import update

from bot.desk.cards.drafts import dismiss, send_draft, send_edited, version_of
from bot.desk.cards.life import Refused
from bot.desk.intake import comments
from bot.desk.tables import AlertRow, EventRow, OutboxRow, TimerRow
from bot.desk.timers import NEVER_USED
from bot.desk.turns.worker import work_next
from bot.meta.comments import check_next_comment
from bot.meta.webhook import parse_webhook
from bot.proof.autonomy.standings import EarnedAutonomy
from tests.fakes import desk as fakes
from tests.fakes.assistant import NOTICE, PRICE
from tests.fakes.meta import graph_error

pytestmark = pytest.mark.both_databases

PAGE, INSTAGRAM = (replace(each, comments=True) for each in (fakes.PAGE, fakes.INSTAGRAM))


@pytest.fixture
def comment(desk):
    """A function that leaves a comment, lets the desk do all that follows, and gives the change."""
    desk.configure(inboxes=(PAGE, INSTAGRAM))
    posts = {inbox: desk.meta.posts.publish(inbox, "The tint") for inbox in (PAGE, INSTAGRAM)}

    def leave(text, author="7001", inbox=INSTAGRAM, *, is_handled=True):
        change = desk.meta.posts.comment(inbox, posts[inbox], text, author)
        desk.receive(change, inbox=inbox, channel="changes")
        if is_handled:
            desk.work()
            desk.send()
        return change

    return leave


def let_time_pass(desk):
    with desk.store.write() as session:
        session.execute(update(TimerRow).values(due_at=NEVER_USED))
        session.execute(update(OutboxRow).values(retry_at=None))
        checked = update(EventRow).where(EventRow.check_at.is_not(None))
        session.execute(checked.values(check_at=NEVER_USED))


@pytest.mark.parametrize("inbox", [PAGE, INSTAGRAM])
def test_a_question_delivered_twice_gets_one_private_reply(desk, comment, inbox):
    desk.receive(comment("@sam.lee price?", inbox=inbox), inbox=inbox, channel="changes")
    desk.work()
    assert desk.send() == [PRICE]
    assert desk.meta.sent[0].comment and desk.assistant.heard[0][1] == "price?"


def test_instagram_logins_shape_is_read_too(desk, comment):
    change = comment("price?", "7002", is_handled=False)
    body = {"object": "instagram", "entry": [{"id": INSTAGRAM.id, **change}]}
    [event] = parse_webhook(json.dumps(body).encode(), fakes.NOW)
    assert event.key == desk.rows(EventRow)[0].key


def test_without_the_setting_a_comment_is_not_even_kept(desk, comment):
    desk.configure()
    comment("price?")
    assert (desk.meta.sent, desk.rows(EventRow)) == ([], [])


@pytest.mark.parametrize(
    ("text", "author"),
    [("@sam @kim", "7001"), ("😍😍", "7001"), ("love it", "7001"), ("price: £18", INSTAGRAM.id)],
)
def test_tags_praise_and_the_brands_own_get_nothing_and_are_not_kept(desk, comment, text, author):
    comment(text, author)
    assert (desk.meta.sent, desk.cards()) == ([], [])
    assert text not in desk.dump()


def test_a_complaint_makes_a_card_and_keeps_the_one_reply_for_the_agent(desk, comment):
    comment("mine broke")
    [card] = desk.cards()
    assert desk.meta.sent == [] and "One private reply" in card.time_left.words
    desk.wait(days=6)
    send_edited(desk.store, desk.settings, card.draft_id, "ana", "So sorry.")
    assert desk.send() == ["So sorry."] and desk.meta.sent[0].tag is None


def test_after_seven_days_there_is_no_reply(desk, comment):
    comment("mine broke")
    desk.wait(days=7)
    with pytest.raises(Refused, match="within 7 days"):
        send_edited(desk.store, desk.settings, desk.cards()[0].draft_id, "ana", "So sorry.")
    comment("price?", "7002")
    assert desk.meta.sent == [] and len(desk.cards()) == 1


def test_a_dm_comes_before_older_comments_and_goes_on_from_its_own(desk, comment):
    comment("price?")
    comment("price of the other?", "7002", is_handled=False)
    desk.receive(INSTAGRAM.message("and that price?"), inbox=INSTAGRAM)
    work_next(desk.store, desk.settings, desk.assistant, EarnedAutonomy(desk.settings))
    assert desk.assistant.heard[-1][1:] == ("and that price?", {"last": "price?"})
    assert desk.send() == [PRICE, PRICE] and not desk.meta.sent[-1].comment


def test_replies_keep_to_the_limit_and_the_rest_follow_without_cards(desk, comment, monkeypatch):
    monkeypatch.setattr(comments, "REPLIES_AT_ONCE", 4)
    monkeypatch.setattr(comments, "REPLY_INTERVAL", timedelta(hours=1))
    for author in range(12):
        comment("price?", f"80{author}")
    desk.receive(INSTAGRAM.message("anyone?"), inbox=INSTAGRAM)
    desk.work()
    assert desk.send() == [PRICE] * 4 + [NOTICE]
    for _ in range(3):
        let_time_pass(desk)
        desk.send()
        desk.work()
    assert desk.meta.texts().count(PRICE) == 12 and len(desk.cards()) == 1


def test_a_post_has_few_cards_open_and_loses_no_comment(desk, comment):
    desk.configure(mode="suggest", inboxes=(INSTAGRAM,))
    for author in range(comments.MOST_OPEN + 3):
        comment("price?", f"80{author}")
    comment("mine broke", "901")
    comment("gave me a rash", "902")
    assert len(desk.cards()) == comments.MOST_OPEN + 2
    assert [row.text for row in desk.rows(AlertRow)] == [comments.CROWDED]
    while waiting := [card for card in desk.cards() if card.status == "open"]:
        act = send_draft if waiting[0].draft else dismiss
        seen = [version_of(waiting[0].draft or "")] * (act is send_draft)
        act(desk.store, desk.settings, waiting[0].draft_id, "ana", *seen)
        desk.send()
        desk.work()
    assert desk.meta.texts() == [PRICE] * (comments.MOST_OPEN + 3)


def test_refused_replies_make_no_flood_either(desk, comment):
    desk.meta.script += [graph_error(200)] * 30
    for author in range(comments.MOST_OPEN + 5):
        comment("price?", f"80{author}")
    assert len(desk.cards()) == comments.MOST_OPEN


def test_a_pages_deleted_comment_is_erased_whoever_deleted_it(desk, comment):
    change = comment("my zyzzyva broke", inbox=PAGE)
    removal = change["value"] | {"verb": "remove", "from": {"id": PAGE.id}}
    desk.receive({"field": "feed", "value": removal}, channel="changes")
    assert desk.cards()[0].status == "unsent" and "zyzzyva" not in desk.dump()


@pytest.mark.parametrize(("refused", "is_erased"), [(set(), True), ({"comments"}, False)])
def test_instagrams_is_erased_once_missed_but_not_for_a_missing_permission(
    desk, comment, refused, is_erased
):
    change = comment("my zyzzyva broke")
    let_time_pass(desk)
    check_next_comment(desk.store, desk.settings)
    assert "zyzzyva" in desk.dump()
    desk.meta.posts.remove(change["value"]["id"])
    desk.meta.posts.refused_edges = refused
    let_time_pass(desk)
    check_next_comment(desk.store, desk.settings)
    assert ("zyzzyva" not in desk.dump()) is is_erased


def test_neither_a_dm_nor_another_comment_waits_behind_its_authors_crowded_one(desk, comment):
    for author in range(comments.MOST_OPEN):
        comment("what fabric?", f"80{author}")
    comment("what fabric?", is_handled=False)
    direct = INSTAGRAM.message("price?")
    desk.assistant.during_turn = lambda: desk.receive(direct, inbox=INSTAGRAM)
    desk.work()
    assert desk.send() == [PRICE]
    other = desk.meta.posts.comment(INSTAGRAM, "77", "gave me a rash")
    desk.receive(other, inbox=INSTAGRAM, channel="changes")
    desk.work()
    assert desk.cards()[-1].urgent


def test_once_a_private_reply_is_refused_an_agent_can_use_the_open_thread(desk, comment):
    desk.receive(INSTAGRAM.message("hello"), inbox=INSTAGRAM)
    desk.meta.posts.answered.add(comment("mine broke")["value"]["id"])
    for _ in range(2):
        send_edited(desk.store, desk.settings, desk.cards()[0].draft_id, "ana", "So sorry.")
        desk.send()
    assert [(each.text, each.comment) for each in desk.meta.sent[1:]] == [("So sorry.", None)]
