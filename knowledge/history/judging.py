"""An account's saved answers, held against messages, later replies and the reader."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import cast

from sqlalchemy import ColumnElement, select

from ingest.records import Passage
from knowledge.history.matching import Index, Matcher
from knowledge.history.reading import PASSAGE_COLUMNS
from knowledge.statements.drawing import draw_statements
from knowledge.statements.locale import Locale
from knowledge.statements.notes import Notes, read_notes
from knowledge.statements.records import Statement
from knowledge.store.database import Store
from knowledge.store.tables import PassageRow
from knowledge.topics.registry import all_topics
from knowledge.topics.topic import Entry
from qa_model.reading.records import Reader

# Of this many of the newest replies, the matcher reads those few that are most like an answer.
NEWEST, MOST_ALIKE = 2000, 12


@dataclass(frozen=True)
class HistoryJudge:
    store: Store
    reader: Reader
    matcher: Matcher
    account: str
    locale: Locale
    now: datetime

    def coverage(self, words: str, entries: Sequence[Entry]) -> list[float]:
        return self.matcher.coverage(words, entries)

    def replies_since(self, entry: Entry, since: datetime) -> Iterator[tuple[Passage, bool]]:
        """One that differs counts only where the answer may cover what the customer had asked."""
        times = PassageRow.said_at > since, PassageRow.said_at <= self.now
        passages = newest_replies(self.store, self.account, *times)
        alike = _index(tuple(passages)).nearest(" ".join(entry), MOST_ALIKE)
        for passage in (passages[at] for at, _ in alike):
            agrees = self.matcher.agrees(passage.reply, entry)
            if agrees or (agrees is False and self.coverage(passage.asked, [entry])[0] >= 0.1):
                yield passage, agrees

    def statements_in(self, entry: Entry) -> list[Statement]:
        if not any(map(str.isdigit, entry.answer)):
            return []
        types = {topic.mark: topic.values for topic in all_topics().values()}
        passage = Passage("", "", *entry, self.now)
        notes = _notes(cast(Hashable, self.reader), entry)
        return draw_statements(passage, notes, types, self.locale)


def newest_replies(store: Store, account: str, *only: ColumnElement[bool]) -> list[Passage]:
    query = select(*PASSAGE_COLUMNS).filter_by(account=account).where(PassageRow.asked != "", *only)
    query = query.order_by(PassageRow.said_at.desc().nulls_last(), PassageRow.id.desc())
    with store.read() as session:
        return [Passage(*row) for row in session.execute(query.limit(NEWEST))]


@lru_cache(maxsize=2)
def _index(passages: tuple[Passage, ...]) -> Index:
    return Index([f"{each.asked} {each.reply}" for each in passages])


@lru_cache(maxsize=2**10)
def _notes(reader: Reader, entry: Entry) -> Notes:
    return read_notes(reader, [Passage("", "", *entry, None)])[0]
