"""Asking Meta about the brand's posts: the one that a message points at, and the newest."""

import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import islice

from bot.desk.accounts import accounts_by_id
from bot.desk.intake.posts import mark_read, next_wanted
from bot.desk.timers import postpone, running_timers
from bot.home.settings import Account, Settings
from bot.meta.fields import Fields, as_object, as_objects, as_text
from bot.meta.reading import PAGE_SIZE, Graph, GraphError
from ingest.histories.said import tidied
from ingest.pointers import ADVERT, MEDIA, PRODUCT, kind_of, node_of, to_link, to_node
from ingest.records import MAX_MESSAGE_CHARACTERS
from knowledge.history.posts import Published, captioned_since, save_posts
from knowledge.statements.records import LONG_AGO
from knowledge.store.database import Store

logger = logging.getLogger(__name__)

MEDIA_FIELDS = "caption,permalink,timestamp,media_product_type"
POST_FIELDS = "message,permalink_url,created_time"
CREATIVE = ("effective_instagram_media_id", "effective_object_story_id")
# The edges of an account that list what it has published, with their fields.
EDGES = {
    "instagram": {"stories": MEDIA_FIELDS, "media": MEDIA_FIELDS},
    "messenger": {"published_posts": POST_FIELDS},
}
KINDS = {"STORY": "story", "REELS": "reel", "AD": "advert"}
# A story lasts a day. At the start more pages are read, for shared links and older captions.
LISTED_EVERY, AFTER_A_FAILURE = timedelta(minutes=10), timedelta(minutes=1)
FIRST_PAGES, STORY_PAGES = 15, 5


@dataclass
class Posts:
    """`on_change` is called when a caption or a tag may have changed a fact."""

    store: Store
    settings: Settings
    on_change: Callable[[], None]

    def __post_init__(self) -> None:
        self._listed: set[str] = set()

    def read_wanted(self) -> bool:
        """A customer waits for it, so a failure is not tried again until the next one asks."""
        if not (wanted := next_wanted(self.store, self.settings)):
            return False
        account, pointer = accounts_by_id(self.settings)[wanted.inbox], wanted.pointer
        is_settled = True
        try:
            with Graph(self.settings, account) as graph:
                found = list(self._about(graph, pointer, wanted.leads_to, is_own=wanted.is_own))
            save_posts(self.store, account.name, found)
            self.on_change()
        except GraphError as error:
            logger.warning("A post could not be read. %s.", error.words)
            is_settled = False
        finally:
            mark_read(self.store, account.name, pointer, is_settled=is_settled)
        return True

    def list_newest(self) -> None:
        resting = running_timers(self.store)
        for account in self.settings.brand.accounts:
            timer = f"posts of {account.id}"
            if timer not in resting or account.id not in self._listed:
                pages = 1 if account.id in self._listed else FIRST_PAGES
                self._listed.add(account.id)
                postpone(self.store, timer, LISTED_EVERY)
                if not self._list(account, pages):
                    postpone(self.store, timer, AFTER_A_FAILURE)

    def _list(self, account: Account, pages: int) -> bool:
        try:
            with Graph(self.settings, account) as graph:
                found = list(_listed(graph, pages))
                found += self._deleted(graph, found)
        except GraphError as error:
            logger.warning("The posts of %s could not be listed. %s.", account.name, error.words)
            return False
        if save_posts(self.store, account.name, found):
            self.on_change()
        return True

    def _deleted(self, graph: Graph, listed: list[Published]) -> list[Published]:
        """With no caption any more, since a post is often deleted for its wrong price."""
        account, pointers = graph.account, {each.pointer for each in listed}
        times = [each.posted_at for each in listed if each.posted_at and each.kind != "story"]
        since = min(times) if len(times) >= PAGE_SIZE else LONG_AGO
        is_page = account.platform == "messenger"
        missing = [
            replace(each, caption="")
            for each in captioned_since(self.store, account.name, since)
            if each.pointer not in pointers and ("facebook.com" in (each.link or "")) == is_page
        ]
        prefix = f"/{account.id}_" if is_page else "/"
        gone = [p for p in missing[:PAGE_SIZE] if not graph.can_read(prefix + node_of(p.pointer))]
        return gone if gone and graph.can_read(posts_path(account)) else []

    def _about(
        self, graph: Graph, pointer: str, leads_to: str | None, *, is_own: bool
    ) -> Iterator[Published]:
        kind, node = kind_of(pointer), node_of(pointer)
        if kind == ADVERT:
            creative = _node(graph, node, f"creative{{{','.join(CREATIVE)}}}").get("creative")
            ids = (to_node(MEDIA, as_text(as_object(creative).get(name))) for name in CREATIVE)
            if shown := leads_to or next(filter(None, ids), None):
                yield Published(pointer, "advert", leads_to=shown)
                yield from self._about(graph, shown, None, is_own=True)
        elif kind == PRODUCT and (name := (item := _node(graph, node, "name,url")).get("name")):
            link = _address(item.get("url"))
            page = to_link(link) if link else None
            yield Published(pointer, "product", link=link, tags=(as_text(name),), leads_to=page)
        elif kind == MEDIA:
            yield from self._media(graph, node, is_own=is_own)
        elif kind != PRODUCT:
            yield from _listed(graph, 1)  # a permalink, perhaps of a post that is minutes old

    def _media(self, graph: Graph, node: str, *, is_own: bool) -> Iterator[Published]:
        account, raw = graph.account, {}
        if account.platform == "messenger":
            raw = _node(graph, f"{account.id}_{node}", f"{POST_FIELDS},from")
        raw = raw or _node(graph, node, f"{MEDIA_FIELDS},owner")
        owner = as_text(as_object(raw.get("from") or raw.get("owner")).get("id"))
        same = (each.id for each in self.settings.brand.accounts if each.name == account.name)
        is_own = owner in {*account.own_ids, *same} or (is_own and "from" not in raw)
        # Instagram Login names the owner by another id, and only to the owner.
        if not (is_own or (owner and account.graph_url)):
            newest = _listed(graph, 1) if raw and not owner else ()
            if not any(node_of(each.pointer) == node for each in newest):
                return
        if post := _published(raw | {"id": node}):
            yield replace(post, tags=_tags(graph, node) if "timestamp" in raw else None)


