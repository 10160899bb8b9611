"""A listed price has one of several states of stock, or none that is known."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("rulings", sa.Column("stock", sa.Text()))
    op.execute("UPDATE rulings SET stock = 'sold out' WHERE sold_out")
    op.execute("ALTER TABLE rulings DROP COLUMN sold_out")
