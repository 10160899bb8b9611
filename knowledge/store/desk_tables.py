"""The desk's tables: what Meta delivered, what was decided, and what waits or was sent."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from knowledge.store.tables import Base


class EventKind(StrEnum):
    MESSAGE = "message"
    ECHO = "echo"
    UNSEND = "unsend"
    STANDBY = "standby"
    OTHER = "other"


class Hold(StrEnum):
    """Why a turn went to an agent."""

    HANDOFF = "handoff"
    SUGGEST_MODE = "suggest_mode"
    EARLIER_WAITS = "earlier_waits"
    TAKEN_OVER = "taken_over"
    UNDELIVERED = "undelivered"


class DraftStatus(StrEnum):
    OPEN = "open"
    ANSWERED = "answered"
    DISMISSED = "dismissed"
    WITHDRAWN = "withdrawn"
    UNSENT = "unsent"


class SendStatus(StrEnum):
    QUEUED = "queued"
    SENDING = "sending"
    SENT = "sent"
    FAILED = "failed"
    UNKNOWN = "unknown"
    CANCELLED = "cancelled"


class ConversationRow(Base):
    """One customer at one account. Whoever changes its other rows locks this one first."""

    __tablename__ = "conversations"
    __table_args__ = (UniqueConstraint("platform", "account_id", "customer_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    platform: Mapped[str]
    account_id: Mapped[str]
    customer_id: Mapped[str]
    state: Mapped[dict[str, Any]] = mapped_column(JSON, default=dict)
    taken_over: Mapped[bool] = mapped_column(default=False)
    # Both by Meta's clock. The second is the last reply that was typed in Meta's own apps.
    customer_wrote_at: Mapped[datetime | None]
    person_wrote_at: Mapped[datetime | None]


class EventRow(Base):
    """One webhook event. The pending ones are the work queue."""

    __tablename__ = "events"
    __table_args__ = (Index(None, "conversation_id", "mid"), Index(None, "pending", "kind"))

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)
    kind: Mapped[str]
    account_id: Mapped[str]
    conversation_id: Mapped[int | None] = mapped_column(ForeignKey("conversations.id"))
    mid: Mapped[str | None]
    text: Mapped[str]
    # What came with the text, or instead of it, that the bot cannot see.
    note: Mapped[str | None]
    occurred_at: Mapped[datetime]
    received_at: Mapped[datetime]
    pending: Mapped[bool]


class TurnRow(Base):
    """What was decided about one customer message."""

    __tablename__ = "turns"

    id: Mapped[int] = mapped_column(primary_key=True)
    event_id: Mapped[int] = mapped_column(ForeignKey("events.id"), unique=True)
    decision: Mapped[str]
    reason: Mapped[str]
    explanation: Mapped[str]
    sources: Mapped[list[dict[str, Any]]] = mapped_column(JSON)
    # What was looked up, so that a waiting draft can follow a change to a fact.
    questions: Mapped[list[dict[str, Any]] | None] = mapped_column(JSON)
    urgent: Mapped[bool]
    decided_at: Mapped[datetime]

    event: Mapped[EventRow] = relationship()
    draft: Mapped["DraftRow | None"] = relationship(back_populates="turn")
    outgoing: Mapped[list["OutboxRow"]] = relationship(
        back_populates="turn", order_by="OutboxRow.id"
    )


class DraftRow(Base):
    """A turn that went to an agent, and its card. `text` is None when nothing is suggested."""

    __tablename__ = "drafts"
    # Buttons in Slack carry the id, so SQLite must never hand it out again.
    __table_args__ = (Index(None, "conversation_id", "status"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    conversation_id: Mapped[int] = mapped_column(ForeignKey("conversations.id"))
    turn_id: Mapped[int] = mapped_column(ForeignKey("turns.id"), unique=True)
    text: Mapped[str | None]
    hold: Mapped[str]
    status: Mapped[str]
    closed_by: Mapped[str | None]
    revised_at: Mapped[datetime | None]
    # A count, not a flag, so that a change made while the card is being posted is not lost.
    unshown_changes: Mapped[int] = mapped_column(index=True)
    card_channel: Mapped[str | None]
    card_ts: Mapped[str | None]

    conversation: Mapped[ConversationRow] = relationship()
    turn: Mapped[TurnRow] = relationship(back_populates="draft")


class OutboxRow(Base):
    """A message for a customer. `agent` is None when the bot sends it by itself."""

    __tablename__ = "outbox"

    id: Mapped[int] = mapped_column(primary_key=True)
    conversation_id: Mapped[int] = mapped_column(ForeignKey("conversations.id"), index=True)
    turn_id: Mapped[int] = mapped_column(ForeignKey("turns.id"), index=True)
    text: Mapped[str]
    agent: Mapped[str | None]
    status: Mapped[str] = mapped_column(default=SendStatus.QUEUED, index=True)
    problem: Mapped[str | None]
    mid: Mapped[str | None]
    attempts: Mapped[int] = mapped_column(default=0)
    # By the machine's clock, since the product's may be frozen.
    retry_at: Mapped[datetime | None]
    created_at: Mapped[datetime]

    conversation: Mapped[ConversationRow] = relationship()
    turn: Mapped[TurnRow] = relationship(back_populates="outgoing")
