"""`dmdesk demo`: the Lumora benchmark brand, in a home that is thrown away afterwards."""

import json
import logging
import os
import shutil
import sys
from contextlib import closing
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console

from bot import bundle
from bot.assistant import open_assistant
from bot.cli.display import plain, print_rows, turn_rows
from bot.dialogue.turn import Assistant, Decision, DialogueState
from bot.home import open_sqlite
from bot.settings import Brand, Settings
from ingest.export import read_export
from ingest.records import Message
from knowledge.history import add_messages

BRAND = bundle.ROOT / "benchmarks" / "lumora"
NEXT_STEPS = """\
Save your DMs as a CSV with the columns thread_id, timestamp, sender_id and text, then:

  {dmdesk} import your-export.csv
  {dmdesk} chat

Nothing is sent to anyone until you run `dmdesk serve` (docs/going-live.md)."""

logger = logging.getLogger(__name__)


def play_demo(settings: Settings) -> None:
    script = json.loads((BRAND / "demo.json").read_text("utf-8"))
    settings, now = settings.model_copy(update={"brand": Brand()}), settings.now()
    messages = end_yesterday(read_export(BRAND / "history.csv").messages, now)
    with TemporaryDirectory() as home, closing(open_sqlite(Path(home))) as store:
        logger.info("Importing %d messages of %s, a fictional brand", len(messages), script["name"])
        add_messages(store, messages)
        with open_assistant(settings, store) as assistant:
            for title, texts in script["conversations"].items():
                Console().rule(title, align="left")
                _play(assistant, script["account"], texts, now)
    Console().rule("With your own brand", align="left")
    print(NEXT_STEPS.format(dmdesk=_own_command()))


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
