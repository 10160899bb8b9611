"""Long work in a thread, with progress that a page can show."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from threading import Lock, Thread
from time import monotonic
from typing import Generic, Self, TypeVar

from bot.desk.monitoring import log_failure
from bot.home.errors import EXPECTED_ERRORS
from knowledge.history.derivation import Track

Result = TypeVar("Result")


class Job(Generic[Result]):
    """One run at a time. The last one's result or error stays until the next."""

    def __init__(self) -> None:
        self.stage, self.done, self.total = "", 0, 0
        self.result: Result | None = None
        self.error = ""
        self.ended = 0.0
        self.is_running = False
        self._thread: Thread | None = None
        self._lock = Lock()

    def snapshot(self) -> Self:
        """For a page, which must not see it end halfway down."""
        return copy(self)

    def start(self, stage: str, work: Callable[[Track], Result]) -> bool:
        """False if it is running already."""
        with self._lock:
            if self.is_running:
                return False
            self.stage, self.done, self.total, self.result, self.error = stage, 0, 0, None, ""
            self.is_running = True
            self._thread = Thread(target=self._run, args=(work,), name=stage, daemon=True)
            self._thread.start()
            return True

    def wait(self, seconds: float | None) -> None:
        with self._lock:
            thread = self._thread
        if thread:
            thread.join(seconds)

    def _run(self, work: Callable[[Track], Result]) -> None:
        try:
            self.result = work(self._track)
        except EXPECTED_ERRORS as error:
            self.error = str(error)
        except Exception as error:
            log_failure("console", error)
            self.error = "That did not work. See dmdesk's log."
        self.ended, self.is_running = monotonic(), False

    def _track(self, steps: Sequence[int], description: str) -> Iterator[int]:
        self.stage, self.done, self.total = description, 0, len(steps)
        for step in steps:
            yield step
            self.done += 1
