"""A brand with only a shop, through the commands and `serve`, with the real Rasa and reader."""

import json
from contextlib import closing
from types import SimpleNamespace

import httpx
import pytest

from tests.commands import run
from tests.fakes.loopback import eventually
from tests.fakes.meta import Inbox, fake_meta, post_webhook
from tests.fakes.served import Served
from tests.fakes.shops import ENV, SECRET, Variant
from tests.fakes.shops.shopify import fake_shopify
from tests.fakes.slack import fake_slack
from tests.history import ACCOUNT, NOW

pytestmark = pytest.mark.model

INBOX = Inbox(ACCOUNT, "instagram", "17840001", NOW)


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    home = tmp_path_factory.mktemp("shop") / "home"
    home.mkdir()
    with fake_shopify() as shop, fake_meta() as meta, fake_slack() as slack:
        own = shop.toml(ACCOUNT, credentials=True)
        (home / "dmdesk.toml").write_text(f"burst_seconds = 0\n{INBOX.toml()}\n{own}")
        with closing(Served(home, home.parent / "log", meta.env | slack.env | ENV)) as served:
            served.wait_until_ready()
            yield SimpleNamespace(home=home, shop=shop, slack=slack, served=served)


def ask(live, text):
    return json.loads(run(live.home, "ask", text, "--json", **ENV).stdout)["text"]


def test_sync_puts_a_change_in_the_next_answer(live):
    eventually(lambda: "£48" in ask(live, "how much is the large linnet lamp?"))
    live.shop.named("Linnet Lamp").variants[1] = Variant("50.00", "Large", in_stock=False)
    (report,) = json.loads(run(live.home, "sync", "--json", **ENV).stdout)
    assert (report["prices"], report["changed"], report["stock_changes"]) == (5, 1, 1)
    assert "£50, but sold out" in ask(live, "how much is the large linnet lamp?")


def test_a_signed_webhook_rewrites_a_waiting_draft(live):
    post_webhook(live.served.url, INBOX.webhook(INBOX.message("how much is the heron stool?")))
    eventually(lambda: "£45" in str(live.slack.cards).replace("\\u00a3", "£"))
    live.shop.named("Heron Stool").variants = [Variant("52.00")]
    address, body = f"{live.served.url}/webhooks/shop/{ACCOUNT}", b'{"id": 1}'
    sent = httpx.post(address, content=body, headers=live.shop.signed(body), trust_env=False)
    assert sent.status_code == 200
    eventually(lambda: "£52" in str(live.slack.cards))
    assert SECRET not in live.served.log.read_text()
