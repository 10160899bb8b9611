"""All that is held about one customer, as she may ask to be given it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, tzinfo
from itertools import groupby

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.desk.accounts import accounts_by_id
from bot.desk.kinds import EventKind, SendStatus
from bot.desk.privacy.holdings import Holding
from bot.desk.tables import ConversationRow, DraftRow, EventRow, OutboxRow, TurnRow
from bot.dialogue.routing.orders import ASKER
from bot.dialogue.wording.voice import DISCLOSED, GREETED
from bot.home.settings import Settings
from knowledge.statements.records import LONG_AGO
from knowledge.store.database import Store
from knowledge.store.tables import MessageRow

NOT_SENT = {
    SendStatus.QUEUED: "waiting to be sent",
    SendStatus.SENDING: "being sent",
    SendStatus.FAILED: "not delivered",
    SendStatus.UNKNOWN: "delivery unknown",
    SendStatus.CANCELLED: "not sent",
}


@dataclass(frozen=True)
class Said:
    """`by` is "customer", "bot" or "agent". `note` is what came with it, or became of it."""

    at: datetime | None
    by: str
    text: str
    note: str | None = None


@dataclass(frozen=True)
class Handling:
    """What the bot made of a message, and the draft and the card that came of that."""

    at: datetime
    decision: str
    reason: str
    explanation: str
    draft: str | None
    card: str | None


@dataclass(frozen=True)
class Conversation:
    """`remembered` is what the bot would take a follow-up to be about."""

    account: str
    platform: str
    customer_id: str
    handle: str | None
    link: str | None
    messages: list[Said]
    decisions: list[Handling]
    remembered: dict[str, str]


@dataclass(frozen=True)
class Thread:
    account: str
    thread: str
    sender: str | None
    messages: list[Said]


@dataclass(frozen=True)
class CustomerData:
    names: list[str]
    conversations: list[Conversation]
    imported: list[Thread]


def data_of(store: Store, settings: Settings, held: Holding) -> CustomerData:
    """Nothing of another customer's is in it, not even as the source of an answer."""
    with store.read() as session:
        conversations = [_conversation(session, settings, each) for each in held.conversations]
    live = {each.id for each in held.conversations}
    rows = sorted((r for r in held.history if r.conversation_id not in live), key=_thread_of)
    threads = [_thread(list(own), held) for _, own in groupby(rows, _thread_of)]
    return CustomerData(held.names, conversations, threads)


def as_text(data: CustomerData, zone: tzinfo) -> Iterator[str]:
    def when(moment: datetime | None) -> str:
        return f"{moment.astimezone(zone):%d %b %Y %H:%M %Z}" if moment else "Undated"

    def lines(messages: list[Said]) -> Iterator[str]:
        for each in messages:
            text = " ".join(filter(None, (each.text, each.note and f"[{each.note}]")))
            yield f"  {when(each.at)}, {each.by}: " + text.replace("\n", "\n    ")

    yield f"What is held about {', '.join(data.names)}"
    for own in data.conversations:
        yield f"\nConversation with {own.account} on {own.platform.title()}, as {own.customer_id}"
        yield from lines(own.messages)
        yield from ["\nHow these messages were handled"] * bool(own.decisions)
        for each in own.decisions:
            draft = f" Draft: {each.draft}" if each.draft else ""
            yield f"  {when(each.at)}, {each.decision}: {each.explanation}{draft}"
        if own.remembered:
            yield "\nRemembered: " + ", ".join(f"{k} {v}" for k, v in own.remembered.items())
    for thread in data.imported:
        yield f"\nEarlier conversation with {thread.account} ({thread.thread})"
        yield from lines(thread.messages)


def said_in(session: Session, conversation_id: int, last: int | None = None) -> list[Said]:
    """Oldest first."""
    events = select(EventRow).filter_by(conversation_id=conversation_id)
    events = events.where(
        EventRow.kind != EventKind.CORRECTION, (EventRow.text != "") | EventRow.note.is_not(None)
    )
    said = [
        Said(
            each.occurred_at,
            "agent" if each.kind == EventKind.ECHO else "customer",
            each.text,
            each.note,
        )
        for each in session.scalars(events.order_by(EventRow.id.desc()).limit(last)).all()[::-1]
    ]
    replies = (
        select(OutboxRow).filter_by(conversation_id=conversation_id).where(OutboxRow.text != "")
    )
    for each in session.scalars(replies.order_by(OutboxRow.id.desc()).limit(last)).all()[::-1]:
        by, note = "agent" if each.agent else "bot", NOT_SENT.get(SendStatus(each.status))
        said.append(Said(each.created_at, by, each.text, note))
    return sorted(said, key=lambda each: each.at or LONG_AGO)[-(last or 0) :]


def _conversation(session: Session, settings: Settings, row: ConversationRow) -> Conversation:
    turns = (
        select(TurnRow).join(TurnRow.event).filter_by(conversation_id=row.id).order_by(TurnRow.id)
    )
    decisions = [
        Handling(t.decided_at, t.decision, t.reason, t.explanation, *_card(t.draft))
        for t in session.scalars(turns)
    ]
    account = accounts_by_id(settings).get(row.account_id)
    return Conversation(
        account.name if account else row.account_id,
        row.platform,
        row.customer_id,
        row.handle,
        row.link,
        said_in(session, row.id),
        decisions,
        {
            name: value
            for name, value in row.state.items()
            if name not in (GREETED, DISCLOSED, ASKER)
        },
    )


def _card(draft: DraftRow | None) -> tuple[str | None, str | None]:
    return (draft.text, draft.status) if draft else (None, None)


def _thread(rows: list[MessageRow], held: Holding) -> Thread:
    """In a public thread, the brand's replies to others are theirs."""
    by_id, said, is_to_her = {row.source_id: row for row in rows if row.source_id}, [], True
    for row in rows:
        asker = by_id.get(row.reply_to or "") if row.from_brand else row
        is_to_her = asker.sender in held.senders if asker and not asker.from_brand else is_to_her
        if is_to_her and row.text:
            said.append(
                Said(row.sent_at or row.as_of, "agent" if row.from_brand else "customer", row.text)
            )
    sender = next((row.sender for row in rows if row.sender in held.senders), None)
    return Thread(rows[0].account, rows[0].thread, sender, said)


def _thread_of(row: MessageRow) -> tuple[str, str]:
    return row.account, row.thread
