"""Shops on loopback, written from the platforms' docs. Both platforms sell the same `Goods`."""

import base64
import hmac
from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlsplit

from tests.fakes.loopback import Call, Reply

KEY, SECRET, TOKEN, HOOK_SECRET = "a-key", "a-secret", "a-token", "a-hook-secret"
ENV = {"SHOP_KEY": KEY, "SHOP_SECRET": SECRET, "SHOP_TOKEN": TOKEN, "SHOP_HOOK": HOOK_SECRET}


@dataclass
class Variant:
    """`price` is charged now. `usual` is higher during a sale."""

    price: str
    option: str = ""
    usual: str | None = None
    in_stock: bool = True
    pre_order: bool = False
    abroad: str | None = None
    coming_sale: tuple[str, str, str] | None = None


@dataclass
class Goods:
    """`state` is live, draft, hidden or subscription."""

    title: str
    variants: list[Variant]
    state: str = "live"
    vendor: str = "Fernwood"
    kind: str = "Furniture"
    ships_apart: bool = False
    own_handle: str = ""

    @property
    def handle(self):
        return self.own_handle or "-".join(self.title.lower().split())


@dataclass
class Purchase:
    """`parcels` are the days on which they were sent. `state` is paid, unpaid or cancelled."""

    number: str
    email: str
    placed: str = "2026-11-27"
    parcels: tuple[str, ...] = ()
    is_all_sent: bool = True
    state: str = "paid"


def furniture():
    return [
        Goods("Heron Stool", [Variant("45.00")]),
        Goods("Linnet Lamp", [Variant("30.00", "Small"), Variant("48.00", "Large")], kind="Lights"),
        Goods("Otter Bench", [Variant("180.00", usual="210.00")], ships_apart=True),
        Goods("Wren Shelf", [Variant("60.00", in_stock=False)]),
        Goods("Badger Table", [Variant("330.00")], "draft"),
        Goods("Trade Crate", [Variant("12.00")], "hidden"),
        Goods("Candle Club", [Variant("15.00")], "subscription"),
    ]


@dataclass
class FakeShop:
    """`trouble` may answer in its place. It is given the call and the page that is asked for."""

    goods: list[Goods] = field(default_factory=furniture)
    orders: list[Purchase] = field(default_factory=list)
    currency: str = "GBP"
    country: str = "GB"
    page_size: int = 2
    url: str = ""
    calls: list[Call] = field(default_factory=list)
    trouble: Callable[[Call, int], Reply | None] = lambda call, page: None

    def answer(self, call):
        self.calls.append(call)
        address = urlsplit(call.path)
        query = dict(parse_qsl(address.query))
        return self.trouble(call, self.page_asked(call, query)) or self.route(
            address.path, query, call
        )

    def fail(self, page, reply, times=1):
        """Returns the failures that are still to come."""
        left = [reply] * times
        self.trouble = lambda call, asked: left.pop() if asked == page and left else None
        return left

    def page_asked(self, call, query):
        return int(query.get("page", 0))

    def named(self, title):
        return next(each for each in self.goods if each.title == title)

    def toml(self, account, *, credentials=False):
        own = 'key_env = "SHOP_KEY"\nsecret_env = "SHOP_SECRET"\n' * credentials
        hook = 'webhook_secret_env = "SHOP_HOOK"\n'
        return f'[shop.{account}]\nplatform = "{self.platform}"\nurl = "{self.url}"\n{own}{hook}'

    def signed(self, body, secret=HOOK_SECRET):
        signature = base64.b64encode(hmac.digest(secret.encode(), body, "sha256")).decode()
        return {self.signature_header: signature}
