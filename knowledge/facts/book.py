"""All that an account had said by one moment, and the facts that follow from it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import combinations, groupby, takewhile

from ingest.pointers import site_of, to_link
from ingest.records import Passage
from knowledge.catalogue.lexicon import Lexicon
from knowledge.catalogue.priced import Naming, Priced, Product, priced_in
from knowledge.catalogue.products import Catalogue
from knowledge.facts.mending import in_scale, lexicon_of, mended, misfiled
from knowledge.facts.settle import Policy, newest_first, next_value, settle
from knowledge.statements.locale import Locale
from knowledge.statements.records import PRICE, Origin, Role, Statement
from knowledge.statements.values.money import is_own, money_at
from knowledge.topics.findings import Fact, Finding, NoFact, Question, Reason, doubted
from knowledge.topics.phrasebook import USUAL, Phrasebook
from knowledge.topics.registry import topic_named
from knowledge.topics.shipping.shipped import COST
from knowledge.topics.topic import Judge, Topic

# Settling looks at no more than this many of a question's newest replies, and at every ruling.
NEWEST = 120
NOT_EVEN_A_DRAFT: tuple[Reason, ...] = (Reason.OFFER_ENDED, Reason.RETIRED, Reason.DISCONTINUED)
NOT_EVEN_A_DRAFT += (Reason.UNLISTED, Reason.COMING)


class Statements:
    """An account's statements, oldest first, by topic and by product."""

    def __init__(self, statements: Iterable[Statement], namings: Sequence[Naming] = ()) -> None:
        self.given, self._namings = tuple(statements), tuple(namings)
        self.by_mark: defaultdict[str, list[Statement]] = defaultdict(list)
        for each in self.given:
            self.by_mark[each.topic].append(each)
        prices = in_scale(self.by_mark[PRICE])
        lexicon = lexicon_of(prices)
        strays = list(misfiled(self.by_mark[COST], lexicon))
        prices = sorted([*prices, *strays], key=lambda each: each.dated)
        self.by_mark[PRICE] = mended(prices, lexicon)

    def without(self, going: Collection[Passage]) -> "Statements":
        return Statements((s for s in self.given if s.passage not in going), self._namings)

    @cached_property
    def catalogue(self) -> Catalogue:
        priced: dict[Priced, None] = {}
        side_by_side: dict[tuple[Priced, Priced], None] = {}
        for said in (list(run) for _, run in groupby(self.by_mark[PRICE], lambda s: s.passage)):
            own = dict.fromkeys(filter(None, map(priced_in, said)))
            priced |= own
            # A correction may give its product another name.
            plain = (
                priced_in(each) for each in said if not (each.is_change and _corrects(each, said))
            )
            side_by_side |= dict.fromkeys(combinations(dict.fromkeys(filter(None, plain)), 2))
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

    @cached_property
    def by_link(self) -> dict[str, dict[Product, None]]:
        """The products of each of the shop's pages."""
        found: defaultdict[str, dict[Product, None]] = defaultdict(dict)
        for each in self.by_mark[PRICE]:
            if each.listing and each.listing.link and (placed := self.catalogue.place(each)):
                found[each.listing.link][placed[0]] = None
        return {pointer: own for link, own in found.items() if (pointer := to_link(link))}

    @cached_property
    def sites(self) -> set[str]:
        return set(map(site_of, self.by_link))

    @cached_property
    def about(self) -> dict[str, list[Statement]]:
        """The prices that were given in or about each post."""
        found: defaultdict[str, list[Statement]] = defaultdict(list)
        for each in self.by_mark[PRICE]:
            if each.passage.about:
                found[each.passage.about].append(each)
        return dict(found)


