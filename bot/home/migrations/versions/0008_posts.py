"""Posts, what messages point at, comments and quick replies."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    for table, name, kind in (
        ("messages", "points_at", sa.Text()),
        ("passages", "about", sa.Text()),
        ("events", "points_at", sa.Text()),
        ("events", "check_at", sa.DateTime()),
        ("turns", "post", sa.Text()),
        ("turns", "options", sa.JSON()),
        ("drafts", "crowd", sa.Text()),
        ("conversations", "waits_for", sa.Text()),
    ):
        op.add_column(table, sa.Column(name, kind))
    for table, name in (
        ("events", "is_comment"),
        ("events", "is_screened"),
        ("conversations", "only_comments"),
    ):
        op.add_column(table, sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
    for table, name in (("passages", "about"), ("events", "check_at"), ("drafts", "crowd")):
        op.create_index(f"ix_{table}_{name}", table, [name])
    op.create_index("ix_events_is_comment_mid", "events", ["is_comment", "mid"])
    op.create_table(
        "posts",
        sa.Column("account", sa.Text),
        sa.Column("pointer", sa.Text),
        sa.Column("alias", sa.Text),
        sa.Column("leads_to", sa.Text),
        sa.Column("kind", sa.Text, nullable=False, server_default=""),
        sa.Column("is_own", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("caption", sa.Text, nullable=False, server_default=""),
        sa.Column("link", sa.Text),
        sa.Column("tags", sa.JSON),
        sa.Column("names", sa.JSON),
        sa.Column("named_by", sa.Text),
        sa.Column("wanted_by", sa.Text),
        sa.Column("read_at", sa.DateTime),
        sa.PrimaryKeyConstraint("account", "pointer", name="pk_posts"),
    )
    op.create_index("ix_posts_alias", "posts", ["alias"])
    op.create_index("ix_posts_wanted_by", "posts", ["wanted_by"])
