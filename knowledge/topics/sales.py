"""A sale that an agent has declared: so many per cent off a product's regular price."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from itertools import takewhile

from babel.numbers import get_currency_precision

from knowledge.catalogue.priced import Product, amount_of
from knowledge.statements.records import SALE, Origin, Role, Statement
from knowledge.statements.values.money import Money, write_money
from knowledge.topics.findings import Fact, Finding, NoFact, Reason, best_known, doubted
from knowledge.topics.topic import Record

GIFT_CARD = re.compile(r"gift ?(?:card|certificate)|voucher", re.I)


class Sales:
    """Those on one product, past ones too. One of 0% calls off those before it."""

    def __init__(self, product: Product, record: Record) -> None:
        self._now, self._currency = record.now, record.locale.currency
        self._is_money = bool(GIFT_CARD.search(" ".join([product.name, *product.terms])))
        self._sales: list[Statement] = []
        for each in record.said(SALE):
            if all(record.catalogue.find(name.text).sure is product for name in each.products):
                self._sales = [*(_after(each, earlier) for earlier in self._sales), each]

    def regular(self, said: Sequence[Statement]) -> Sequence[Statement]:
        """Less the replies that only passed a sale on. A lower price given in one ends with it."""
        for sale in filter(_percent, self._sales):
            said = list(self._outside(sale, said))
        return said

    def applied(self, finding: Finding) -> Finding:
        sale, fact = self._running(self._now), best_known(finding)
        if not (sale and fact and isinstance(fact.value, Money)):
            return finding
        began = _start(sale)
        while earlier := self._running(began - timedelta.resolution):
            began = _start(earlier)
        # A price that is an offer, or that came during the sale, may already be reduced.
        is_reduced = fact.evidence[0].offer_ends or _held_since(fact) > began
        if is_reduced or (self._is_money and not sale.products):
            return doubted(finding, Reason.ON_SALE)
        amount = self._reduced(fact.value.amount, sale)
        text = fact.value.hedge + write_money(amount, self._currency or fact.value.sign)
        value = replace(fact.value, amount=amount, text=text)
        offer = replace(sale, value=value, offer_ends=sale.may_last, listing=fact.listing)
        reduced = replace(
            fact,
            value=value,
            evidence=(offer, *fact.evidence),
            timeline=(offer, *fact.timeline),
            condition=", ".join(filter(None, (fact.condition, sale.span))),
        )
        return reduced if isinstance(finding, Fact) else NoFact(finding.reason, reduced)

    def _running(self, moment: datetime) -> Statement | None:
        """The product's own comes before one on everything, and then the one declared last."""
        own = (s for s in self._sales if _start(s) <= moment < (s.may_last or moment))
        sale = max(own, key=lambda s: (bool(s.products and _percent(s)), s.number), default=None)
        return sale if sale and _percent(sale) else None

    def _outside(self, sale: Statement, said: Sequence[Statement]) -> Iterator[Statement]:
        earlier = (s for s in said if s.is_quote and (s.since or s.when) <= _start(sale))
        usual = {amount for each in earlier if (amount := amount_of(each))}
        reduced = {self._reduced(amount, sale) for amount in usual}
        for each in said:
            amount = amount_of(each)
            is_during = _start(sale) <= each.when <= (sale.may_last or each.when)
            is_this_sale = each.role is Role.DISCOUNTS and f"{_percent(sale):f}%" in each.span
            if each.origin is not Origin.REPLY or not is_during:
                yield each
            elif amount and amount not in usual | reduced and amount < max(usual, default=0):
                yield replace(each, may_last=each.may_last or sale.may_last)
            elif not (is_this_sale or amount in reduced):
                yield each

    def _reduced(self, amount: Decimal, sale: Statement) -> Decimal:
        smallest = Decimal(10) ** -min(2, get_currency_precision(self._currency or ""))
        return (amount * (100 - _percent(sale)) / 100).quantize(smallest, ROUND_HALF_UP)


def _after(later: Statement, sale: Statement) -> Statement:
    if _percent(later) or later.products != sale.products:
        return sale
    return replace(sale, may_last=min(_start(later), sale.may_last or _start(later)))


def _held_since(fact: Fact) -> datetime:
    """The start of its value's unbroken run, among the rulings if it is one of theirs."""
    latest = fact.evidence[0]
    begun = (s for s in fact.timeline if s.when <= latest.when and not s.offer_ends)
    own = (s for s in begun if s.origin is not Origin.REPLY or latest.origin is Origin.REPLY)
    run = takewhile(lambda each: each.value == fact.value, own)
    return min((each.since or each.when for each in run), default=latest.when)


def _start(sale: Statement) -> datetime:
    return sale.starts or sale.dated


def _percent(sale: Statement) -> Decimal:
    return Decimal(sale.span.partition("%")[0])
