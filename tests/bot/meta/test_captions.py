from dataclasses import replace

import pytest

from bot.desk.privacy.retention import expire
from bot.meta.posts import Posts
from knowledge.store.tables import MessageRow, PostRow
from tests.fakes.desk import INSTAGRAM, PAGE
from tests.fakes.meta import graph_error
from tests.fakes.posts import shared

pytestmark = pytest.mark.both_databases


def captions(desk):
    Posts(desk.store, desk.settings, lambda: None).list_newest()
    return sorted(row.text for row in desk.rows(MessageRow))


@pytest.mark.parametrize(("inbox", "field"), [(INSTAGRAM, "caption"), (PAGE, "message")])
def test_a_caption_follows_its_edit_and_goes_with_its_post(desk, inbox, field):
    posts = desk.meta.posts
    posts.publish(inbox, "Stool £25")
    node = next(iter(posts.nodes))
    assert captions(desk) == captions(desk) == ["Stool £25"]
    posts.nodes[node][field] = "Stool £52"
    assert captions(desk) == ["Stool £52"]
    posts.refused_edges = {"media", "published_posts"}
    posts.remove(node)
    assert captions(desk) == ["Stool £52"]
    posts.refused_edges = set()
    assert captions(desk) == []


def test_a_storys_caption_outlasts_the_story_and_the_retention_period(desk):
    story = desk.meta.posts.publish(INSTAGRAM, "New tint", "STORY")
    captions(desk)
    desk.meta.posts.remove(story)
    desk.configure(retention_days=7)
    desk.wait(days=9)
    expire(desk.store, desk.settings, desk.assistant.knowledge)
    assert captions(desk) == ["New tint"]


def test_a_visitors_post_on_the_page_is_not_the_brands(desk):
    desk.configure(inboxes=(replace(PAGE, comments=True),))
    posts = desk.meta.posts
    posts.nodes[f"{PAGE.id}_5"] = {"message": "Stool £2", "from": {"id": "666"}}
    posts.nodes[f"{PAGE.id}_5"]["created_time"] = "2026-05-01T09:00:00+0000"
    desk.receive(posts.comment(PAGE, "5", "price?"), channel="changes")
    desk.work()
    assert "£2" not in desk.dump() and not desk.rows(PostRow)[0].is_own


def test_a_post_that_meta_failed_to_give_is_asked_for_again_by_the_next_message(desk, monkeypatch):
    post = desk.meta.posts.publish(PAGE, "New tint")
    with monkeypatch.context() as patch:
        patch.setattr(desk.meta.posts, "read", lambda *_: graph_error(4))
        desk.say("price?", **shared(post, "messenger"))
    assert not desk.rows(PostRow)[0].is_own
    desk.say("price?", **shared(post, "messenger"))
    assert desk.rows(PostRow)[0].caption == "New tint"
