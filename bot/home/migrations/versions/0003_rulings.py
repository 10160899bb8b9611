"""Price lists and verdicts, the brand's voice, and drafts that follow their facts."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    owner = sa.ForeignKey("accounts.name", name="fk_rulings_account")
    required = ("topic", "subject", "variant", "service", "origin", "value", "author")
    op.create_table(
        "rulings",
        sa.Column("id", sa.Integer),
        sa.Column("account", sa.Text, owner, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in required),
        sa.Column("condition", sa.Text),
        sa.Column("made_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_rulings"),
        sa.Index("ix_rulings_account_topic_subject", "account", "topic", "subject"),
    )
    op.add_column("accounts", sa.Column("greeting", sa.Text))
    op.add_column("accounts", sa.Column("sign_off", sa.Text))
    op.add_column("accounts", sa.Column("removed", sa.JSON))
    op.add_column("turns", sa.Column("questions", sa.JSON))
    op.add_column("drafts", sa.Column("revised_at", sa.DateTime))
