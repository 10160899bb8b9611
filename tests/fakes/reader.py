"""A perfect reader of texts in the corpus's markup, and dated histories that it has read.

A chance after a topic, a flag or a target makes the reader waver on it:
`{£30|price P1 personal?0.4}`, `{£30|price?0.6 P1}`, `{£30|price P1,P2?0.3}`.
"""

import re
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import numpy as np

from corpus.library import Inbox
from corpus.markup import SPAN, parse_message
from ingest.records import Passage
from knowledge.catalogue.priced import Naming
from knowledge.facts.book import Book, Statements
from knowledge.facts.rulings import Ruling, replacements, statements_of
from knowledge.facts.settle import Policy
from knowledge.facts.sheet import sheet_of
from knowledge.statements.drawing import draw_statements
from knowledge.statements.locale import Locale
from knowledge.statements.notes import read_notes
from knowledge.statements.records import LONG_AGO, Origin
from knowledge.topics.findings import Fact, Question, Reason
from knowledge.topics.registry import all_topics
from qa_model.examples.exchanges import exchanges_of
from qa_model.examples.passages import passage_examples
from qa_model.reading import prompts
from qa_model.reading.marks import Mark, Marks
from qa_model.reading.records import NO_ANSWER
from tests.history import ACCOUNT, NOW

UK = Locale("GBP", "GB", "Europe/London")
US = Locale("USD", "US", "America/Los_Angeles")
CHANCE = re.compile(r"\?(0\.\d+)")
WAVERING = re.compile(rf"([^ ,+]+){CHANCE.pattern}")
PIECE = re.compile(r"\d+|[^\W\d]+|\S")


class MarkupReader:
    """It gives the marks that training teaches. All else, canonical questions too, it declines."""

    version = "markup"

    def __init__(self, country="GB"):
        self._country = country
        self._taught = {}

    def teach(self, *turns):
        """Turns alternate and end with the brand's reply. Returns them without their markup."""
        sides = ["B" if (len(turns) - at) % 2 else "C(chat)" for at in range(len(turns))]
        lines = (f"{side}: {CHANCE.sub('', t)}" for side, t in zip(sides, turns, strict=True))
        thread = tuple(map(parse_message, lines))
        *_, exchange = exchanges_of(Inbox("", self._country, "", (thread,)))
        tags = (span[4] for span in SPAN.finditer(turns[-1]) if span[4])
        chances = ({name: float(p) for name, p in WAVERING.findall(tag)} for tag in tags)
        values = dict(zip(exchange.statements, chances, strict=True))
        self._taught[exchange.context] = exchange, values
        return [each.text for each in thread]

    def read(self, pairs):
        answers = {prompts.STATED: self._stated, prompts.ABOUT: self._about}
        found = (answers[q](context) if q in answers else None for q, context in pairs)
        return [
            replace(NO_ANSWER, marks=_marks(context, chances)) if chances else NO_ANSWER
            for (_, context), chances in zip(pairs, found, strict=True)
        ]

    def _stated(self, context):
        if context not in self._taught:
            return {}
        exchange, values = self._taught[context]
        chances = dict.fromkeys(next(passage_examples(exchange)).marks, 1.0)
        for value, wavering in values.items():
            if wavering.keys() & set(value.targets):  # it is one or the other, and not both
                wavering = {prompts.SEVERAL: 0.0} | wavering
            own = (name for name in wavering if name not in value.targets)
            chances |= {Mark(name, value.start, value.end): wavering[name] for name in own}
        return chances

    def _about(self, pointed):
        exchange, value, wavering, cut = self._pointed_at(pointed)
        chances = self._stated(exchange.context)
        for each in exchange.mentions_of(value):
            chance = min(wavering.get(id_, 1.0) for id_ in each.ids)
            chances[Mark(prompts.BELONGS, each.start, each.end)] = chance

        def kept(start, end):
            shift = len(cut) * (start >= cut.stop)
            return start - shift, end - shift

        return {
            Mark(name, *prompts.pointed(kept(start, end), kept(value.start, value.end))): chance
            for (name, start, end), chance in chances.items()
            if start not in cut
        }

    def _pointed_at(self, pointed):
        """A long reply is shown without its start, which is the range that is cut."""
        before, _, after = pointed.replace(prompts.CLOSE, "", 1).partition(prompts.OPEN)
        for context, (exchange, values) in self._taught.items():
            for value, wavering in values.items():
                cut = range(exchange.reply_start, exchange.reply_start + value.start - len(before))
                shown = context[: cut.start] + context[cut.stop : value.start]
                if shown == before and context[value.start :].startswith(after):
                    return exchange, value, wavering, cut
        raise LookupError(f"No value that was taught is pointed at in {pointed!r}")