@dataclass(frozen=True)
class Book:
    """`unread` is the date of the newest passage that has not been read yet, if there is one.

    `shop_read_at` is the time of the last good read of the account's shop.
    """

    statements: Statements
    locale: Locale
    policy: Policy
    now: datetime
    unread: datetime | None = None
    shop_read_at: datetime | None = None
    judge: Judge | None = None
    say: Phrasebook = USUAL

    @property
    def catalogue(self) -> Catalogue:
        return self.statements.catalogue

    def said(self, mark: str) -> Sequence[Statement]:
        said = self.statements.by_mark.get(mark, ())
        # Prices are many, and are settled by product.
        return said if mark == PRICE else self._as_last_read(said)

    def said_of(self, product: Product) -> Sequence[Statement]:
        by_product = self.statements.by_product
        return self._as_last_read([*by_product.get(product, ()), *by_product.get(None, ())])

    def look_up(self, question: Question) -> Finding:
        finding = topic_named(question.topic).look_up(question, self)
        guess = question.guess and money_at(question.guess, 0, len(question.guess))
        signs = (question.currency, guess and guess.sign)
        if not all(is_own(sign or None, self.locale.currency) for sign in signs):
            return doubted(finding, Reason.OTHER_MARKET)
        if self.unread and topic_named(question.topic).mentions and isinstance(finding, Fact):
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
        timeline = _without_repeats(s for s in known if s.is_quote)
        replies = takewhile(lambda each: each.origin is Origin.REPLY, settled.evidence)
        conditions = (each.condition for each in replies if not isinstance(value, bool))
        condition = settled.evidence[0].condition or next(filter(None, conditions), None)
        fact = Fact(topic.name, subject, value, settled.evidence, condition=condition)
        link = fact.listing.link if fact.listing and policy.gives_links else None
        fact = replace(fact, timeline=timeline, link=link, coming=next_value(known, self.now))
        if settled.doubt in NOT_EVEN_A_DRAFT:
            return NoFact(settled.doubt, past=fact)
        return NoFact(settled.doubt, fact) if settled.doubt else fact

    def _as_last_read(self, said: Sequence[Statement]) -> Sequence[Statement]:
        """What the shop still says is as late as its last read."""
        if not self.shop_read_at:
            return said
        read_at = min(self.shop_read_at, self.now)
        renewed = (
            replace(s, passage=replace(s.passage, said_at=max(read_at, s.dated)), since=s.when)
            if s.origin is Origin.SHOP and not (s.replaced_at and s.replaced_at <= self.now)
            else s
            for s in said
        )
        return sorted(renewed, key=lambda each: each.dated)


def _corrects(change: Statement, said: Sequence[Statement]) -> bool:
    """Whether it is the only change in its reply, and the last of just two prices."""
    return len(said) == 2 and said[-1] is change and not said[0].is_change


def _without_repeats(said: Iterable[Statement]) -> tuple[Statement, ...]:
    """A list that only gives its last prices again is no more evidence, but shows since when."""
    kept: list[Statement] = []
    later: dict[object, int] = {}
    for _, ruled in groupby(said, lambda each: each.origin.is_listed and (each.number,)):
        places: dict[object, int] = {}
        for each in ruled:
            own = each.origin, each.value, each.variants
            if each.origin.is_listed and own in later:
                kept[later[own]] = replace(kept[later[own]], since=each.since or each.when)
                places[own] = later[own]
            else:
                places |= {own: len(kept)} if each.origin is not Origin.REPLY else {}
                kept.append(each)
        later = places or later
    return tuple(kept)


# A new reply seldom brings a new name or price, and then the catalogue stays as it is.
_catalogue = lru_cache(maxsize=4)(Catalogue)


@lru_cache(maxsize=4)
def _lexicon(catalogue: Catalogue, shops: frozenset[str]) -> Lexicon:
    names = [name for each in catalogue.products for name in each.names]
    fuller = (f"{each.name} {' '.join(each.terms)}" for each in catalogue.products if each.terms)
    listed = (v for each in catalogue.products for v in each.variants if v.lead.is_listed)
    return Lexicon([*names, *fuller], shops, (word for each in listed for word in each.words))
