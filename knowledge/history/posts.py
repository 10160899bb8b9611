"""The account's posts in the store. A caption is a dated message of the brand's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from ingest.pointers import to_link
from ingest.records import Message, Passage
from knowledge.facts.posts import Post
from knowledge.history.derivation import HISTORY_LOCK, Change, apply_changes
from knowledge.history.reading import NOTES, PASSAGE_COLUMNS, read_by, read_newest
from knowledge.store.database import Store, add_if_new, in_parts
from knowledge.store.digests import text_digest
from knowledge.store.tables import MessageRow, PassageRow, PostRow
from qa_model.reading.records import Reader

NEWEST_PASSAGES = 30


@dataclass(frozen=True)
class Published:
    """One of the brand's posts, as Meta gave it. `tags` is None where they were not asked for.

    It `leads_to` the post that an advert shows, or the page of a product.
    """

    pointer: str
    kind: str
    caption: str = ""
    posted_at: datetime | None = None
    link: str | None = None
    tags: tuple[str, ...] | None = None
    leads_to: str | None = None


def save_posts(store: Store, account: str, posts: Sequence[Published]) -> bool:
    """An edited caption replaces the old one, under the post's date. Say if any has changed."""
    captions = {_key(account, each): _caption(account, each) for each in posts if each.posted_at}
    with store.read() as session:
        query = select(MessageRow.key, MessageRow.thread).filter_by(account=account)
        stored = {
            key: thread
            for threads in in_parts([each.thread for each in captions.values()])
            for key, thread in session.execute(query.where(MessageRow.thread.in_(threads)))
        }
    added = {key: each for key, each in captions.items() if each.text and key not in stored}
    removed = {key: thread for key, thread in stored.items() if key not in captions}
    write = partial(_write, account=account, posts=posts)
    if not (added or removed):
        with store.write() as session:
            write(session)
        return False
    with store.lock(HISTORY_LOCK):
        with store.read() as session:  # another process may have saved them meanwhile
            known = select(MessageRow.key).where(MessageRow.key.in_(added))
            added = {k: added[k] for k in added.keys() - set(session.scalars(known))}
        apply_changes(store, [Change(account, added, removed)], write)
    return True


def captioned_since(store: Store, account: str, since: datetime) -> list[Published]:
    """The posts and reels whose captions are in the history. Stories end by themselves."""
    is_its = (MessageRow.account == PostRow.account) & (MessageRow.thread == PostRow.pointer)
    query = select(PostRow, MessageRow.sent_at).join(MessageRow, is_its)
    query = query.where(PostRow.account == account, PostRow.kind.in_(("post", "reel")))
    with store.read() as session:
        rows = session.execute(query.where(MessageRow.sent_at >= since))
        return [Published(row.pointer, row.kind, row.caption, at, row.link) for row, at in rows]


def row_of(session: Session, account: str, pointer: str) -> PostRow:
    """Made if it is new. A permalink gives the row of its post."""
    if not (row := find_row(session, account, pointer)):
        add_if_new(session, PostRow, account=account, pointer=pointer)
    return row or session.get_one(PostRow, (account, pointer))


def find_row(session: Session, account: str, pointer: str) -> PostRow | None:
    query = select(PostRow).filter_by(account=account).order_by(PostRow.alias.nulls_last())
    return session.scalar(query.where(or_(PostRow.pointer == pointer, PostRow.alias == pointer)))


def load_post(store: Store, reader: Reader, account: str, pointer: str, now: datetime) -> Post:
    """Whatever was written about it is read first."""
    with store.read() as session:
        post = _described(session, account, pointer)
    read_newest(store, reader, NEWEST_PASSAGES, account, now, posts=post.pointers)
    own = select(PassageRow.notes, *PASSAGE_COLUMNS).where(PassageRow.about.in_(post.pointers))
    own = own.filter_by(account=account, read_by=read_by(reader)).where(PassageRow.said_at <= now)
    order = PassageRow.asked != "", PassageRow.said_at.desc(), PassageRow.id.desc()
    with store.read() as session:
        rows = session.execute(own.order_by(*order).limit(NEWEST_PASSAGES)).all()
    passages = ((Passage(*row[1:]), NOTES.validate_json(row.notes or "{}")) for row in rows[::-1])
    return replace(post, passages=tuple(passages))


def _described(session: Session, account: str, pointer: str) -> Post:
    first = find_row(session, account, pointer)
    shown = first and first.leads_to and find_row(session, account, first.leads_to)
    rows = [row for row in (first, shown) if row]
    aliases = [session.get(PostRow, (account, row.alias)) for row in rows if row.alias]
    rows += filter(None, aliases)  # an agent may have named it by its permalink
    pointers = (each for row in rows for each in (row.pointer, row.alias, row.leads_to) if each)
    return Post(
        frozenset((pointer, *pointers)),
        is_own=any(row.is_own for row in rows),
        caption=" ".join(row.caption for row in rows),
        tags=next((tuple(row.tags) for row in rows if row.tags), ()),
        names=next((tuple(row.names) for row in rows if row.names), ()),
    )


def _write(session: Session, account: str, posts: Sequence[Published]) -> None:
    for post in sorted(posts, key=lambda each: each.pointer):
        row = row_of(session, account, post.pointer)
        row.kind, row.is_own = row.kind or post.kind, True
        row.caption = post.caption if post.posted_at else post.caption or row.caption
        row.link, row.leads_to = post.link or row.link, post.leads_to or row.leads_to
        alias = to_link(row.link) if row.link and post.posted_at else None
        row.alias = alias if alias != row.pointer else None
        row.tags = row.tags if post.tags is None else list(post.tags)


def _caption(account: str, post: Published) -> Message:
    said = Message(account, post.pointer, account, True, post.caption, post.posted_at)
    return replace(said, points_at=post.pointer)


def _key(account: str, post: Published) -> str:
    return text_digest(f"{account} {post.pointer} {post.caption}")
