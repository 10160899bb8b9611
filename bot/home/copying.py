"""Copying a whole database into another at the same revision, which may be of the other kind."""

from sqlalchemy import Connection, MetaData, Table, func, insert, select, text

from knowledge.store.database import VALUES_AT_ONCE, Store
from knowledge.store.errors import StoreError

# These are not copied, so that a backup holds no login, and no report that an erasure must find.
OF_THE_MOMENT = ("logins", "presses", "reports", "console_keys")
# A `serve` that has had nothing to do leaves rows in these.
INCIDENTAL = ("timers", "pauses", "alerts", *OF_THE_MOMENT)


def copy_database(
    source: Store, target: Store, *, skipped_draft_ids: int = 0, replace: bool = False
) -> None:
    """One moment of `source`, in one transaction of `target`, which is empty unless `replace`."""
    snapshot = {} if source.is_sqlite else {"isolation_level": "REPEATABLE READ"}
    with source.read() as reading, target.write() as writing:
        origin, copy = reading.connection(execution_options=snapshot), writing.connection()
        tables = _tables(copy if target.is_sqlite else origin)
        for table in reversed(tables):
            if replace or table.name in INCIDENTAL:
                copy.execute(table.delete())
            elif copy.execute(select(table).limit(1)).first():
                raise StoreError(
                    f"The database {target.engine.url} is not empty. --replace overwrites it."
                )
        for table in (each for each in tables if each.name not in OF_THE_MOMENT):
            rows = origin.execute(select(table).execution_options(yield_per=VALUES_AT_ONCE))
            for part in rows.mappings().partitions():
                copy.execute(insert(table), [dict(row) for row in part])
            _continue_ids(copy, table, skipped_draft_ids if table.name == "drafts" else 0)


def _tables(connection: Connection) -> list[Table]:
    """As SQLite has them, since a server's database may hold other programs' tables too."""
    metadata = MetaData()
    metadata.reflect(connection, only=lambda name, _: name != "alembic_version")
    return metadata.sorted_tables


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
