"""The desk's tables: what Meta delivered, what was decided, and what waits or was sent.

There are three clocks: Meta's, the product's (which DMDESK_NOW can freeze) and the machine's.
"""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, Index, UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from bot.desk.kinds import SendStatus
from knowledge.store.tables import Base


class ConversationRow(Base):
    """One customer at one account. Whoever changes its other rows locks this one first."""

    __tablename__ = "conversations"
    __table_args__ = (UniqueConstraint("platform", "account_id", "customer_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    platform: Mapped[str]
    account_id: Mapped[str]
    customer_id: Mapped[str]
    # As Meta gives them, once it has been asked.
    handle: Mapped[str | None]
    link: Mapped[str | None]
    wants_profile: Mapped[bool] = mapped_column(default=True, server_default=false(), index=True)
    state: Mapped[dict[str, Any]] = mapped_column(JSON, default=dict)
    taken_over: Mapped[bool] = mapped_column(default=False)
    claimed_by: Mapped[str | None]
    # By Meta's clock: the customer's last message, the last one that has been decided, and the
    # last reply that was typed in Meta's own apps.
    customer_wrote_at: Mapped[datetime | None] = mapped_column(index=True)
    decided_up_to: Mapped[datetime | None]
    person_wrote_at: Mapped[datetime | None]
    # Events before this have passed the retention period.
    erased_up_to: Mapped[datetime | None]
    # By the product's clock. `told_at` is the notice that a person will reply, until one does.
    taken_over_at: Mapped[datetime | None] = mapped_column(index=True)
    told_at: Mapped[datetime | None]
    reminded_at: Mapped[datetime | None]
    # By the machine's clock. The conversations that have a `due_at` are the worker's queue.
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    waiting_since: Mapped[datetime | None]
    # Of what waits, and None until that has been screened. Urgent ones come first.
    is_urgent: Mapped[bool | None]
    # Comments come after every DM, and wait while the crowd that they would add to is full.
    only_comments: Mapped[bool] = mapped_column(server_default=false())
    waits_for: Mapped[str | None]
    rate_started_at: Mapped[datetime | None]
    rate_count: Mapped[int] = mapped_column(server_default="0")
    # A count, so that a change made while the history is being written is not lost.
    unlearned_changes: Mapped[int] = mapped_column(server_default="0", index=True)
    thread_channel: Mapped[str | None]
    thread_ts: Mapped[str | None]


class EventRow(Base):
    """One webhook event. A pending one has not been acted on yet."""

    __tablename__ = "events"
    __table_args__ = (
        Index(None, "conversation_id", "mid"),
        Index(None, "pending", "kind", "conversation_id"),
        Index(None, "is_comment", "mid"),
    )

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
    # The number of the edit, or 0 for a message as it was first sent.
    edit: Mapped[int] = mapped_column(server_default="0")
    # The id of the message that it replies to, or "referral" for an advert or a link.
    refers_to: Mapped[str | None]
    # For an echo: "dmdesk:" and an outbox id, "app" for another program, or None for a person.
    author: Mapped[str | None]
    turn_id: Mapped[int | None] = mapped_column(index=True)
    points_at: Mapped[str | None]
    # Whether it was decided once, and waits for room.
    is_screened: Mapped[bool] = mapped_column(server_default=false())
    # A comment is a message whose `mid` is the comment's id. At `check_at`, by the machine's clock,
    # Meta is asked whether it is still there.
    is_comment: Mapped[bool] = mapped_column(server_default=false())
    check_at: Mapped[datetime | None] = mapped_column(index=True)


class TurnRow(Base):
    """What was decided about a burst of customer messages. `event` is the last of them."""

    __tablename__ = "turns"

    id: Mapped[int] = mapped_column(primary_key=True)
    event_id: Mapped[int] = mapped_column(ForeignKey("events.id"), unique=True)
    decision: Mapped[str]
    reason: Mapped[str]
    explanation: Mapped[str]
    sources: Mapped[list[dict[str, Any]]] = mapped_column(JSON)
    # What was looked up, so that a waiting draft can follow a change to a fact.
    questions: Mapped[list[dict[str, Any]] | None] = mapped_column(JSON)
    # The values that its reply or draft states, and the version of the reader behind them.
    claims: Mapped[list[dict[str, Any]] | None] = mapped_column(JSON)
    reader: Mapped[str | None]
    # The post that it is about, and the quick replies that go with its question back.
    post: Mapped[str | None]
    options: Mapped[list[str] | None] = mapped_column(JSON)
    urgent: Mapped[bool]
    decided_at: Mapped[datetime] = mapped_column(index=True)

    event: Mapped[EventRow] = relationship()
    events: Mapped[list[EventRow]] = relationship(
        primaryjoin="foreign(EventRow.turn_id) == TurnRow.id",
        order_by=(EventRow.occurred_at, EventRow.id),
        viewonly=True,
    )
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
    closed_at: Mapped[datetime | None]
    # The outbox id of the last reply that was meant to answer it, or the event of one that was
    # typed in Meta's inbox.
    answered_by: Mapped[int | None]
    echo_id: Mapped[int | None]
    # For whom that reply holds, where it changed the draft's value.
    scope: Mapped[str | None] = mapped_column(index=True)
    # For a comment's card, the like ones under the same post, of which only a few may be open.
    crowd: Mapped[str | None] = mapped_column(index=True)
    # Whether the bot's answer proved right, once that has counted towards its topics' standing.
    was_right: Mapped[bool | None]
    # A count, not a flag, so that a change made while the card is being posted is not lost.
    unshown_changes: Mapped[int] = mapped_column(index=True)
    card_channel: Mapped[str | None]
    card_ts: Mapped[str | None]
    # By the machine's clock, from just before a post until it is known whether it arrived.
    posting_at: Mapped[datetime | None]
    # When the time left that the card shows is out of date.
    refresh_at: Mapped[datetime | None] = mapped_column(index=True)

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
    # An answer that an agent only let through repeats the history, and must not renew it.
    is_evidence: Mapped[bool] = mapped_column(default=False, server_default=false())
    status: Mapped[str] = mapped_column(default=SendStatus.QUEUED, index=True)
    problem: Mapped[str | None]
    mid: Mapped[str | None]
    attempts: Mapped[int] = mapped_column(default=0)
    # Both by the machine's clock.
    tried_at: Mapped[datetime | None]
    retry_at: Mapped[datetime | None]
    created_at: Mapped[datetime]

    conversation: Mapped[ConversationRow] = relationship()
    turn: Mapped[TurnRow] = relationship(back_populates="outgoing")


class RecallRow(Base):
    """A value that a reply of ours, or one typed in Meta's inbox, gave and that proved wrong."""

    __tablename__ = "recalls"

    id: Mapped[int] = mapped_column(primary_key=True)
    conversation_id: Mapped[int] = mapped_column(
        ForeignKey("conversations.id", ondelete="CASCADE"), index=True
    )
    outbox_id: Mapped[int | None] = mapped_column(ForeignKey("outbox.id", ondelete="CASCADE"))
    echo_id: Mapped[int | None] = mapped_column(ForeignKey("events.id", ondelete="CASCADE"))
    topic: Mapped[str]
    told: Mapped[str]
    corrected_to: Mapped[str]
    found_at: Mapped[datetime]
    # The card of its correction. There is none where the customer could not be reached, or had
    # been told the right value since.
    draft_id: Mapped[int | None]
    is_put_right: Mapped[bool] = mapped_column(default=False, server_default=false())


class VerdictRow(Base):
    """What an agent made of an answer. It `is_counted` once it is in its topic's standing."""

    __tablename__ = "verdicts"

    id: Mapped[int] = mapped_column(primary_key=True)
    account: Mapped[str]
    topic: Mapped[str]
    reader: Mapped[str]
    is_right: Mapped[bool]
    agent: Mapped[str | None]
    made_at: Mapped[datetime]
    is_counted: Mapped[bool] = mapped_column(default=False, index=True)


class PauseRow(Base):
    """The switch for all automatic sending, or the state of one account. `reason` None is on."""

    __tablename__ = "pauses"

    name: Mapped[str] = mapped_column(primary_key=True)
    reason: Mapped[str | None]
    author: Mapped[str | None]
    # By the machine's clock. After `until` a send is tried, to see whether the cause has gone.
    changed_at: Mapped[datetime]
    until: Mapped[datetime | None]


class TimerRow(Base):
    """When something may next be done, for all processes together.

    All but the reports' go by the machine's clock.
    """

    __tablename__ = "timers"

    name: Mapped[str] = mapped_column(primary_key=True)
    due_at: Mapped[datetime]


class AlertRow(Base):
    """A line for agents that waits to be posted. It never holds one customer's own words."""

    __tablename__ = "alerts"

    id: Mapped[int] = mapped_column(primary_key=True)
    account_id: Mapped[str | None]
    conversation_id: Mapped[int | None] = mapped_column(ForeignKey("conversations.id"))
    text: Mapped[str]

    conversation: Mapped[ConversationRow | None] = relationship()


class RemovalRow(Base):
    """An erased card that is still in Slack."""

    __tablename__ = "removals"

    channel: Mapped[str] = mapped_column(primary_key=True)
    ts: Mapped[str] = mapped_column(primary_key=True)


class StrayRow(Base):
    """A card whose post was never confirmed. Slack may have a copy that we do not know of."""

    __tablename__ = "strays"

    draft_id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    account_id: Mapped[str]
    thread_channel: Mapped[str | None]
    thread_ts: Mapped[str | None]
    # Both by the machine's clock.
    since: Mapped[datetime]
    due_at: Mapped[datetime]


class ReportRow(Base):
    """A long job of the console's, and its result as JSON. An erasure voids one that `quotes`."""

    __tablename__ = "reports"

    name: Mapped[str] = mapped_column(primary_key=True)
    # Set while the job runs.
    run: Mapped[str | None]
    stage: Mapped[str]
    done: Mapped[int]
    total: Mapped[int]
    error: Mapped[str]
    result: Mapped[str | None]
    quotes: Mapped[bool]
    started_at: Mapped[datetime]
