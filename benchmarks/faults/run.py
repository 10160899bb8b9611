"""`python -m benchmarks.faults.run`: deliver the traffic, kill processes, then audit."""

import json
import math
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import Any

import typer
from sqlalchemy import Select, select
from websockets.exceptions import ConnectionClosed

from benchmarks.faults.audit import VIOLATIONS, Observed, audit
from benchmarks.faults.traffic import HISTORY, INBOXES, Planned, plan_traffic
from benchmarks.faults.world import FaultyMeta, FaultySlack, Webhooks
from bot.desk.cards.board import has_changes
from bot.desk.intake.comments import has_room
from bot.desk.kinds import DraftStatus
from bot.desk.tables import ConversationRow, DraftRow
from bot.desk.turns.ordering import WAITING
from bot.home.backups import back_up
from bot.home.database import open_database, open_sqlite
from bot.home.settings import SETTINGS_FILE, load_settings
from bot.proof.status import desk_status
from bot.slack.blocks import block_id
from knowledge.history.adding import add_messages
from knowledge.store.database import Store
from tests.fakes.loopback import eventually
from tests.fakes.meta import fake_meta
from tests.fakes.postgresql import HOW_TO_GET_IT, find_programs, postgresql_server
from tests.fakes.served import Served, has_ended
from tests.fakes.slack import fake_slack
from tests.history import messages

EVENTS_A_SECOND = 20
SETTLING_SECONDS = 600
# Slack's real rates would only make the run longer.
SETTINGS = """mode = "auto"
burst_seconds = 0.3
slack = { posts_per_minute = 6000, updates_per_minute = 6000 }
"""
UNDECIDED = WAITING.params(accounts=[inbox.id for inbox in INBOXES])
OPEN = select(DraftRow.id).where(DraftRow.status == DraftStatus.OPEN)
# A comment waits while its post has too many open cards, until an agent closes one.
CROWDING = OPEN.with_only_columns(DraftRow.conversation_id).where(
    DraftRow.crowd.in_(select(ConversationRow.waits_for).where(~has_room()))
)
# Only a conversation's newest card has buttons.
IN_THE_WAY = OPEN.where(DraftRow.conversation_id.in_(CROWDING)).order_by(DraftRow.id.desc())


def run_faults(
    database_url: str | None,
    *,
    events: int,
    customers: int,
    kills: int,
    seed: int = 1,
    rate: int = EVENTS_A_SECOND,
    keep: Path | None = None,
) -> dict[str, Any]:
    """With a URL, two processes share that database. The seed fixes all but the timing."""
    random, started = Random(seed), time.monotonic()
    with ExitStack() as stack:
        home, store = stack.enter_context(new_home(database_url))
        if keep:
            stack.callback(back_up, load_settings(home=home), store, keep)
        webhooks = stack.enter_context(closing(Webhooks(Random(seed))))
        meta, slack = FaultyMeta(Random(seed), webhooks), FaultySlack(Random(seed))
        traffic = plan_traffic(events, customers, random, meta.posts)
        variables = (
            stack.enter_context(fake_meta(meta)).env | stack.enter_context(fake_slack(slack)).env
        )
        variables["DMDESK_DATABASE_URL"] = database_url or ""
        logs = [home.parent / f"serve-{n}.log" for n in range(2 if database_url else 1)]
        served = [stack.enter_context(closing(Served(home, log, variables))) for log in logs]
        webhooks.urls = [each.url for each in served]
        with _agent_at_work(slack.take_a_card):
            killed = _play(traffic, webhooks, served, (kills, rate), random, store)
        with _agent_at_work(lambda: _make_room(store, slack), pause=1):
            _wait_until_settled(store, webhooks)
        seen = Observed(
            webhooks.acknowledged, meta.sent, meta.arrivals, slack.cards, slack.taken_over
        )
        with store.read() as session:
            found = audit(session, seen)
        return {
            "events": events,
            "deliveries": len(traffic),
            "kills": killed,
            "meta_faults": meta.faults,
            "slack_faults": slack.faults,
            "replies": len(meta.sent),
            "cards": len(slack.cards),
            "clicks": slack.clicks,
            "logged_errors": Counter(error for log in logs for error in _errors(log)),
            "violations": {name: len(found[name]) for name in VIOLATIONS},
            "customers_wronged": {name: found[name][:20] for name in VIOLATIONS if found[name]},
            "outcomes": {name: len(own) for name, own in found.items() if name not in VIOLATIONS},
            "seconds": round(time.monotonic() - started),
        }


