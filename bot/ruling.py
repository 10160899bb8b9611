"""An agent's verdict on a fact, with all that follows from it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.desk.recall import Recalled, recall
from bot.desk.revisions import revise_drafts
from bot.home import locale_of
from bot.settings import Settings
from knowledge.catalogue.priced import Naming
from knowledge.facts import additions, answers, verdicts
from knowledge.facts.book import Book, Statements
from knowledge.facts.lines import Line, Status
from knowledge.facts.rulings import Ruling
from knowledge.facts.sheet import line_of
from knowledge.history.adding import refresh_derived
from knowledge.history.lookup import Knowledge
from knowledge.history.rulings import add_naming, add_rulings
from knowledge.statements.records import PRICE, Origin
from knowledge.store.database import Store
from knowledge.topics.findings import Question, best_known
from knowledge.topics.topic import Entry

# As an agent typed them: the first day and the last.
Dates = tuple[str | None, str | None]
EVERYTHING = ("everything", "all", "*")


@dataclass(frozen=True)
class Ruled:
    """`revised` counts the waiting drafts that changed."""

    ruling: Ruling
    revised: int
    recalled: list[Recalled]


@dataclass(frozen=True)
class Added:
    """`lines` are as they stand now. It `is_in_shop` if the shop's next read will overrule it."""

    rulings: list[Ruling]
    lines: list[Line]
    revised: int
    is_in_shop: bool = False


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

    def add(
        self,
        account: str,
        topic: str,
        subject: str,
        value: str,
        condition: str | None,
        dates: Dates,
    ) -> Added:
        if topic.lower() == PRICE and "%" in value:
            return self.sale(account, value, [subject] * (subject.lower() not in EVERYTHING), dates)
        book = self._book(account)
        ruling, question = additions.addition(book, topic, subject, value, condition, self.agent)
        was = best_known(book.look_up(question))
        ruling = additions.for_a_time(
            ruling, additions.period_of(*dates, book), was.value if was else None
        )
        is_in_shop = any(each.origin is Origin.SHOP for each in was.evidence) if was else False
        return replace(self._added(account, [ruling], [question]), is_in_shop=is_in_shop)

    def sale(self, account: str, reduction: str, products: Sequence[str], dates: Dates) -> Added:
        book = self._book(account)
        period = additions.period_of(*dates, book)
        rulings = additions.sale(book, reduction, products, period, self.agent)
        return self._added(account, rulings, [Question(PRICE, r.subject) for r in rulings])

    def save(self, account: str, entry: Entry, origin: Origin = Origin.CONFIRMED) -> Ruled:
        """Approve a saved answer, or retire it. New wording corrects what was sent before."""
        ruling = answers.saved(entry, origin, self.agent, self.settings.now())
        book = self.knowledge.book(account, ruling.made_at)
        was = book and line_of(
            account, book.look_up(Question(ruling.topic, ruling.subject)), book.locale
        )
        if was and was.status is not Status.EXPIRED and origin is Origin.CONFIRMED:
            return self._apply(was, ruling)
        return Ruled(ruling, self._added(account, [ruling], []).revised, [])

    def merge(self, line: Line, other: Line) -> int:
        """Each of these three returns the number of waiting drafts that changed."""
        return self._name(line, verdicts.merge(line, other))

    def split(self, line: Line, name: str) -> int:
        return self._name(line, verdicts.split(line, name))

    def add_name(self, line: Line, name: str) -> int:
        book = self.knowledge.book(line.account, self.settings.now())
        return self._name(line, verdicts.add_name(line, name, book.catalogue if book else None))

    def _book(self, account: str) -> Book:
        """With the whole history read, so that a subject is found under any of its names."""
        self.knowledge.read_all(account)
        now, locale = self.settings.now(), locale_of(self.settings, self.store, account)
        empty = Book(Statements(()), locale, self.knowledge.policy, now)
        return self.knowledge.book(account, now) or empty

    def _added(self, account: str, rulings: list[Ruling], questions: Sequence[Question]) -> Added:
        add_rulings(self.store, account, rulings)
        refresh_derived(self.store)
        found = (self.knowledge.look_up(account, each, self.settings.now()) for each in questions)
        locale = locale_of(self.settings, self.store, account)
        lines = [line for each in found if (line := line_of(account, each, locale))]
        return Added(
            rulings, lines, revise_drafts(self.store, self.settings, self.knowledge.look_up)
        )

    def _name(self, line: Line, naming: Naming) -> int:
        add_naming(self.store, line.account, naming, self.agent, self.settings.now())
        return revise_drafts(self.store, self.settings, self.knowledge.look_up)

    def _apply(self, line: Line, ruling: Ruling) -> Ruled:
        add_rulings(self.store, line.account, [ruling])
        revised = revise_drafts(self.store, self.settings, self.knowledge.look_up)
        return Ruled(
            ruling, revised, recall(self.store, self.settings, self.knowledge, line, ruling)
        )
