"""Storing the events of several webhooks with one commit, when they arrive together."""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from threading import Lock

from bot.desk.queue import Event, enqueue
from bot.settings import Settings
from knowledge.store.database import Store

Delivery = tuple[Sequence[Event], Future[None]]


class Intake:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store, self._settings = store, settings
        self._waiting: deque[Delivery] = deque()
        self._storing = Lock()

    def accept(self, events: Sequence[Event]) -> None:
        """Return once the events are stored, by this thread or by one that got there first."""
        stored: Future[None] = Future()
        self._waiting.append((events, stored))
        with self._storing:
            if not stored.done():
                self._commit([self._waiting.popleft() for _ in range(len(self._waiting))])
        stored.result()

    def _commit(self, deliveries: list[Delivery]) -> None:
        """One delivery that cannot be stored does not fail the others."""
        try:
            enqueue(self._store, self._settings, [e for events, _ in deliveries for e in events])
        except Exception as error:
            if len(deliveries) == 1:
                deliveries[0][1].set_exception(error)
                return
            for delivery in deliveries:
                self._commit([delivery])
        else:
            for _, stored in deliveries:
                stored.set_result(None)
