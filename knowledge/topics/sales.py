"""A sale that an agent has declared: so many per cent off a product's regular price."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal

from babel.numbers import get_currency_precision

from knowledge.catalogue.priced import Product, amount_of
from knowledge.statements.money import Money, write_money
from knowledge.statements.records import SALE, Origin, Role, Statement
from knowledge.topics.findings import Fact, Finding, NoFact, Reason, best_known, doubted
from knowledge.topics.topic import Record


class Sales:
    """Those on one product, past ones too."""

    def __init__(self, product: Product, record: Record) -> None:
        self._now, self._currency = record.now, record.locale.currency
        self._sales = [
            replace(each, may_last=min(filter(None, (each.may_last, each.replaced_at))))
            for each in record.said(SALE)
            if all(record.catalogue.find(name.text).sure is product for name in each.products)
        ]

    def regular(self, said: Sequence[Statement]) -> Sequence[Statement]:
        """Less the replies that only passed a sale on. A lower price given in one ends with it."""
        for sale in self._sales:
            said = list(self._outside(sale, said))
        return said

    def applied(self, finding: Finding) -> Finding:
        """The product's own sale comes before one on everything."""
        running = [s for s in self._sales if s.when <= self._now < (s.may_last or self._now)]
        sale = max(running, key=lambda each: bool(each.products), default=None)
        fact = best_known(finding)
        if not (sale and _percent(sale) and fact and isinstance(fact.value, Money)):
            return finding
        # A price that is an offer, or was first given in the sale, may already be reduced.
        given = (each.since or each.when for each in fact.timeline if each.value == fact.value)
        if fact.evidence[0].offer_ends or min(given, default=self._now) > sale.when:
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

    def _outside(self, sale: Statement, said: Sequence[Statement]) -> Iterator[Statement]:
        earlier = (s for s in said if s.is_quote and (s.since or s.when) <= sale.when)
        usual = {amount for each in earlier if (amount := amount_of(each))}
        reduced = {self._reduced(amount, sale) for amount in usual}
        for each in said:
            amount = amount_of(each)
            is_during = sale.when <= each.when <= (sale.may_last or sale.when)
            is_this_sale = each.role is Role.DISCOUNTS and f"{_percent(sale):f}%" in each.span
            if each.origin is not Origin.REPLY or not (is_during and _percent(sale)):
                yield each
            elif amount and amount not in usual | reduced and amount < max(usual, default=0):
                yield replace(each, may_last=each.may_last or sale.may_last)
            elif not (is_this_sale or amount in reduced):
                yield each

    def _reduced(self, amount: Decimal, sale: Statement) -> Decimal:
        smallest = Decimal(10) ** -min(2, get_currency_precision(self._currency or ""))
        return (amount * (100 - _percent(sale)) / 100).quantize(smallest, ROUND_HALF_UP)


def _percent(sale: Statement) -> Decimal:
    return Decimal(sale.span.partition("%")[0])
