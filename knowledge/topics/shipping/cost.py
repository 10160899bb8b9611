"""What shipping costs."""

from collections.abc import Sequence

from knowledge.statements.records import Statement
from knowledge.statements.values.money import FREE
from knowledge.statements.values.types import COST as A_COST
from knowledge.statements.values.types import write_value
from knowledge.topics.findings import Fact
from knowledge.topics.phrasebook import Sentence
from knowledge.topics.shipping.rates import Rate
from knowledge.topics.shipping.shipped import COST, THRESHOLD, destination
from knowledge.topics.topic import Record

COSTS = Sentence("shipping_cost", "{service} shipping {to_place} is {cost}{details}.")


class ShippingCost(Rate):
    name, title, order = "shipping_cost", "Shipping cost", 30
    label, mark = "ship_cost", COST
    sentences = (COSTS,)
    values = A_COST

    def stated(self, record: Record) -> Sequence[Statement]:
        """Beside a threshold, "free" is not the cost of every order."""
        thresholds = {each.passage for each in record.said(THRESHOLD)}
        said = super().stated(record)
        return [each for each in said if each.value != FREE or each.passage not in thresholds]

    def word(self, fact: Fact) -> tuple[Sentence, dict[str, str]]:
        cost = write_value(fact.value)
        return COSTS, {"service": fact.service, "to_place": destination(fact), "cost": cost}


TOPIC = ShippingCost()
