"""Answering Slack within its three seconds, however long the database takes."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

WAIT_SECONDS = 2.0
Result = TypeVar("Result")


def in_time(work: Callable[[], Result], late: Callable[[Result], object]) -> Result | None:
    """The result if it comes soon. If not, None, and `late` is given it when it does."""
    worker = ThreadPoolExecutor(1, "slack")
    running = worker.submit(work)
    worker.shutdown(wait=False)
    if wait([running], WAIT_SECONDS).done:
        return running.result()
    running.add_done_callback(lambda done: late(done.result()))
    return None
