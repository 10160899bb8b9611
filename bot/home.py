"""The folder that holds a brand's settings and data."""

from pathlib import Path

from sqlalchemy import URL

from bot.settings import Settings
from knowledge.store.database import Store

DATABASE_FILE = "dmdesk.sqlite3"


def open_store(settings: Settings) -> Store:
    """Open the database at DMDESK_DATABASE_URL, or else the home's own."""
    if settings.env.database_url:
        return Store(settings.env.database_url.get_secret_value())
    return open_sqlite(settings.env.home)


def open_sqlite(home: Path) -> Store:
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return Store(URL.create("sqlite", database=str(home / DATABASE_FILE)))
