"""`serve` with many customers at once, and beside input that is slow to read."""

import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import mkdtemp
from time import perf_counter

from benchmarks.faults.traffic import HISTORY
from benchmarks.run import DMDESK
from benchmarks.speed.histories import products_named
from benchmarks.speed.programs import RELEASE, Measure, dmdesk, release
from benchmarks.speed.serving import question
from bot.home.settings import SETTINGS_FILE
from tests.fakes.loopback import eventually
from tests.fakes.meta import FakeMeta, Inbox, fake_meta, post_webhook
from tests.fakes.served import Served
from tests.fakes.slack import FakeSlack, fake_slack
from tests.history import ACCOUNT, NOW, write_csv

CUSTOMERS, IN_A_WEBHOOK, PATIENCE = 600, 50, 900
INBOX = Inbox(ACCOUNT, "messenger", "1001", NOW)
SETTINGS = 'mode = "auto"\nburst_seconds = 0\n'
# The screen's word lists know the first, and only the reader the second.
URGENT = (
    "my child put a part of your stool in her mouth and is choking",
    "the lamp sparked when I switched it on and burned my hand",
)
LONG_REPLY, EMOJI = 19_000, 1950


@dataclass(frozen=True)
class Running:
    served: Served
    meta: FakeMeta
    slack: FakeSlack
    inbox: Inbox

    def write(self, texts: Mapping[str, str]) -> float:
        """Gives the time at which it began."""
        started = perf_counter()
        self.post(*(self.inbox.message(text, customer) for customer, text in texts.items()))
        return started

    def post(self, *events: object) -> None:
        post_webhook(self.served.url, self.inbox.webhook(*events)).raise_for_status()

    def seconds_to_reply(self, customer: str, text: str) -> float:
        started = self.write({customer: text})
        eventually(lambda: self.meta.texts(customer), PATIENCE, pause=0.02)
        return perf_counter() - started

    def seconds_to_price(self, customer: str, text: str) -> float:
        """A hand-off would be quicker, and does not count."""
        seconds = self.seconds_to_reply(customer, text)
        if "£" not in self.meta.texts(customer)[0]:
            raise RuntimeError(f"This was not answered: {text}")
        return seconds


def burst(folder: Path) -> Iterator[Measure]:
    """From the first webhook until each customer has had a reply."""
    (ours, cards), (theirs, _) = (_burst(folder, each) for each in (DMDESK, release()))
    name = f"Each of {CUSTOMERS} replies in a burst, against {RELEASE}"
    yield Measure(name, "ms", 1000 * ours / CUSTOMERS, 1000 * theirs / CUSTOMERS, 1 / 6)
    yield Measure("The later of its two urgent cards", "s", cards, target=10)


def neighbours(folder: Path) -> Iterator[Measure]:
    random, prices = Random(1), []
    for name in products_named(LONG_REPLY // 10, random):
        prices.append(f"The {name} is £{random.randint(8, 400)}.")
    with running(_home(folder, DMDESK), DMDESK) as live:
        live.seconds_to_reply("1", "can you send me your price list?")
        live.post(live.inbox.echo(" ".join(prices)[:LONG_REPLY], "1", at=NOW))
        waits = []
        for number in range(20):
            live.write({f"2{number}": f"how much is {prices[number].partition(' is ')[0]}?"})
            waits.append(live.seconds_to_price(f"3{number}", question(random)))
            time.sleep(0.5)
        yield Measure(
            f"An answer beside a reply of {LONG_REPLY:,} characters, at worst",
            "s",
            max(waits),
            target=5,
        )
        live.write({"4": f"how much is the heron stool? {'😍🙏🪑' * (EMOJI // 3)}"})
        wait = live.seconds_to_price("5", question(random))
        yield Measure(f"An answer beside a message of {EMOJI:,} emoji", "s", wait, target=5)


@contextmanager
def running(home: Path, program: Path, inbox: Inbox = INBOX) -> Iterator[Running]:
    (home / SETTINGS_FILE).write_text(SETTINGS + inbox.toml())
    with (
        fake_meta() as meta,
        fake_slack() as slack,
        closing(Served(home, home / "log", meta.env | slack.env, program=program)) as served,
    ):
        served.wait_until_ready()
        yield Running(served, meta, slack, inbox)


def _home(folder: Path, program: Path) -> Path:
    history = write_csv(folder / "dms.csv", HISTORY)
    dmdesk(
        home := Path(mkdtemp(dir=folder)), str(NOW), "import", history, "--facts", program=program
    )
    return home


def _burst(folder: Path, program: Path) -> tuple[float, float]:
    """The seconds of it all, and of the slower urgent card. One is last, and one in the middle."""
    random = Random(1)
    distinct = list(dict.fromkeys(question(random) for _ in range(10 * CUSTOMERS)))
    texts = [(f"7{n}", text) for n, text in enumerate(distinct[: CUSTOMERS - len(URGENT)])]
    texts.insert(CUSTOMERS // 2, ("81", URGENT[1]))
    texts.append(("80", URGENT[0]))
    with running(_home(folder, program), program) as live:
        live.seconds_to_reply("1", question(random))
        written, shown = dict[str, float](), dict[str, float]()
        for first in range(0, CUSTOMERS, IN_A_WEBHOOK):
            part = dict(texts[first : first + IN_A_WEBHOOK])
            written |= dict.fromkeys(part, live.write(part))

        def is_done() -> bool:
            for customer in {"80", "81"} - shown.keys():
                if any(f"customer {customer}" in card.text for card in live.slack.cards):
                    shown[customer] = perf_counter() - written[customer]
            return len(live.meta.sent) > CUSTOMERS and len(shown) == len(URGENT)

        eventually(is_done, PATIENCE, pause=0.05)
        return perf_counter() - min(written.values()), max(shown.values())
