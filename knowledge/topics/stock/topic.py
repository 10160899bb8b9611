"""Whether a product is in stock."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ingest.records import Stock
from knowledge.catalogue.names import SIZES
from knowledge.statements.records import PRICE, STOCK, Origin, Statement
from knowledge.statements.values.types import YES_OR_NO
from knowledge.topics.findings import Fact, Finding, NoFact, Question, Reason, best_known, doubted
from knowledge.topics.stock.options import option_words
from knowledge.topics.stock.shelves import A_DAY, Row, Shelf, kept_options, meant
from knowledge.topics.stock.wording import SENTENCES, word_stock
from knowledge.topics.topic import Asked, Entry, Item, Record, Topic


class InStock(Topic):
    name, title, order = STOCK, "Stock", 80
    label, mark = "stock", STOCK
    sentences = SENTENCES
    implied_by = ("stockist",)
    mentions = ("product", "variant")
    values, max_age, needs_options = YES_OR_NO, A_DAY, True
    covers = Entry(
        "Is it in stock?",
        "We tell you whether a product is in stock online or sold out, and which sizes or colours "
        "there are.",
    )
    covered_from = 0.3
    beyond = re.compile(r"\b(?:when|eta|how (?:many|long|soon)|re-?stock\w*|expect\w*)\b", re.I)

    def ask(self, asked: Asked) -> list[Question]:
        items = _joined(asked.items) or [Item(None)]
        return [Question(self.name, *item, before=asked.before) for item in items]

    def look_up(self, question: Question, record: Record) -> Finding:
        found, _ = record.catalogue.find_item(question.product, question.variant)
        words = " / ".join(filter(None, (question.product, question.variant)))
        if found.sure:
            return self._of(
                Shelf(found.sure.name, found.sure, record), words, record, question.before
            )
        if question.product and (shelf := Shelf(question.product, None, record)).rows:
            return self._of(shelf, words, record)
        if len(found.possible) == 1:
            shelf = Shelf(found.possible[0].name, found.possible[0], record)
            return NoFact(Reason.LONGER_NAME, best_known(self._of(shelf, words, record)))
        if question.product and not found.possible:
            return self._of(Shelf(question.product, None, record), words, record)
        if not any(each.listing and each.listing.stock for each in record.said(PRICE)):
            return NoFact(Reason.NEVER_STATED)
        options = tuple(each.name for each in found.possible)
        return NoFact(Reason.AMBIGUOUS if options else Reason.NO_SUBJECT, options=options)

    def questions_on(self, statement: Statement, record: Record) -> Iterator[Question]:
        """Stock comes and goes, so the sheet has only what an agent has set."""
        if statement.origin is Origin.CONFIRMED:
            names = (each.text for each in (*statement.products, *statement.variants))
            yield Question(self.name, *names)

    def _of(self, shelf: Shelf, words: str, record: Record, before: str | None = None) -> Finding:
        rows, asked = shelf.named(words)
        asked += kept_options(rows, asked, before or "")
        named = " ".join(dict.fromkeys(asked))
        if not (own := meant(rows, asked) if rows else [Row(shelf.name, named, None)]):
            return NoFact(Reason.UNKNOWN_VARIANT)
        findings = [record.conclude(self, shelf.statements(row), row.product) for row in own]
        facts = [fact for each in findings if (fact := best_known(each))]
        doubt = next((each.reason for each in findings if isinstance(each, NoFact)), None)
        if len(facts) < len(own):
            return NoFact(doubt or Reason.NEVER_STATED)
        states = {row.variant: shelf.state(fact) for row, fact in zip(own, facts, strict=True)}
        best = min(facts, key=lambda fact: list(Stock).index(shelf.state(fact)))
        state = shelf.state(best)
        others = [] if state is Stock.IN else self._others(shelf, rows, own, record)
        if not (wording := word_stock(own[0].product, states, others, record.say)):
            return NoFact(Reason.AMBIGUOUS, options=tuple(states))
        variant = (own[0].variant if len(own) == 1 else named) or None
        fact = replace(best, variant=variant, stock=None if state is Stock.IN else state)
        fact = replace(fact, wording=" ".join(filter(None, (wording, fact.link))))
        return doubted(fact, doubt) if doubt else fact

    def _others(
        self, shelf: Shelf, rows: Sequence[Row], own: Sequence[Row], record: Record
    ) -> list[str]:
        """Those in stock, and first the ones that share a size or a colour with what was asked."""
        asked = set(own[0].variant.split(" / "))
        rest = [each for each in rows if each not in own]
        rest.sort(key=lambda row: -len(asked.intersection(row.variant.split(" / "))))
        found = ((row, record.conclude(self, shelf.statements(row), None)) for row in rest)
        return [r.variant for r, f in found if isinstance(f, Fact) and shelf.state(f) is Stock.IN]


def _joined(items: Sequence[Item]) -> Sequence[Item]:
    """ "Grey, large" is one variant, since only one of the two is a size."""
    variants = [each.variant for each in items if each.variant and each.product == items[0].product]
    sizes = [v for v in variants if any(w in SIZES or w[0].isdigit() for w in option_words(v))]
    is_one = len(items) == len(variants) == 2 and len(sizes) == 1
    return [Item(items[0].product, " ".join(variants))] if is_one else items


TOPIC = InStock()
