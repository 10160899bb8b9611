"""A backup is a ZIP of dmdesk.toml and an SQLite database, whichever kind it was taken from.

So an old one is migrated like any database, and a restore can move a brand to PostgreSQL.
"""

import zlib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from sqlalchemy import select, update

from bot.desk.pauses import pause_all
from bot.errors import UserError
from bot.home import DATABASE_FILE, has_database, open_sqlite, open_store
from bot.settings import SETTINGS_FILE, Settings
from knowledge.store.copying import copy_database
from knowledge.store.database import Store
from knowledge.store.desk_tables import DraftRow, DraftStatus, OutboxRow, SendStatus

# Cards that were posted after the backup are still in Slack, and their buttons carry ids.
SKIPPED_DRAFT_IDS = 10_000_000
RESTORED = "RESTORED FROM A BACKUP: it may have been answered since. Check Meta's inbox first."


def back_up(settings: Settings, path: Path) -> None:
    """It can run beside `serve`. Secrets are left out."""
    home = settings.env.home
    if path.resolve().is_relative_to(home.resolve()):
        raise UserError(f"Keep backups outside {home}: erasing a customer does not reach them.")
    if path.exists():
        raise UserError(f"{path} exists. Choose another name.")
    if not path.parent.is_dir():
        raise UserError(f"There is no folder {path.parent}.")
    if not has_database(settings):
        raise UserError(f"{home} has no database. Check --home.")
    with TemporaryDirectory(dir=path.parent) as scratch:
        folder = Path(scratch)
        with closing(open_store(settings)) as store, closing(open_sqlite(folder)) as copy:
            copy_database(store, copy)
        (partial := folder / "backup.zip").touch(0o600)
        with ZipFile(partial, "w", ZIP_DEFLATED) as archive:
            for file in filter(Path.exists, (folder / DATABASE_FILE, home / SETTINGS_FILE)):
                archive.write(file, file.name)
        partial.replace(path)


def restore(settings: Settings, path: Path) -> None:
    """Into an empty database. Settings that the home already has are kept."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _unpack(path, folder)
        with closing(open_sqlite(folder)) as saved, closing(open_store(settings)) as store:
            _hold_back(saved)
            copy_database(saved, store, skipped_draft_ids=SKIPPED_DRAFT_IDS)
        own = settings.env.home / SETTINGS_FILE
        if (folder / SETTINGS_FILE).exists() and not own.exists():
            own.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            own.write_bytes((folder / SETTINGS_FILE).read_bytes())


def _unpack(path: Path, folder: Path) -> None:
    try:
        with ZipFile(path) as archive:
            archive.extractall(folder, {DATABASE_FILE, *{SETTINGS_FILE} & {*archive.namelist()}})
    except (BadZipFile, KeyError, EOFError, zlib.error):
        raise UserError(f"{path} is not a whole backup made by `dmdesk backup`.") from None


def _hold_back(store: Store) -> None:
    """What waited then may have been sent since, so it ends as `unknown`, and the bot is paused."""
    with store.write() as session:
        queued = update(OutboxRow).filter_by(status=SendStatus.QUEUED)
        session.execute(queued.values(status=SendStatus.SENDING, retry_at=None))
        for draft in session.scalars(select(DraftRow).filter_by(status=DraftStatus.OPEN)):
            draft.turn.explanation = f"{RESTORED} {draft.turn.explanation}"
            draft.unshown_changes += 1
        pause_all(session, "A restore")
