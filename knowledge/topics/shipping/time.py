"""How long shipping takes."""

from knowledge.statements.values.types import DURATION, write_value
from knowledge.topics.findings import Fact
from knowledge.topics.shipping.rates import Rate
from knowledge.topics.shipping.shipped import TIME, destination


class ShippingTime(Rate):
    name, title, order = "shipping_time", "Shipping time", 40
    label, mark = "ship_time", TIME
    values = DURATION

    def word(self, fact: Fact) -> str:
        time = write_value(fact.value)
        verb = "arrives" if time.startswith(("next", "same", "overnight", "within")) else "takes"
        return f"{fact.service} shipping{destination(fact)} {verb} {time}"


TOPIC = ShippingTime()
