"""Storing the events of several webhooks with one commit, when they arrive together."""

from collections.abc import Sequence
from concurrent.futures import Future
from threading import Condition

from bot.desk.intake.events import Event
from bot.desk.intake.queue import enqueue
from bot.home.live import Live
from knowledge.store.database import Store

Delivery = tuple[Sequence[Event], Future[None]]


class Intake:
    def __init__(self, store: Store, live: Live) -> None:
        self._store, self._live = store, live
        self._waiting: list[Delivery] = []
        self._is_storing = False
        self._changed = Condition()

    def accept(self, events: Sequence[Event]) -> None:
        """Return once the events are stored, by this thread or by one that got there first."""
        stored: Future[None] = Future()
        with self._changed:
            self._waiting.append((events, stored))
            # Under a plain lock, one that is stored could wait for the next commit as well.
            self._changed.wait_for(lambda: stored.done() or not self._is_storing)
            if stored.done():
                return stored.result()
            deliveries, self._waiting, self._is_storing = self._waiting, [], True
        try:
            self._commit(deliveries)
        finally:
            with self._changed:
                self._is_storing = False
                self._changed.notify_all()
        return stored.result()

    def _commit(self, deliveries: list[Delivery]) -> None:
        """One delivery that cannot be stored does not fail the others."""
        try:
            enqueue(
                self._store, self._live.settings, [e for events, _ in deliveries for e in events]
            )
        except Exception as error:
            if len(deliveries) == 1:
                deliveries[0][1].set_exception(error)
                return
            for delivery in deliveries:
                self._commit([delivery])
        else:
            for _, stored in deliveries:
                stored.set_result(None)
