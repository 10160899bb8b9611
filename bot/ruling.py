"""An agent's verdict on a fact, with all that follows from it."""

from dataclasses import dataclass

from bot.desk.recall import Recalled, recall
from bot.desk.revisions import revise_drafts
from bot.home import locale_of
from bot.settings import Settings
from knowledge.catalogue.products import Naming
from knowledge.facts import verdicts
from knowledge.facts.lines import Line
from knowledge.facts.rulings import Ruling
from knowledge.history.lookup import Knowledge
from knowledge.history.rulings import add_naming, add_rulings
from knowledge.store.database import Store


@dataclass(frozen=True)
class Ruled:
    """`revised` counts the waiting drafts that changed."""

    ruling: Ruling
    revised: int
    recalled: list[Recalled]


@dataclass(frozen=True)
class Verdicts:
    settings: Settings
    store: Store
    knowledge: Knowledge
    agent: str

    def confirm(self, line: Line) -> Ruled:
        return self._apply(line, verdicts.confirm(line, self.agent, self.settings.now()))

    def retire(self, line: Line) -> Ruled:
        return self._apply(line, verdicts.retire(line, self.agent, self.settings.now()))

    def correct(self, line: Line, value: str, condition: str | None) -> Ruled:
        currency, now = (
            locale_of(self.settings, self.store, line.account).currency,
            self.settings.now(),
        )
        ruling = verdicts.correct(line, value, condition, currency, self.agent, now)
        return self._apply(line, ruling)

    def merge(self, line: Line, other: Line) -> int:
        """Each of these three returns the number of waiting drafts that changed."""
        return self._name(line, verdicts.merge(line, other))

    def split(self, line: Line, name: str) -> int:
        return self._name(line, verdicts.split(line, name))

    def add_name(self, line: Line, name: str) -> int:
        book = self.knowledge.book(line.account, self.settings.now())
        return self._name(line, verdicts.add_name(line, name, book.catalogue if book else None))

    def _name(self, line: Line, naming: Naming) -> int:
        add_naming(self.store, line.account, naming, self.agent, self.settings.now())
        return revise_drafts(self.store, self.settings, self.knowledge.look_up)

    def _apply(self, line: Line, ruling: Ruling) -> Ruled:
        add_rulings(self.store, line.account, [ruling])
        revised = revise_drafts(self.store, self.settings, self.knowledge.look_up)
        return Ruled(
            ruling, revised, recall(self.store, self.settings, self.knowledge, line, ruling)
        )