def posts_path(account: Account) -> str:
    return f"/{account.id}/{[*EDGES[account.platform]][-1]}"


def _listed(graph: Graph, pages: int) -> Iterator[Published]:
    """An edge that the token may not read is passed over. `dmdesk doctor` says so."""
    account = graph.account
    for edge, fields in EDGES[account.platform].items():
        listing = graph.pages(f"/{account.id}/{edge}", fields=f"id,{fields}")
        try:
            for page in islice(listing, STORY_PAGES if edge == "stories" else pages):
                yield from filter(None, map(_published, as_objects(page)))
        except GraphError as error:
            if error.may_pass:
                raise


def _node(graph: Graph, node: str, fields: str) -> Fields:
    """Empty where Meta refuses it, as it does another account's."""
    try:
        return graph.node(node, fields)
    except GraphError as error:
        if error.may_pass:
            raise
        return {}


def _tags(graph: Graph, node: str) -> tuple[str, ...] | None:
    """Only an account with an approved shop has them."""
    with suppress(GraphError):
        tags = next(graph.pages(f"/{node}/product_tags"))
        return tuple(filter(None, (as_text(each.get("name")) for each in as_objects(tags))))
    return None


def _published(raw: Fields) -> Published | None:
    caption = tidied(as_text(raw.get("caption") or raw.get("message"))[:MAX_MESSAGE_CHARACTERS])
    kind = KINDS.get(as_text(raw.get("media_product_type")), "post")
    link = _address(raw.get("permalink") or raw.get("permalink_url"))
    try:
        posted_at = datetime.fromisoformat(as_text(raw.get("timestamp") or raw.get("created_time")))
    except ValueError:
        return None
    pointer = to_node(MEDIA, as_text(raw.get("id")))
    return (
        Published(pointer, kind, caption, posted_at, link) if pointer and posted_at.tzinfo else None
    )


def _address(value: object) -> str | None:
    """It becomes a link on a card."""
    text = as_text(value)
    return text if text.startswith("https://") and to_link(text) and " " not in text else None
