"""The console's people, logins, presses and reports, and who made each import."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    def create(
        table: str, key: str, optional: str = "", **kinds: type[sa.types.TypeEngine]
    ) -> None:
        columns = (sa.Column(n, kind, nullable=n in optional.split()) for n, kind in kinds.items())
        primary = sa.PrimaryKeyConstraint(key, name=f"pk_{table}")
        op.create_table(table, sa.Column(key, sa.Text), *columns, primary)

    text, number, time = sa.Text, sa.Integer, sa.DateTime
    create("people", "key", name=text, role=text, password_hash=text)
    create("logins", "digest", person=text, stamp=text, ends_at=time)
    create("presses", "key", "path notice", path=text, notice=text, made_at=time)
    create("console_keys", "name", value=text)
    job = {"run": text, "stage": text, "done": number, "total": number, "error": text}
    create("reports", "name", "run result", **job, result=text, quotes=sa.Boolean, started_at=time)
    op.add_column("imports", sa.Column("author", sa.Text))
