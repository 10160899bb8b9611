"""An account's statements in memory, kept in step with the store."""

from bisect import bisect_right
from datetime import datetime
from operator import attrgetter, is_
from threading import Lock

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from ingest.records import Passage
from knowledge.catalogue.priced import Naming
from knowledge.facts.book import Statements
from knowledge.facts.rulings import Ruling, replacements, statements_of
from knowledge.history.kept import kept_keys, key_of, load_kept
from knowledge.history.reading import NOTES, PASSAGE_COLUMNS
from knowledge.history.rulings import stored_namings, stored_rulings
from knowledge.statements.drawing import draw_statements
from knowledge.statements.locale import Locale
from knowledge.statements.records import Statement
from knowledge.store.database import Store, in_parts
from knowledge.store.tables import PassageRow
from knowledge.topics.registry import all_topics

DATED = attrgetter("dated")
# A passage's id, and the revision at which it was read.
Key = tuple[int, int]


class Ledger:
    """Safe to share between threads. Only passages that are newly read are drawn from again."""

    def __init__(self, store: Store, account: str, read_by: str) -> None:
        self._store, self._account, self._read_by = store, account, read_by
        self._lock = Lock()
        self._state: tuple[int, Locale] | None = None
        self._drawn: dict[Key, list[Statement]] = {}
        self._ruled: dict[tuple[int, Ruling, datetime | None], list[Statement]] = {}
        self._kept: dict[str, list[Statement]] = {}
        self._statements: list[Statement] = []
        self._namings: list[tuple[datetime, Naming]] = []
        self._as_of: dict[tuple[int, int], Statements] = {}

    def as_of(self, now: datetime, revision: int, locale: Locale) -> Statements:
        with self._lock:
            if self._state != (revision, locale):
                self._load(locale)
                self._state = revision, locale
            said = bisect_right(self._statements, now, key=DATED)
            named = bisect_right(self._namings, now, key=lambda each: each[0])
            if (said, named) not in self._as_of:
                namings = [naming for _, naming in self._namings[:named]]
                latest = dict(list(self._as_of.items())[-1:])
                self._as_of = latest | {(said, named): Statements(self._statements[:said], namings)}
            return self._as_of[said, named]

    def _load(self, locale: Locale) -> None:
        known = self._drawn if self._state and self._state[1] == locale else {}
        own = PassageRow.account == self._account, PassageRow.read_by == self._read_by
        types = {topic.mark: topic.values for topic in all_topics().values()}
        with self._store.read() as session:
            keys = self._noted(session, [*known])
            drawn = {key: known.get(key, []) for key in keys}
            for ids in in_parts([key[0] for key in keys if key not in known]):
                columns = PassageRow.id, PassageRow.read_at, PassageRow.notes, *PASSAGE_COLUMNS
                query = select(*columns).where(*own, PassageRow.id.in_(ids))
                for id_, read_at, notes, *passage in session.execute(query):
                    found = draw_statements(
                        Passage(*passage), NOTES.validate_json(notes or "{}"), types, locale
                    )
                    drawn[id_, read_at] = found
            self._load_kept(session)
            rulings = stored_rulings(session, self._account)
            namings = stored_namings(session, self._account)
        replaced = replacements(rulings)
        made = self._ruled if self._state and self._state[1] == locale else {}
        own_keys = ((number, each, replaced.get(number)) for number, each in rulings.items())
        self._ruled = {
            key: made.get(key) or [*statements_of(key[1], key[0], locale, key[2])]
            for key in own_keys
        }
        ruled = [each for statements in self._ruled.values() for each in statements]
        own_words = (each for each in drawn.values() if each and not self._is_kept(each[0].passage))
        said = [each for statements in (*self._kept.values(), *own_words) for each in statements]
        statements = sorted([*said, *ruled], key=DATED)
        # Most replies state nothing, and then all that was worked out still holds.
        is_same = len(statements) == len(self._statements) and namings == self._namings
        if not (is_same and all(map(is_, statements, self._statements))):
            self._statements, self._namings, self._as_of = statements, namings, {}
        self._drawn = drawn

    def _noted(self, session: Session, known: list[Key]) -> list[Key]:
        """Only the new ones are fetched, unless the totals show that some have gone."""
        own = select(PassageRow.id, PassageRow.read_at).where(PassageRow.notes.is_not(None))
        own = own.filter_by(account=self._account, read_by=self._read_by)
        latest = max((read_at for _, read_at in known), default=-1)
        new = session.execute(own.where(PassageRow.read_at > latest))
        keys = [*known, *((id_, read_at) for id_, read_at in new)]
        totals = own.with_only_columns(func.count(), func.sum(PassageRow.read_at))
        count, revisions = session.execute(totals).one()
        if (count, revisions or 0) != (len(keys), sum(read_at for _, read_at in keys)):
            keys = [(id_, read_at) for id_, read_at in session.execute(own)]
        return sorted(keys)

    def _load_kept(self, session: Session) -> None:
        keys = kept_keys(session, self._account)
        known = self._kept | load_kept(session, [key for key in keys if key not in self._kept])
        self._kept = {key: known[key] for key in keys}

    def _is_kept(self, passage: Passage) -> bool:
        """Then it has lost what it was read with, or was imported again."""
        return bool(self._kept) and key_of(self._account, passage) in self._kept
