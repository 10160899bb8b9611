"""Keeping what was erased out of the home's own backups, and out of a restore."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import select, update

from bot.desk.delivery.pauses import pause_all
from bot.desk.kinds import DraftStatus, SendStatus
from bot.desk.privacy.marks import MARKS, erase_again, note_marks
from bot.desk.privacy.scrubbing import is_under_way
from bot.desk.tables import DraftRow, OutboxRow
from bot.home.backups import (
    BEFORE_RESTORE,
    Damaged,
    holding_backups,
    keep_own,
    own_backups,
    pack,
    unpack,
)
from bot.home.copying import copy_database
from bot.home.database import open_sqlite, open_store
from bot.home.files import replace_whole, scratch, sweep_scratch
from bot.home.settings import SETTINGS_FILE, Settings, load_settings
from knowledge.store.database import Store

logger = logging.getLogger(__name__)

# In the backups' folder: the digest of the marks that all of them have been cleared of.
CLEARED = ".cleared"
# Cards that were posted after the backup are still in Slack, and their buttons carry ids.
SKIPPED_DRAFT_IDS = 10_000_000
RESTORED = "RESTORED FROM A BACKUP: it may have been answered since. Check Meta's inbox first."


def clear_backups(store: Store, settings: Settings) -> None:
    """Only one that held some of it is written again, and is then at the current revision."""
    home = settings.env.home
    with holding_backups(home) as folder:
        sweep_scratch(home)
        marks = note_marks(home, store)
        stamp, cleared = hashlib.sha256(MARKS.dump_json(marks)).hexdigest(), folder / CLEARED
        if not marks or (cleared.exists() and cleared.read_text() == stamp):
            return
        for path in own_backups(home):
            try:
                with _opened(settings, path) as (copy, unpacked):
                    if erase_again(copy, settings, marks):
                        copy.close()
                        pack(unpacked, path)
            except Damaged:
                logger.error("Deleted %s, which is damaged and may hold erased words.", path)
                path.unlink()
        # While an erasure is under way, a backup made now would still have its words.
        if not is_under_way(store):
            replace_whole(cleared, stamp)


def restore(settings: Settings, path: Path, *, replace: bool = False) -> None:
    """Into an empty database, or in place of what it holds. The home keeps its own settings."""
    home = settings.env.home
    with _opened(settings, path) as (saved, folder), closing(open_store(settings)) as store:
        if not (own := home / SETTINGS_FILE).exists() and (folder / SETTINGS_FILE).exists():
            replace_whole(own, (folder / SETTINGS_FILE).read_text("utf-8-sig"))
            settings = load_settings(
                home=home, now=str(settings.env.now) if settings.env.now else None
            )
        with holding_backups(home):
            marks = note_marks(home, store)
        erase_again(saved, settings, marks)
        _hold_back(saved)
        if replace:
            keep_own(settings, store, BEFORE_RESTORE)
        copy_database(saved, store, skipped_draft_ids=SKIPPED_DRAFT_IDS, replace=replace)
        store.scrub()


@contextmanager
def _opened(settings: Settings, path: Path) -> Iterator[tuple[Store, Path]]:
    with scratch(settings.env.home) as folder:
        unpack(path, folder)
        with closing(open_sqlite(folder)) as copy:
            yield copy, folder


def _hold_back(store: Store) -> None:
    """What waited then may have been sent since, so it ends as `unknown`, and the bot is paused."""
    with store.write() as session:
        queued = update(OutboxRow).filter_by(status=SendStatus.QUEUED)
        session.execute(queued.values(status=SendStatus.SENDING, retry_at=None))
        for draft in session.scalars(select(DraftRow).filter_by(status=DraftStatus.OPEN)):
            draft.turn.explanation = f"{RESTORED} {draft.turn.explanation}"
            draft.unshown_changes += 1
        pause_all(session, "A restore")
