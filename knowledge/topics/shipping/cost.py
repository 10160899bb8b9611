"""What shipping costs."""

from collections.abc import Sequence

from knowledge.statements.records import Statement
from knowledge.statements.values.money import FREE
from knowledge.statements.values.types import COST as A_COST
from knowledge.statements.values.types import write_value
from knowledge.topics.findings import Fact
from knowledge.topics.shipping.rates import Rate
from knowledge.topics.shipping.shipped import COST, THRESHOLD, destination
from knowledge.topics.topic import Record


class ShippingCost(Rate):
    name, title, order = "shipping_cost", "Shipping cost", 30
    label, mark = "ship_cost", COST
    values = A_COST

    def stated(self, record: Record) -> Sequence[Statement]:
        """Beside a threshold, "free" is not the cost of every order."""
        thresholds = {each.passage for each in record.said(THRESHOLD)}
        said = super().stated(record)
        return [each for each in said if each.value != FREE or each.passage not in thresholds]

    def word(self, fact: Fact) -> str:
        return f"{fact.service} shipping{destination(fact)} is {write_value(fact.value)}"


TOPIC = ShippingCost()
