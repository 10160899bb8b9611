"""What differs between the platforms: how a shop is read and checked, and how it signs."""

import base64
import hmac
import os
from collections.abc import Mapping
from contextlib import closing

from bot.home.settings import Shop
from bot.meta.signature import matches
from bot.shops.client import Client
from bot.shops.shopify.admin import check_admin, read_admin
from bot.shops.shopify.orders import shopify_order
from bot.shops.shopify.storefront import check_storefront, read_storefront
from bot.shops.woocommerce.orders import woocommerce_order
from bot.shops.woocommerce.rest import check_rest, read_rest
from bot.shops.woocommerce.store import check_store, read_store
from ingest.records import ShopRead
from knowledge.topics.order import Order

SIGNATURES = {"shopify": "X-Shopify-Hmac-SHA256", "woocommerce": "X-WC-Webhook-Signature"}


def read_shop(shop: Shop, home: str | None) -> ShopRead:
    with closing(Client(shop)) as client:
        if shop.platform == "shopify":
            return read_admin(client, home) if shop.has_credentials else read_storefront(client)
        return read_rest(client) if shop.has_credentials else read_store(client)


def find_order(shop: Shop, number: str, email: str) -> Order | None:
    """The one order with just this number and this email."""
    find = shopify_order if shop.platform == "shopify" else woocommerce_order
    with closing(Client(shop, hurries=True)) as client:
        return find(client, number, email)


def check_shop(shop: Shop) -> str:
    """What can be read, in words. It raises where nothing can."""
    checks = {"shopify": (check_storefront, check_admin), "woocommerce": (check_store, check_rest)}
    with closing(Client(shop)) as client:
        return checks[shop.platform][shop.has_credentials](client)


def webhook_secret(shop: Shop) -> str:
    """Shopify signs an app's own webhooks with its client secret."""
    own = shop.secret_env if shop.platform == "shopify" else None
    return os.environ.get(shop.webhook_secret_env or own or "", "").strip()


def is_signed_by(shop: Shop, body: bytes, headers: Mapping[str, str]) -> bool:
    key = webhook_secret(shop).encode()
    signature = base64.b64encode(hmac.digest(key, body, "sha256")).decode()
    return bool(key) and matches(headers.get(SIGNATURES[shop.platform]), signature)
