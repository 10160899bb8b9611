"""Threads that repeat one step. They share no state but the database, and poll it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from threading import Event, Thread

from bot.desk.failures import log_failure

# Does one piece of work. A true result means that more may be waiting.
Step = Callable[[], bool | None]

IDLE_SECONDS = 0.1
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 0.5, 30
# Longer than a send can take, so that a normal stop leaves no message `unknown`.
STOP_SECONDS = 35


@contextmanager
def repeating(steps: Mapping[str, Step]) -> Iterator[None]:
    """Run each named step in a thread. On the way out, each finishes the piece it is on."""
    stop = Event()
    threads = [
        Thread(target=_repeat, args=(name, step, stop), name=name, daemon=True)
        for name, step in steps.items()
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join(STOP_SECONDS)


def _repeat(name: str, step: Step, stop: Event) -> None:
    delay = FIRST_RETRY_SECONDS
    while not stop.is_set():
        try:
            if not step():
                stop.wait(IDLE_SECONDS)
            delay = FIRST_RETRY_SECONDS
        except Exception as error:
            log_failure(name, error)
            stop.wait(delay)
            delay = min(2 * delay, LONGEST_RETRY_SECONDS)
