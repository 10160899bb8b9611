"""Fetching what was written while no webhook could arrive. Meta does not deliver it again."""

import logging
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import func, select

from bot.desk.alerts import alert
from bot.desk.delivery.limits import HUMAN_AGENT_WINDOW
from bot.desk.intake.events import FETCHED, Event
from bot.desk.intake.posts import Sighting
from bot.desk.intake.queue import enqueue
from bot.desk.kinds import EventKind
from bot.desk.tables import EventRow, TimerRow
from bot.desk.turns.bursts import POINTING
from bot.home.settings import Account, Settings
from bot.meta.conversations import (
    PAUSE_SECONDS,
    explained,
    fetch_thread,
    recent_threads,
)
from bot.meta.fields import as_id, as_text
from bot.meta.reading import Graph, GraphError
from bot.meta.webhook import NO_TEXT, key_of
from ingest.histories.fetched import Entry, FetchedThread, up_to_a_gap
from knowledge.store.database import Store

logger = logging.getLogger(__name__)

# The clocks differ, and a webhook may have been on its way.
OVERLAP = timedelta(minutes=2)
NOTED_EVERY = timedelta(minutes=1)
ATTEMPTS = 5


class Outage:
    """One account's. Made before the webhook opens, since a new event would hide the gap."""

    def __init__(self, store: Store, settings: Settings, account: Account) -> None:
        self._store, self._settings, self._account = store, settings, account
        self._timer = f"listening to {account.id}"
        self._since = self._last_listening()
        self._threads: deque[tuple[str, int]] | None = None
        self._is_refused = False
        self._noted_at: datetime | None = None

    def step(self) -> bool:
        """Fetch one thread. With none left, note that the account is being listened to."""
        if self._since:
            try:
                if self._fetch_next(self._since):
                    return True
            except GraphError as error:
                if error.may_pass:
                    raise
                self._report(explained(error, self._account))
                self._is_refused = True  # so the gap stays, for a start with a better token
            self._since = None
        now = self._settings.now()
        if not self._is_refused and (not self._noted_at or now - self._noted_at >= NOTED_EVERY):
            self._note(now)
        return False

    def _last_listening(self) -> datetime | None:
        newest = select(func.max(EventRow.received_at)).filter_by(account_id=self._account.id)
        with self._store.read() as session:
            timer = session.get(TimerRow, self._timer)
            last = timer.due_at if timer else session.scalar(newest)
        if last and not timer:
            self._note(last)
        return last and max(last - OVERLAP, self._settings.now() - HUMAN_AGENT_WINDOW)

    def _note(self, moment: datetime) -> None:
        with self._store.write() as session:
            session.execute(
                self._store.insert_new(TimerRow).values(name=self._timer, due_at=moment)
            )
            session.get_one(TimerRow, self._timer).due_at = self._noted_at = moment

    def _fetch_next(self, since: datetime) -> bool:
        with Graph(self._settings, self._account, pause=PAUSE_SECONDS) as graph:
            if self._threads is None:
                self._threads = deque((each, 1) for each in recent_threads(graph, since))
            if not self._threads:
                return False
            name, attempt = self._threads[0]
            try:
                thread = fetch_thread(graph, name, since)
            except GraphError as error:
                if error.may_pass and attempt < ATTEMPTS:  # the others go first
                    self._threads[0] = name, attempt + 1
                    self._threads.rotate(-1)
                if not error.may_pass or attempt < ATTEMPTS:
                    raise
                thread = FetchedThread(name, [], is_cut=True)
        entries = list(up_to_a_gap(thread.entries))[::-1]
        is_cut = thread.is_cut or len(entries) < len(thread.entries)
        if is_cut and not (entries and entries[0].created_time < since):
            self._report("Meta did not give all of a thread.")
        events = [each for each in _events(self._account, entries) if each.occurred_at >= since]
        enqueue(self._store, self._settings, events)
        self._threads.popleft()
        return True

    def _report(self, problem: str) -> None:
        text = f"Messages from while dmdesk was down may be missing: see Meta's inbox. {problem}"
        logger.warning("%s", text)
        with self._store.write() as session:
            alert(session, text, self._account.id)


def _events(account: Account, entries: list[Entry]) -> Iterator[Event]:
    customers = {each.sender.id for each in entries} - account.own_ids
    for entry in entries if len(customers) == 1 else ():
        is_echo, text = entry.sender.id in account.own_ids, as_text(entry.message)
        kind = EventKind.ECHO if is_echo else EventKind.MESSAGE
        event = Event("", kind, account.platform, account.id, entry.created_time, text=text)
        event = replace(
            event, customer_id=as_id(min(customers)), mid=as_id(entry.id), refers_to=FETCHED
        )
        if (pointer := entry.points_at) and not is_echo:
            what = "story" if entry.story else "post"
            post = Sighting(pointer, what, is_own=bool(entry.story))
            event = replace(event, note=POINTING[what], post=post)
        elif entry.is_attached or not text.strip():
            event = replace(event, note="an attachment" if entry.is_attached else NO_TEXT)
        yield replace(event, key=key_of(event))