def _marks(context, chances):
    names = tuple(dict.fromkeys([prompts.FIRST, *(mark.name for mark in chances)]))
    offsets = np.array([piece.span() for piece in PIECE.finditer(context)])
    table = np.zeros((len(offsets), len(names)))
    for (name, start, end), chance in chances.items():
        rows = np.flatnonzero((offsets[:, 1] > start) & (offsets[:, 0] < end))
        table[rows[:1] if name == prompts.FIRST else rows, names.index(name)] = chance
    return Marks(names, offsets, table)


@dataclass(frozen=True)
class Said:
    turns: tuple[str, ...]
    said_at: datetime | None
    thread: str
    settles: bool
    about: str | None = None

    def read(self, locale=UK):
        reader = MarkupReader(locale.home or "GB")
        *earlier, asked, reply = [""] * (len(self.turns) % 2) + reader.teach(*self.turns)
        rest = asked, reply, self.said_at, self.settles, self.about
        passage = Passage(self.thread, "\n".join(earlier), *rest)
        return passage, *read_notes(reader, [passage])

    def statements(self, locale=UK):
        types = {topic.mark: topic.values for topic in all_topics().values()}
        return draw_statements(*self.read(locale), types, locale)


def ago(days):
    return NOW - timedelta(days=days)


def said(days, *turns, thread=None, settles=False):
    """A reply of some days ago, or of no date with None, after any turns that lead up to it."""
    said_at = None if days is None else ago(days)
    return Said(turns, said_at, thread or f"{days} {turns}", settles)


def quoted(days, name, amount, flags="", *, variant=None, **options):
    """A reply that gives one product a price."""
    size, target = (f" in [{variant}|P1.a]", "P1.a") if variant else ("", "P1")
    return said(days, f"The [{name}|P1]{size} is {{{amount}|price {target} {flags}}}", **options)


def confirmed(days, subject, value, topic="price", **more):
    return Ruling(topic, subject, value, Origin.CONFIRMED, "ana", ago(days), **more)


def retired(days, subject, value, topic="price", **more):
    return Ruling(topic, subject, value, Origin.RETIRED, "ana", ago(days), **more)


def listed(days, subject, value, **more):
    return Ruling("price", subject, value, Origin.LIST, "prices.csv", ago(days), **more)


class History:
    """Replies, rulings and namings. It is asked `later` days from NOW, of what was said by then."""

    def __init__(self, *entries, locale=UK, policy=None):
        self._entries, self._locale, self._policy = entries, locale, policy or Policy()
        replies = [s for each in entries if isinstance(each, Said) for s in each.statements(locale)]
        rulings = dict(enumerate(each for each in entries if isinstance(each, Ruling)))
        replaced = replacements(dict(sorted(rulings.items(), key=lambda each: each[1].made_at)))
        ruled = [
            s for n, r in rulings.items() for s in statements_of(r, n, locale, replaced.get(n))
        ]
        self.statements = sorted([*replies, *ruled], key=_said_at)

    def plus(self, *entries):
        return History(*self._entries, *entries, locale=self._locale, policy=self._policy)

    def book(self, later=0):
        now = ago(-later)
        known = [each for each in self.statements if _said_at(each) <= now]
        namings = [each for each in self._entries if isinstance(each, Naming)]
        return Book(Statements(known, namings), self._locale, self._policy, now)

    def find(self, topic="price", *, later=0, **subject):
        return self.book(later).look_up(Question(topic, **subject))

    def ask(self, topic="price", **subject):
        """The value that would be sent, or the reason that none would."""
        found = self.find(topic, **subject)
        return _plain(found.value) if isinstance(found, Fact) else found.reason

    def price(self, product, variant=None, **more):
        return self.ask(product=product, variant=variant, **more)

    def draft(self, topic="price", **subject):
        draft = self.find(topic, **subject).draft
        return draft and _plain(draft.value)

    def lines(self):
        return {line.subject: line for line in sheet_of(ACCOUNT, self.book())}

    def sheet(self, topic="price"):
        lines = (line for line in sheet_of(ACCOUNT, self.book()) if line.fact.topic == topic)
        return [(line.subject, line.doubt or _plain(line.fact.value)) for line in lines]


def is_held(answer):
    """Whether nothing would be sent, for whatever reason."""
    return isinstance(answer, Reason)


def _plain(value):
    return getattr(value, "text", value)


def _said_at(statement):
    return statement.said_at or LONG_AGO
