"""An agent's verdict on a fact, with all that follows from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.desk.cards.revisions import revise_drafts
from bot.desk.cards.scopes import change_in, in_question, set_scope
from bot.desk.conversations import lock_conversation
from bot.desk.delivery.replies import Reply
from bot.desk.kinds import Scope
from bot.dialogue.turn import Claim
from bot.home.opening import locale_of
from bot.home.settings import Settings
from bot.proof.recall.correcting import recall
from knowledge.catalogue.priced import Naming
from knowledge.facts import additions, answers, verdicts
from knowledge.facts.book import Book, Statements
from knowledge.facts.lines import Line, Status
from knowledge.facts.rulings import Ruling
from knowledge.facts.sheet import line_of, lines_on
from knowledge.history.adding import refresh_derived
from knowledge.history.lookup import Knowledge
from knowledge.history.rulings import add_naming, add_rulings
from knowledge.statements.records import PRICE, Origin
from knowledge.statements.values.types import write_value
from knowledge.store.database import Store
from knowledge.topics.findings import Question, best_known
from knowledge.topics.topic import Entry

# As an agent typed them: the first day and the last.
Dates = tuple[str | None, str | None]
EVERYTHING = ("everything", "all", "*")
REPLACES = "It replaces {}, as a change from now on, so nobody who was told that is listed."


@dataclass(frozen=True)
class Ruled:
    """`revised` counts the waiting drafts that changed."""

    ruling: Ruling
    revised: int
    recalled: list[Reply]


@dataclass(frozen=True)
class Added:
    """`lines` are as they stand now. It `is_in_shop` if the shop's next read will overrule it.

    `note` says what it replaces.
    """

    rulings: list[Ruling]
    lines: list[Line]
    revised: int
    is_in_shop: bool = False
    note: str = ""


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

    def correct(
        self,
        line: Line,
        value: str,
        condition: str | None,
        until: str | None = None,
        *,
        is_meant: bool = False,
    ) -> Ruled:
        """Unless it `is_meant`, a value that looks like a slip raises `Improbable`."""
        book = self.book(line.account)
        ruling = verdicts.correct(
            line, value, condition, book.locale.currency, self.agent, book.now
        )
        if not is_meant:
            verdicts.check_probable(ruling, line.regular.value)
        period = additions.period_of(None, until, book, condition)
        return self._apply(line, additions.for_a_time(ruling, period, line.regular.value))

    def line_behind(self, account: str, claim: Claim) -> Line | None:
        """The one that a draft's value came from, if a ruling on it answers its question."""
        found = self.knowledge.look_up(account, claim.question, self.settings.now())
        line = line_of(account, found, locale_of(self.settings, self.store, account))
        is_ruled_on = line and line.fact.topic == claim.topic and not line.fact.only_for
        return line if is_ruled_on and line and line.subject == claim.subject else None

    def add(
        self,
        account: str,
        topic: str,
        subject: str,
        value: str,
        condition: str | None,
        dates: Dates,
        *,
        is_meant: bool = False,
    ) -> Added:
        if topic.lower() == PRICE and "%" in value:
            return self.sale(account, value, [subject] * (subject.lower() not in EVERYTHING), dates)
        book = self.book(account)
        ruling, question = additions.addition(book, topic, subject, value, condition, self.agent)
        was = best_known(book.look_up(question))
        if not is_meant:
            verdicts.check_probable(ruling, was.value if was else None)
        ruling = additions.for_a_time(
            ruling, additions.period_of(*dates, book, condition), was.value if was else None
        )
        is_in_shop = any(each.origin is Origin.SHOP for each in was.evidence) if was else False
        old = write_value(was.value) if was and not (ruling.starts or ruling.ends) else ruling.value
        added = replace(self._added(account, [ruling], [question]), is_in_shop=is_in_shop)
        return replace(added, note=REPLACES.format(old)) if old != ruling.value else added

    def sale(self, account: str, reduction: str, products: Sequence[str], dates: Dates) -> Added:
        book = self.book(account)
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

    def book(self, account: str) -> Book:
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

    def rule_on_all(
        self, lines: Sequence[Line], verdict: Callable[[Line, str, datetime], Ruling]
    ) -> Ruled:
        """Confirm or retire them together. If one is refused, none is changed."""
        now = self.settings.now()
        return self._apply_all([(line, verdict(line, self.agent, now)) for line in lines])

    def as_it_stands(self, line: Line) -> Line | None:
        """A line of a sheet that may be out of date."""
        book = self.knowledge.book(line.account, self.settings.now())
        lines = lines_on(line.account, book, line.regular.evidence[:3]) if book else []
        about = line.fact.topic, line.subject
        return next((each for each in lines if (each.fact.topic, each.subject) == about), None)

    def _apply(self, line: Line, ruling: Ruling) -> Ruled:
        return self._apply_all([(line, ruling)])

    def _apply_all(self, ruled: Sequence[tuple[Line, Ruling]]) -> Ruled:
        for account in dict.fromkeys(line.account for line, _ in ruled):
            add_rulings(
                self.store, account, [each for line, each in ruled if line.account == account]
            )
        recalled = []
        for line, ruling in ruled:
            # A value for a few days does not make wrong what was said before them.
            if not ruling.ends:
                recalled += recall(self.store, self.settings, self.knowledge, line, ruling)
            self._settle_questions(line)
        revised = revise_drafts(self.store, self.settings, self.knowledge.look_up)
        return Ruled(ruled[0][1], revised, recalled)

    def _settle_questions(self, line: Line) -> None:
        """A ruling says what holds for everyone, so no agent need be asked any more."""
        with self.store.write() as session:
            for draft in in_question(session, self.settings, line.account):
                about = {(each.topic, each.subject) for each in change_in(session, draft).claims}
                if about == {(line.fact.topic, line.subject)}:
                    lock_conversation(session, draft.conversation_id)
                    set_scope(session, draft, Scope.RULED)
