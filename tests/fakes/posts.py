"""Posts, adverts, products and comments, in the Graph API and in webhooks."""

from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from typing import Any

from tests.fakes.loopback import Reply

NUMBERS = count(18_000_001)


def shared(post: str, platform: str = "instagram", kind: str = "post") -> dict:
    """The fields of a message that shares a post or a reel."""
    own = {"instagram": ("ig_post", "ig_post_media_id"), "messenger": ("post", "id")}[platform]
    type_, name = ("ig_reel", "reel_video_id") if kind == "reel" else own
    payload = {name: int(post) if name == "id" else post, "url": "https://cdn.example/1.jpg"}
    return {"attachments": [{"type": type_, "payload": payload | {"title": "The Heron stool"}}]}


def story_reply(story: str, **more: str) -> dict:
    return {"reply_to": {"story": {"id": story, "url": "https://cdn.example/2.jpg", **more}}}


def advert(ad: str, **context: str) -> dict:
    data = {"ad_title": "Spring, wide", **context}
    return {"source": "ADS", "type": "OPEN_THREAD", "ad_id": ad, "ads_context_data": data}


@dataclass
class FakePosts:
    """`nodes` are by id, `edges` hold ids, and `authors` has each comment's."""

    nodes: dict[str, dict] = field(default_factory=dict)
    edges: dict[tuple[str, str], list[str]] = field(default_factory=dict)
    authors: dict[str, str] = field(default_factory=dict)
    answered: set[str] = field(default_factory=set)
    removed: set[str] = field(default_factory=set)
    refused_edges: set[str] = field(default_factory=set)

    def publish(
        self,
        inbox: Any,
        caption: str,
        kind: str = "FEED",
        tags: tuple[str, ...] = (),
        at: datetime | None = None,
    ) -> str:
        """Its id, which for a Page is without the Page's own."""
        own, when = str(next(NUMBERS)), format(at or inbox.at, "%Y-%m-%dT%H:%M:%S%z")
        if inbox.platform == "messenger":
            node, edge = f"{inbox.id}_{own}", "published_posts"
            link = f"https://www.facebook.com/{inbox.id}/posts/{own}"
            fields = {"message": caption, "permalink_url": link, "created_time": when}
            fields["from"] = {"id": inbox.id}
        else:
            node, edge = own, "stories" if kind == "STORY" else "media"
            fields = {"caption": caption, "permalink": self.permalink(own), "timestamp": when}
            fields |= {"media_product_type": kind, "owner": {"id": inbox.id}}
        self.nodes[node] = {name: value for name, value in fields.items() if value}
        self.edges.setdefault((inbox.id, edge), []).insert(0, node)
        self.edges[node, "product_tags"] = [self.add(name=name) for name in tags]
        self.edges[node, "comments"] = []
        return own

    def permalink(self, post: str) -> str:
        return f"https://www.instagram.com/p/C{post}/"

    def add(self, **fields: Any) -> str:
        self.nodes[node := str(next(NUMBERS))] = fields
        return node

    def remove(self, node: str) -> None:
        del self.nodes[node]
        self.removed.add(node)

    def comment(self, inbox: Any, post: str, text: str, author: str = "7001") -> dict:
        """The change that its webhook holds."""
        self.authors[own := self.add(text=text)] = author
        if inbox.platform == "instagram":
            value = {"id": own, "text": text, "from": {"id": author, "username": "jo"}}
            return {"field": "comments", "value": value | {"media": {"id": post}}}
        value = {"item": "comment", "verb": "add", "comment_id": own, "message": text}
        value |= {"post_id": f"{inbox.id}_{post}", "from": {"id": author, "name": "Jo"}}
        return {"field": "feed", "value": value | {"created_time": int(inbox.at.timestamp())}}

    def take_reply(self, comment: str) -> str | None:
        """Its author, the first time."""
        is_open = comment in self.nodes and comment not in self.answered
        self.answered.add(comment)
        return self.authors[comment] if is_open else None

    def read(self, path: list[str], fields: str) -> Reply | None:
        """None for what is not there."""
        wanted = {"id", *(name.partition("{")[0] for name in fields.split(","))}

        def shown(node: str) -> dict:
            own = {"id": node} | self.nodes[node]
            return {name: value for name, value in own.items() if name in wanted or not fields}

        match path:
            case [node] if node in self.nodes:
                return Reply(shown(node))
            case [_, edge] if edge in self.refused_edges:
                return None
            case [node, edge] if edge in ("media", "stories", "published_posts") or (
                (node, edge) in self.edges and node in self.nodes
            ):
                listed = self.edges.get((node, edge), ())
                return Reply({"data": [shown(each) for each in listed if each in self.nodes]})
        return None
