"""How long shipping takes."""

from knowledge.statements.values.types import DURATION, write_value
from knowledge.topics.findings import Fact
from knowledge.topics.phrasebook import Sentence
from knowledge.topics.shipping.rates import Rate
from knowledge.topics.shipping.shipped import TIME, destination

TAKES = Sentence("shipping_time", "{service} shipping {to_place} takes {time}{details}.")
ARRIVES = Sentence("shipping_arrives", "{service} shipping {to_place} arrives {time}{details}.")


class ShippingTime(Rate):
    name, title, order = "shipping_time", "Shipping time", 40
    label, mark = "ship_time", TIME
    sentences = (TAKES, ARRIVES)
    values = DURATION

    def word(self, fact: Fact) -> tuple[Sentence, dict[str, str]]:
        time = write_value(fact.value)
        sentence = ARRIVES if time.startswith(("next", "same", "overnight", "within")) else TAKES
        return sentence, {"service": fact.service, "to_place": destination(fact), "time": time}


TOPIC = ShippingTime()
