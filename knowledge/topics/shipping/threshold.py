"""The order value from which shipping is free."""

from knowledge.places.gazetteer import Place
from knowledge.statements.values.money import FREE, Money, money_at
from knowledge.statements.values.types import AMOUNT, write_value
from knowledge.topics.findings import Fact, Finding, NoFact, Question, Reason
from knowledge.topics.phrasebook import Sentence
from knowledge.topics.shipping import cost
from knowledge.topics.shipping.rates import Rate
from knowledge.topics.shipping.shipped import THRESHOLD, destination
from knowledge.topics.topic import Record

FREE_OVER = Sentence(
    "free_shipping", "Shipping {to_place} is free on orders over {amount}{details}."
)


class FreeShipping(Rate):
    name, title, order = "free_shipping", "Free shipping", 50
    label, mark = "free_over", THRESHOLD
    sentences = (FREE_OVER,)
    values = AMOUNT

    def in_general(self, place: Place | None, service: str, record: Record) -> Finding:
        finding = super().in_general(place, service, record)
        if isinstance(finding, NoFact) and finding.reason is Reason.NEVER_STATED:
            charged = cost.TOPIC.in_general(place, service, record)
            return charged if isinstance(charged, Fact) and charged.value == FREE else finding
        return finding

    def word(self, fact: Fact) -> tuple[Sentence, dict[str, str]]:
        amount = write_value(fact.value).removeprefix("from ")
        return FREE_OVER, {"to_place": destination(fact), "amount": amount}

    def confirms(self, question: Question, fact: Fact) -> bool | None:
        """Whether an order of the customer's amount ships free. Just that amount may or may not."""
        guess = (question.guess or "").lower()
        guessed = money_at(guess, 0, len(guess))
        if not (guessed and isinstance(fact.value, Money)):
            return None
        if guess.startswith(("under", "below", "less", "cheaper", "no more", "at most")):
            return False if guessed.amount <= fact.value.amount else None
        is_just = guessed.amount == fact.value.amount and guess == guessed.text
        return None if is_just else guessed.amount >= fact.value.amount


TOPIC = FreeShipping()
