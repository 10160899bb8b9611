"""Threads that repeat one step. They share no state but the database, and poll it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Event, Thread
from time import monotonic

from bot.desk.monitoring import log_failure
from bot.home.priority import step_back

FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 0.5, 30
DRAIN_SECONDS = 10
# Longer than a send can take, so that a normal stop leaves no message `unknown`.
STOP_SECONDS = 35


@dataclass(frozen=True)
class Loop:
    """`step` does one piece of work. A true result means that more may be waiting."""

    name: str
    step: Callable[[], bool | None]
    idle_seconds: float = 0.1


@contextmanager
def repeating(*loops: Loop, drain: bool = False) -> Iterator[None]:
    """Run each loop in a thread. On the way out, each finishes the piece it is on.

    With `drain` it first does what is waiting, for DRAIN_SECONDS at most.
    """
    closing, stop = Event(), Event()
    threads = [
        Thread(target=_repeat, args=(loop, closing, stop), name=loop.name, daemon=True)
        for loop in loops
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        if drain:
            closing.set()
            _join(threads, DRAIN_SECONDS)
        stop.set()
        closing.set()
        _join(threads, STOP_SECONDS)


def _join(threads: list[Thread], seconds: float) -> None:
    deadline = monotonic() + seconds
    for thread in threads:
        thread.join(deadline - monotonic())


def _repeat(loop: Loop, closing: Event, stop: Event) -> None:
    step_back()
    delay = FIRST_RETRY_SECONDS
    while not stop.is_set():
        is_last = closing.is_set()
        try:
            wait, delay = 0.0 if loop.step() else loop.idle_seconds, FIRST_RETRY_SECONDS
        except Exception as error:
            log_failure(loop.name, error)
            wait, delay = delay, min(2 * delay, LONGEST_RETRY_SECONDS)
        if wait and is_last:
            return
        closing.wait(wait)
