"""From the reader's notes on a passage to statements.

The reader has said what each value is and what it belongs to. This parses the values and resolves
the places. Wherever the reader wavered, the statement is not sure.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property

from ingest.records import Passage
from knowledge.places.gazetteer import Place
from knowledge.places.resolving import resolve
from knowledge.statements.conditions import condition_of
from knowledge.statements.links import Links
from knowledge.statements.locale import Locale
from knowledge.statements.mentions import FAINT, JOINS, Mention
from knowledge.statements.notes import SURE, WORTH_KEEPING, Noted, Notes, View, view_of
from knowledge.statements.records import PRICE, STANDARD, Name, Role, Statement
from knowledge.statements.replies import reconciled
from knowledge.statements.unread import all_in_doubt, unread_amounts, with_exceptions
from knowledge.statements.values.dates import DATE, offer_end, price_start
from knowledge.statements.values.money import Money, currencies_of, is_own, write_money
from knowledge.statements.values.services import service_named
from knowledge.statements.values.types import Span, Value, ValueType
from knowledge.words import words
from qa_model.reading.marks import LIKELY
from qa_model.reading.prompts import SEVERAL

# The marks on a value that change what it means.
FLAGS = ("offer", "old", "future", "personal", "vague", "from", "yes", "no")
# Marks that put prices in doubt without giving one.
SIGNALS = {"gone": Role.DISCONTINUES, "sale": Role.DISCOUNTS, "change": Role.CHANGES}
# From this chance up, what the reader may have meant holds an older value back.
DOUBT = 0.3
# "I'll check" comes close to a yes, and "not yet" to a no.
SURE_OF_A_STANCE = 0.72
# An offer with no sign of being a lasting cut needs only this much.
SURE_ENOUGH = 0.6
# Beside words that say until when, even this much chance of an offer is a doubt.
MAY_BE_AN_OFFER = 0.1
# Where cleaning has removed a discount code, the price beside it may need that code.
CODE = "[code]"
# What may be an offer, and may be a lasting price, stays in doubt for this long.
MAY_BE_LASTING = timedelta(days=3650)


def draw_statements(
    passage: Passage, notes: Notes, types: Mapping[str, ValueType], locale: Locale
) -> list[Statement]:
    """`types` has the type of value for each topic's mark."""
    view = view_of(passage)
    if notes.is_too_much:
        alone = (replace(each, belongs=()) for each in notes.values)
        own = (_Value(passage, view, Notes((), (each,)), each, locale) for each in alone)
        general = {s.role: s for each in own for s in each.statements({})}
        return [*general.values(), *all_in_doubt(passage, view, notes, types, locale)]
    said = [
        statement
        for value in notes.values
        for statement in _Value(passage, view, notes, value, locale).statements(types)
    ]
    unread = unread_amounts(passage, view, notes, types, locale)
    return [*with_exceptions(reconciled(said), view, notes, locale), *unread]


