"""Finding the customers that an id, a handle or a name may mean."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.desk.accounts import accounts_by_id
from bot.desk.privacy.holdings import Holding, holding_of
from bot.desk.tables import ConversationRow, EventRow, OutboxRow
from bot.home.errors import UserError
from bot.home.settings import Settings
from knowledge.store.database import Store
from knowledge.store.tables import MessageRow
from knowledge.words import fold

SHORTEST_NAME, MOST_MATCHES, AROUND = 3, 200, 40
# An export's sender with one of these is an id or a handle. Any other is a name, which many share.
NO_NAME = re.compile(r"\S*[\d_.@]\S*")


class Found(StrEnum):
    ID = "id"
    HANDLE = "handle or name"
    TEXT = "name in the text"


@dataclass(frozen=True)
class Match:
    """One person, as far as can be told. `id` chooses her, and stays the same between runs."""

    id: str
    found_by: Found
    excerpt: str
    holding: Holding

    @property
    def sample(self) -> str:
        """A few words by which she may be recognised."""
        hers = [each.text for each in self.holding.events]
        hers += [row.text for row in self.holding.history if not row.from_brand]
        return " ".join(next(filter(None, [self.excerpt, *hers]), "").split())[:120]


@dataclass(frozen=True)
class _Lead:
    found_by: Found
    conversations: tuple[int, ...] = ()
    messages: tuple[MessageRow, ...] = ()
    excerpt: str = ""


def find_customers(
    store: Store, settings: Settings, words: str, account: str | None = None
) -> list[Match]:
    """The surest first. Namesakes are matches of their own."""
    words = " ".join(words.replace("\0", "").split())
    names = {id_: each.name for id_, each in accounts_by_id(settings).items()}
    matches: list[Match] = []
    with store.read() as session:
        for lead in (*_named(session, words), *_mentioned(session, words)) if words else ():
            if not any(each.holding.has(lead.conversations, lead.messages) for each in matches):
                held = holding_of(session, names, account, lead.conversations, lead.messages)
                matches += [Match(held.id, lead.found_by, lead.excerpt, held)] if held else []
            if len(matches) > MOST_MATCHES:
                raise UserError(f"Over {MOST_MATCHES} customers match. Give more of the name.")
    return matches


def _named(session: Session, words: str) -> Iterator[_Lead]:
    bare = fold(words).removeprefix("@")
    known = select(ConversationRow.id, ConversationRow.customer_id, ConversationRow.handle)
    own = session.execute(known.order_by(ConversationRow.id)).all()
    yield from (_Lead(Found.ID, (id_,)) for id_, customer, _ in own if customer == words)
    senders = session.scalars(select(MessageRow.sender).filter_by(from_brand=False).distinct())
    alike = [each for each in senders if fold(each).removeprefix("@") == bare]
    is_hers = MessageRow.sender.in_(alike) | (MessageRow.sender_id == words)
    rows = session.scalars(select(MessageRow).where(is_hers, ~MessageRow.from_brand)).all()
    for group in _by_person(rows):
        yield _Lead(Found.ID if _identity(group[0]) else Found.HANDLE, messages=group)
    named = (id_ for id_, _, handle in own if handle and fold(handle).removeprefix("@") == bare)
    yield from (_Lead(Found.HANDLE, (id_,)) for id_ in named)


def _mentioned(session: Session, words: str) -> Iterator[_Lead]:
    """SQLite knows no letter case beyond ASCII, so it is only given the longest such run."""
    if len(words) < SHORTEST_NAME:
        return
    whole = re.compile(r"(?<!\w)" + r"\s+".join(map(re.escape, words.split())) + r"(?!\w)", re.I)
    run = max(re.findall("[!-~]+", words), key=len, default="")

    def excerpt(text: str) -> str:
        found = whole.search(text)
        return text[max(0, found.start() - AROUND) : found.end() + AROUND] if found else ""

    for table in (EventRow, OutboxRow):
        said = select(table.conversation_id, table.text).order_by(table.id)
        for id_, text in session.execute(said.where(table.text.icontains(run, autoescape=True))):
            if id_ and (shown := excerpt(text)):
                yield _Lead(Found.TEXT, (id_,), excerpt=shown)
    for column in (MessageRow.text, MessageRow.sender):
        query = select(MessageRow).where(column.icontains(run, autoescape=True))
        query = query if column is MessageRow.text else query.filter_by(from_brand=False)
        for row in session.scalars(query.order_by(MessageRow.id)):
            is_caption = row.from_brand and row.points_at
            if not is_caption and (shown := excerpt(getattr(row, column.key))):
                yield _Lead(Found.TEXT, messages=_with_her_others(session, row), excerpt=shown)
    handles = select(ConversationRow.id, ConversationRow.handle)
    for id_, handle in session.execute(handles.where(ConversationRow.handle.is_not(None))):
        if shown := excerpt(handle or ""):
            yield _Lead(Found.TEXT, (id_,), excerpt=shown)


def _with_her_others(session: Session, row: MessageRow) -> tuple[MessageRow, ...]:
    own = select(MessageRow).filter_by(account=row.account, from_brand=False)
    hers = session.scalar(own.filter_by(thread=row.thread).limit(1)) if row.from_brand else row
    if not (hers and _identity(hers)):
        return (hers or row,)
    return tuple(session.scalars(own.filter_by(sender=hers.sender, sender_id=hers.sender_id)))


def _identity(row: MessageRow) -> str | None:
    return row.sender_id or (row.sender if NO_NAME.fullmatch(row.sender) else None)


def _by_person(rows: Iterable[MessageRow]) -> list[tuple[MessageRow, ...]]:
    groups: defaultdict[object, list[MessageRow]] = defaultdict(list)
    for row in rows:
        groups[_identity(row) or (row.account, row.thread)].append(row)
    return list(map(tuple, groups.values()))
