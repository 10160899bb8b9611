"""The history and what is derived from it."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _account(table: str) -> sa.Column[str]:
    owner = sa.ForeignKey("accounts.name", name=f"fk_{table}_account")
    return sa.Column("account", sa.Text, owner, nullable=False)


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("name", sa.Text),
        sa.Column("currency", sa.Text),
        sa.Column("home", sa.Text),
        sa.Column("derivation", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_accounts"),
    )
    op.create_table(
        "messages",
        sa.Column("id", sa.Integer),
        sa.Column("key", sa.Text, nullable=False),
        _account("messages"),
        sa.Column("thread", sa.Text, nullable=False),
        sa.Column("sender", sa.Text, nullable=False),
        sa.Column("from_brand", sa.Boolean, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("sent_at", sa.DateTime),
        sa.Column("as_of", sa.DateTime),
        sa.Column("source_id", sa.Text),
        sa.Column("reply_to", sa.Text),
        sa.PrimaryKeyConstraint("id", name="pk_messages"),
        sa.UniqueConstraint("key", name="uq_messages_key"),
        sa.Index("ix_messages_account_thread", "account", "thread"),
    )
    op.create_table(
        "templates",
        _account("templates"),
        sa.Column("edge", sa.Text),
        sa.Column("wording", sa.Text),
        sa.Column("count", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("account", "edge", "wording", name="pk_templates"),
    )
    op.create_table(
        "passages",
        sa.Column("id", sa.Integer),
        _account("passages"),
        sa.Column("thread", sa.Text, nullable=False),
        sa.Column("earlier", sa.Text, nullable=False),
        sa.Column("asked", sa.Text, nullable=False),
        sa.Column("reply", sa.Text, nullable=False),
        sa.Column("said_at", sa.DateTime),
        sa.PrimaryKeyConstraint("id", name="pk_passages"),
        sa.Index("ix_passages_account", "account"),
    )
    passage = sa.ForeignKey("passages.id", ondelete="CASCADE", name="fk_terms_passage_id")
    op.create_table(
        "terms",
        sa.Column("account", sa.Text),
        sa.Column("term", sa.Text),
        sa.Column("passage_id", sa.Integer, passage),
        sa.PrimaryKeyConstraint("account", "term", "passage_id", name="pk_terms"),
        sa.Index("ix_terms_passage_id", "passage_id"),
    )
    op.create_table(
        "readings",
        sa.Column("context_digest", sa.Text),
        sa.Column("question_digest", sa.Text),
        sa.Column("reader", sa.Text),
        sa.Column("span_start", sa.Integer, nullable=False),
        sa.Column("span_end", sa.Integer, nullable=False),
        sa.Column("probability", sa.Double, nullable=False),
        sa.Column("span_probability", sa.Double, nullable=False),
        sa.Column("stance", sa.Text, nullable=False),
        sa.Column("stance_probability", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("context_digest", "question_digest", "reader", name="pk_readings"),
    )
