"""Several brands in one home, with the real Rasa and reader, and a clock that each step moves."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.curation.importing.report import ImportReport
from bot.curation.importing.run import Importer, ImportOptions
from bot.curation.ruling import Verdicts
from bot.dialogue.turn import Assistant, Decision, Turn
from bot.home.database import open_sqlite
from bot.home.settings import Settings, load_settings
from bot.sidecar.assistant import open_assistant
from ingest.histories.export import read_export
from ingest.records import Message
from knowledge.facts.lines import Line
from knowledge.facts.sheet import line_of
from knowledge.history.adding import add_messages, refresh_derived
from knowledge.history.derivation import untracked
from knowledge.history.sheets import price_sheet
from knowledge.statements.locale import Locale
from knowledge.store.database import Store
from knowledge.topics.findings import Question
from tests.commands import ROOT

NOW = datetime(2026, 12, 1, 12, tzinfo=UTC)
FAULTS, BENCHMARKS = ROOT / "tests/bot/faults", ROOT / "benchmarks/brands"


@dataclass
class Brand:
    home: Path
    store: Store
    assistant: Assistant
    account: str = ""
    now: datetime = NOW

    def with_history(self, account: str, messages: list[Message], now: datetime = NOW) -> "Brand":
        """Another account of the same home."""
        add_messages(self.store, [replace(each, account=account) for each in messages])
        refresh_derived(self.store)
        self.assistant.knowledge.read_all(account)
        return replace(self, account=account, now=now)

    def ask(self, text: str) -> Turn:
        return self.assistant.take_turn(self.account, text, {}, self.now)

    def answer(self, text: str) -> str:
        turn = self.ask(text)
        assert turn.decision is Decision.ANSWER, (turn.explanation, turn.suggestion)
        return turn.text

    def value(self, text: str) -> str:
        """The one value that is sent."""
        turn = self.ask(text)
        assert turn.decision is Decision.ANSWER, (turn.explanation, turn.suggestion)
        [claim] = turn.claims
        assert claim.value in turn.text or turn.stance == claim.value
        return claim.value

    def sheet(self, topic: str = "price", about: str = "") -> list[Line]:
        lines = price_sheet(self.assistant.knowledge, self.account, self.now)
        own = (each for each in lines if each.fact.topic == topic)
        return [each for each in own if re.search(about, each.subject, re.I)]

    def line(self, topic: str = "price", **subject: str) -> Line:
        finding = self.assistant.look_up(self.account, Question(topic, **subject), self.now)
        line = line_of(self.account, finding, Locale())
        assert line, finding
        return line

    def agent(self) -> Verdicts:
        return Verdicts(self._later(), self.store, self.assistant.knowledge, "ana")

    def import_list(self, text: str) -> ImportReport:
        (path := self.home / "prices.csv").write_text(text, "utf-8")
        importer = Importer(self._later(), self.store, lambda: self.assistant.knowledge, untracked)
        return importer.add_file(path, ImportOptions(accounts=(self.account,)))

    def import_prices(self, *rows: str) -> ImportReport:
        return self.import_list("\n".join(["product,price", *rows]))

    def _later(self) -> Settings:
        self.now += timedelta(minutes=1)
        return load_settings(home=self.home, now=self.now.isoformat())


@contextmanager
def open_home(home: Path) -> Iterator[Brand]:
    with (
        closing(open_sqlite(home)) as store,
        open_assistant(load_settings(home=home), store) as assistant,
    ):
        yield Brand(home, store, assistant)


def threads_of(path: Path, about: str = "") -> list[Message]:
    """The threads of a history in which some message matches `about`."""
    messages = read_export(path).messages
    threads = {each.thread for each in messages if re.search(about, each.text, re.I)}
    return [each for each in messages if each.thread in threads]
