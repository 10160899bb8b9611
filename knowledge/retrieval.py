"""Finding one account's passages, as they stood at a given moment."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from functools import lru_cache
from typing import Any

from sqlalchemy import Row, bindparam, select

from ingest.records import Passage
from knowledge.profile import Profile
from knowledge.store.database import Store
from knowledge.store.index import newest_with, terms_starting
from knowledge.store.tables import AccountRow, PassageRow
from knowledge.words import spellings

NEWEST = 20
PASSAGE_COLUMNS = [getattr(PassageRow, field.name) for field in fields(Passage)]
ACCOUNT = select(AccountRow.__table__).where(AccountRow.name == bindparam("name"))


@dataclass(frozen=True)
class Shelf:
    """An account's passages. Nothing that was said after `now` is on it."""

    store: Store
    account: str
    profile: Profile
    now: datetime
    revision: int

    def newest(self, *required: Collection[str], limit: int = NEWEST) -> list[Passage]:
        """The newest passages that have at least one term from each of `required`."""
        with self.store.engine.connect() as connection:
            rows = newest_with(connection, self.account, required, self.now, limit)
        return [as_passage(row) for row in rows]

    def everything(self, since: datetime | None = None) -> list[Passage]:
        """Newest first."""
        is_said = PassageRow.said_at.is_(None) | (PassageRow.said_at <= self.now)
        query = select(*PASSAGE_COLUMNS).filter_by(account=self.account).where(is_said)
        query = query.where(PassageRow.said_at > since) if since else query
        latest = PassageRow.said_at.desc().nulls_last()
        query = query.order_by(latest, PassageRow.thread.desc(), PassageRow.id.desc())
        with self.store.read() as session:
            return [Passage(*row) for row in session.execute(query)]

    def in_thread(self, thread: str) -> list[Passage]:
        query = select(*PASSAGE_COLUMNS).filter_by(account=self.account, thread=thread)
        with self.store.read() as session:
            return [Passage(*row) for row in session.execute(query)]

    def spellings(self, word: str) -> set[str]:
        """A word, and the indexed words that could be it misspelled, or the other way round."""
        if not word.isalpha():
            return {word}
        # Slips keep the first letter, so one range of the index holds them all.
        return {word} | spellings(word, _terms(self.store, self.account, self.revision, word[0]))


def as_passage(row: Row[Any]) -> Passage:
    return Passage(*(getattr(row, column.key) for column in PASSAGE_COLUMNS))


def open_shelf(store: Store, account: str, now: datetime) -> Shelf | None:
    """None for an account that has no history."""
    with store.engine.connect() as connection:
        row = connection.execute(ACCOUNT, {"name": account}).first()
    return (
        Shelf(store, account, Profile(row.currency, row.home), now, row.revision) if row else None
    )


@lru_cache(maxsize=128)
def _terms(store: Store, account: str, _revision: int, letter: str) -> Sequence[str]:
    with store.engine.connect() as connection:
        return terms_starting(connection, account, letter)
