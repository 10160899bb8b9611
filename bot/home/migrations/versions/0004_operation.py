"""Bursts, threads, pauses, learning from agents, erasure, and an index in the order of time."""

from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

from knowledge.store.digests import text_digest

revision = "0004"
down_revision = "0003"

TIME, TEXT, NUMBER = sa.DateTime, sa.Text, sa.Integer
OPTIONAL: dict[str, dict[str, Any]] = {
    "conversations": dict.fromkeys(("claimed_by", "thread_channel", "thread_ts"), TEXT)
    | dict.fromkeys(("decided_up_to", "taken_over_at", "told_at", "reminded_at"), TIME)
    | dict.fromkeys(("due_at", "waiting_since", "rate_started_at", "erased_up_to"), TIME),
    "events": {"refers_to": TEXT, "author": TEXT, "turn_id": NUMBER},
    "drafts": {"posting_at": TIME, "refresh_at": TIME},
    "outbox": {"tried_at": TIME},
    "messages": {"sender_id": TEXT, "conversation_id": NUMBER},
}
COUNTS = [
    ("conversations", "rate_count"),
    ("conversations", "unlearned_changes"),
    ("events", "edit"),
    ("accounts", "revision"),
]
FLAGS = [("accounts", "greets_by_name"), ("messages", "settles"), ("passages", "settles")]
INDEXES = [
    ("conversations", "customer_wrote_at"),
    ("conversations", "taken_over_at"),
    ("conversations", "due_at"),
    ("conversations", "unlearned_changes"),
    ("events", "turn_id"),
    ("events", "pending", "kind", "conversation_id"),
    ("drafts", "refresh_at"),
    ("messages", "conversation_id"),
    ("messages", "account", "sent_at"),
    ("passages", "account", "thread"),
    ("passages", "read_by"),
]
OWN = "conversation_id = conversations.id"
BACKFILLS = [
    "UPDATE events SET turn_id = (SELECT id FROM turns WHERE event_id = events.id)",
    "UPDATE conversations SET decided_up_to = "
    f"(SELECT max(occurred_at) FROM events WHERE {OWN} AND turn_id IS NOT NULL)",
    "UPDATE conversations SET taken_over_at = :now WHERE taken_over",
    "UPDATE conversations SET told_at = :now WHERE id IN "
    "(SELECT conversation_id FROM drafts WHERE status = 'open')",
    "UPDATE conversations SET due_at = :now, waiting_since = :now WHERE id IN "
    "(SELECT conversation_id FROM events WHERE pending AND kind = 'message')",
    "UPDATE conversations SET unlearned_changes = 1 WHERE person_wrote_at IS NOT NULL OR id IN "
    "(SELECT conversation_id FROM outbox WHERE agent IS NOT NULL)",
    "UPDATE drafts SET unshown_changes = unshown_changes + 1 WHERE status = 'open'",
]


def upgrade() -> None:
    _add_columns()
    _add_tables()
    _replace_derived()
    connection = op.get_bind()
    now = sa.bindparam("now", datetime.now(UTC).replace(tzinfo=None), TIME)
    for statement in map(sa.text, BACKFILLS):
        connection.execute(statement.bindparams(now) if ":now" in statement.text else statement)
    sent = connection.scalars(sa.text("SELECT DISTINCT text FROM outbox WHERE agent IS NULL"))
    digests = [{"digest": digest} for digest in {text_digest(text) for text in sent if text}]
    op.bulk_insert(sa.table("automatic_replies", sa.column("digest")), digests)


def _add_columns() -> None:
    for table, columns in OPTIONAL.items():
        for name, kind in columns.items():
            op.add_column(table, sa.Column(name, kind))
    for table, name in COUNTS:
        op.add_column(table, sa.Column(name, NUMBER, nullable=False, server_default="0"))
    for table, name in FLAGS:
        op.add_column(table, sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("passages", sa.Column("read_by", TEXT, nullable=False, server_default=""))
    if op.get_bind().dialect.name == "postgresql":
        op.alter_column("passages", "thread", type_=sa.Text(collation="C"))
    op.drop_index("ix_events_pending_kind")
    op.drop_index("ix_passages_account")
    for table, *names in INDEXES:
        op.create_index(f"ix_{table}_{'_'.join(names)}", table, names)


def _replace_derived() -> None:
    """The index is filled again when the passages are, at their next use."""
    op.drop_table("terms")
    passage = sa.ForeignKey("passages.id", name="fk_terms_passage_id", ondelete="CASCADE")
    op.create_table(
        "terms",
        sa.Column("account", TEXT),
        sa.Column("term", sa.Text().with_variant(sa.Text(collation="C"), "postgresql")),
        sa.Column("moment", sa.BigInteger),
        sa.Column("passage_id", NUMBER, passage),
        sa.Column("marks", NUMBER, nullable=False),
        sa.PrimaryKeyConstraint("account", "term", "moment", "passage_id", name="pk_terms"),
        sa.Index("ix_terms_passage_id", "passage_id"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "sheets",
        sa.Column("account", TEXT, sa.ForeignKey("accounts.name", name="fk_sheets_account")),
        sa.Column("stamp", TEXT, nullable=False),
        sa.Column("valid_from", TIME, nullable=False),
        sa.Column("valid_until", TIME, nullable=False),
        sa.Column("lines", TEXT, nullable=False),
        sa.PrimaryKeyConstraint("account", name="pk_sheets"),
    )


def _add_tables() -> None:
    op.create_table(
        "erased",
        sa.Column("digest", TEXT),
        sa.Column("account", TEXT),
        sa.Column("said_at", TIME),
        sa.Column("pending", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_erased"),
        sa.Index("ix_erased_pending", "pending"),
    )
    op.create_table(
        "automatic_replies",
        sa.Column("digest", TEXT),
        sa.PrimaryKeyConstraint("digest", name="pk_automatic_replies"),
    )
    op.create_table(
        "pauses",
        sa.Column("name", TEXT),
        sa.Column("reason", TEXT),
        sa.Column("author", TEXT),
        sa.Column("changed_at", TIME, nullable=False),
        sa.Column("until", TIME),
        sa.PrimaryKeyConstraint("name", name="pk_pauses"),
    )
    op.create_table(
        "timers",
        sa.Column("name", TEXT),
        sa.Column("due_at", TIME, nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_timers"),
    )
    conversation = sa.ForeignKey("conversations.id", name="fk_alerts_conversation_id")
    op.create_table(
        "alerts",
        sa.Column("id", NUMBER),
        sa.Column("account_id", TEXT),
        sa.Column("conversation_id", NUMBER, conversation),
        sa.Column("text", TEXT, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_alerts"),
    )
    op.create_table(
        "removals",
        sa.Column("channel", TEXT),
        sa.Column("ts", TEXT),
        sa.PrimaryKeyConstraint("channel", "ts", name="pk_removals"),
    )
