"""Copying a whole database into an empty one, which may be of the other kind."""

from sqlalchemy import Connection, Table, func, insert, select, text

from knowledge.store.database import VALUES_AT_ONCE, Store
from knowledge.store.desk_tables import DraftRow
from knowledge.store.errors import StoreError

TABLES = DraftRow.metadata.sorted_tables
# A `serve` that has had nothing to do leaves rows in these.
INCIDENTAL = ("timers", "pauses", "alerts")


def copy_database(source: Store, target: Store, *, skipped_draft_ids: int = 0) -> None:
    """One moment of `source`, in one transaction of `target`."""
    snapshot = {} if source.is_sqlite else {"isolation_level": "REPEATABLE READ"}
    with source.read() as reading, target.write() as writing:
        origin, copy = reading.connection(execution_options=snapshot), writing.connection()
        for table in TABLES:
            if table.name in INCIDENTAL:
                copy.execute(table.delete())
            elif copy.execute(select(table).limit(1)).first():
                raise StoreError(f"The database {target.engine.url} is not empty.")
        for table in TABLES:
            rows = origin.execute(select(table).execution_options(yield_per=VALUES_AT_ONCE))
            for part in rows.mappings().partitions():
                copy.execute(insert(table), [dict(row) for row in part])
            _continue_ids(copy, table, skipped_draft_ids if table is DraftRow.__table__ else 0)


def _continue_ids(connection: Connection, table: Table, gap: int) -> None:
    if (column := table.autoincrement_column) is None:
        return
    last = (connection.scalar(select(func.max(column))) or 0) + gap
    if connection.dialect.name == "postgresql":
        sequence = func.pg_get_serial_sequence(table.name, column.name)
        connection.execute(select(func.setval(sequence, last + 1, False)))
    elif gap:
        values = {"name": table.name, "last": last}
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), values)
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :last)"), values)
