"""The reader's notes with each passage, the time zone, and agents' word on names.

The index and the cached readings go: both were derived. The saved sheet's ids are kept.
"""

import hashlib
import json
from typing import Any

import sqlalchemy as sa
from alembic import op

from knowledge.words import words

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.drop_table("terms")
    op.drop_table("readings")
    op.add_column("accounts", sa.Column("timezone", sa.Text))
    op.add_column("passages", sa.Column("notes", sa.Text))
    op.add_column("passages", sa.Column("read_at", sa.Integer, nullable=False, server_default="0"))
    op.create_table(
        "namings",
        sa.Column("id", sa.Integer),
        sa.Column("account", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("other", sa.Text, nullable=False),
        sa.Column("is_same", sa.Boolean, nullable=False),
        sa.Column("author", sa.Text, nullable=False),
        sa.Column("made_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_namings"),
        sa.ForeignKeyConstraint(["account"], ["accounts.name"], name="fk_namings_account"),
    )
    kept_ids = op.create_table(
        "kept_ids",
        sa.Column("id", sa.Text),
        sa.Column("account", sa.Text, nullable=False),
        sa.Column("question", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_kept_ids"),
        sa.ForeignKeyConstraint(["account"], ["accounts.name"], name="fk_kept_ids_account"),
    )
    saved = op.get_bind().scalars(sa.text("SELECT lines FROM sheets"))
    rows = (_kept(line) for lines in saved for line in json.loads(lines))
    op.bulk_insert(kept_ids, list({row["id"]: row for row in rows}.values()))
    op.execute("DELETE FROM sheets")


def _kept(line: dict[str, Any]) -> dict[str, Any]:
    """A line's id as it was worked out then, and the question that it answered."""
    account, fact = line["account"], line["fact"]
    topic, subject, variant, service = (fact[k] for k in ("topic", "subject", "variant", "service"))
    qualifier = service if service != "standard" else variant or ""
    is_new = service != "standard" or not set(words(qualifier)) <= set(words(subject or ""))
    named = sorted(words((subject or "home") + (f" ({qualifier})" if is_new else "")))
    field = {"price": "product", "stockist": "stockist"}.get(topic, "place")
    return {
        "id": hashlib.sha256(f"{account} {topic} {named}".encode()).hexdigest()[:8],
        "account": account,
        "question": {"topic": topic, field: subject, "variant": variant, "service": service},
    }
