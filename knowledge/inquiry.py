"""What every topic's look-up works with, and the step that they all end on."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from knowledge.offers import is_ahead
from knowledge.readings import View
from knowledge.records import (
    Fact,
    Finding,
    NoFact,
    Origin,
    Policy,
    Question,
    Reason,
    Statement,
)
from knowledge.retrieval import Shelf
from knowledge.settle import newest_first, settle
from knowledge.terms import is_private_matter
from knowledge.values import MONEY
from qa_model import prompts
from qa_model.records import Reader

MAX_CONDITION_WORDS = 20
STATEMENTS_READ_FOR_A_CONDITION = 3


@dataclass(frozen=True)
class Inquiry:
    question: Question
    shelf: Shelf
    reader: Reader
    policy: Policy

    def conclude(
        self, statements: Iterable[Statement], subject: str | None, variant: str | None = None
    ) -> Finding:
        """Settle statements into a fact about `subject`, with the condition that comes with it."""
        statements = [s if self._holds(s) else replace(s, sure=False) for s in statements]
        settled = settle(statements, self.shelf.now, self.policy)
        if not settled.evidence:
            return NoFact(settled.doubt or Reason.NEVER_STATED)
        topic, service, timeline = (
            self.question.topic,
            self.question.service,
            newest_first(statements),
        )
        fact = Fact(topic, subject, settled.evidence, variant, service, timeline=tuple(timeline))
        if settled.doubt in (Reason.OFFER_ENDED, Reason.RETIRED):
            return NoFact(settled.doubt, past=fact)
        if fact.evidence[0].origin is Origin.CONFIRMED or fact.evidence[0].condition:
            fact = replace(fact, condition=fact.evidence[0].condition)
        elif not isinstance(fact.value, bool):
            fact = replace(fact, condition=self._condition(fact))
        return NoFact(settled.doubt, draft=fact) if settled.doubt else fact

    def _holds(self, said: Statement) -> bool:
        """A value may be for one customer alone, or for a day that has not come."""
        is_personal = "[code]" in said.passage.reply or is_private_matter(said.passage)
        return said.origin is not Origin.REPLY or not (
            is_personal or is_ahead(said, self.shelf.now)
        )

    def _condition(self, fact: Fact) -> str | None:
        """The newest condition given with this value. An agent may leave it out of one reply."""
        replies = [each for each in fact.evidence if each.origin is Origin.REPLY]
        evidence = replies[:STATEMENTS_READ_FOR_A_CONDITION]
        views = [View(statement.passage) for statement in evidence]
        questions = [prompts.CONDITION.format(value=statement.span) for statement in evidence]
        readings = self.reader.read([(q, v.context) for q, v in zip(questions, views, strict=True)])
        for view, reading in zip(views, readings, strict=True):
            may_be_a_name = reading.start == view.reply_start and " " not in reading.text
            is_said = reading.answer and view.by_brand(reading) and not may_be_a_name
            if is_said and _is_plain(reading.text):
                return reading.text
        return None


def held(finding: Finding, reason: Reason) -> NoFact:
    """A finding that cannot be sent, with its fact kept as the draft."""
    return NoFact(reason, finding) if isinstance(finding, Fact) else replace(finding, reason=reason)


def _is_plain(condition: str) -> bool:
    """No second amount, and nothing that stands for removed data."""
    is_short = len(condition.split()) <= MAX_CONDITION_WORDS
    return is_short and not MONEY.search(condition) and not re.search(r"[\[\]]", condition)
