"""The desk: conversations, webhook events, turns, drafts and the outbox."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _link(table: str, column: str, target: str, *, nullable: bool = False) -> sa.Column[int]:
    key = sa.ForeignKey(f"{target}.id", name=f"fk_{table}_{column}")
    return sa.Column(column, sa.Integer, key, nullable=nullable)


def upgrade() -> None:
    op.create_table(
        "conversations",
        sa.Column("id", sa.Integer),
        sa.Column("platform", sa.Text, nullable=False),
        sa.Column("account_id", sa.Text, nullable=False),
        sa.Column("customer_id", sa.Text, nullable=False),
        sa.Column("state", sa.JSON, nullable=False),
        sa.Column("taken_over", sa.Boolean, nullable=False),
        sa.Column("customer_wrote_at", sa.DateTime),
        sa.Column("person_wrote_at", sa.DateTime),
        sa.PrimaryKeyConstraint("id", name="pk_conversations"),
        sa.UniqueConstraint(
            "platform",
            "account_id",
            "customer_id",
            name="uq_conversations_platform_account_id_customer_id",
        ),
    )
    op.create_table(
        "events",
        sa.Column("id", sa.Integer),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("account_id", sa.Text, nullable=False),
        _link("events", "conversation_id", "conversations", nullable=True),
        sa.Column("mid", sa.Text),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("note", sa.Text),
        sa.Column("occurred_at", sa.DateTime, nullable=False),
        sa.Column("received_at", sa.DateTime, nullable=False),
        sa.Column("pending", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_events"),
        sa.UniqueConstraint("key", name="uq_events_key"),
        sa.Index("ix_events_conversation_id_mid", "conversation_id", "mid"),
        sa.Index("ix_events_pending_kind", "pending", "kind"),
    )
    op.create_table(
        "turns",
        sa.Column("id", sa.Integer),
        _link("turns", "event_id", "events"),
        sa.Column("decision", sa.Text, nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("explanation", sa.Text, nullable=False),
        sa.Column("sources", sa.JSON, nullable=False),
        sa.Column("urgent", sa.Boolean, nullable=False),
        sa.Column("decided_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_turns"),
        sa.UniqueConstraint("event_id", name="uq_turns_event_id"),
    )
    op.create_table(
        "drafts",
        sa.Column("id", sa.Integer),
        _link("drafts", "conversation_id", "conversations"),
        _link("drafts", "turn_id", "turns"),
        sa.Column("text", sa.Text),
        sa.Column("hold", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("closed_by", sa.Text),
        sa.Column("unshown_changes", sa.Integer, nullable=False),
        sa.Column("card_channel", sa.Text),
        sa.Column("card_ts", sa.Text),
        sa.PrimaryKeyConstraint("id", name="pk_drafts"),
        sa.UniqueConstraint("turn_id", name="uq_drafts_turn_id"),
        sa.Index("ix_drafts_conversation_id_status", "conversation_id", "status"),
        sa.Index("ix_drafts_unshown_changes", "unshown_changes"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "outbox",
        sa.Column("id", sa.Integer),
        _link("outbox", "conversation_id", "conversations"),
        _link("outbox", "turn_id", "turns"),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("agent", sa.Text),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("problem", sa.Text),
        sa.Column("mid", sa.Text),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("retry_at", sa.DateTime),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_outbox"),
        sa.Index("ix_outbox_conversation_id", "conversation_id"),
        sa.Index("ix_outbox_turn_id", "turn_id"),
        sa.Index("ix_outbox_status", "status"),
    )
