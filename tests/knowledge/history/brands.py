"""Histories in markup, for a store."""

from knowledge.facts.settle import Policy
from knowledge.history.adding import add_messages
from knowledge.history.lookup import Knowledge
from knowledge.history.sheets import price_sheet
from knowledge.topics.findings import Fact, Question
from qa_model.reading import prompts
from tests.fakes.reader import MarkupReader
from tests.history import ACCOUNT, NOW, messages


class Watched(MarkupReader):
    """`passages` has the text of each passage that it has been given to read."""

    def __init__(self):
        super().__init__()
        self.passages = []

    def read(self, pairs):
        self.passages += [context for question, context in pairs if question == prompts.STATED]
        return super().read(pairs)


def priced(days, amount, name="Heron stool", flags=""):
    reply = f"The [{name}|P1] is {{{amount}|price P1 {flags}}}."
    return days, f"how much is the [{name.lower()}|P1]", reply


def chatter(ages):
    """Exchanges that state nothing, and are too unlike each other to show a template."""
    return [(days, "hello", f"Ticket {number} noted") for number, days in enumerate(ages)]


def plain(finding):
    """The value that would be sent, or the reason that none would."""
    if isinstance(finding, Fact):
        return getattr(finding.value, "text", finding.value)
    return finding.reason


class Brand:
    """One `Knowledge` throughout, as in a running desk."""

    def __init__(self, store):
        self.store, self.reader = store, Watched()
        self.knowledge = self.restarted()

    def restarted(self, locales=None):
        return Knowledge(self.store, self.reader, Policy(), locales)

    def messages(self, *exchanges, account=ACCOUNT):
        return messages([(days, *self.reader.teach(*turns)) for days, *turns in exchanges], account)

    def add(self, *exchanges, account=ACCOUNT):
        return add_messages(self.store, self.messages(*exchanges, account=account))

    def find(self, topic="price", *, now=NOW, account=ACCOUNT, **subject):
        return self.knowledge.look_up(account, Question(topic, **subject), now)

    def price(self, product="heron stool", **more):
        return plain(self.find(product=product, **more))

    def sheet(self, now=NOW):
        return price_sheet(self.knowledge, ACCOUNT, now)

    def line(self, subject="Heron stool", now=NOW):
        (line,) = (each for each in self.sheet(now) if each.subject == subject)
        return line
