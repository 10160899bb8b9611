"""What each reply claimed, and the verdicts by which a topic earns its autonomy."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("turns", sa.Column("claims", sa.JSON))
    op.add_column("turns", sa.Column("reader", sa.Text))
    op.add_column("turns", sa.Column("corrected_to", sa.Text))
    op.create_index("ix_turns_decided_at", "turns", ["decided_at"])
    op.add_column("drafts", sa.Column("was_right", sa.Boolean))
    op.create_table(
        "standings",
        sa.Column("account", sa.Text),
        sa.Column("topic", sa.Text),
        sa.Column("reader", sa.Text),
        sa.Column("verdicts", sa.Integer, nullable=False),
        sa.Column("errors", sa.Integer, nullable=False),
        sa.Column("suspicion", sa.Double),
        sa.PrimaryKeyConstraint("account", "topic", "reader", name="pk_standings"),
    )
