"""Order status through `serve`, with the real Rasa's form."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import pytest

from bot.home.database import DATABASE_FILE
from tests.commands import run
from tests.fakes.loopback import Reply, eventually
from tests.fakes.meta import FakeMeta, Inbox, fake_meta, post_webhook
from tests.fakes.served import Served
from tests.fakes.shops import ENV, Purchase
from tests.fakes.shops.shopify import FakeShopify, fake_shopify
from tests.fakes.slack import FakeSlack, fake_slack
from tests.history import ACCOUNT, NOW

pytestmark = pytest.mark.model

PAGE, NO_KEY = Inbox(ACCOUNT, "messenger", "1001", NOW), Inbox("other", "messenger", "1002", NOW)
NUMBER, EMAIL, WHERE = "7731041", "imogen@example.com", "where is my order?"
CUSTOMERS = map(str, count(8001))


@dataclass
class Live:
    home: Path
    url: str
    meta: FakeMeta
    slack: FakeSlack
    shop: FakeShopify

    def talk(self, *texts, inbox=PAGE):
        """A new customer's id, and the reply to each text."""
        customer = next(CUSTOMERS)
        for at, text in enumerate(texts):
            post_webhook(self.url, inbox.webhook(inbox.message(text, customer)))
            eventually(lambda at=at: self.meta.texts(customer)[at:])
        return customer, self.meta.texts(customer)

    def is_handed_off(self, *texts, inbox=PAGE):
        customer, replies = self.talk(*texts, inbox=inbox)
        return self.slack.card(f"customer {customer},") and "June" not in str(replies)


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    folder = tmp_path_factory.mktemp("orders")
    (home := folder / "home").mkdir()
    orders = [Purchase(NUMBER, EMAIL, "2025-06-14", ("2025-06-16",))]
    with fake_meta() as meta, fake_slack() as slack, fake_shopify(orders=orders) as shop:
        rates = "slack = { posts_per_minute = 6000, updates_per_minute = 6000 }"
        shops = shop.toml(ACCOUNT, credentials=True), shop.toml(NO_KEY.name)
        settings = 'mode = "auto"', "burst_seconds = 0", rates, *shops, PAGE.toml(), NO_KEY.toml()
        (home / "dmdesk.toml").write_text("\n".join(settings))
        run(home, "sync", **ENV)
        with closing(Served(home, folder / "log", meta.env | slack.env | ENV)) as served:
            served.wait_until_ready()
            yield Live(home, served.url, meta, slack, shop)
    log = (folder / "log").read_text()
    assert not [each for each in ('"ERROR"', NUMBER, "imogen") if each in log]


@pytest.mark.parametrize(
    "texts",
    [
        (WHERE, f"#{NUMBER}", EMAIL),
        ("has my order shipped yet?", f"my email is {EMAIL}", f"it's {NUMBER}"),
        (WHERE, f"{NUMBER} {EMAIL}"),
        (f"any update on order #{NUMBER}? my email is {EMAIL}",),
    ],
)
def test_the_form_asks_for_what_is_missing_and_then_tells(live, texts):
    *asked, told = live.talk(*texts)[1]
    assert all("?" in each and "June" not in each for each in asked)
    assert f"sent on 16 June. Tracking: https://track.example/{NUMBER}-1" in told


def test_misses_read_alike_and_the_third_goes_to_an_agent(live):
    guesses = f"{NUMBER} no@example.com", f"5550001 {EMAIL}", "5550002 no@example.com"
    customer, (_, first, second, third) = live.talk(WHERE, *guesses)
    assert first == second != third and "couldn't match" in first
    live.slack.card(f"customer {customer},", "Too many")


@pytest.mark.parametrize(
    "text",
    [
        f"please cancel order #{NUMBER}, my email is {EMAIL}",
        f"can you change the address on order {NUMBER}? {EMAIL}",
        "my order is three weeks late and I think it is lost",
    ],
)
def test_a_change_or_a_lost_parcel_goes_to_an_agent(live, text):
    assert live.is_handed_off(text)


def test_without_credentials_it_is_handed_off(live):
    assert live.is_handed_off(WHERE, inbox=NO_KEY)


def test_with_the_shop_down_it_is_handed_off(live, monkeypatch):
    monkeypatch.setattr(live.shop, "trouble", lambda call, page: Reply("Down", 503))
    assert live.is_handed_off(WHERE, f"{NUMBER} {EMAIL}")


def test_neither_value_becomes_history_when_an_agent_joins_in(live):
    customer, _ = live.talk(WHERE, f"{NUMBER} {EMAIL}", "can I talk to a person?")
    live.slack.edit(live.slack.card(f"customer {customer},", button="Edit"), "Ana here, hello!")
    customer, _ = live.talk("how much is the moth rug?")
    live.slack.edit(live.slack.card(f"customer {customer},", button="Edit"), "It is £30.")

    def history():
        with closing(sqlite3.connect(live.home / DATABASE_FILE)) as database:
            tables = (database.execute(f"SELECT * FROM {t}") for t in ("messages", "passages"))
            return str(list(map(list, tables)))

    eventually(lambda: "£30" in history())
    assert NUMBER not in history() and EMAIL not in history()
