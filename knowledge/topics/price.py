"""What a product costs."""

from collections.abc import Iterator, Sequence

from knowledge.catalogue.names import name_words, respelt
from knowledge.catalogue.priced import Product, name_of
from knowledge.catalogue.selection import Prices
from knowledge.catalogue.usage import are_its_words
from knowledge.catalogue.variants import HOLDERS
from knowledge.places.resolving import resolve
from knowledge.statements.records import Origin, Statement
from knowledge.statements.values.types import AMOUNT, write_value
from knowledge.topics.findings import (
    Fact,
    Finding,
    NoFact,
    Question,
    Reason,
    best_known,
    doubted,
    renamed,
)
from knowledge.topics.phrasebook import Sentence
from knowledge.topics.sales import Sales
from knowledge.topics.stock.shelves import shortage
from knowledge.topics.topic import Asked, Destination, Item, Record, Topic
from knowledge.words import is_or_are, words

NOT_SOLD = (Reason.DISCONTINUED, Reason.RETIRED, Reason.UNLISTED)

PRICED = Sentence("price", "{product} {is} {price}{details}.")


class Price(Topic):
    name, title, order = "price", "Price", 10
    label, mark = "price", "price"
    sentences = (PRICED,)
    mentions = ("product", "variant")
    values = AMOUNT

    def ask(self, asked: Asked) -> list[Question]:
        is_abroad = asked.is_alone and "place" in asked.fresh
        place, reach = asked.places[0] if is_abroad else Destination(None)
        return [
            Question(self.name, product, variant, place, guess=asked.guess, reach=reach)
            for product, variant in asked.items or [Item(None)]
        ]

    def look_up(self, question: Question, record: Record) -> Finding:
        if not (question.product or question.variant):
            return NoFact(Reason.NO_SUBJECT)
        found, variant = record.catalogue.find_item(question.product, question.variant)
        if product := found.sure or _by_usage(question.product or "", found.possible, record):
            finding = self._of(product, variant or _within(question.product, product), record)
            finding = _with_its_stock(finding, product, record)
        elif len(found.possible) > 1:
            finding = self._of_any(question.product or "", found.possible, variant, record)
        elif found.possible:
            return _as_a_guess(self._of(found.possible[0], variant, record))
        else:
            return NoFact(Reason.NEVER_STATED if question.product else Reason.NO_SUBJECT)
        home = record.locale.home
        place = question.place and resolve(question.place, home, question.reach)
        is_abroad = place and home and place.is_known and place.country != home
        return doubted(finding, Reason.OTHER_MARKET) if is_abroad else finding

    def questions_on(self, statement: Statement, record: Record) -> Iterator[Question]:
        if placed := record.catalogue.place(statement):
            product, variant = placed
            yield Question(self.name, product.name)
            if variant:
                yield Question(self.name, product.name, name_of(variant))

    def word(self, fact: Fact) -> tuple[Sentence, dict[str, str]]:
        said = words(f"{fact.subject} {fact.condition or ''}")
        is_new = not set(words(fact.variant or "")) <= set(said)
        product = f"{fact.subject} ({fact.variant})" if is_new else str(fact.subject)
        verb = is_or_are(fact.subject or "")
        return PRICED, {"product": product, "is": verb, "price": write_value(fact.value)}

    def _of_any(
        self, name: str, possible: Sequence[Product], variant: str | None, record: Record
    ) -> Finding:
        """Only one of those with the name may have the variant, or they may be one product."""
        own = name_words(name)
        findings = [(each, self._of(each, variant, record)) for each in possible]
        left = [(p, f) for p, f in findings if getattr(f, "reason", "") != Reason.UNKNOWN_VARIANT]
        named = [(p, f) for p, f in left if p.group.covers(own)]
        if variant and len(left) == len(named) == 1:
            return named[0][1]
        if named and isinstance(first := named[0][1], Fact):
            alike = (named[0][0], *record.catalogue.near(named[0][0]))
            if all(p in alike and isinstance(f, Fact) and f.value == first.value for p, f in left):
                return first
        return NoFact(Reason.AMBIGUOUS, options=tuple(each.name for each in possible))

    def _of(self, product: Product, variant: str | None, record: Record) -> Finding:
        prices = Prices(product, record.catalogue, record.said_of)
        if not (meant := prices.variants_meant(variant)):
            return NoFact(Reason.UNKNOWN_VARIANT)
        sales = Sales(product, record)
        findings = [
            renamed(
                sales.applied(record.conclude(self, sales.regular(prices.of(each)), product.name)),
                variant=each and name_of(each),
                also_known_as=tuple(product.names),
            )
            for each in meant
        ]
        on_sale = [f for f in findings if getattr(f, "reason", None) not in NOT_SOLD]
        if len(on_sale) < 2:
            finding = (on_sale or findings)[0]
            is_open = not variant and len(meant) == 1 and _is_one_of_several(finding, record)
            return doubted(finding, Reason.UNCLEAR) if is_open else finding
        first = min(on_sale, key=lambda each: isinstance(each, Fact))
        facts = list(map(best_known, on_sale))
        if all(facts) and len({(f.value, f.condition) for f in facts if f}) == 1:
            return renamed(first, variant=variant if variant and name_words(variant) else None)
        return NoFact(Reason.AMBIGUOUS, options=tuple(name_of(each) for each in meant if each))


def _with_its_stock(finding: Finding, product: Product, record: Record) -> Finding:
    fact = best_known(finding)
    stock = fact and shortage(product, fact.variant, record)
    return renamed(finding, stock=stock) if stock else finding


def _within(name: str | None, product: Product) -> str | None:
    """The one variant whose words are among those given for the product, and not of its name."""
    extra = set(name_words(name or "")) - set(name_words(product.name))
    named = [
        each
        for each in product.variants
        if set(each.words) - HOLDERS and set(each.words) - HOLDERS <= extra
    ]
    return name_of(named[0]) if len(named) == 1 else None


def _is_one_of_several(finding: Finding, record: Record) -> bool:
    """Whether its only variant was priced beside others, which were filed under another name."""
    if not (isinstance(finding, Fact) and all(each.variants for each in finding.evidence)):
        return False
    latest = finding.evidence[0]
    units = {w for name in latest.variants for w in name_words(name.text) if not w[0].isdigit()}
    own = {w for name in latest.products for w in name_words(name.text)}
    beside = (s for s in record.said(latest.topic) if s.passage == latest.passage)
    return latest.origin is Origin.REPLY and any(
        (said := {w for n in (*s.products, *s.variants) for w in name_words(n.text)}) & own
        and said & units
        for s in beside
        if s.is_quote and s.value != latest.value and s.variants != latest.variants
    )


def _by_usage(name: str, possible: Sequence[Product], record: Record) -> Product | None:
    """The one product whose own passages have the words that were added to its name."""
    fitting = []
    for product in possible:
        known = product.group.vocabulary
        added = tuple(word for word in respelt(name_words(name), known) if word not in known)
        fitting += [product] * (
            bool(added) and are_its_words(added, known, record.said_of(product))
        )
    return fitting[0] if len(fitting) == 1 else None


def _as_a_guess(finding: Finding) -> NoFact:
    """The name is only like the product's, so not even a question back on its size is safe."""
    draft = finding if isinstance(finding, Fact) else finding.draft
    return NoFact(Reason.LONGER_NAME, draft)


TOPIC = Price()