@dataclass(frozen=True)
class _Value:
    passage: Passage
    view: View
    notes: Notes
    noted: Noted
    locale: Locale

    @cached_property
    def links(self) -> Links:
        return Links(self.view, self.notes, self.noted)

    def statements(self, types: Mapping[str, ValueType]) -> Iterator[Statement]:
        noted = self.noted
        span = Span(self.view.context, noted.start, noted.end, noted.chances)
        base = Statement(PRICE, None, self.passage, span.text, number=noted.start)
        for mark, role in SIGNALS.items():
            needed = (mark, "no", "stock") if role is Role.DISCONTINUES else (mark,)
            chance = noted.probability * min(noted.chances.get(each, 0) for each in needed)
            if chance >= DOUBT and not (self._is("personal") or self._is("old")):
                signal = replace(base, role=role, sure=chance >= SURE)
                is_general = role is not Role.DISCONTINUES and signal.sure
                each_subject = self._for_subjects(self._timed(signal))
                yield from (each for each in each_subject if each.products or is_general)
        for topic, kind in types.items():
            is_for_one = span.chance("personal") + span.chance("other") >= SURE
            if noted.probability * noted.share(topic) < DOUBT or is_for_one:
                continue
            value = kind.read(span)
            if value is None and currencies_of(span.text):
                continue
            if isinstance(value, Money) and not is_own(value.sign, self.locale.currency):
                continue
            stated = replace(
                base,
                topic=topic,
                value=self._worded(value),
                role=self._role(topic),
                sure=self._is_sure(topic),
                is_change=self._is("fix", FAINT * 2),
                is_only=self._is("only"),
                may_be_an_offer=self._is("offer", WORTH_KEEPING),
                certainty=noted.probability * abs(span.chance("yes") - span.chance("no")),
            )
            # No question shows that a caption's bare figure is a price, and not a size.
            is_bare = isinstance(value, Money) and value.amount and not value.sign
            if is_bare and (self._is_a_caption or self._is_in_a_sum):
                stated = replace(stated, role=Role.MAY_STATE, sure=False)
            yield from self._for_subjects(self._conditioned(self._timed(stated)))

    @property
    def _is_in_a_sum(self) -> bool:
        context, noted = self.view.context, self.noted
        return bool(
            re.search(r"\d\*$", context[: noted.start]) or re.match(r"\*\d", context[noted.end :])
        )

    @property
    def _is_a_caption(self) -> bool:
        return bool(self.passage.about) and not self.passage.asked

    def _is(self, mark: str, floor: float = LIKELY) -> bool:
        return self.noted.chances.get(mark, 0) >= floor

    def _wavers(self, mark: str) -> bool:
        return self._is(mark, 1 - SURE) and not self._is(mark, SURE)

    def _role(self, topic: str) -> Role:
        if self._is("personal") or min(self.noted.share(topic), self.noted.probability) < LIKELY:
            return Role.MAY_STATE
        return Role.WITHDRAWS if self._is("old") else Role.STATES

    def _is_sure(self, topic: str) -> bool:
        has_a_stance = self._is("no") or (self._is("yes") and not self.links.own("retailer"))
        floor = SURE_OF_A_STANCE if has_a_stance else LIKELY
        is_read = self.noted.probability >= floor and self.noted.share(topic) >= SURE
        is_plain = not (self._is("vague") or self._is("personal") or self.noted.disputed)
        wavering = (mark for mark in FLAGS if mark != "offer" and self._wavers(mark))
        is_plain = is_plain and not (topic == PRICE and CODE in self.passage.reply)
        is_two_ways = self._is("yes") and self._is("no")
        return is_read and is_plain and not is_two_ways and not any(wavering)

    def _worded(self, value: Value | None) -> Value | None:
        """A bare amount, or one in slang, gets the account's own sign."""
        if not isinstance(value, Money) or not value.amount:
            return value
        is_as_written = value.sign and not value.sign.islower()
        text = value.text if is_as_written else write_money(value.amount, self.locale.currency)
        hedge = "from " if self._is("from") else ""
        return replace(value, text=hedge + text, hedge=hedge)

    def _timed(self, statement: Statement) -> Statement:
        said_at = self.passage.said_at
        when = next((self.links.text(each) for each in reversed(self.links.own("when"))), None)
        if said_at is None:
            is_timed = self._is("offer") or self._is("future")
            return replace(statement, sure=statement.sure and not is_timed)
        if self._is("future"):
            starts, started_by = price_start(when, said_at, self.locale)
            statement = replace(statement, starts=starts, started_by=started_by, is_change=True)
            when = None
        has_an_end = not statement.starts and self.links.best("when") >= 1 - SURE
        floor = MAY_BE_AN_OFFER if has_an_end and not statement.is_change else 1 - SURE
        if self._is("offer", floor) or statement.role is Role.DISCOUNTS:
            statement = replace(statement, sure=statement.sure and not self._has_anothers_end())
            return self._on_offer(statement, when, statement.starts or said_at)
        return statement

    def _has_anothers_end(self) -> bool:
        """In a list of offers that each have an end, one before the product is the last one's."""
        ends = [m for m in self.notes.mentions if m.kind == "when" and self.view.in_reply(m.start)]
        own, names = self.links.own("when"), self.links.own("product")
        is_a_list = len(ends) > 1 and ends[0].start > self.notes.values[0].start
        return bool(is_a_list and own and names and own[-1].start < names[-1].start)

    def _on_offer(self, statement: Statement, when: str | None, since: datetime) -> Statement:
        ends, may_last = offer_end(when, since, self.locale)
        # Where several ends were linked to it, it is in doubt from the first until the last.
        others = [self.links.text(each) for each in self.links.own("when") if when]
        # A date after it that was not read as its end may be that all the same.
        others += DATE.findall(self.view.context[self.noted.end :].lower())[:1] * (not when)
        for first, last in (offer_end(each, since, self.locale) for each in others):
            ends, may_last = min(ends, first), max(may_last or ends, last or first)
        is_one = self._is("offer", SURE if self._is("fix", FAINT) else SURE_ENOUGH)
        is_unclear = not is_one and statement.role is not Role.DISCOUNTS
        return replace(
            statement, offer_ends=ends, may_last=since + MAY_BE_LASTING if is_unclear else may_last
        )

    def _conditioned(self, statement: Statement) -> Statement:
        condition, is_fit = condition_of(self.view, self.notes, self.noted, self.links)
        return replace(statement, condition=condition, sure=statement.sure and is_fit)

    def _for_subjects(self, statement: Statement) -> Iterator[Statement]:
        """One for each product, variant and place that it is said of, or may be."""
        services = {service_named(self.links.text(each)) for each in self.links.own("service")}
        is_clear = len(services) < 2 and not any(
            map(self.links.is_unclear, ("service", "variant", "retailer"))
        )
        in_reply = (each for each in self.notes.mentions if self.view.in_reply(each.start))
        shops = (each for each in in_reply if each.kind == "retailer")
        statement = replace(
            statement,
            service=min(services, default=STANDARD),
            retailers=self.links.names(self.links.own("retailer")),
            nearby=self.links.names([each for each in shops if each.probability >= SURE]),
            sure=statement.sure and is_clear,
        )
        for each in self._for_products(statement):
            yield from self._for_places(each)

    def _for_products(self, statement: Statement) -> Iterator[Statement]:
        products, variants = self.links.own("product"), self.links.own("variant")
        if statement.topic != PRICE:
            # A customer's "a plant" or "your stuff" sets no product apart.
            products = [m for m in products if m.probability >= SURE or self.view.in_reply(m.start)]
        sure = statement.sure and not (
            self.links.is_unclear("product") and statement.topic == PRICE
        )
        # A name that is only likely would bring another product's words into the catalogue.
        products = [each for each in products if self.links.share(each) >= SURE] or products
        products = self.links.whole(products if self._is(SEVERAL) else self.links.latest(products))
        named = replace(statement, products=self.links.names(products), sure=sure)
        named = replace(named, variants=self._joined(variants))
        if not self._is(SEVERAL):
            yield named
        elif len(variants) > 1:
            # Which variant is which product's was not read.
            things = [set(words(name.text)) for name in named.products]
            named = replace(named, sure=sure and all(a & b for a in things for b in things))
            yield from (replace(named, variants=self.links.names([each])) for each in variants)
        else:
            yield from (replace(named, products=self.links.names([each])) for each in products)
        rivals = self.links.rivals("product")
        if not (products or rivals) and (statement.offer_ends or statement.is_change):
            # News with no subject is of something that is being talked about.
            at_hand = (m for m in self.notes.mentions if m.kind == "product")
            rivals = [m for m in at_hand if m.probability >= LIKELY and m.start < self.noted.start]
        for rival in rivals if statement.topic == PRICE else ():
            yield replace(
                named, products=self.links.names([rival]), sure=False, role=Role.MAY_STATE
            )

    def _for_places(self, statement: Statement) -> Iterator[Statement]:
        if statement.topic == PRICE:
            yield statement
            return
        own, rivals = (
            list(filter(self._is_a_place, each))
            for each in (self.links.own("place"), self.links.rivals("place"))
        )
        towns = {self._place(each) for each in own if self.view.in_reply(each.start)}
        if statement.retailers and sum(bool(each.population) for each in towns) > 1:
            statement = replace(statement, sure=False)  # which shop is in which was not read
        if statement.retailers and statement.value and (town := self._town_asked_about()):
            yield replace(statement, place=self._place(town))
            own, rivals = ([m for m in each if m != town] for each in (own, rivals))
        if not own:
            yield replace(statement, sure=statement.sure and not rivals)
        for mention in (*own, *rivals):
            place = self._place(mention, mention.reach)
            is_linked = self.links.share(mention) >= SURE or (
                mention in own and not self.links.is_unclear("place") and len(own) == 1
            )
            sure = statement.sure and is_linked
            yield replace(statement, place=place, sure=sure)

    def _place(self, mention: Mention, reach: str | None = None) -> Place:
        return resolve(self.links.text(mention), self.locale.home, reach)

    def _is_a_place(self, mention: Mention) -> bool:
        """A faint one in the reply must be on the map."""
        is_faint = mention.probability < LIKELY and self.view.in_reply(mention.start)
        return not is_faint or self._place(mention).is_known

    def _town_asked_about(self) -> Mention | None:
        """A shop that is named in reply to one town is there, unless the reply has another."""
        places = [each for each in self.notes.mentions if each.kind == "place"]
        asked = [m for m in places if self.view.is_asked(m.start) and m.probability >= JOINS]
        named = (m for m in places if m in asked or self.view.in_reply(m.start))
        found = list(map(self._place, named))
        is_alone = len(asked) == 1 and all(p == found[0] or not p.population for p in found[1:])
        has_a_no = any(each.chances.get("no", 0) >= SURE for each in self.notes.values)
        return asked[0] if is_alone and not has_a_no else None

    def _joined(self, mentions: Sequence[Mention]) -> tuple[Name, ...]:
        """One speaker's words for a variant are parts of it, as "large" and "oak" are."""
        names = self.links.names(mentions)
        sides = {side: [n.text for n in names if n.by_brand is side] for side in (True, False)}
        return tuple(Name(" ".join(texts), side) for side, texts in sides.items() if texts)
