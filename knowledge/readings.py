"""Asking the reader about passages, with the readings cached in the store."""

import hashlib
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import Row, bindparam, select

from ingest.records import Passage
from knowledge.records import Statement
from knowledge.store.database import Store
from knowledge.store.tables import ReadingRow
from qa_model import prompts
from qa_model.records import Reader, Reading, Stance

# From SURE up a reading can make a fact. From DOUBT up it can cast doubt on an older one.
SURE, DOUBT = 0.9, 0.3

KEPT_IN_MEMORY = 20_000
CACHED = select(ReadingRow.__table__).where(
    ReadingRow.context_digest.in_(bindparam("contexts", expanding=True)),
    ReadingRow.reader == bindparam("reader"),
)

Parsed = TypeVar("Parsed")


@dataclass(frozen=True)
class View:
    """A passage as the reader sees it, with or without the customer's earlier turn."""

    passage: Passage
    with_earlier: bool = False

    @property
    def asked(self) -> str:
        passage = self.passage
        return f"{passage.earlier} {passage.asked}" if self.with_earlier else passage.asked

    @property
    def context(self) -> str:
        return prompts.context(self.asked, self.passage.reply)

    @property
    def reply_start(self) -> int:
        return len(self.context) - len(self.passage.reply)

    def by_brand(self, reading: Reading) -> bool:
        return reading.start >= self.reply_start

    def value(
        self, reading: Reading, parse: Callable[[str, int, int], Parsed | None]
    ) -> Parsed | None:
        """A reading's value, if the brand said it and it is of the type that `parse` knows."""
        if reading.probability < DOUBT or not self.by_brand(reading):
            return None
        return parse(self.context, reading.start, reading.end)


def read_stance(view: View, reading: Reading, denial: str | None = None) -> Statement | None:
    """The brand's yes or no, where a reading has one.

    A likely no is sure where the reply also matches the pattern `denial`.
    """
    if reading.probability < DOUBT or reading.stance is Stance.NEITHER:
        return None
    sure = view.by_brand(reading) and min(reading.probability, reading.stance_probability) >= SURE
    if denial and reading.answer and reading.stance is Stance.NO:
        sure = sure or bool(re.search(denial, view.passage.reply, re.I))
    return Statement(reading.stance is Stance.YES, view.passage, reading.text, sure)


class CachedReader:
    """A reader that reads each (question, context) once for each version of its weights."""

    def __init__(self, store: Store, reader: Reader) -> None:
        self._store = store
        self._reader = reader
        self._recent: dict[tuple[str, str], Reading] = {}

    @property
    def version(self) -> str:
        return self._reader.version

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
        recent = self._recent
        known = {pair: recent[pair] for pair in pairs if pair in recent}
        if others := set(pairs) - known.keys():
            known |= self._load(others)
        if missing := sorted(set(pairs) - known.keys()):
            fresh = dict(zip(missing, self._reader.read(missing), strict=True))
            self._save(fresh)
            known |= fresh
        if len(recent) > KEPT_IN_MEMORY:
            self._recent = {}  # not cleared, since another thread may be reading it
        self._recent.update(known)
        return [known[pair] for pair in pairs]

    def is_word(self, word: str) -> bool:
        return self._reader.is_word(word)

    def _load(self, pairs: set[tuple[str, str]]) -> dict[tuple[str, str], Reading]:
        wanted = {(_digest(question), _digest(text)): (question, text) for question, text in pairs}
        values = {"contexts": list({digest for _, digest in wanted}), "reader": self.version}
        with self._store.engine.connect() as connection:
            return {
                pair: _reading(row, pair[1])
                for row in connection.execute(CACHED, values)
                if (pair := wanted.get((row.question_digest, row.context_digest)))
            }

    def _save(self, readings: dict[tuple[str, str], Reading]) -> None:
        rows = [
            {
                "context_digest": _digest(context),
                "question_digest": _digest(question),
                "reader": self.version,
                "span_start": reading.start,
                "span_end": reading.end,
                "probability": reading.probability,
                "span_probability": reading.span_probability,
                "stance": reading.stance,
                "stance_probability": reading.stance_probability,
            }
            for (question, context), reading in readings.items()
        ]
        with self._store.write() as session:
            session.execute(self._store.insert_new(ReadingRow), rows)


def context_digests(passage: Passage) -> set[str]:
    """The keys under which readings of a passage, or of its question alone, are cached."""
    views = (View(passage), View(passage, with_earlier=True))
    return {_digest(text) for view in views for text in (view.context, view.asked)}


def _reading(row: Row[Any], context: str) -> Reading:
    return Reading(
        context[row.span_start : row.span_end],
        row.span_start,
        row.span_end,
        row.probability,
        row.span_probability,
        Stance(row.stance),
        row.stance_probability,
    )


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]
