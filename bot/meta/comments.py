"""Comments under the brand's posts: reading them from a webhook, and noticing their deletion."""

from dataclasses import replace

from bot.desk.intake.comments import Kept, comment_to_check
from bot.desk.intake.events import Event
from bot.desk.intake.posts import Sighting
from bot.desk.intake.queue import enqueue
from bot.desk.kinds import EventKind
from bot.desk.turns.bursts import COMMENT
from bot.home.settings import Settings
from bot.meta.fields import Fields, as_id, as_object, as_text
from bot.meta.posts import posts_path
from bot.meta.profiles import handle_of
from bot.meta.reading import MISSING, Graph, GraphError
from ingest.pointers import MEDIA, node_of, to_node
from knowledge.store.database import Store


def read_comment(blank: Event, change: Fields) -> Event:
    """Any other change, the brand's own comment too, comes back as it was given."""
    field, value = change.get("field"), as_object(change.get("value"))
    author = as_id(as_object(value.get("from")).get("id"))
    if field == "comments":
        media = as_object(value.get("media"))
        post, verb = media.get("original_media_id") or media.get("id"), "add"
        mid, text = value.get("id") or value.get("comment_id"), value.get("text")
    elif field == "feed" and value.get("item") == "comment":
        post, verb = value.get("post_id"), as_text(value.get("verb"))
        mid, text = value.get("comment_id"), value.get("message")
    else:
        return blank
    pointer, event = to_node(MEDIA, as_text(post)), replace(blank, mid=as_id(mid), is_comment=True)
    if event.mid and verb == "remove":
        return replace(event, kind=EventKind.UNSEND, customer_id=author or None)
    if not (event.mid and pointer and verb == "add") or author in ("", blank.account_id):
        return blank
    event = replace(event, kind=EventKind.MESSAGE, customer_id=author, text=as_text(text))
    event = replace(event, handle=handle_of(as_object(value.get("from"))))
    unseen = [f"attachment: {kind}" for kind in ("photo", "video") if value.get(kind)]
    # A Page's feed has its visitors' posts too.
    seen = Sighting(pointer, "post", is_own=field == "comments")
    return replace(event, note="; ".join([COMMENT, *unseen]), post=seen)


def check_next_comment(store: Store, settings: Settings) -> None:
    """Instagram reports no deletion, nor a Page that of a whole post's, so each is looked for."""
    if (kept := comment_to_check(store, settings)) and _is_gone(settings, kept):
        account, key = kept.account, f"deleted {kept.mid}"
        event = Event(key, EventKind.UNSEND, account.platform, account.id, settings.now())
        enqueue(store, settings, [replace(event, customer_id=kept.customer_id, mid=kept.mid)])


def _is_gone(settings: Settings, kept: Kept) -> bool:
    """A missing permission gives the same error, but then for the post's other comments too."""
    with Graph(settings, kept.account) as graph:
        try:
            graph.node(kept.mid, "id")
            return False
        except GraphError as error:
            if MISSING not in error.codes:
                return False
        account, post = kept.account, node_of(kept.post)
        post = f"{account.id}_{post}" if account.platform == "messenger" else post
        if graph.can_read(f"/{post}/comments"):
            return True
        return not graph.can_read(f"/{post}") and graph.can_read(posts_path(account))
