"""`python -m benchmarks.faults.latency`: the webhook's answer time while the reader is busy."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection
from random import Random

import numpy as np
import typer

from benchmarks.faults.run import new_home
from benchmarks.faults.traffic import INBOXES, PRICES
from bot.proof.status import desk_status
from tests.fakes.meta import fake_meta, sign
from tests.fakes.served import Served
from tests.fakes.slack import fake_slack


def main(rate: int = 100, seconds: int = 60, seed: int = 1) -> None:
    """Each event is a connection of its own, timed from when it was due, however late it left."""
    random = Random(seed)
    bodies = [_body(number, random) for number in range(rate * seconds)]
    with (
        new_home(None, 'mode = "auto"\nburst_seconds = 0\n') as (home, store),
        fake_meta() as meta,
        fake_slack() as slack,
        closing(Served(home, home.parent / "log", meta.env | slack.env)) as served,
        ThreadPoolExecutor(64) as pool,
    ):

        def post(body: bytes, due: float) -> float:
            # httpx would take a third of a core from the server that is being timed.
            with closing(HTTPConnection(served.url.removeprefix("http://"), timeout=30)) as http:
                http.request("POST", "/webhooks/meta", body, sign(body))
                if (response := http.getresponse()).status != HTTPStatus.OK:
                    raise RuntimeError(f"The webhook answered {response.status}.")
                response.read()
            return time.perf_counter() - due

        served.wait_until_ready()
        started, posts = time.perf_counter(), []
        for number, body in enumerate(bodies):
            time.sleep(max(0, (due := started + number / rate) - time.perf_counter()))
            posts.append(pool.submit(post, body, due))
        times = np.percentile([1000 * each.result() for each in posts], [50, 99, 100]).round(1)
        busy = {"replies": len(meta.sent), "still_undecided": desk_status(store).undecided}
    print(json.dumps(dict(zip(("p50_ms", "p99_ms", "max_ms"), times, strict=True)) | busy))


def _body(number: int, random: Random) -> bytes:
    """No two messages are alike, so none is answered from cached readings alone."""
    inbox, name = random.choice(INBOXES), random.choice(list(PRICES)).lower()
    message = inbox.message(f"how much is the {name} in shade {number}?", str(10_000 + number))
    return json.dumps(inbox.webhook(message)).encode()


if __name__ == "__main__":
    typer.run(main)
