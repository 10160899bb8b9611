"""All that is held about one customer, in the desk and in the history."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.desk.kinds import EventKind
from bot.desk.tables import ConversationRow, EventRow
from knowledge.history.erasure import copies_of, whole_threads
from knowledge.store.database import in_parts
from knowledge.store.digests import message_digest
from knowledge.store.tables import MessageRow

# Someone else may have written "hello" in the same second.
SHORTEST_TO_IDENTIFY = 10


@dataclass(frozen=True)
class Holding:
    """`history` has whole threads. A public one may have other customers than `senders`."""

    conversations: Sequence[ConversationRow]
    events: Sequence[EventRow]
    history: Sequence[MessageRow]
    senders: frozenset[str]
    accounts: tuple[str, ...]

    @property
    def threads(self) -> set[tuple[str, str]]:
        return {(row.account, row.thread) for row in self.history}

    @property
    def id(self) -> str:
        first = min((c.customer_id for c in self.conversations), default=None) or min(self.threads)
        return hashlib.sha256(str(first).encode()).hexdigest()[:6]

    @property
    def names(self) -> list[str]:
        own = (name for each in self.conversations for name in (each.handle, each.customer_id))
        return list(dict.fromkeys(filter(None, (*own, *sorted(self.senders)))))

    @property
    def times(self) -> list[datetime]:
        said = (
            *(e.occurred_at for e in self.events),
            *(r.sent_at or r.as_of for r in self.history),
        )
        return sorted(filter(None, said))

    def has(self, conversations: Collection[int], messages: Collection[MessageRow]) -> bool:
        is_live = any(each.id in conversations for each in self.conversations)
        hers = (row for row in messages if row.from_brand or row.sender in self.senders)
        return is_live or any((row.account, row.thread) in self.threads for row in hers)


def holding_of(
    session: Session,
    names: dict[str, str],
    account: str | None,
    conversations: Collection[int],
    messages: Sequence[MessageRow],
) -> Holding | None:
    """All that belongs with these, at one account or any. `names` are the accounts', by id."""
    given = [*conversations, *(row.conversation_id for row in messages)]
    ids = {
        *session.scalars(select(ConversationRow.customer_id).where(ConversationRow.id.in_(given)))
    }
    hers = [row for row in messages if not row.from_brand]
    ids |= {row.sender_id for row in hers if row.sender_id} | _senders_of(session, hers, names)
    live = select(ConversationRow).where(
        ConversationRow.customer_id.in_({*ids, *(r.sender for r in hers)})
    )
    found = [c for c in session.scalars(live) if account in (None, names.get(c.account_id))]
    own = select(EventRow).where(EventRow.conversation_id.in_([each.id for each in found]))
    events = list(session.scalars(own.order_by(EventRow.occurred_at, EventRow.id)))
    by_id = select(MessageRow).where(MessageRow.sender.in_(ids) | MessageRow.sender_id.in_(ids))
    rows = [*messages, *session.scalars(by_id.filter_by(from_brand=False))]
    rows = [
        r for r in (*rows, *_related(session, found, events, names)) if account in (None, r.account)
    ]
    if not (found or rows):
        return None
    senders = frozenset(row.sender for row in rows if not row.from_brand)
    accounts = {*(names.get(c.account_id, c.account_id) for c in found), *(r.account for r in rows)}
    return Holding(found, events, whole_threads(session, rows), senders, tuple(sorted(accounts)))


def identifies(event: EventRow) -> bool:
    return event.kind != EventKind.ECHO and len(event.text) >= SHORTEST_TO_IDENTIFY


def _senders_of(session: Session, rows: Sequence[MessageRow], names: dict[str, str]) -> set[str]:
    """The ids of the customers whose live messages an export has too."""
    digests = {message_digest(r.account, r.text, r.sent_at) for r in rows if r.sent_at}
    query = select(EventRow, ConversationRow.customer_id).join(ConversationRow)
    return {
        customer
        for texts in in_parts([row.text for row in rows])
        for event, customer in session.execute(query.where(EventRow.text.in_(texts)))
        if identifies(event)
        and message_digest(names.get(event.account_id, ""), event.text, event.occurred_at)
        in digests
    }


def _related(
    session: Session, found: list[ConversationRow], events: list[EventRow], names: dict[str, str]
) -> list[MessageRow]:
    """What was learned from the conversations, and their copies in exports, which have no ids."""
    learned = select(MessageRow).where(MessageRow.conversation_id.in_([each.id for each in found]))
    rows = list(session.scalars(learned))
    for event in filter(identifies, events):
        name, at = names.get(event.account_id, ""), event.occurred_at
        rows += copies_of(session, name, message_digest(name, event.text, at), at)
    return rows