@contextmanager
def new_home(database_url: str | None, settings: str = SETTINGS) -> Iterator[tuple[Path, Store]]:
    with TemporaryDirectory() as folder:
        (home := Path(folder) / "home").mkdir()
        (home / SETTINGS_FILE).write_text(settings + "".join(inbox.toml() for inbox in INBOXES))
        with closing(open_database(database_url) if database_url else open_sqlite(home)) as store:
            add_messages(store, messages(HISTORY))
            yield home, store


@contextmanager
def _agent_at_work(act: Callable[[], None], pause: float = 0.15) -> Iterator[None]:
    def work() -> None:
        while not stop.wait(pause):
            # A click that meets a dying process gets no answer, as in Slack.
            with suppress(AssertionError, ConnectionClosed):
                act()

    stop, agent = Event(), Thread(target=work)
    agent.start()
    try:
        yield
    finally:
        stop.set()
        agent.join()


def _play(
    traffic: list[Planned],
    webhooks: Webhooks,
    served: list[Served],
    pace: tuple[int, int],
    random: Random,
    store: Store,
) -> Counter[str]:
    """A round for each kill, begun with every process ready, so that each kill meets work.

    The last round's messages are decided first, or a slow machine would make them all one burst.
    """
    killed: Counter[str] = Counter()
    kills, rate = pace
    rounds = kills + 1
    for number in range(rounds):
        for each in served:
            each.wait_until_ready()
        eventually(lambda: not _first(store, UNDECIDED), SETTLING_SECONDS, pause=0.2)
        batch = traffic[number * len(traffic) // rounds : (number + 1) * len(traffic) // rounds]
        moment = random.randrange(len(batch) // 2, len(batch))
        for index, planned in enumerate(batch):
            webhooks.deliver(planned)
            time.sleep(1 / rate)
            if index == moment and number < kills:
                killed[_kill(random.choice(served), only_rasa=number % 2 == 1)] += 1
        webhooks.wait()
        print(f"Round {number + 1} of {rounds} is delivered", file=sys.stderr)
    return killed


def _kill(served: Served, *, only_rasa: bool) -> str:
    children = served.children()
    for process in children if only_rasa else [served.process]:
        process.kill()
    eventually(lambda: all(map(has_ended, children)))  # Rasa does not outlive the app
    if only_rasa:
        return "rasa"
    served.process.wait()
    served.start()
    return "serve"


def _first(store: Store, query: Select[int]) -> int | None:
    with store.read() as session:
        return session.scalar(query.limit(1))


def _make_room(store: Store, slack: FaultySlack) -> None:
    if draft_id := _first(store, IN_THE_WAY):
        slack.dismiss(block_id(draft_id))


def _wait_until_settled(store: Store, webhooks: Webhooks) -> None:
    """Until nothing waits twice running, since a reply that is being sent is in no queue.

    Cards go to Slack one by one, so it waits for as long as their backlog shrinks.
    """
    fewest, since, quiet = math.inf, time.monotonic(), 0
    while quiet < 2:
        webhooks.wait()
        status = desk_status(store)
        quiet = 0 if status.undecided or status.queued or has_changes(store) else quiet + 1
        if status.unshown < fewest:
            fewest, since = status.unshown, time.monotonic()
        elif not quiet and time.monotonic() - since > SETTLING_SECONDS:
            raise TimeoutError(f"The desk has not settled, and {status.unshown} cards are unshown.")
        time.sleep(2)


def _errors(log: Path) -> list[str]:
    records = [json.loads(line) for line in log.read_text().splitlines() if line.endswith("}")]
    return [record["message"] for record in records if record["level"] == "ERROR"]


def main(
    postgresql: bool = False,
    events: int = 5000,
    customers: int = 500,
    kills: int = 20,
    seed: int = 1,
    rate: int = EVENTS_A_SECOND,
    keep: Path | None = None,
) -> None:
    """Print the result as JSON. The status is 1 if anything was lost, repeated or out of turn.

    `--keep FILE.zip` saves the database as a backup, even if the run times out.
    """
    with ExitStack() as stack:
        url = None
        if postgresql:
            if not (programs := find_programs()):
                raise SystemExit(HOW_TO_GET_IT)
            url = stack.enter_context(postgresql_server(programs, durable=True))()
        result = run_faults(
            url, events=events, customers=customers, kills=kills, seed=seed, rate=rate, keep=keep
        )
    print(json.dumps(result, indent=2))
    raise typer.Exit(any(result["violations"].values()))


if __name__ == "__main__":
    typer.run(main)
