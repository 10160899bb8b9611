"""`dmdesk demo`: the Lumora benchmark brand, in a home that is thrown away afterwards."""

import json
import logging
import os
import secrets
import shutil
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from rich.console import Console

from bot.cli.display import plain, print_rows, turn_rows
from bot.desk.delivery.outbox import send_next
from bot.desk.delivery.outcomes import Outcome
from bot.desk.intake.events import Event
from bot.desk.intake.queue import enqueue
from bot.desk.kinds import EventKind, SendStatus
from bot.desk.turns.worker import work_next
from bot.dialogue.turn import Assistant, Decision, DialogueState
from bot.home import bundle
from bot.home.database import open_sqlite
from bot.home.settings import Account, Backups, Brand, Settings
from bot.proof.autonomy.standings import EarnedAutonomy
from bot.server.chores import Chores
from bot.server.listening import listen, on_signals
from bot.server.loops import Loop, repeating
from bot.sidecar.assistant import open_assistant
from ingest.histories.export import read_export
from ingest.records import Message
from knowledge.history.adding import add_messages
from knowledge.store.database import Store

BRAND = bundle.ROOT / "benchmarks/brands/tidy/lumora"
HOST = "127.0.0.1"
NEXT_STEPS = """\
`{dmdesk} demo --serve` shows this brand in the web console.

Save your DMs as a CSV with the columns thread_id, timestamp, sender_id and text, then:

  {dmdesk} import your-export.csv
  {dmdesk} replay
  {dmdesk} chat

Nothing is sent to anyone until you run `dmdesk serve` (docs/going-live.md)."""

logger = logging.getLogger(__name__)


def play_demo(settings: Settings) -> None:
    with _lumora(settings) as (settings, _, assistant, script):
        for title, texts in script["conversations"].items():
            Console().rule(title, align="left")
            _play(assistant, script["account"], texts, settings.now())
    Console().rule("With your own brand", align="left")
    print(NEXT_STEPS.format(dmdesk=_own_command()))


def serve_demo(settings: Settings, port: int) -> None:
    """The script's customers wait in the queue. What is sent to them goes nowhere."""
    from bot.console.app import serving_console

    given, stop = settings.env.console_password, threading.Event()
    password = given.get_secret_value() if given else secrets.token_urlsafe(9)
    with (
        listen(HOST, port, flag="--console-") as listener,
        _lumora(settings) as (settings, store, assistant, script),
    ):
        _fill_queue(settings, store, assistant, script["conversations"].values())
        send = partial(send_next, store, settings, lambda _: Outcome(SendStatus.SENT))
        loops = [Loop("outbox", send), Loop("assistant", assistant.recover, 1)]
        with (
            on_signals(stop.set),
            repeating(*loops, *Chores(store, settings, assistant).loops()),
            serving_console(settings, store, assistant, listener, password),
        ):
            shown = "DMDESK_CONSOLE_PASSWORD" if given else password
            print(f"Open http://{HOST}:{listener.getsockname()[1]} and log in with {shown}")
            print("Nothing is sent to anyone, or kept. Ctrl-C ends the demo.", flush=True)
            stop.wait()


@contextmanager
def _lumora(settings: Settings) -> Iterator[tuple[Settings, Store, Assistant, Any]]:
    script = json.loads((BRAND / "demo.json").read_text("utf-8"))
    inbox = Account(name=script["account"], platform="instagram", id="1", token_env="")
    brand = Brand(accounts=(inbox,), digest_at=False, backups=Backups(keep=0))
    messages = end_yesterday(read_export(BRAND / "history.csv").messages, settings.now())
    with TemporaryDirectory() as home, closing(open_sqlite(Path(home))) as store:
        env = settings.env.model_copy(update={"home": Path(home), "database_url": None})
        settings = Settings(env=env, brand=brand)
        logger.info("Importing %d messages of %s, a fictional brand", len(messages), script["name"])
        add_messages(store, messages)
        with open_assistant(settings, store) as assistant:
            yield settings, store, assistant, script


def _fill_queue(
    settings: Settings, store: Store, assistant: Assistant, conversations: Iterable[list[str]]
) -> None:
    inbox, now = settings.brand.accounts[0], settings.now()
    for customer, (text, *_) in enumerate(conversations, 1001):
        key = str(customer)
        event = Event(key, EventKind.MESSAGE, inbox.platform, inbox.id, now, key, text=text)
        enqueue(store, settings, [event])
        work_next(store, settings, assistant, EarnedAutonomy(settings), hurry=True)


def end_yesterday(messages: list[Message], now: datetime) -> list[Message]:
    """Move a history by whole days, so that its facts are as fresh as when it was written."""
    last = max(message.sent_at for message in messages if message.sent_at)
    shift = now.astimezone(last.tzinfo).date() - timedelta(days=1) - last.date()
    return [replace(each, sent_at=each.sent_at and each.sent_at + shift) for each in messages]


def _play(assistant: Assistant, account: str, texts: list[str], now: datetime) -> None:
    state: DialogueState = {}
    for text in texts:
        turn = assistant.take_turn(account, text, state, now)
        state = turn.state
        (_, reply), *behind = turn_rows(turn)
        is_card = turn.decision is Decision.HANDOFF
        heading = "The agent's card in Slack:" if is_card else "Behind the reply:"
        print_rows([("Customer", plain(text, "bold")), ("Bot", reply), ("", plain(heading, "dim"))])
        print_rows([(f"  {label}", content) for label, content in behind])
        print()


def _own_command() -> str:
    """This program as the user can call it, which after `make demo` is not on the PATH."""
    return "dmdesk" if shutil.which("dmdesk") else os.path.relpath(sys.argv[0])
