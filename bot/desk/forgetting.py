"""Erasing all that is held about one customer."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.orm import Session

from bot.desk.accounts import accounts_by_id
from bot.desk.board import BOARD_LOCK
from bot.desk.conversations import lock_conversation
from bot.desk.outbox import SEND_LOCK
from bot.settings import Settings
from knowledge.history.derivation import HISTORY_LOCK
from knowledge.history.erasure import copies_of, remember_erased, remove_messages, whole_threads
from knowledge.store.database import Store, add_if_new, in_parts
from knowledge.store.desk_tables import (
    AlertRow,
    ConversationRow,
    DraftRow,
    EventKind,
    EventRow,
    OutboxRow,
    RemovalRow,
    TurnRow,
)
from knowledge.store.digests import message_digest, thread_digest
from knowledge.store.tables import MessageRow

# Someone else may have written "hello" in the same second.
SHORTEST_TO_IDENTIFY = 10


@dataclass(frozen=True)
class Held:
    """What is held about a customer. `threads` are the history's, each with its account."""

    conversations: int
    events: int
    cards: int
    threads: frozenset[tuple[str, str]]
    history: int


def forget(
    store: Store, settings: Settings, customer: str, account: str | None, *, dry_run: bool = False
) -> Held:
    """`customer` is Meta's id, or a sender in the imported history. `scrub` must follow."""
    names = {id_: each.name for id_, each in accounts_by_id(settings).items()}
    with store.lock(HISTORY_LOCK):
        with store.read() as session:
            named = _named(session, customer, account)
            ids = {customer, *(row.sender_id for row in named if row.sender_id)}
            ids |= _senders_of(session, named, names)
            query = select(ConversationRow).where(ConversationRow.customer_id.in_(ids))
            found = [
                c for c in session.scalars(query) if account in (None, names.get(c.account_id))
            ]
            events = [event for each in found for event in _events(session, each.id)]
            history = whole_threads(session, [*named, *_related(session, found, events, names)])
            held = _count(session, found, events, history)
        if not dry_run:
            _bar(store, events, history, names)
            remove_messages(store, history, whole=True)
            for conversation in found:
                erase_conversation(store, conversation.id)
    return held


def erase_conversation(store: Store, conversation_id: int) -> None:
    with (
        store.lock(SEND_LOCK, conversation_id),
        store.lock(BOARD_LOCK),
        store.write() as session,
    ):
        conversation = lock_conversation(session, conversation_id)
        erase_events(session, EventRow.conversation_id == conversation_id)
        session.execute(delete(AlertRow).filter_by(conversation_id=conversation_id))
        session.delete(conversation)
        remember_erased(session, f"conversation {conversation_id}")


def erase_events(session: Session, *chosen: ColumnElement[bool]) -> None:
    """With their turns, replies and cards. The caller holds the board's and the senders' locks."""
    turns = select(TurnRow.id).where(TurnRow.event_id.in_(select(EventRow.id).where(*chosen)))
    for draft in session.scalars(select(DraftRow).where(DraftRow.turn_id.in_(turns))).all():
        if draft.card_ts:
            add_if_new(session, RemovalRow, channel=draft.card_channel, ts=draft.card_ts)
            if draft.conversation.thread_ts == draft.card_ts:
                draft.conversation.thread_channel = draft.conversation.thread_ts = None
    session.flush()
    for statement in (
        delete(DraftRow).where(DraftRow.turn_id.in_(turns)),
        delete(OutboxRow).where(OutboxRow.turn_id.in_(turns)),
        delete(TurnRow).where(TurnRow.id.in_(turns)),
        delete(EventRow).where(*chosen),
    ):
        session.connection().execute(statement)


def _named(session: Session, customer: str, account: str | None) -> Sequence[MessageRow]:
    names = {customer, customer.removeprefix("@")}
    query = select(MessageRow).where(
        MessageRow.sender.in_(names) | (MessageRow.sender_id == customer), ~MessageRow.from_brand
    )
    return session.scalars(query.filter_by(account=account) if account else query).all()


def _senders_of(session: Session, rows: Sequence[MessageRow], names: dict[str, str]) -> set[str]:
    """The ids of the customers whose live messages an export has too."""
    digests = {message_digest(r.account, r.text, r.sent_at) for r in rows if r.sent_at}
    query = select(EventRow, ConversationRow.customer_id).join(ConversationRow)
    return {
        customer
        for texts in in_parts([row.text for row in rows])
        for event, customer in session.execute(query.where(EventRow.text.in_(texts)))
        if _identifies(event)
        and message_digest(names.get(event.account_id, ""), event.text, event.occurred_at)
        in digests
    }


def _events(session: Session, conversation_id: int) -> Sequence[EventRow]:
    return session.scalars(select(EventRow).filter_by(conversation_id=conversation_id)).all()


def _related(
    session: Session, found: list[ConversationRow], events: list[EventRow], names: dict[str, str]
) -> list[MessageRow]:
    """What was learned from the conversations, and their copies in exports, which have no ids."""
    learned = select(MessageRow).where(MessageRow.conversation_id.in_([each.id for each in found]))
    rows = list(session.scalars(learned))
    for event in filter(_identifies, events):
        name, at = names.get(event.account_id, ""), event.occurred_at
        rows += copies_of(session, name, message_digest(name, event.text, at), at)
    return rows


def _identifies(event: EventRow) -> bool:
    return event.kind != EventKind.ECHO and len(event.text) >= SHORTEST_TO_IDENTIFY


def _count(
    session: Session, found: list[ConversationRow], events: list[EventRow], rows: list[MessageRow]
) -> Held:
    cards = select(DraftRow.id).where(DraftRow.conversation_id.in_([each.id for each in found]))
    return Held(
        conversations=len(found),
        events=len(events),
        cards=len(session.scalars(cards).all()),
        threads=frozenset((row.account, row.thread) for row in rows),
        history=len(rows),
    )


def _bar(
    store: Store, events: list[EventRow], history: list[MessageRow], names: dict[str, str]
) -> None:
    """Keep the same messages out, should Meta or an export bring them again."""
    own = [row for row in history if row.text and not row.from_brand and not row.conversation_id]
    copies = (thread_digest(row.account, row.thread, row.sender, row.text) for row in own)
    for keys in in_parts([*(e.key for e in events), *(row.key for row in history), *copies]):
        with store.write() as session:
            for key in keys:
                remember_erased(session, key)
    with store.write() as session:
        for event in filter(_identifies, events):
            name, at = names.get(event.account_id, ""), event.occurred_at
            remember_erased(session, message_digest(name, event.text, at), name, at)
        # Of a thread that came by the API and in an archive, only one copy was stored.
        for row, sent_at in (
            (each, each.sent_at) for each in own if each.sender_id and each.sent_at
        ):
            remember_erased(
                session, message_digest(row.account, row.text, sent_at), row.account, sent_at
            )
