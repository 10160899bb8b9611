"""What the screen made of the messages that wait, and an index of what is unread by date."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("conversations", sa.Column("is_urgent", sa.Boolean))
    op.drop_index("ix_passages_read_by", "passages")
    columns = ["read_by", "account", "said_at"]
    op.create_index(f"ix_passages_{'_'.join(columns)}", "passages", columns)
