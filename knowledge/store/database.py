"""A database: its transactions and its locks. `bot.home.database` opens and migrates it."""

import threading
import zlib
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from typing import Any, TypeVar

from sqlalchemy import (
    URL,
    Connection,
    Engine,
    Insert,
    create_engine,
    event,
    func,
    make_url,
    select,
)
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.orm import Session

from knowledge.store.errors import StoreError
from knowledge.store.tables import Base

T = TypeVar("T")

LOCK_WAIT_SECONDS = 60
# On SQLite, locks of one name share this many files.
LOCK_PARTS = 256
# On PostgreSQL, each half of a lock's key is a signed 32-bit number.
LOCK_KEYS = 2**31
# Well under the number of values that either database takes in one statement.
VALUES_AT_ONCE = 1000


class Store:
    """One database. Safe to share between threads."""

    def __init__(self, url: str | URL) -> None:
        try:
            self.engine = _engine(make_url(url))
            self.is_sqlite = self.engine.dialect.name == "sqlite"
            self._writing = self.engine.execution_options(writing=True)
            # SQLite's own wait polls, so a busy thread could starve the others.
            self._one_writer: AbstractContextManager[object] = (
                threading.RLock() if self.is_sqlite else nullcontext()
            )
            self.engine.connect().close()
        except (ArgumentError, ImportError, ValueError) as error:
            raise StoreError(f"DMDESK_DATABASE_URL cannot be used: {error}") from error
        except DBAPIError as error:
            raise StoreError(f"Cannot open the database {self.engine.url}: {error.orig}") from error

    @contextmanager
    def read(self) -> Iterator[Session]:
        """A session that blocks no writer and commits nothing."""
        with Session(self.engine) as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """One transaction, committed unless the block raises. On SQLite, one at a time."""
        with (
            self._one_writer,
            Session(self._writing, expire_on_commit=False) as session,
            session.begin(),
        ):
            yield session

    @contextmanager
    def lock(self, name: str, part: int = 0, *, wait: bool = True) -> Iterator[bool]:
        """Exclude other threads and processes, and yield whether the lock was had.

        It is no transaction, so it can span a network call. It ends with its holder's process.
        """
        hold = self._lock_file if self.is_sqlite else self._lock_on_server
        with hold(name, part, wait) as held:
            yield held

    def insert_new(self, table: type[Base]) -> Insert:
        """An INSERT that passes over rows whose key is already there."""
        return _insert_new(self.engine.dialect.name, table)

    def scrub(self) -> bool:
        """Clear deleted text out of SQLite's files. False if a reader kept the log in use.

        `secure_delete` is not enough: a page that was split keeps copies of rows that moved.
        """
        if not self.is_sqlite:
            return True
        with self._one_writer, self.engine.connect() as connection:
            cursor = connection.connection.cursor()
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA busy_timeout = 2000")
            try:
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                return not cursor.fetchall()[0][0]
            finally:
                cursor.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_SECONDS * 1000}")
                cursor.close()

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _lock_file(self, name: str, part: int, wait: bool) -> Iterator[bool]:
        from filelock import FileLock, Timeout

        lock = FileLock(f"{self.engine.url.database}.locks/{name}-{part % LOCK_PARTS}")
        try:
            lock.acquire(blocking=wait)
        except Timeout:
            yield False
            return
        try:
            yield True
        finally:
            lock.release()

    @contextmanager
    def _lock_on_server(self, name: str, part: int, wait: bool) -> Iterator[bool]:
        take = func.pg_advisory_xact_lock if wait else func.pg_try_advisory_xact_lock
        keys = zlib.crc32(name.encode()) >> 1, part % LOCK_KEYS
        with self.engine.connect() as connection:
            yield connection.scalar(select(take(*keys))) is not False


def add_if_new(session: Session, table: type[Base], **columns: object) -> bool:
    """Say whether the row was added. Two transactions can try at once."""
    adding = _adding(session.get_bind().dialect.name, table)
    return session.execute(adding, columns).first() is not None


@cache
def _adding(dialect: str, table: Any) -> Insert:
    return _insert_new(dialect, table.__table__).returning(*table.__table__.primary_key)


def _insert_new(dialect: str, table: Any) -> Insert:
    if dialect == "postgresql":
        from sqlalchemy.dialects import postgresql

        return postgresql.insert(table).on_conflict_do_nothing()
    return sqlite.insert(table).on_conflict_do_nothing()


def in_parts(values: Sequence[T], size: int = VALUES_AT_ONCE) -> Iterator[Sequence[T]]:
    return (values[first : first + size] for first in range(0, len(values), size))


def _engine(url: URL) -> Engine:
    if url.drivername in ("postgres", "postgresql"):
        url = url.set(drivername="postgresql+psycopg")
    # Each sender and worker holds a lock on one connection while it writes on another.
    pool = {"pool_size": 15, "max_overflow": 25} if url.database else {}
    is_sqlite = url.get_backend_name() == "sqlite"
    engine = create_engine(url, hide_parameters=True, pool_pre_ping=not is_sqlite, **pool)
    event.listen(engine, "connect", _configure_sqlite if is_sqlite else _configure_postgresql)
    if is_sqlite:
        event.listen(engine, "begin", _begin_sqlite)
    return engine


def _configure_postgresql(connection: Any, _record: Any) -> None:
    """The server then frees the locks of a machine that has gone, after about half a minute."""
    with connection.cursor() as cursor:
        for name, value in (("idle", 15), ("interval", 5), ("count", 3)):
            cursor.execute(f"SET tcp_keepalives_{name} = {value}")
    connection.commit()


def _configure_sqlite(connection: Any, _record: Any) -> None:
    connection.isolation_level = None  # `_begin_sqlite` opens transactions, so DDL is in them too
    connection.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_SECONDS * 1000}")
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")


def _begin_sqlite(connection: Connection) -> None:
    # A reader that turns writer fails at once when another holds the lock; IMMEDIATE waits for it.
    writing = connection.get_execution_options().get("writing")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
