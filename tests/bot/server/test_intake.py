from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

from bot.desk.intake.events import Event
from bot.desk.intake.queue import enqueue
from bot.desk.kinds import EventKind
from bot.desk.tables import EventRow
from bot.home.live import Live
from bot.server import intake
from tests.fakes.loopback import DEADLINE_SECONDS


def test_deliveries_at_once_each_return_stored_and_a_bad_one_fails_alone(desk, monkeypatch):
    def refusing(store, settings, events):
        if any(event.key == "7" for event in events):
            raise OSError("disk full")
        enqueue(store, settings, events)

    def deliver(key):
        taking.accept([Event(key, EventKind.MESSAGE, "messenger", "1", datetime.now(UTC), key)])
        with desk.store.read() as session:
            return session.query(EventRow).filter_by(key=key).count()

    monkeypatch.setattr(intake, "enqueue", refusing)
    taking = intake.Intake(desk.store, Live(desk.settings))
    with ThreadPoolExecutor(16) as pool:
        results = {key: pool.submit(deliver, key) for key in map(str, range(64))}
        assert isinstance(results.pop("7").exception(DEADLINE_SECONDS), OSError)
        assert {each.result(DEADLINE_SECONDS) for each in results.values()} == {1}
