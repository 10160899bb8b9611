"""A desk that answers from real facts, with a perfect reader. A message is a product's name."""

from dataclasses import replace
from zipfile import ZipFile, is_zipfile

from bot.curation.ruling import Verdicts
from bot.desk.cards.drafts import version_of
from bot.desk.cards.life import Action
from bot.desk.cards.revisions import revise_drafts
from bot.desk.cards.scopes import unless_in_question
from bot.desk.cards.views import queued_cards
from bot.desk.delivery.replies import find_replies
from bot.dialogue.turn import Decision, Turn
from bot.dialogue.wording.reports import report_on
from bot.home.opening import open_knowledge
from knowledge.history.adding import add_messages
from knowledge.history.sheets import price_sheet
from knowledge.topics.findings import Fact, Question
from tests.fakes.meta import Inbox
from tests.fakes.reader import MarkupReader
from tests.history import ACCOUNT, NOW, messages
from tests.knowledge.history.brands import priced

INBOX = Inbox(ACCOUNT, "messenger", "1001", NOW)
PRICES = {"Heron stool": "£48", "Wren shelf": "£27", "Vole hook": "£25"}


class Counter:
    def __init__(self, desk, mode="suggest", **settings):
        self.desk, self.reader = desk, MarkupReader()
        desk.configure(mode=mode, inboxes=(INBOX,), locale__fernwood__currency='"GBP"', **settings)
        desk.setenv(DMDESK_NOW=NOW.isoformat())
        self.knowledge = open_knowledge(desk.settings, desk.store, self.reader)
        desk.assistant.knowledge, desk.assistant.take_turn = self.knowledge, self._take_turn
        desk.assistant.look_up = self.knowledge.look_up
        self.add(*(priced(30 + n, price, name) for n, (name, price) in enumerate(PRICES.items())))

    def add(self, *exchanges):
        taught = [(days, *self.reader.teach(*turns)) for days, *turns in exchanges]
        add_messages(self.desk.store, history := messages(taught))
        return history

    def say(self, customer, text, **fields):
        """The customer's newest card, if she has one."""
        self.desk.wait(seconds=5)
        self.desk.say(text, customer=customer, at=self.desk.settings.now(), **fields)
        return self.card(customer)

    def card(self, customer):
        return next((c for c in reversed(self.desk.cards()) if c.customer_id == customer), None)

    def press(self, action, card, agent="ana", text=""):
        """With all that follows in the background."""
        self.desk.wait(seconds=5)
        self.desk.press(action, card.draft_id, agent, seen=version_of(card.draft or ""), text=text)
        self.settle()

    def write(self, card, text, agent="ana"):
        self.press(Action.EDIT, card, agent, text)

    def settle(self):
        self.desk.send()
        self.desk.learn()
        revise_drafts(self.desk.store, self.desk.settings, self.knowledge.look_up)

    def correct(self, name, value):
        self.desk.wait(seconds=5)
        lines = price_sheet(self.knowledge, ACCOUNT, self.desk.settings.now())
        [line] = [each for each in lines if each.subject == name]
        by = Verdicts(self.desk.settings, self.desk.store, self.knowledge, "lead")
        return {each.customer: each.correction for each in by.correct(line, value, None).recalled}

    def price(self, name):
        found = self.knowledge.look_up(ACCOUNT, Question("price", name), self.desk.settings.now())
        return found.value.text if isinstance(found, Fact) else found.reason

    def queue(self):
        return queued_cards(self.desk.store, self.desk.settings, 0, 100)

    def told_wrong(self):
        replies = find_replies(self.desk.store, self.desk.settings, corrected=True)
        return {each.customer: each.correction for each in reversed(replies)}

    def _take_turn(self, account, text, _state, now):
        if len(text.split()) > 2:
            return Turn(Decision.HANDOFF, "complaint", "", "", urgent="rash" in text)
        question = Question("price", text)
        report = report_on([(question, found := self.knowledge.look_up(account, question, now))])
        own = {name: getattr(report, name) for name in ("sources", "questions", "claims")}
        turn = Turn(Decision.ANSWER, report.reason, "", report.draft, reader="perfect", **own)
        if not isinstance(found, Fact):
            return replace(turn, decision=Decision.HANDOFF, text="", suggestion=report.draft)
        return unless_in_question(self.desk.store, self.desk.settings, account, turn, now)


def files_with(home, word):
    """Those that hold it, in any letter case. A ZIP is looked into."""

    def content(path):
        if not is_zipfile(path):
            return path.read_bytes()
        with ZipFile(path) as archive:
            return b"".join(map(archive.read, archive.namelist()))

    files = (path for path in home.rglob("*") if path.is_file())
    return {path.name for path in files if word.lower().encode() in content(path).lower()}
