"""A home whose commands run in this process, with a perfect reader and a clock to move."""

from datetime import timedelta

from bot.curation.importing.run import Importer, ImportOptions
from bot.curation.ruling import Verdicts
from bot.dialogue.wording.reports import report_on
from bot.home.opening import locales_of, policy_of
from bot.home.settings import load_settings
from bot.shops.syncing import sync_shop
from knowledge.history.derivation import untracked
from knowledge.history.lookup import Knowledge
from knowledge.topics.findings import Question
from tests.history import ACCOUNT, NOW
from tests.knowledge.history.brands import Brand, plain


class Office(Brand):
    def __init__(self, store, home):
        super().__init__(store)
        self.home, self.now = home, NOW
        home.mkdir(exist_ok=True)

    @property
    def settings(self):
        return load_settings(home=self.home, now=self.now.isoformat())

    def configure(self, toml):
        (self.home / "dmdesk.toml").write_text(toml)
        rules = policy_of(self.settings), locales_of(self.settings)
        self.knowledge = Knowledge(self.store, self.reader, *rules)

    def wait(self, **time):
        self.now += timedelta(**time)

    def sync(self, **options):
        self.wait(minutes=1)
        return sync_shop(self.settings, self.store, ACCOUNT, **options)

    def import_(self, *lines, name="prices.csv", **options):
        self.wait(minutes=1)
        (path := self.home / name).write_text("\n".join(lines), "utf-8")
        importer = Importer(self.settings, self.store, lambda: self.knowledge, untracked)
        return importer.add_file(path, ImportOptions((ACCOUNT,), **options))

    def list_(self, *rows, **options):
        return self.import_("product,price", *rows, **options)

    @property
    def agent(self):
        self.wait(minutes=1)
        return Verdicts(self.settings, self.store, self.knowledge, "ana")

    def ask(self, topic="price", **subject):
        """The value that would be sent, or the reason that none would."""
        return plain(self.find(topic, now=self.now, **subject))

    def cost(self, product="heron stool", variant=None):
        return self.ask(product=product, variant=variant)

    def draft(self, topic="price", **subject):
        return report_on(
            [(Question(topic, **subject), self.find(topic, now=self.now, **subject))]
        ).draft

    def facts(self):
        lines = self.sheet(self.now)
        return [(n.fact.topic, n.subject, n.fact.value, n.doubt, n.fact.coming) for n in lines]
