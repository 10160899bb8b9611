"""Long work in a thread. Its progress and its result are stored, for every process to show."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from threading import Event, Thread
from time import monotonic
from typing import Generic, TypeVar

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import delete, update

from bot.desk.monitoring import log_failure
from bot.desk.tables import ReportRow
from bot.home.errors import EXPECTED_ERRORS, UserError
from knowledge.history.derivation import Track
from knowledge.store.database import Store

Result = TypeVar("Result")
BUSY = "This is running already. Wait until it has finished."
INTERRUPTED = "It was interrupted by a restart. Run it again."
NOTED_EVERY_SECONDS = 0.5


@dataclass(frozen=True)
class Progress(Generic[Result]):
    started_at: datetime | None = None
    is_running: bool = False
    stage: str = ""
    done: int = 0
    total: int = 0
    error: str = ""
    result: Result | None = None


class Job(Generic[Result]):
    """One run at a time. Its result stays until the next, or an erasure if it `quotes`."""

    def __init__(self, store: Store, name: str, kind: type[Result], *, quotes: bool = True) -> None:
        self._store, self._name, self._quotes = store, name, quotes
        self._adapter = TypeAdapter(kind)

    def progress(self) -> Progress[Result]:
        if not (row := self._row()):
            return Progress()
        if row.run:
            with self._store.lock(f"job {self._name}", wait=False) as is_free:
                if is_free and (row := self._row() or row).run:
                    return Progress(row.started_at, error=INTERRUPTED)
        try:
            result = self._adapter.validate_json(row.result) if row.result else None
        except ValidationError:
            return Progress(row.started_at, error="It is from an earlier release. Run it again.")
        return Progress(
            row.started_at, bool(row.run), row.stage, row.done, row.total, row.error, result
        )

    def start(self, stage: str, work: Callable[[Track], Result], now: datetime) -> None:
        if self.progress().is_running:
            raise UserError(BUSY)
        begun, own = Event(), {"name": self._name, "stage": stage, "quotes": self._quotes}
        row = ReportRow(
            run=secrets.token_hex(8), done=0, total=0, error="", result=None, started_at=now, **own
        )
        Thread(target=self._run, args=(row, work, begun), name=self._name, daemon=True).start()
        begun.wait(5)

    def keep(self, result: Result, now: datetime) -> None:
        """A result that needed no thread."""
        blank = {"run": None, "stage": "", "done": 0, "total": 0, "error": "", "started_at": now}
        written = self._adapter.dump_json(result).decode()
        with self._store.write() as session:
            session.merge(ReportRow(name=self._name, quotes=self._quotes, result=written, **blank))

    def clear(self) -> None:
        with self._store.write() as session:
            session.execute(delete(ReportRow).filter_by(name=self._name))

    def _row(self) -> ReportRow | None:
        with self._store.read() as session:
            return session.get(ReportRow, self._name)

    def _run(self, row: ReportRow, work: Callable[[Track], Result], begun: Event) -> None:
        with self._store.lock(f"job {self._name}"):
            with self._store.write() as session:
                session.merge(row)
            begun.set()
            note = partial(self._note, row.run)
            try:
                result = work(partial(_track, note))
                note(run=None, result=self._adapter.dump_json(result).decode())
            except EXPECTED_ERRORS as error:
                note(run=None, error=str(error))
            except Exception as error:
                log_failure("console", error)
                note(run=None, error="That did not work, through no fault of yours. Try again.")

    def _note(self, own: str | None, /, **values: object) -> None:
        with self._store.write() as session:
            session.execute(update(ReportRow).filter_by(name=self._name, run=own).values(values))


def _track(note: Callable[..., None], steps: Sequence[int], stage: str) -> Iterator[int]:
    noted_at = 0.0
    for done, step in enumerate(steps):
        if monotonic() - noted_at > NOTED_EVERY_SECONDS:
            note(stage=stage, done=done, total=len(steps))
            noted_at = monotonic()
        yield step
