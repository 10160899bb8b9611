"""Making a form that is sent twice act once, and answer the same both times."""

import hashlib
import time
from datetime import timedelta

from sqlalchemy import delete, update

from bot.console.access.tables import PressRow
from bot.desk.timers import machine_now
from bot.home.errors import UserError
from knowledge.store.database import Store, add_if_new

KEPT = timedelta(days=1)
PATIENCE_SECONDS = 120


def key_of(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def earlier_outcome(store: Store, key: str) -> tuple[str, str] | None:
    """The path and the notice of the same press. With None it is the first, and must be ended."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with store.write() as session:
            if add_if_new(session, PressRow, key=key, made_at=machine_now()):
                session.execute(delete(PressRow).where(PressRow.made_at < machine_now() - KEPT))
                return None
            if (row := session.get(PressRow, key)) and row.path:
                return row.path, row.notice or ""
        time.sleep(0.1)
    raise UserError("This was sent before, and has not finished. Load the page again.")


def end_press(store: Store, key: str, outcome: tuple[str, str] | None) -> None:
    """One that was refused may be tried again."""
    with store.write() as session:
        if outcome:
            session.execute(
                update(PressRow).filter_by(key=key).values(path=outcome[0], notice=outcome[1])
            )
        else:
            session.execute(delete(PressRow).filter_by(key=key))
