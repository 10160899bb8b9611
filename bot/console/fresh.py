"""What takes too long to work out for each page, kept in step with the store in the background."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Lock, Thread
from time import monotonic
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Fresh(Generic[Value]):
    """`build` is run again whenever `stamp` gives something new."""

    def __init__(self, stamp: Callable[[], object], build: Callable[[], Value]) -> None:
        self._stamp, self._build, self._lock = stamp, build, Lock()
        self._last: tuple[object, Value] | None = None
        self._running: Future[None] | None = None

    def get(self, patience: float) -> tuple[Value | None, bool]:
        """The latest, and whether it is current. It waits up to `patience` seconds for that."""
        deadline = monotonic() + patience
        while not (self._last and self._last[0] == self._stamp()):
            with self._lock:
                if not self._running or self._running.done():
                    self._running = Future()
                    Thread(
                        target=self._renew, args=(self._running,), name="console", daemon=True
                    ).start()
                running = self._running
            if not wait([running], max(0.0, deadline - monotonic())).done:
                return self._last[1] if self._last else None, False
            running.result()
        return self._last[1], True

    def _renew(self, running: Future[None]) -> None:
        try:
            self._last = self._stamp(), self._build()
            running.set_result(None)
        except Exception as error:
            running.set_exception(error)
