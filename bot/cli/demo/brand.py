"""The fictional brand's home."""

import json
import logging
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bot.home import bundle
from bot.home.database import open_sqlite
from bot.home.settings import SETTINGS_FILE, Settings, load_settings
from ingest.histories.export import read_export
from ingest.records import Message
from knowledge.history.adding import add_messages
from knowledge.history.imports.log import Entry
from knowledge.store.database import Store

logger = logging.getLogger(__name__)

BRAND = bundle.ROOT / "benchmarks/brands/tidy/lumora"
# No other variable reaches the demo, so it touches no real database, Meta or Slack.
KEPT = ("DMDESK_CACHE", "DMDESK_RASA_PYTHON", "DMDESK_CONSOLE_PASSWORD", "DMDESK_NOW")
SETTINGS = """\
digest_at = false
backups.keep = 0

[[accounts]]
name = "{account}"
platform = "instagram"
id = "1"
token_env = "META_TOKEN_1"
"""


@contextmanager
def lumora(own: Settings) -> Iterator[tuple[Settings, Store, Any]]:
    """With the script in demo.json."""
    script = json.loads((BRAND / "demo.json").read_text("utf-8"))
    for name in [each for each in os.environ if each.startswith("DMDESK_") and each not in KEPT]:
        del os.environ[name]
    messages = end_yesterday((export := read_export(BRAND / "history.csv")).messages, own.now())
    with TemporaryDirectory() as folder, closing(open_sqlite(home := Path(folder))) as store:
        (home / SETTINGS_FILE).write_text(SETTINGS.format(account=script["account"]))
        settings = load_settings(home=home, now=own.env.now.isoformat() if own.env.now else None)
        logger.info("Importing %d messages of %s, a fictional brand", len(messages), script["name"])
        add_messages(store, messages, entry=Entry("history.csv", export.layout, settings.now()))
        yield settings, store, script


def end_yesterday(messages: list[Message], now: datetime) -> list[Message]:
    """Move a history by whole days, so that its facts are as fresh as when it was written."""
    last = max(message.sent_at for message in messages if message.sent_at)
    shift = now.astimezone(last.tzinfo).date() - timedelta(days=1) - last.date()
    return [replace(each, sent_at=each.sent_at and each.sent_at + shift) for each in messages]
