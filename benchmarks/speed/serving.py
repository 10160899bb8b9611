"""The start of `serve`, and its memory and its turns over a long run."""

import json
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

import httpx
import psutil

from benchmarks.faults.run import SETTINGS, new_home
from benchmarks.faults.traffic import INBOXES, PRICES
from benchmarks.speed.histories import WORDING
from benchmarks.speed.programs import Measure
from bot.desk.turns.worker import has_work
from bot.home import bundle
from bot.home.settings import load_environment, load_settings
from bot.sidecar.environment import ensure_environment
from bot.sidecar.model import ensure_model
from knowledge.store.database import Store
from tests.fakes.loopback import HOST, eventually, free_port
from tests.fakes.meta import fake_meta, post_webhook
from tests.fakes.served import START_SECONDS, Served
from tests.fakes.slack import fake_slack

STARTS = 3
CONVERSATIONS, TURNS, PAIRS = 50, 200, 45
# A text's reading is kept, so only this customer's turns pay for it, and neither of a pair's.
FIRST_TO_ASK = "70"
UNHURRIED = SETTINGS.replace("0.3", "0") + "messages_per_minute = 1000\n"


def start(folder: Path) -> Iterator[Measure]:
    ours, plain = map(
        median, zip(*((_our_start(), _rasa_start(folder)) for _ in range(STARTS)), strict=True)
    )
    yield Measure("Start of `serve`, against `rasa run`", "s", ours, plain, 1.2)


def late_turns(_: Path) -> Iterator[Measure]:
    """Turns from the 200th on, each beside a new customer's second, up to their commit."""
    random, old = Random(1), ["71", "72", "73"]
    new = [f"8{number}" for number in range(PAIRS)]
    with _serving() as (served, home, store):
        served.wait_until_ready()
        for customers in [old] * (TURNS - 1) + [new]:
            _take_turns(served, home, store, {each: question(random) for each in customers})
        for pair in zip(cycle(old), new):
            text = question(random)
            for customer in (FIRST_TO_ASK, *pair):
                _take_turns(served, home, store, {customer: text})
        served.close()  # the log is whole once the process has ended
        records = map(json.loads, served.log.read_text().splitlines())
        times = [record["ms"] for record in records if "ms" in record][-3 * PAIRS :]
    yield Measure("Turn 200, against turn 2", "ms", median(times[1::3]), median(times[2::3]), 1.2)


def long_run(_: Path) -> Iterator[Measure]:
    random, memory = Random(1), []
    customers = [f"7{number}" for number in range(CONVERSATIONS)]
    with _serving() as (served, home, store):
        served.wait_until_ready()
        processes = [psutil.Process(served.process.pid), *served.children()]
        for _turn in range(TURNS):
            _take_turns(served, home, store, {each: question(random) for each in customers})
            memory.append(sum(each.memory_info().rss for each in processes) / 1e6)
    yield Measure("Peak memory of `serve` and Rasa in 10,000 turns", "MB", max(memory), target=2000)
    yield Measure(
        "At the end, against turn 5,000", "MB", memory[-1], memory[len(memory) // 2], 1.02
    )


@contextmanager
def _serving() -> Iterator[tuple[Served, Path, Store]]:
    with (
        new_home(None, UNHURRIED) as (home, store),
        fake_meta() as meta,
        fake_slack() as slack,
        closing(Served(home, home.parent / "log", meta.env | slack.env)) as served,
    ):
        yield served, home, store


def question(random: Random) -> str:
    opening, wording = (random.choice(WORDING[kind].split("|")) for kind in ("opening", "price"))
    return opening + wording.format(product=random.choice(list(PRICES)).lower())


def _take_turns(served: Served, home: Path, store: Store, texts: dict[str, str]) -> None:
    inbox, settings = INBOXES[0], load_settings(home=home)
    events = (inbox.message(text, customer) for customer, text in texts.items())
    post_webhook(served.url, inbox.webhook(*events)).raise_for_status()
    eventually(lambda: not has_work(store, settings), pause=0.1)


def _our_start() -> float:
    with _serving() as (served, *_):
        started = perf_counter()
        served.wait_until_ready()
        return perf_counter() - started


def _rasa_start(folder: Path) -> float:
    """`rasa run` loads its model before it answers on its port."""
    rasa, port = ensure_environment(load_environment()), str(free_port())
    model = ensure_model(rasa, bundle.ROOT)
    command: Sequence[str | Path] = [
        rasa.python,
        "-m",
        "rasa",
        "run",
        "-m",
        model,
        "-i",
        HOST,
        "-p",
        port,
    ]
    with httpx.Client(trust_env=False, timeout=START_SECONDS) as http:

        def answers() -> bool:
            with suppress(httpx.TransportError):
                return http.get(f"http://{HOST}:{port}").is_success
            return False

        started = perf_counter()
        with subprocess.Popen(
            command,
            cwd=folder,
            env=rasa.variables(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        ) as process:
            try:
                eventually(answers, START_SECONDS, pause=0.1)
                return perf_counter() - started
            finally:
                process.kill()
