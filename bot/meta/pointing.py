"""What a message in a webhook comes with: a post, an advert, a link, or something unseen."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.desk.intake.posts import Sighting
from bot.desk.turns.bursts import MENTION, POINTING, THUMBS_UP
from bot.meta.fields import Fields, as_flag, as_object, as_objects, as_text
from ingest.pointers import ADVERT, MEDIA, PRODUCT, to_link, to_node

THUMBS_UP_STICKERS = ("369239263222822", "369239343222814", "369239383222810")
# By an attachment's type. Its id has another name on each platform.
SHARES = {"ig_post": "post", "post": "post", "share": "post", "reel": "reel", "ig_reel": "reel"}
SHARE_IDS = ("ig_post_media_id", "reel_video_id", "id")
LONGEST_TITLE = 200


class Beside(NamedTuple):
    """`note` says in words what came with the text, or instead of it."""

    note: str | None
    post: Sighting | None


def read_beside(content: Fields, referral: Fields) -> Beside:
    """Media addresses are left out: Meta forbids keeping some."""
    parts = [*_attachments(content), *_story(content), *_referred(referral)]
    if as_flag(content.get("is_unsupported")):
        parts.append(Beside("content that Meta does not pass on", None))
    posts = {each.post.pointer: each.post for each in parts if each.post}
    notes = [each.note for each in parts if each.note] + ["several posts"] * (len(posts) > 1)
    post = next(iter(posts.values())) if len(posts) == 1 else None
    return Beside("; ".join(dict.fromkeys(notes)) or None, post)


def _seen(kind: str, pointer: str | None, unseen: str | None, **known: object) -> Beside:
    if not pointer:
        return Beside(unseen, None)
    return Beside(POINTING[kind], Sighting(pointer, kind)._replace(**known))  # type: ignore[arg-type]


def _attachments(content: Fields) -> Iterator[Beside]:
    parts = as_objects(content.get("attachments"))
    kinds = [as_text(part.get("type")) for part in parts]
    for kind, part in zip(kinds, parts, strict=True):
        payload, unseen = as_object(part.get("payload")), f"attachment: {kind or 'unknown'}"
        products = as_objects(as_object(payload.get("product")).get("elements"))
        if as_text(payload.get("sticker_id")) in THUMBS_UP_STICKERS:
            yield Beside(THUMBS_UP, None)
        elif kind == "story_mention":
            yield Beside(MENTION, None)
        elif kind == "share" and "ig_post" in kinds:
            continue  # its old form, sent beside it
        elif kind in SHARES:
            yield _seen(SHARES[kind], _shared(payload), unseen)
        elif kind == "fallback":
            yield _seen("link", to_link(as_text(payload.get("url"))), unseen)
        elif products:
            yield from (_product(each, unseen) for each in products)
        else:
            yield Beside(unseen, None)


def _shared(payload: Fields) -> str | None:
    """Its title is not believed, since the post may be another account's."""
    ids = (to_node(MEDIA, as_text(payload.get(name))) for name in SHARE_IDS)
    link = to_link(as_text(payload.get("url"))) or ""
    is_a_post = link.startswith((MEDIA, "link:instagram.com/p/"))
    return next(filter(None, ids), link if is_a_post else None)


def _product(element: Fields, unseen: str) -> Beside:
    """Only the Page's own products are shared in this form."""
    title = as_text(element.get("title"))[:LONGEST_TITLE]
    pointer = to_node(PRODUCT, as_text(element.get("id")))
    return _seen("product", pointer, unseen, is_own=True, tags=(title,) if title else None)


def _story(content: Fields) -> Iterator[Beside]:
    if "story" in (reply_to := as_object(content.get("reply_to"))):
        story = as_object(reply_to["story"])
        page = to_link(as_text(story.get("link_sticker_url")))
        pointer = to_node(MEDIA, as_text(story.get("id")))
        yield _seen("story", pointer, "a reply to a story", is_own=True, leads_to=page)


def _referred(referral: Fields) -> Iterator[Beside]:
    context = as_object(referral.get("ads_context_data"))
    product = as_object(referral.get("product")).get("id") or context.get("product_id")
    if pointer := to_node(PRODUCT, as_text(product)):
        yield _seen("product", pointer, None, is_own=True)
    elif pointer := to_node(ADVERT, as_text(referral.get("ad_id"))):
        post = to_node(MEDIA, as_text(context.get("post_id")))
        title = as_text(context.get("ad_title"))[:LONGEST_TITLE]
        yield _seen("advert", pointer, None, is_own=True, leads_to=post, title=title)
