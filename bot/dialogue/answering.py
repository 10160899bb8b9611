"""Looking up what one clause asks, and putting the result into slots and a report."""

import re
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from bot.dialogue.router import Report
from bot.dialogue.turn import DialogueState, Source
from bot.dialogue.understanding import Ask, understand
from bot.dialogue.wording import WHY_NOT, describe, word_fact, word_question_back
from knowledge.lookup import Knowledge
from knowledge.records import Fact, Finding, NoFact, Question, Reason, Topic
from knowledge.values import MONEY, money_at
from qa_model import prompts
from qa_model.records import Reader

MAX_SUBJECTS = 4
UNKNOWN_PRODUCT = (Reason.NO_HISTORY, Reason.NO_SUBJECT, Reason.NEVER_STATED, Reason.LONGER_NAME)
UNKNOWN = (Reason.NEVER_STATED, Reason.LONGER_NAME, Reason.UNKNOWN_VARIANT)
INCOMPLETE = (Reason.NO_SUBJECT, Reason.AMBIGUOUS)
LIST_SEPARATOR = re.compile(r",? (?:and|&|or|\+) (?:the |an? )?|, (?:the )?", re.I)


@dataclass(frozen=True)
class Answerer:
    reader: Reader
    knowledge: Knowledge

    def answer(
        self, account: str, ask: Ask, state: DialogueState, now: datetime
    ) -> tuple[DialogueState, Report]:
        understood = understand(self.reader, ask, state)
        question, findings = self._look_up(account, understood.questions, now)
        report = _report(question, findings, ask.clause)
        missing = next((each for each in findings if isinstance(each, NoFact)), None)
        if missing and missing.reason in INCOMPLETE and not understood.unread:
            outcome = "incomplete_again" if state.get("outcome") == "incomplete" else "incomplete"
            reply = word_question_back(question, missing)
        elif missing or understood.unread:
            outcome, reply = "unanswered", None
        else:
            outcome, reply = "found", report.draft
        if understood.unread and (not missing or missing.reason in INCOMPLETE):
            why = f"Not understood: {', '.join(understood.unread)} ({describe(question)})."
            report = replace(report, reason="not_understood", explanation=why)
        return _slots(question) | {"outcome": outcome, "reply": reply}, report

    def product_in(self, account: str, text: str, now: datetime) -> str | None:
        """The words of a message that name a product which the account has priced."""
        (reading,) = self.reader.read([(prompts.ASKED_PRODUCT, text)])
        if reading.answer is None:
            return None
        finding = self.knowledge.look_up(account, Question(Topic.PRICE, reading.text), now)
        is_unknown = isinstance(finding, NoFact) and finding.reason in UNKNOWN_PRODUCT
        return None if is_unknown else reading.text

    def _look_up(
        self, account: str, questions: tuple[Question, ...], now: datetime
    ) -> tuple[Question, list[Finding]]:
        """The first way of taking the clause that the history knows anything about."""
        for question in questions:
            finding = self.knowledge.look_up(account, question, now)
            if not _is_unknown(finding):
                return question, [finding]
        if several := _split_list(question):
            findings = [self.knowledge.look_up(account, each, now) for each in several]
            if not any(map(_is_unknown, findings)):
                return several[-1], findings
        return question, [finding]


def _is_unknown(finding: Finding) -> bool:
    return isinstance(finding, NoFact) and finding.reason in UNKNOWN


def _split_list(question: Question) -> list[Question]:
    """ "The lamp and the rug" is two products, once it has proved not to be the name of one."""
    fields = ("variant", "product") if question.topic is Topic.PRICE else ("place", "stockist")
    for field in fields:
        subjects = LIST_SEPARATOR.split(getattr(question, field) or "")
        shares_a_variant = field == "product" and question.variant
        if 1 < len(subjects) <= MAX_SUBJECTS and not shares_a_variant:
            changes: list[dict[str, Any]] = [{field: subject} for subject in subjects]
            return [replace(question, **change) for change in changes]
    return []


def _report(question: Question, findings: list[Finding], clause: str) -> Report:
    known = [each if isinstance(each, Fact) else each.draft for each in findings]
    facts = [fact for fact in known if fact]
    missing = next((each for each in findings if isinstance(each, NoFact)), None)
    why = WHY_NOT[missing.reason] if missing else "The brand's latest reply on this says so."
    return Report(
        reason=missing.reason if missing else "fact",
        explanation=f"{why[:-1]} ({describe(question)}).",
        draft=" ".join(map(word_fact, facts)) or None,
        stance=_stance(facts[0], clause) if len(facts) == 1 else None,
        sources=tuple(map(_source, facts)),
    )


def _stance(fact: Fact, clause: str) -> str | None:
    """Yes or no, for a question that has such an answer: "is it still $15?" is one."""
    if isinstance(fact.value, bool):
        return "yes" if fact.value else "no"
    figure = MONEY.search(clause)
    if figure and fact.topic in (Topic.PRICE, Topic.SHIPPING_COST):
        return "yes" if money_at(clause, *figure.span()) == fact.value else "no"
    return None


def _source(fact: Fact) -> Source:
    latest = fact.evidence[0]
    passage = latest.passage
    return Source(passage.thread, passage.said_at, passage.asked, passage.reply, latest.span)


def _slots(question: Question) -> dict[str, str | None]:
    """The product outlives a shipping question, and the destination a price question."""
    slots: dict[str, str | None] = {"topic": question.topic}
    if question.topic is Topic.PRICE or question.product:
        slots |= {"product": question.product, "variant": question.variant}
    if question.topic not in (Topic.PRICE, Topic.STOCKIST):
        slots |= {"place": question.place, "service": question.service}
    return slots
