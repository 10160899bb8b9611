"""Holding the bot's answer against the reply that an agent really gave."""

from collections.abc import Sequence
from enum import StrEnum

from bot.dialogue.turn import Claim
from ingest.records import Passage
from knowledge.lookup import Knowledge
from knowledge.readings import SURE, View
from knowledge.records import Fact, Statement, Topic
from knowledge.rulings import parse_value
from knowledge.values import money_at
from qa_model import prompts


class Outcome(StrEnum):
    AGREED = "agreed"
    DISAGREED = "disagreed"
    NOT_COMPARABLE = "not_comparable"


def compare(
    knowledge: Knowledge, account: str, claims: Sequence[Claim], reply: Passage | None
) -> tuple[Outcome, Statement | None]:
    """With the agent's statement. One value that differs makes the whole answer disagree."""
    pairs = [(c, said) for c in claims if reply and (said := _said(knowledge, account, c, reply))]
    for claim, said in pairs:
        if said.value != parse_value(claim.topic, claim.value):
            return Outcome.DISAGREED, said
    return (Outcome.AGREED, pairs[0][1]) if pairs else (Outcome.NOT_COMPARABLE, None)


def _said(knowledge: Knowledge, account: str, claim: Claim, reply: Passage) -> Statement | None:
    """The same look-up just after the reply shows what it added, sure or not."""
    if reply.said_at is None:
        return None
    found = knowledge.look_up(account, claim.question, reply.said_at)
    fact = found if isinstance(found, Fact) else found.draft or found.past
    own = (each for each in (fact.timeline if fact else ()) if each.passage == reply)
    return next(own, None) or _price_said(knowledge, claim, reply)


def _price_said(knowledge: Knowledge, claim: Claim, reply: Passage) -> Statement | None:
    """If the bot took the wrong product, the agent's price is filed under another one."""
    if claim.topic is not Topic.PRICE:
        return None
    subject = " ".join(filter(None, (claim.question.product, claim.question.variant)))
    view = View(reply, with_earlier=True)
    (reading,) = knowledge.reader.read([(prompts.PRICE.format(subject=subject), view.context)])
    value = view.value(reading, money_at) if reading.probability >= SURE else None
    return Statement(value, reply, reading.text) if value else None
