"""A backup is a ZIP of dmdesk.toml and an SQLite database, whichever kind it was taken from.

So an old one is migrated like any database, and a restore can move a brand to PostgreSQL.
"""

import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from filelock import FileLock
from sqlalchemy.exc import OperationalError

from bot.home.copying import copy_database
from bot.home.database import DATABASE_FILE, sqlite_in
from bot.home.errors import UserError
from bot.home.files import make_folder, scratch
from bot.home.migrations import migrate, revision_of
from bot.home.settings import SETTINGS_FILE, Settings
from knowledge.store.database import Store

FOLDER = "backups"
# How the home's own are named, before their time.
REGULAR, BEFORE_MIGRATION, BEFORE_RESTORE = "dmdesk", "before-migration", "before-restore"
STAMP = "%Y%m%d-%H%M%S"
KEPT_OF_OTHER_KINDS = 2


class Damaged(UserError):
    """The file is no backup that can be read."""


def back_up(settings: Settings, store: Store, path: Path) -> Path:
    """To a new file, or into a folder, which is a path with no suffix. `serve` may be running."""
    home = settings.env.home
    if path.resolve().is_relative_to(home.resolve()):
        raise UserError(f"Choose a place outside {home}. `serve` keeps backups of its own there.")
    if path.is_dir() or not (path.suffix or path.exists()):
        path = path / f"{REGULAR}-{settings.now():{STAMP}}.zip"
    if path.exists():
        raise UserError(f"{path} exists. Choose another name.")
    make_folder(path.parent)
    _write(settings, store, path)
    return path


def back_up_if_due(settings: Settings, store: Store) -> None:
    chosen, last = settings.brand.backups, own_backups(settings.env.home, REGULAR)[-1:]
    is_due = not last or settings.now() - time_of(last[0]) >= timedelta(hours=chosen.every_hours)
    if chosen.keep and is_due:
        keep_own(settings, store, REGULAR, chosen.keep)


def back_up_before_migration(settings: Settings, store: Store) -> Path:
    return keep_own(settings, store, BEFORE_MIGRATION)


def keep_own(settings: Settings, store: Store, kind: str, kept: int = KEPT_OF_OTHER_KINDS) -> Path:
    """Older ones of its kind go only once it is whole."""
    home = settings.env.home
    with holding_backups(home) as folder:
        _write(
            settings, store, path := folder / f"{kind}-{settings.now().astimezone(UTC):{STAMP}}.zip"
        )
        for old in [each for each in own_backups(home, kind) if each != path][::-1][kept - 1 :]:
            old.unlink()
    return path


def own_backups(home: Path, kind: str = "*") -> list[Path]:
    """Oldest first."""
    return sorted(home.glob(f"{FOLDER}/{kind}-{'[0-9]' * 8}-{'[0-9]' * 6}.zip"), key=time_of)


def time_of(own: Path) -> datetime:
    return datetime.strptime("-".join(own.stem.split("-")[-2:]), STAMP).replace(tzinfo=UTC)


@contextmanager
def holding_backups(home: Path) -> Iterator[Path]:
    """The folder, while no other process writes or rewrites a backup in it."""
    with FileLock((folder := make_folder(make_folder(home) / FOLDER)) / ".lock"):
        for left in folder.glob(".*.partial"):
            left.unlink()
        yield folder


def pack(folder: Path, path: Path) -> None:
    """`path` is the whole ZIP, or stays as it was."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        partial.touch(0o600)
        with ZipFile(partial, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            for file in filter(Path.exists, (folder / DATABASE_FILE, folder / SETTINGS_FILE)):
                archive.write(file, file.name)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def unpack(path: Path, folder: Path) -> None:
    try:
        with ZipFile(path) as archive:
            archive.extractall(folder, {DATABASE_FILE, *{SETTINGS_FILE} & {*archive.namelist()}})
    except (BadZipFile, KeyError, EOFError, zlib.error):
        raise Damaged(f"{path} is not a whole backup made by `dmdesk backup`.") from None


def _write(settings: Settings, store: Store, path: Path) -> None:
    """At the database's own revision. Secrets are left out."""
    try:
        with scratch(settings.env.home) as folder:
            with closing(Store(sqlite_in(folder))) as copy:
                migrate(copy, revision_of(store) or "base")
                copy_database(store, copy)
            if (own := settings.env.home / SETTINGS_FILE).exists():
                (folder / SETTINGS_FILE).write_bytes(own.read_bytes())
            pack(folder, path)
    except (OperationalError, OSError) as error:
        cause = error.orig if isinstance(error, OperationalError) else error.strerror
        raise UserError(
            f"The backup {path} was not made: {cause}. It needs room there, and for a copy of the "
            "database in the home."
        ) from error
