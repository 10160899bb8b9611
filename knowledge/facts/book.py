"""All that an account had said by one moment, and the facts that follow from it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import combinations, groupby, takewhile

from knowledge.catalogue.lexicon import Lexicon
from knowledge.catalogue.products import Catalogue, Naming, Priced, Product, priced_in
from knowledge.facts.mending import in_scale, lexicon_of, mended, misfiled
from knowledge.facts.settle import Policy, newest_first, settle
from knowledge.statements.locale import Locale
from knowledge.statements.money import is_own, money_at
from knowledge.statements.records import LONG_AGO, PRICE, Origin, Role, Statement
from knowledge.topics.findings import Fact, Finding, NoFact, Question, Reason, doubted
from knowledge.topics.registry import topic_named
from knowledge.topics.shipping.shipped import COST
from knowledge.topics.topic import Topic

# Settling looks at no more than this many of a question's newest replies, and at every ruling.
NEWEST = 120
NOT_EVEN_A_DRAFT = (Reason.OFFER_ENDED, Reason.RETIRED, Reason.DISCONTINUED)


class Statements:
    """An account's statements, oldest first, by topic and by product."""

    def __init__(self, statements: Iterable[Statement], namings: Sequence[Naming] = ()) -> None:
        self._namings = tuple(namings)
        self.by_mark: defaultdict[str, list[Statement]] = defaultdict(list)
        for each in statements:
            self.by_mark[each.topic].append(each)
        prices = in_scale(self.by_mark[PRICE])
        lexicon = lexicon_of(prices)
        strays = list(misfiled(self.by_mark[COST], lexicon))
        prices = sorted([*prices, *strays], key=lambda each: each.said_at or LONG_AGO)
        self.by_mark[PRICE] = mended(prices, lexicon)

    @cached_property
    def catalogue(self) -> Catalogue:
        priced: dict[Priced, None] = {}
        side_by_side: dict[tuple[Priced, Priced], None] = {}
        for _, said in groupby(self.by_mark[PRICE], lambda each: each.passage):
            own = dict.fromkeys(filter(None, map(priced_in, said)))
            priced |= own
            side_by_side |= dict.fromkeys(combinations(own, 2))
        return _catalogue(tuple(priced), tuple(side_by_side), self._namings)

    @cached_property
    def lexicon(self) -> Lexicon:
        sure = [each for said in list(self.by_mark.values()) for each in said if each.sure]
        shops = {name.text for each in sure for name in each.retailers if name.by_brand}
        # A shop is often read as a place, which is then on no map.
        shops |= {each.place.name for each in sure if each.place and not each.place.is_known}
        return _lexicon(self.catalogue, frozenset(shops))

    @cached_property
    def by_product(self) -> dict[Product | None, list[Statement]]:
        """None has what was said of all prices at once."""
        found: defaultdict[Product | None, list[Statement]] = defaultdict(list)
        for each in self.by_mark[PRICE]:
            if placed := self.catalogue.place(each):
                found[placed[0]].append(each)
            elif each.products:
                for product in dict.fromkeys(self.catalogue.concerned(each)):
                    found[product].append(each)
            elif each.role in (Role.DISCOUNTS, Role.CHANGES):
                found[None].append(each)
        return dict(found)


@dataclass(frozen=True)
class Book:
    """`unread` is the date of the newest passage that has not been read yet, if there is one."""

    statements: Statements
    locale: Locale
    policy: Policy
    now: datetime
    unread: datetime | None = None

    @property
    def catalogue(self) -> Catalogue:
        return self.statements.catalogue

    def said(self, mark: str) -> Sequence[Statement]:
        return self.statements.by_mark.get(mark, ())

    def said_of(self, product: Product) -> Sequence[Statement]:
        by_product = self.statements.by_product
        return [*by_product.get(product, ()), *by_product.get(None, ())]

    def look_up(self, question: Question) -> Finding:
        finding = topic_named(question.topic).look_up(question, self)
        guess = question.guess and money_at(question.guess, 0, len(question.guess))
        signs = (question.currency, guess and guess.sign)
        if not all(is_own(sign or None, self.locale.currency) for sign in signs):
            return doubted(finding, Reason.OTHER_MARKET)
        if self.unread and isinstance(finding, Fact):
            is_later = self.unread >= max(each.when for each in finding.evidence)
            return doubted(finding, Reason.UNREAD) if is_later else finding
        return finding

    def conclude(
        self, topic: Topic, statements: Iterable[Statement], subject: str | None
    ) -> Finding:
        known = newest_first(statements)
        known[NEWEST:] = [each for each in known[NEWEST:] if each.origin is not Origin.REPLY]
        policy = replace(
            self.policy, max_age=min(self.policy.max_age, topic.max_age or self.policy.max_age)
        )
        settled = settle(known, self.now, policy)
        if not settled.evidence or (value := settled.evidence[0].value) is None:
            return NoFact(settled.doubt or Reason.NEVER_STATED)
        timeline = tuple(each for each in known if each.is_quote)
        replies = takewhile(lambda each: each.origin is Origin.REPLY, settled.evidence)
        conditions = (each.condition for each in replies if not isinstance(value, bool))
        condition = settled.evidence[0].condition or next(filter(None, conditions), None)
        fact = Fact(
            topic.name, subject, value, settled.evidence, condition=condition, timeline=timeline
        )
        if settled.doubt in NOT_EVEN_A_DRAFT:
            return NoFact(settled.doubt, past=fact)
        return NoFact(settled.doubt, fact) if settled.doubt else fact


# A new reply seldom brings a new name or price, and then the catalogue stays as it is.
_catalogue = lru_cache(maxsize=8)(Catalogue)


@lru_cache(maxsize=8)
def _lexicon(catalogue: Catalogue, shops: frozenset[str]) -> Lexicon:
    return Lexicon((name for each in catalogue.products for name in each.names), shops)
