"""Shops, imports that can be undone, and rulings that start and end."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    for name in ("starts", "ends", "sale_starts", "sale_ends"):
        op.add_column("rulings", sa.Column(name, sa.DateTime))
    for name in ("is_offer", "sold_out", "ships_apart"):
        flag = sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())
        op.add_column("rulings", flag)
    op.add_column("rulings", sa.Column("sale_value", sa.Text))
    op.add_column("rulings", sa.Column("terms", sa.Text, nullable=False, server_default=""))
    op.add_column("rulings", sa.Column("link", sa.Text))
    op.add_column("rulings", sa.Column("import_id", sa.Integer))
    op.create_index("ix_rulings_import_id", "rulings", ["import_id"])
    op.create_table(
        "imports",
        sa.Column("id", sa.Integer),
        sa.Column("file", sa.Text, nullable=False),
        sa.Column("layout", sa.Text, nullable=False),
        sa.Column("accounts", sa.JSON, nullable=False),
        sa.Column("added", sa.Integer, nullable=False),
        sa.Column("made_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_imports"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "imported",
        sa.Column("import_id", sa.Integer),
        sa.Column("key", sa.Text),
        sa.Column("holds", sa.Boolean, nullable=False),
        sa.Column("dated", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("import_id", "key", name="pk_imported"),
        sa.ForeignKeyConstraint(["import_id"], ["imports.id"], name="fk_imported_import_id"),
        sa.ForeignKeyConstraint(
            ["key"], ["messages.key"], name="fk_imported_key", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_imported_key", "imported", ["key"])
    op.create_table(
        "shops",
        sa.Column("account", sa.Text),
        sa.Column("read_at", sa.DateTime, nullable=False),
        sa.Column("currency", sa.Text, nullable=False),
        sa.Column("home", sa.Text),
        sa.Column("timezone", sa.Text),
        sa.Column("policies", sa.JSON, nullable=False),
        sa.Column("is_reported", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.PrimaryKeyConstraint("account", name="pk_shops"),
        sa.ForeignKeyConstraint(["account"], ["accounts.name"], name="fk_shops_account"),
    )
