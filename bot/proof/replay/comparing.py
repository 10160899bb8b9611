"""Holding the bot's answer against the reply that an agent really gave."""

from collections.abc import Sequence
from enum import StrEnum

from bot.dialogue.turn import Claim
from ingest.records import Passage
from knowledge.history.lookup import Knowledge
from knowledge.statements.records import Statement
from knowledge.statements.values.types import Wording
from knowledge.topics.findings import Fact
from knowledge.topics.registry import parse_value, topic_named
from knowledge.topics.topic import Entry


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
    if isinstance(value := parse_value(claim.topic, claim.value), Wording):
        agrees = knowledge.matcher.agrees(reply.reply, Entry(claim.subject, claim.value))
        said = value if agrees else Wording(reply.reply)
        return None if agrees is None else Statement(claim.topic, said, reply, "")
    found = knowledge.look_up(account, claim.question, reply.said_at)
    fact = found if isinstance(found, Fact) else found.draft or found.past
    timeline = fact.timeline if fact else ()
    own = [each for each in timeline if each.passage == reply and not each.starts]
    return own[0] if own else _only_value(knowledge, account, claim, reply)


def _only_value(
    knowledge: Knowledge, account: str, claim: Claim, reply: Passage
) -> Statement | None:
    """If the bot took the wrong product, the agent's one price is filed under another."""
    topic, book = topic_named(claim.topic), reply.said_at and knowledge.book(account, reply.said_at)
    if not book or "product" not in topic.mentions:
        return None
    said = [s for s in book.said(topic.mark) if s.passage == reply and s.is_quote and s.sure]
    return said[0] if len(said) == 1 and not said[0].starts else None
