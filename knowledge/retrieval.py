"""Finding one account's passages, as they stood at a given moment."""

from collections.abc import Collection
from dataclasses import dataclass, fields
from datetime import datetime

from sqlalchemy import select

from ingest.records import Passage
from knowledge.profile import Profile
from knowledge.store.database import Store
from knowledge.store.tables import AccountRow, PassageRow, TermRow
from knowledge.words import spellings

NEWEST = 20
PASSAGE_COLUMNS = [getattr(PassageRow, field.name) for field in fields(Passage)]


@dataclass(frozen=True)
class Shelf:
    """An account's passages. Nothing that was said after `now` is on it."""

    store: Store
    account: str
    profile: Profile
    now: datetime

    def newest(self, *required: Collection[str], limit: int | None = NEWEST) -> list[Passage]:
        """The newest passages that have at least one term from each of `required`."""
        query = select(*PASSAGE_COLUMNS).where(
            PassageRow.account == self.account,
            PassageRow.said_at.is_(None) | (PassageRow.said_at <= self.now),
        )
        for terms in required:
            having = (TermRow.account == self.account) & TermRow.term.in_(terms)
            query = query.where(PassageRow.id.in_(select(TermRow.passage_id).where(having)))
        latest = PassageRow.said_at.desc().nulls_last()
        query = query.order_by(latest, PassageRow.thread.desc(), PassageRow.id.desc())
        with self.store.read() as session:
            return [Passage(*row) for row in session.execute(query.limit(limit))]

    def in_thread(self, thread: str) -> list[Passage]:
        query = select(*PASSAGE_COLUMNS).filter_by(account=self.account, thread=thread)
        with self.store.read() as session:
            return [Passage(*row) for row in session.execute(query)]

    def spellings(self, word: str) -> set[str]:
        """A word, and the indexed words that could be it misspelled, or the other way round."""
        # Slips keep the first letter, so one range of the index holds them all.
        same_start = TermRow.term.between(word[0], word[0] + "\uffff")
        query = select(TermRow.term).where(TermRow.account == self.account, same_start).distinct()
        with self.store.read() as session:
            return {word} | spellings(word, session.scalars(query).all())


def open_shelf(store: Store, account: str, now: datetime) -> Shelf | None:
    """None for an account that has no history."""
    with store.read() as session:
        row = session.get(AccountRow, account)
        return Shelf(store, account, Profile(row.currency, row.home), now) if row else None
