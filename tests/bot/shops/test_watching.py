"""What `serve` does about a shop, step by step."""

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import select

from bot.desk.tables import AlertRow
from bot.home.live import Live
from bot.server.routes import create_app
from bot.shops import watching
from bot.shops.watching import Watch
from tests.fakes.assistant import ScriptedAssistant
from tests.fakes.loopback import Reply
from tests.fakes.shops import Variant
from tests.history import ACCOUNT

pytestmark = pytest.mark.parametrize("shop", ["shopify", "woo"], indirect=True)

BODY = b'{"id": 1, "price": "1.00"}'


@pytest.fixture
def post(office, shop, monkeypatch):
    """Posts a webhook after a change of price, lets the watch step, and gives status and price."""
    monkeypatch.setattr(watching, "monotonic", lambda: 1.0)
    watch = Watch(office.settings, office.store, ACCOUNT, lambda: None)
    client = TestClient(create_app(Live(office.settings), office.store, ScriptedAssistant()))
    watch.step()
    shop.named("Heron Stool").variants = [Variant("52.00")]

    def send(body, headers, account=ACCOUNT):
        status = client.post(f"/webhooks/shop/{account}", content=body, headers=headers).status_code
        watch.step()
        return status, office.cost()

    return send


def test_a_signed_webhook_brings_a_read_and_its_body_is_not_believed(shop, post):
    assert post(BODY, shop.signed(BODY)) == (200, "£52")


def test_a_forged_webhook_changes_nothing(shop, post, monkeypatch):
    calls = len(shop.calls)
    assert post(BODY, {}) == post(BODY, shop.signed(BODY, "guess")) == (403, "£45")
    assert post(BODY + b" ", shop.signed(BODY)) == (403, "£45")
    assert post(BODY, shop.signed(BODY), "another") == (403, "£45")
    monkeypatch.delenv("SHOP_HOOK")
    assert post(BODY, shop.signed(BODY, "")) == (403, "£45")
    assert len(shop.calls) == calls


def test_only_woocommerces_ping_needs_no_signature(shop, post):
    assert post(b"webhook_id=12", {}) == (200 if shop.platform == "woocommerce" else 403, "£45")


def test_slack_is_told_once_after_a_day_without_a_good_read(office, shop):
    def alerts_after(**time):
        office.wait(**time)
        Watch(office.settings, office.store, ACCOUNT, lambda: None).step()
        with office.store.write() as session:
            rows = session.scalars(select(AlertRow)).all()
            for row in rows:
                session.delete(row)
        return [row.text for row in rows]

    office.sync()
    shop.trouble = lambda call, page: Reply("gone", 404)
    assert alerts_after(hours=23) == []
    (told,) = alerts_after(hours=2)
    assert "drafts only" in told
    assert "HTTP 404" in told
    assert alerts_after(hours=1) == []
