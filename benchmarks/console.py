"""`python -m benchmarks.console`: how long each page takes with a large shop and a long queue."""

import json
import re
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import typer

from benchmarks.shops import ACCOUNT, generated
from tests.commands import run
from tests.fakes.loopback import HOST, eventually, free_port
from tests.fakes.meta import Inbox, fake_meta, post_webhook
from tests.fakes.served import Served
from tests.fakes.shops import ENV
from tests.fakes.shops.shopify import fake_shopify
from tests.history import NOW

PASSWORD, LOADS, PATIENCE = "a fake password", 5, 3600
PAGES = (
    *("/", "/?days=90", "/report", "/queue", "/queue?start=900", "/facts", "/facts?q=large"),
    *("/facts?status=needed", "/facts?start=4000", "/facts/new", "/answers", "/try", "/replies"),
    *("/customers?q=7", "/replay", "/import", "/setup", "/settings", "/settings/locale"),
    *("/settings/voice", "/settings/connections", "/settings/people"),
)


def main(variants: int = 25_000, cards: int = 1000) -> None:
    """The slowest of five loads of each page, the first included. Then while a ruling settles."""
    goods, inbox, port = generated(variants), Inbox(ACCOUNT, "instagram", "1", NOW), free_port()
    with (
        TemporaryDirectory() as folder,
        fake_shopify(goods=goods, page_size=250) as shop,
        fake_meta() as meta,
        httpx.Client(base_url=f"http://{HOST}:{port}", trust_env=False, timeout=PATIENCE) as http,
    ):
        ((home := Path(folder)) / "dmdesk.toml").write_text(inbox.toml() + shop.toml(ACCOUNT))
        run(home, "sync", **ENV).check_returncode()
        variables = meta.env | ENV | {"DMDESK_CONSOLE_PASSWORD": PASSWORD}
        with closing(Served(home, home / "log", variables, f"--console-port={port}")) as served:
            served.wait_until_ready()
            for customer in range(cards):
                text = f"how much is the {goods[customer % len(goods)].title} in XL?"
                post_webhook(served.url, inbox.webhook(inbox.message(text, f"7{customer}")))
            http.post("/login", data={"password": PASSWORD})
            eventually(lambda: f"({cards}) Queue" in http.get("/queue").text, PATIENCE, pause=2)
            product = _found(_settled(http), r'href="(/facts/\w{8})"')
            pages = [*PAGES, product]
            resting = {page: max(_load(http, page) for _ in range(LOADS)) for page in pages}
            _correct(http, product)
            started, busy = time.monotonic(), {page: _load(http, page) for page in pages}
            _settled(http)
            caught_up = round(time.monotonic() - started, 1)
    for name, seconds in (("at_rest", resting), ("after_a_ruling", busy)):
        print(json.dumps({"when": name, "slowest": max(seconds.values()), "seconds": seconds}))
    print(json.dumps({"variants": variants, "cards": cards, "caught_up_after": caught_up}))


def _load(http: httpx.Client, page: str) -> float:
    return round(http.get(page).raise_for_status().elapsed.total_seconds(), 2)


def _settled(http: httpx.Client) -> str:
    eventually(lambda: 'id="updating"' not in http.get("/facts").text, PATIENCE, pause=0.5)
    return http.get("/facts").text


def _correct(http: httpx.Client, product: str) -> None:
    page = http.get(product).text
    form = {name: _found(page, f'name="{name}" value="(.*?)"') for name in ("csrf", "seen")}
    form |= {"action": "confirm", "value": "99", "is_meant": "true"}
    if not http.post(f"{product}/rule", data=form).is_redirect:
        raise RuntimeError("The ruling was refused.")


def _found(page: str, pattern: str) -> str:
    return re.findall(pattern, page)[0]


if __name__ == "__main__":
    typer.run(main)
