"""A desk on a real database, which a test either steps by hand or runs as a service."""

import json
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from functools import cached_property, partial
from pathlib import Path

import pytest
from sqlalchemy import select

from bot.curation.pressing import Press, act
from bot.desk.cards.board import Place, changed_card, mark_shown, waiting_cards
from bot.desk.cards.deadlines import meet_deadlines
from bot.desk.cards.drafts import send_draft, version_of
from bot.desk.cards.life import Action
from bot.desk.cards.views import Card
from bot.desk.delivery.outbox import send_next
from bot.desk.intake.queue import enqueue
from bot.desk.privacy.scrubbing import scrub
from bot.desk.tables import DraftRow
from bot.desk.turns.learning import learn_next
from bot.desk.turns.worker import work_next
from bot.home.database import open_store
from bot.home.live import Live
from bot.home.opening import open_knowledge
from bot.home.settings import SETTINGS_FILE, Settings, load_settings
from bot.meta.graph import open_graph
from bot.meta.posts import Posts
from bot.meta.send import send_text
from bot.meta.webhook import parse_webhook
from bot.proof.autonomy.standings import EarnedAutonomy
from bot.server.run import Service
from knowledge.store.tables import Base
from tests.fakes.assistant import ScriptedAssistant
from tests.fakes.loopback import HOST, refusing_url
from tests.fakes.meta import FakeMeta, Inbox, fake_meta

NOW = datetime(2026, 6, 1, 12, tzinfo=UTC)
PAGE = Inbox("lumora_uk", "messenger", "1001", NOW)
INSTAGRAM = Inbox("lumora_us", "instagram", "17840001", NOW)
NO_WAITS = {
    "burst_seconds": 0,
    "slack__posts_per_minute": 10**9,
    "slack__updates_per_minute": 10**9,
}


class Desk:
    def __init__(self, home: Path, monkeypatch: pytest.MonkeyPatch, meta: FakeMeta) -> None:
        self.home, self.meta, self._monkeypatch = home, meta, monkeypatch
        self.assistant = ScriptedAssistant()
        self.graph = open_graph()
        self.configure(mode="auto")
        self.store = open_store(self.settings)
        self.assistant.knowledge = open_knowledge(self.settings, self.store)
        self.assistant.reader = self.assistant.knowledge.reader.version
        self._shown: dict[int, Card] = {}

    @cached_property
    def settings(self) -> Settings:
        return load_settings(home=self.home)

    def configure(
        self,
        *,
        mode: str = "auto",
        inboxes: tuple[Inbox, ...] = (PAGE, INSTAGRAM),
        first_account: str = "",
        **values: object,
    ) -> None:
        """`values` are TOML, with `__` for a dot. Unless they say otherwise, nothing waits."""
        lines = [f"{k.replace('__', '.')} = {v}" for k, v in (NO_WAITS | values).items()]
        accounts = [inbox.toml() for inbox in inboxes]
        accounts.insert(1, first_account)
        (self.home / SETTINGS_FILE).write_text("\n".join([f'mode = "{mode}"', *lines, *accounts]))
        self.setenv()

    def wait(self, **time: float) -> None:
        """Move the product's clock on."""
        self.setenv(DMDESK_NOW=(self.settings.now() + timedelta(**time)).isoformat())
        meet_deadlines(self.store, self.settings)

    def learn(self) -> None:
        while learn_next(self.store, self.settings, lambda: self.assistant.knowledge):
            pass

    def scrub(self) -> bool:
        return scrub(self.store, self.settings, lambda: self.assistant.knowledge, hurry=True)

    def send_draft(self, draft_id: int, agent: str = "ana") -> None:
        """As an agent who has just read it."""
        drafts = {row.id: row.text for row in self.rows(DraftRow)}
        send_draft(
            self.store, self.settings, draft_id, agent, version_of(drafts.get(draft_id) or "")
        )

    def press(self, action: Action, draft_id: int, agent: str = "ana", **typed: str) -> None:
        act(self.store, self.settings, self.assistant, Press(action, draft_id, agent, **typed))

    def setenv(self, **variables: str) -> None:
        """An empty value counts as unset. The settings are then read again."""
        self.__dict__.pop("settings", None)
        for name, value in variables.items():
            self._monkeypatch.setenv(name, value)

    def receive(self, *events: dict, inbox: Inbox = PAGE, channel: str = "messaging") -> None:
        body = json.dumps(inbox.webhook(*events, channel=channel)).encode()
        enqueue(self.store, self.settings, parse_webhook(body, NOW))

    def work(self) -> None:
        while Posts(self.store, self.settings, lambda: None).read_wanted():
            pass
        parts, prepared = (self.store, self.settings, self.assistant), set()
        while work_next(*parts, EarnedAutonomy(self.settings), prepared=prepared):
            pass

    def send(self) -> list[str]:
        """Send what is due, and return all that has reached customers so far."""
        while send_next(self.store, self.settings, partial(send_text, self.graph, self.settings)):
            pass
        return self.meta.texts()

    def say(self, text: str | None, **fields) -> None:
        """A customer writes, and the desk does all that follows."""
        self.receive(PAGE.message(text, **fields))
        self.work()
        self.send()

    def cards(self) -> list[Card]:
        """The cards as a front end has them: one that was not marked as changed stays as it was."""
        while waiting := waiting_cards(self.store):
            changed = changed_card(self.store, self.settings, waiting[0].draft_id)
            self._shown[changed.card.draft_id] = changed.card
            mark_shown(self.store, changed, Place("C01", str(changed.card.draft_id)), None)
        return [card for _, card in sorted(self._shown.items())]

    def rows(self, table: type[Base]) -> list:
        with self.store.read() as session:
            return list(session.scalars(select(table).order_by(*table.__table__.primary_key)))

    def dump(self) -> str:
        with self.store.read() as session:
            return str([session.execute(select(t)).all() for t in Base.metadata.sorted_tables])

    @contextmanager
    def serving(self) -> Iterator[str]:
        """Run the whole service on a free port, and yield its address."""
        service = Service(Live(self.settings), self.store, self.assistant, host=HOST, port=0)
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(service.run)
            try:
                yield f"http://{HOST}:{service.port}"
            finally:
                service.stop()
                running.result()


@contextmanager
def open_desk(
    home: Path, monkeypatch: pytest.MonkeyPatch, database_url: str | None
) -> Iterator[Desk]:
    """A desk in auto mode, with the fake Meta, without Slack, and with no real address set."""
    for name in list(os.environ):
        if name.startswith(("DMDESK_", "SLACK_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    with fake_meta() as meta, refusing_url() as nowhere:
        variables = {"DMDESK_NOW": NOW.isoformat(), "DMDESK_SLACK_API_URL": nowhere, **meta.env}
        variables["DMDESK_DATABASE_URL"] = database_url or ""
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        desk = Desk(home, monkeypatch, meta)
        with closing(desk.store), desk.graph:
            yield desk
