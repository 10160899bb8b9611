import pytest

from bot.shops import client
from tests.fakes.shops import ENV
from tests.fakes.shops.shopify import fake_shopify
from tests.fakes.shops.woocommerce import fake_woo
from tests.history import ACCOUNT

FAKES = {"shopify": fake_shopify, "woo": fake_woo}


@pytest.fixture(autouse=True)
def secrets_and_no_waits(monkeypatch):
    monkeypatch.setattr(client, "BACKOFF_SECONDS", 0)
    for name, value in ENV.items():
        monkeypatch.setenv(name, value)


@pytest.fixture(params=["shopify", "shopify key", "woo", "woo key"])
def shop(request, office):
    platform, *key = request.param.split()
    with FAKES[platform]() as fake:
        office.configure(fake.toml(ACCOUNT, credentials=bool(key)))
        yield fake
