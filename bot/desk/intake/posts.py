"""The posts that customers point at: which to ask Meta about, and what a card says of one."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple
from urllib.parse import quote

from sqlalchemy import ColumnElement, select, update
from sqlalchemy.orm import Session

from bot.desk.accounts import accounts_by_id
from bot.desk.tables import ConversationRow, EventRow
from bot.desk.timers import machine_now
from bot.home.settings import Account, Settings
from ingest.pointers import LINK, kind_of, node_of
from knowledge.history.posts import find_row, row_of
from knowledge.store.database import Store
from knowledge.store.tables import PostRow

# A caption or a tag may have been edited since.
READ_AGAIN_AFTER = timedelta(minutes=30)
# How long a message waits to learn what it points at.
PATIENCE = timedelta(seconds=8)
PERMALINK = f"{LINK}:instagram.com/p/"


class Sighting(NamedTuple):
    """What an event says of the thing that it points at. `title` is an advert's own name."""

    pointer: str
    kind: str
    is_own: bool = False
    leads_to: str | None = None
    tags: tuple[str, ...] | None = None
    title: str = ""


class Wanted(NamedTuple):
    inbox: str
    pointer: str
    leads_to: str | None
    is_own: bool


@dataclass(frozen=True)
class Pointed:
    """A post as its card shows it. `names` are its products by an agent, and `tags` by Meta."""

    kind: str
    is_own: bool
    link: str | None
    caption: str
    tags: tuple[str, ...]
    names: tuple[str, ...]
    named_by: str | None


def can_be_named(pointer: str) -> bool:
    """Any other link than a post's gets no row, since it may say something of the customer."""
    return kind_of(pointer) != LINK or pointer.startswith(PERMALINK)


def note_sightings(session: Session, account: Account, sightings: Iterable[Sighting]) -> None:
    for seen in sorted(set(sightings), key=lambda each: each.pointer):
        if not can_be_named(seen.pointer):
            continue
        row = row_of(session, account.name, seen.pointer)
        row.kind, row.is_own = row.kind or seen.kind, row.is_own or seen.is_own
        row.leads_to, row.caption = seen.leads_to or row.leads_to, row.caption or seen.title
        row.tags = row.tags or (list(seen.tags) if seen.tags else None)
        if not row.read_at or machine_now() - row.read_at > READ_AGAIN_AFTER:
            row.wanted_by = account.id


def next_wanted(store: Store, settings: Settings) -> Wanted | None:
    query = select(PostRow).where(PostRow.wanted_by.in_(accounts_by_id(settings)))
    with store.read() as session:
        row = session.scalar(query.order_by(PostRow.read_at.nulls_first()).limit(1))
        return Wanted(row.wanted_by or "", row.pointer, row.leads_to, row.is_own) if row else None


def mark_read(store: Store, account: str, pointer: str, *, is_settled: bool) -> None:
    read = {"read_at": machine_now()} if is_settled else {}
    with store.write() as session:
        own = update(PostRow).filter_by(account=account, pointer=pointer)
        session.execute(own.values(wanted_by=None, **read))


def awaits_a_post() -> ColumnElement[bool]:
    """Of a conversation: it has pointed at something that Meta is being asked about."""
    unread = select(PostRow.pointer).where(
        PostRow.wanted_by.is_not(None), PostRow.read_at.is_(None)
    )
    own = EventRow.conversation_id == ConversationRow.id, EventRow.turn_id.is_(None)
    points = select(EventRow.id).where(*own, EventRow.points_at.in_(unread)).exists()
    return (ConversationRow.waiting_since > machine_now() - PATIENCE) & unread.exists() & points


def pointed(session: Session, account: str, pointer: str) -> Pointed:
    permalink = f"https://{quote(node_of(pointer))}" if pointer.startswith(PERMALINK) else None
    if not (row := find_row(session, account, pointer)):
        return Pointed("post", False, permalink, "", (), (), None)
    shown = (find_row(session, account, row.leads_to) if row.leads_to else None) or row
    return Pointed(
        row.kind,
        row.is_own,
        row.link or shown.link or permalink,
        shown.caption or row.caption,
        tuple(row.tags or shown.tags or ()),
        tuple(row.names or shown.names or ()),
        row.named_by or shown.named_by,
    )


def name_products(
    session: Session, account: str, pointer: str, names: list[str], agent: str
) -> None:
    """To name them is also to say that the post is the brand's. With none, its own words count."""
    row = row_of(session, account, pointer)
    row.names, row.named_by = names, agent if names else None
    row.is_own = row.is_own or bool(names)
