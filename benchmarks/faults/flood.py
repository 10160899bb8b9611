"""`python -m benchmarks.faults.flood`: a storm of comments on one post, with DMs beside it."""

import json
import time
from collections import Counter
from contextlib import closing
from itertools import cycle
from random import Random

import numpy as np
import typer

from benchmarks.faults.run import new_home
from benchmarks.faults.traffic import INBOXES, PRICES
from bot.proof.status import desk_status
from corpus.library import training_inboxes
from tests.fakes.meta import FakeMeta, fake_meta, post_webhook
from tests.fakes.served import Served
from tests.fakes.slack import fake_slack

INBOX, DM_EVERY = INBOXES[1], 20


def main(comments: int = 2000, minutes: float = 10, mode: str = "auto", seed: int = 1) -> None:
    """The comments are the corpus's, so this measures load and not how well they are read."""
    random, names = Random(seed), cycle(PRICES)
    threads = (each for inbox in training_inboxes("social") for each in inbox.threads)
    texts = [each[0].text for each in threads if len(each) == 1 and each[0].labels]
    asked: dict[str, float] = {}
    with (
        new_home(None, f'mode = "{mode}"\nburst_seconds = 0\n') as (home, store),
        fake_meta() as meta,
        fake_slack() as slack,
    ):
        post = meta.posts.publish(INBOX, f"Our {next(names)}, fresh from the bench")
        answered = _timed(meta)
        with closing(Served(home, home.parent / "log", meta.env | slack.env)) as served:
            served.wait_until_ready()
            started = time.monotonic()
            for number in range(comments):
                time.sleep(max(0, started + 60 * minutes * number / comments - time.monotonic()))
                change = meta.posts.comment(INBOX, post, random.choice(texts), f"1{number:05}")
                post_webhook(served.url, INBOX.webhook(change, channel="changes"))
                if number % DM_EVERY == 0:
                    asked[customer := f"2{number:05}"] = time.monotonic()
                    message = INBOX.message(f"how much is the {next(names)}?", customer)
                    post_webhook(served.url, INBOX.webhook(message))
            time.sleep(10)
            waiting = desk_status(store).undecided
        waits = [answered[each] - at for each, at in asked.items() if each in answered] or [0]
        cards = (card.text for card in slack.cards if "Comment for" in card.text)
        found = {
            "private_replies": sum(bool(each.comment) for each in meta.sent),
            "comment_cards": Counter("urgent" if "URGENT" in each else "other" for each in cards),
            "alerts": len(slack.alerts),
            "comments_waiting": waiting,
            "dms": len(asked),
            "dms_answered": len(asked.keys() & answered.keys()),
            "dm_seconds_median_and_longest": np.percentile(waits, [50, 100]).round(2).tolist(),
        }
    print(json.dumps(found))


def _timed(meta: FakeMeta) -> dict[str, float]:
    """When each customer first got a reply."""
    times: dict[str, float] = {}
    meta.on_send = lambda sent: times.setdefault(sent.customer, time.monotonic())
    return times


if __name__ == "__main__":
    typer.run(main)
