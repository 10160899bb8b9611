"""Handles, what closed a card, recalls, verdicts, and statements that outlast their words."""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import context, op

revision = "0010"
down_revision = "0009"

# An agent who sent a draft that was held for one of these vouched for its value.
DOUBTS = """
    ambiguous longer_name unknown_variant other_market product_limit exception unclear unread
    conflict offer_ended on_sale discontinued stale undated contradicted retired unlisted coming
    sale_may_be_over shop_unread unknown_post not_covered outdated needs_a_person
"""
# An agent's reply stood for its own card and for the earlier ones with no reply of their own.
REPLY_OF_A_CARD = """
    SELECT {which}(outbox.id) FROM outbox
    WHERE outbox.conversation_id = drafts.conversation_id AND outbox.agent IS NOT NULL
    AND outbox.turn_id {compared} drafts.turn_id
"""


def upgrade() -> None:
    for table, name, kind in (
        ("conversations", "handle", sa.Text()),
        ("conversations", "link", sa.Text()),
        ("drafts", "answered_by", sa.Integer()),
        ("drafts", "echo_id", sa.Integer()),
        ("drafts", "closed_at", sa.DateTime()),
        ("drafts", "scope", sa.Text()),
    ):
        op.add_column(table, sa.Column(name, kind))
    for table, name in (("conversations", "wants_profile"), ("outbox", "is_evidence")):
        op.add_column(table, sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
    _create_tables()
    for table, name in (
        ("conversations", "wants_profile"),
        ("drafts", "scope"),
        ("recalls", "conversation_id"),
        ("verdicts", "is_counted"),
        ("kept_statements", "account"),
        ("kept_statements", "thread"),
    ):
        op.create_index(f"ix_{table}_{name}", table, [name])
    _carry_over()
    if not context.config.attributes["is_new"]:
        timers = sa.table("timers", sa.column("name"), sa.column("due_at", sa.DateTime))
        now = datetime.now(UTC).replace(tzinfo=None)
        op.execute(timers.insert().values(name="upgraded with no retention", due_at=now))


def _create_tables() -> None:
    def link(name: str, table: str) -> sa.ForeignKeyConstraint:
        own = f"fk_recalls_{name}"
        return sa.ForeignKeyConstraint([name], [f"{table}.id"], own, ondelete="CASCADE")

    op.create_table(
        "recalls",
        sa.Column("id", sa.Integer),
        sa.Column("conversation_id", sa.Integer, nullable=False),
        sa.Column("outbox_id", sa.Integer),
        sa.Column("echo_id", sa.Integer),
        sa.Column("topic", sa.Text, nullable=False),
        sa.Column("told", sa.Text, nullable=False),
        sa.Column("corrected_to", sa.Text, nullable=False),
        sa.Column("found_at", sa.DateTime, nullable=False),
        sa.Column("draft_id", sa.Integer),
        sa.Column("is_put_right", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.PrimaryKeyConstraint("id", name="pk_recalls"),
        link("conversation_id", "conversations"),
        link("outbox_id", "outbox"),
        link("echo_id", "events"),
    )
    op.create_table(
        "verdicts",
        sa.Column("id", sa.Integer),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("account", "topic", "reader")),
        sa.Column("is_right", sa.Boolean, nullable=False),
        sa.Column("agent", sa.Text),
        sa.Column("made_at", sa.DateTime, nullable=False),
        sa.Column("is_counted", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_verdicts"),
    )
    op.create_table(
        "kept_statements",
        sa.Column("key", sa.Text),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("account", "thread", "statements")),
        sa.Column("import_id", sa.Integer),
        sa.PrimaryKeyConstraint("key", name="pk_kept_statements"),
    )
    op.create_table(
        "strays",
        sa.Column("draft_id", sa.Integer, autoincrement=False),
        sa.Column("account_id", sa.Text, nullable=False),
        sa.Column("thread_channel", sa.Text),
        sa.Column("thread_ts", sa.Text),
        sa.Column("since", sa.DateTime, nullable=False),
        sa.Column("due_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("draft_id", name="pk_strays"),
    )


def _carry_over() -> None:
    own = REPLY_OF_A_CARD.format(which="max", compared="=")
    later = REPLY_OF_A_CARD.format(which="min", compared=">")
    op.execute(
        f"UPDATE drafts SET answered_by = coalesce(({own}), ({later})) WHERE status = 'answered'"
    )
    # An open card is drawn again, so that its Send says which draft was read.
    op.execute("UPDATE drafts SET unshown_changes = unshown_changes + 1 WHERE status = 'open'")
    op.execute(
        "UPDATE conversations SET wants_profile = true "
        "WHERE id IN (SELECT conversation_id FROM drafts WHERE status = 'open')"
    )
    doubts = ", ".join(f"'{each}'" for each in DOUBTS.split())
    op.execute(
        "UPDATE outbox SET is_evidence = agent IS NOT NULL AND EXISTS ("
        "SELECT 1 FROM drafts JOIN turns ON turns.id = drafts.turn_id "
        "WHERE drafts.turn_id = outbox.turn_id "
        f"AND (coalesce(drafts.text, '') != outbox.text OR turns.reason IN ({doubts})))"
    )
    _carry_recalls_over()
    op.drop_column("turns", "corrected_to")
    op.drop_column("drafts", "revised_at")


def _carry_recalls_over() -> None:
    connection = op.get_bind()
    told = sa.text(
        "SELECT outbox.id, outbox.conversation_id, outbox.created_at, turns.claims, "
        "turns.corrected_to, (SELECT max(drafts.id) FROM drafts "
        "JOIN turns AS own ON own.id = drafts.turn_id JOIN events ON events.id = own.event_id "
        "WHERE events.key LIKE 'correction ' || outbox.id || ' %') AS draft_id "
        "FROM outbox JOIN turns ON turns.id = outbox.turn_id "
        "WHERE turns.corrected_to IS NOT NULL "
        "AND (outbox.agent IS NOT NULL OR decision != 'handoff')"
    ).columns(claims=sa.JSON, created_at=sa.DateTime)
    recalls = sa.Table("recalls", sa.MetaData(), autoload_with=connection)
    for row in connection.execute(told).all():
        for claim in (row.claims or [])[:1]:
            values = {"topic": claim["topic"], "told": claim["value"], "found_at": row.created_at}
            values |= {"outbox_id": row.id, "conversation_id": row.conversation_id}
            values |= {"corrected_to": row.corrected_to, "draft_id": row.draft_id}
            connection.execute(recalls.insert().values(values))
