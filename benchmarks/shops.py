"""`python -m benchmarks.shops`: queries against Shopify's schema, a large sync, a shop alone."""

import gzip
import json
import os
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import httpx
import pandas as pd
import typer
from graphql import build_client_schema, parse, validate
from graphql.validation import NoDeprecatedCustomRule, specified_rules

from benchmarks.run import DMDESK
from benchmarks.score import score
from bot.shops.shopify import queries
from corpus.library import training_inboxes
from tests.commands import run
from tests.fakes.loopback import eventually
from tests.fakes.meta import Inbox, fake_meta
from tests.fakes.served import Served
from tests.fakes.shops import ENV, Goods, Variant
from tests.fakes.shops.shopify import SCHEMA, fake_shopify
from tests.fakes.shops.woocommerce import fake_woo
from tests.history import NOW

ACCOUNT = "shop"
SIZES = ("XS", "S", "M", "L", "XL")
BETWEEN_WEBHOOKS = 10

app = typer.Typer(add_completion=False)


@app.command()
def schema(introspection: Annotated[Path, typer.Argument(help="As gzipped JSON.")]) -> None:
    """Validate each query, and each field of the fake, against the Admin API's schema."""
    found = json.loads(gzip.decompress(introspection.read_bytes()))
    real = build_client_schema(found.get("data", found), assume_valid=True)
    own = {k: v for k, v in vars(queries).items() if isinstance(v, str) and v.startswith("query ")}
    rules = [*specified_rules, NoDeprecatedCustomRule]
    faults = [f"{n}: {e.message}" for n in own for e in validate(real, parse(own[n]), rules)]
    for name, kind in SCHEMA.type_map.items():
        theirs: Any = real.type_map.get(name)
        faults += [
            f"The fake's {name}.{field} is not Shopify's"
            for field, fake in getattr(kind, "fields", {}).items()
            if not name.startswith("__")
            if not (theirs and field in theirs.fields)
            or str(theirs.fields[field].type) != str(fake.type)
        ]
    print(json.dumps({"queries": len(own), "faults": faults}))
    raise typer.Exit(bool(faults))


@app.command()
def size(
    variants: int = 25_000, only: Annotated[str, typer.Option(help="Such as woo-key.")] = ""
) -> None:
    """Time a first sync and one with no change. The fake's own work is in the time."""
    goods = generated(variants)
    for name, fake in (("shopify", fake_shopify), ("woo", fake_woo)):
        for credentials in (each for each in (False, True) if only in ("", name + "-key" * each)):
            with (
                fake(goods=goods, page_size=250) as shop,
                _home(shop.toml(ACCOUNT, credentials=credentials)) as home,
            ):
                runs = {run: _measured(home) for run in ("first", "again")}
            print(
                json.dumps({"shop": shop.platform, "credentials": credentials, **runs}), flush=True
            )


@app.command()
def webhook(variants: int = 1000) -> None:
    """The seconds from a signed webhook until `serve` answers with the new price, three times."""
    goods, seconds = [Goods("Heron Stool", [Variant("45.00")]), *generated(variants)], []
    inbox = Inbox(ACCOUNT, "instagram", "17840001", NOW)
    with (
        fake_shopify(goods=goods, page_size=250) as shop,
        fake_meta() as meta,
        _home(inbox.toml() + shop.toml(ACCOUNT, credentials=True)) as home,
        closing(Served(Path(home), Path(home) / "log", meta.env | ENV)) as served,
    ):

        def wait_for(price: str) -> None:
            asking = "ask", "how much is the heron stool?", "--json"
            eventually(lambda: price in run(Path(home), *asking, **ENV).stdout, 300, pause=0.5)

        served.wait_until_ready()
        wait_for("45")
        for price in ("52.50", "61.50", "73.50"):
            time.sleep(BETWEEN_WEBHOOKS)
            shop.named("Heron Stool").variants, started = [Variant(price)], time.monotonic()
            address, body = f"{served.url}/webhooks/shop/{ACCOUNT}", b"{}"
            httpx.post(address, content=body, headers=shop.signed(body), trust_env=False)
            wait_for(price)
            seconds.append(round(time.monotonic() - started, 1))
    print(json.dumps({"variants": variants, "seconds": seconds}))


@app.command()
def answers(export: Path, brand: Path, show: bool = False) -> None:
    """Serve a Shopify export as a public catalogue, sync it, and score a brand folder's cases."""
    now = json.loads((brand / "brand.json").read_text("utf-8"))["now"]
    with (
        fake_shopify(goods=_goods(export), currency="USD", country="US", page_size=250) as shop,
        _home(shop.toml(ACCOUNT)) as home,
    ):
        for command in (["sync"], ["ask", "--batch", str(brand / "cases.jsonl")]):
            whole = [str(DMDESK), "--home", home, "--now", now, *command]
            lines = subprocess.run(whole, stdout=subprocess.PIPE, text=True, check=True).stdout
    print(json.dumps(score(brand, list(map(json.loads, lines.splitlines())), show)))


def generated(variants: int) -> list[Goods]:
    rng, inboxes = Random(0), training_inboxes()
    said = (m.text for inbox in inboxes for thread in inbox.threads for m in thread)
    words = sorted({w.title() for text in said for w in text.split() if w.isalpha() and w[3:]})
    titles = {" ".join(rng.sample(words, 3)) for _ in range(variants // len(SIZES))}
    return [
        Goods(title, [Variant(f"{rng.randrange(500, 20000) / 100:.2f}", each) for each in SIZES])
        for title in sorted(titles)
    ]


@contextmanager
def _home(settings: str) -> Iterator[str]:
    with TemporaryDirectory() as home:
        (Path(home) / "dmdesk.toml").write_text(settings, "utf-8")
        yield home


def _measured(home: str) -> dict[str, float]:
    command, started = [str(DMDESK), "--home", home, "sync", "--json"], time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | ENV) as process:
        (report,) = json.loads(process.stdout.read() if process.stdout else "")
        usage = os.wait4(process.pid, 0)[2]
    written = sum(report[name] for name in ("added", "changed", "removed", "stock_changes"))
    times = {"seconds": time.monotonic() - started, "cpu": usage.ru_utime + usage.ru_stime}
    rounded = {name: round(seconds, 1) for name, seconds in times.items()}
    return {"prices": report["prices"], "written": written, **rounded, "mb": usage.ru_maxrss >> 10}


def _goods(export: Path) -> list[Goods]:
    rows = defaultdict(list)
    for row in pd.read_csv(export, dtype=str, keep_default_na=False).to_dict("records"):
        rows[row["Handle"]].append(row)
    goods = []
    for handle, own in rows.items():
        first = own[0]
        variants = [
            Variant(row["Variant Price"], _options(row), row["Variant Compare At Price"] or None)
            for row in own
            if row["Variant Price"]
        ]
        state = "live" if first["Published"].lower() == "true" else "hidden"
        goods.append(
            Goods(first["Title"], variants, state, first["Vendor"], first["Type"], False, handle)
        )
    return goods


def _options(row: dict[Any, str]) -> str:
    return " / ".join(filter(None, (row[f"Option{number} Value"] for number in (1, 2, 3))))


if __name__ == "__main__":
    app()
