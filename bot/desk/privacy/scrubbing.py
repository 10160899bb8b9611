"""Finishing an erasure: imported copies of unsent messages, then the database's own files."""

import shutil
import time
from collections.abc import Callable
from datetime import timedelta

from sqlalchemy import select, update

from bot.desk.privacy.forgetting import erase_threads
from bot.desk.tables import ReportRow
from bot.desk.timers import postpone, running_timers
from bot.desk.turns.learning import UNSEND, learn_next
from bot.home.files import UPLOADS
from bot.home.settings import Settings
from knowledge.history.derivation import HISTORY_LOCK
from knowledge.history.erasure import copies_of, whole_threads
from knowledge.history.lookup import Knowledge
from knowledge.store.database import Store, in_parts
from knowledge.store.tables import ErasedRow

TIMER = "scrub"
VOIDED = "Messages that this may have quoted have been erased since. Run it again."
# Rewriting SQLite's file holds up every other write, so it gets a small share of the time.
REST_PER_SECOND_OF_WORK = 100


def scrub(
    store: Store, settings: Settings, knowledge: Callable[[], Knowledge], *, hurry: bool = False
) -> bool:
    """Finish what waits, unless that was done a moment ago. Say whether nothing waits any more."""
    with store.read() as session:
        pending = session.scalars(select(ErasedRow).filter_by(pending=True)).all()
    if not pending:
        return True
    if not hurry and TIMER in running_timers(store):
        return False
    with store.lock(HISTORY_LOCK), store.read() as session:
        copies = [
            copy
            for row in pending
            if row.account and row.said_at
            for copy in copies_of(session, row.account, row.digest, row.said_at)
        ]
        # Without the unsent words, the thread's replies could be taken for another product's.
        threads = whole_threads(session, copies)
        session.close()
        erase_threads(store, knowledge, threads, UNSEND, settings.now())
    while learn_next(store, settings, knowledge):
        pass
    with store.write() as session:
        void = {"run": None, "result": None, "error": VOIDED}
        session.execute(update(ReportRow).filter_by(quotes=True).values(void))
    shutil.rmtree(settings.env.home / UPLOADS, ignore_errors=True)
    started = time.monotonic()
    is_clean = store.scrub()
    postpone(
        store, TIMER, timedelta(seconds=REST_PER_SECOND_OF_WORK * (time.monotonic() - started))
    )
    for digests in in_parts([row.digest for row in pending]) if is_clean else ():
        with store.write() as session:
            done = update(ErasedRow).where(ErasedRow.digest.in_(digests))
            session.execute(done.values(pending=False))
    return is_clean


def is_under_way(store: Store) -> bool:
    with store.read() as session:
        return bool(session.scalar(select(ErasedRow.digest).filter_by(pending=True).limit(1)))
