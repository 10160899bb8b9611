"""An agent's verdict on a fact, with all that follows from it."""

from dataclasses import dataclass

from bot.desk.recall import Recalled, recall
from bot.desk.revisions import revise_drafts
from bot.settings import Settings
from knowledge import verdicts
from knowledge.lines import Line
from knowledge.lookup import Knowledge
from knowledge.rulings import Ruling, add_rulings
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
        shelf = self.knowledge.shelf(line.account, now := self.settings.now())
        currency = shelf.profile.currency if shelf else None
        ruling = verdicts.correct(line, value, condition, currency, self.agent, now)
        return self._apply(line, ruling)

    def _apply(self, line: Line, ruling: Ruling) -> Ruled:
        add_rulings(self.store, line.account, [ruling])
        revised = revise_drafts(self.store, self.settings, self.knowledge.look_up)
        return Ruled(
            ruling, revised, recall(self.store, self.settings, self.knowledge, line, ruling)
        )
