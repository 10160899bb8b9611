"""Opening a home's database, at the current schema."""

import logging
from collections.abc import Callable
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import DBAPIError

from bot.home.errors import UserError
from bot.home.files import keep_private, make_folder
from bot.home.migrations import REVISION, migrate, revision_of
from bot.home.settings import Settings
from knowledge.store.database import Store
from knowledge.store.errors import StoreError

logger = logging.getLogger(__name__)

DATABASE_FILE = "dmdesk.sqlite3"


def open_store(settings: Settings) -> Store:
    """The one at DMDESK_DATABASE_URL, or else the home's own. It is saved before a migration."""

    def save(store: Store) -> None:
        from bot.home.backups import back_up_before_migration

        logger.info("Saved %s before the migration.", back_up_before_migration(settings, store))

    url = settings.env.database_url
    return open_database(url.get_secret_value() if url else sqlite_in(settings.env.home), save)


def open_existing(settings: Settings) -> Store:
    """For commands that must not look like a success in the wrong home."""
    if not has_database(settings):
        raise UserError(f"{settings.env.home} has no database. Check --home.")
    return open_store(settings)


def has_database(settings: Settings) -> bool:
    return bool(settings.env.database_url) or (settings.env.home / DATABASE_FILE).exists()


def open_sqlite(folder: Path) -> Store:
    return open_database(sqlite_in(folder))


def sqlite_in(folder: Path) -> URL:
    path = make_folder(folder) / DATABASE_FILE
    return make_url("sqlite://").set(database=str(path))


def open_database(url: str | URL, save: Callable[[Store], None] = lambda _: None) -> Store:
    """`save` is given a database of an earlier release, before that is changed."""
    store = Store(url)
    try:
        for suffix in ("", "-wal", "-shm") if store.is_sqlite else ():
            keep_private(Path(f"{store.engine.url.database}{suffix}"))
        if revision_of(store) != REVISION:
            _bring_up_to_date(store, save)
    except BaseException as error:
        store.close()
        if isinstance(error, DBAPIError):
            problem = f"Cannot open the database {store.engine.url}: {error.orig}"
            raise StoreError(problem) from error
        raise
    return store


def _bring_up_to_date(store: Store, save: Callable[[Store], None]) -> None:
    with store.lock("migration"):
        if (revision := revision_of(store)) and revision > REVISION:
            raise StoreError("The database was written by a newer dmdesk; upgrade this one.")
        if revision and revision != REVISION:
            save(store)
        migrate(store)
