"""Opening the database, at the current schema."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Insert, create_engine, event
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.orm import Session

from knowledge.store.errors import StoreError
from knowledge.store.tables import Base

LOCK_WAIT_SECONDS = 60


class Store:
    """One database. Safe to share between threads."""

    def __init__(self, url: str | URL) -> None:
        try:
            self.engine = create_engine(url, hide_parameters=True)
            if self.engine.dialect.name == "sqlite":
                event.listen(self.engine, "connect", _configure_sqlite)
                event.listen(self.engine, "begin", _begin_sqlite)
            self._migrate()
        except (ArgumentError, ImportError, ValueError) as error:
            raise StoreError(f"DMDESK_DATABASE_URL cannot be used: {error}") from error
        except DBAPIError as error:
            raise StoreError(f"Cannot open the database {self.engine.url}: {error.orig}") from error
        except CommandError as error:
            raise StoreError(
                f"The database was written by a newer dmdesk; upgrade this one. ({error})"
            ) from error

    @contextmanager
    def read(self) -> Iterator[Session]:
        """A session that blocks no writer and commits nothing."""
        with Session(self.engine) as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """One transaction, committed unless the block raises. On SQLite, one at a time."""
        engine = self.engine.execution_options(writing=True)
        with Session(engine, expire_on_commit=False) as session, session.begin():
            yield session

    def insert_new(self, table: type[Base]) -> Insert:
        """An INSERT that passes over rows whose key is already there."""
        if self.engine.dialect.name == "postgresql":
            return postgresql.insert(table).on_conflict_do_nothing()
        return sqlite.insert(table).on_conflict_do_nothing()

    def close(self) -> None:
        self.engine.dispose()

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", "knowledge.store:migrations")
        with self.read() as session:
            revision = MigrationContext.configure(session.connection()).get_current_revision()
        if revision != ScriptDirectory.from_config(config).get_current_head():
            with self.write() as session:
                config.attributes["connection"] = session.connection()
                command.upgrade(config, "head")


def _configure_sqlite(connection: Any, _record: Any) -> None:
    connection.isolation_level = None  # `_begin_sqlite` opens transactions, so DDL is in them too
    connection.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_SECONDS * 1000}")
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA foreign_keys = ON")


def _begin_sqlite(connection: Connection) -> None:
    # A reader that turns writer fails at once when another holds the lock; IMMEDIATE waits for it.
    writing = connection.get_execution_options().get("writing")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
