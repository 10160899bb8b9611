"""Looking up what one clause asks, and putting the result into slots and a report."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from bot.dialogue.reports import Result, report_on
from bot.dialogue.router import Report
from bot.dialogue.subjects import LIST_SEPARATOR, Ask, split_products
from bot.dialogue.turn import DialogueState
from bot.dialogue.understanding import understand
from bot.dialogue.wording import describe, word_question_back
from knowledge.lookup import Knowledge
from knowledge.records import Fact, Finding, NoFact, Question, Reason, Topic
from qa_model import prompts
from qa_model.records import Reader

MAX_SUBJECTS = 4
UNKNOWN_PRODUCT = (Reason.NO_HISTORY, Reason.NO_SUBJECT, Reason.NEVER_STATED, Reason.LONGER_NAME)
UNKNOWN = (Reason.NEVER_STATED, Reason.LONGER_NAME, Reason.UNKNOWN_VARIANT)
INCOMPLETE = (Reason.NO_SUBJECT, Reason.AMBIGUOUS)


@dataclass(frozen=True)
class Answerer:
    reader: Reader
    knowledge: Knowledge

    def answer(
        self, account: str, ask: Ask, state: DialogueState, now: datetime
    ) -> tuple[DialogueState, Report]:
        parts = split_products(ask)[: MAX_SUBJECTS + 1] if ask.intent == "ask_price" else [ask]
        understood = [understand(self.reader, part, state) for part in parts]
        results = [r for each in understood for r in self._look_up(account, each.questions, now)]
        unread = [word for each in understood for word in each.unread]
        unread += [part.clause for part in parts[MAX_SUBJECTS:]]
        report = report_on(results)
        question, missing = next((r for r in results if isinstance(r[1], NoFact)), results[-1])
        is_incomplete = isinstance(missing, NoFact) and missing.reason in INCOMPLETE
        if isinstance(missing, NoFact) and is_incomplete and not unread and len(results) == 1:
            outcome = "incomplete_again" if state.get("outcome") == "incomplete" else "incomplete"
            reply = word_question_back(question, missing)
        elif isinstance(missing, NoFact) or unread:
            outcome, reply = "unanswered", None
        else:
            outcome, reply = "found", report.draft
        if unread and (isinstance(missing, Fact) or is_incomplete):
            why = f"Not understood: {', '.join(unread)} ({describe(question)})."
            report = replace(report, reason="not_understood", explanation=why)
        return _slots(question) | {"outcome": outcome, "reply": reply}, report

    def names_in(self, account: str, text: str, now: datetime) -> list[str]:
        """The stretches of a message that name products which the account has priced."""
        if names := self.knowledge.names_in(account, text, now):
            return names
        (reading,) = self.reader.read([(prompts.ASKED_PRODUCT, text)])
        if reading.answer is None:
            return []
        finding = self.knowledge.look_up(account, Question(Topic.PRICE, reading.text), now)
        is_unknown = isinstance(finding, NoFact) and finding.reason in UNKNOWN_PRODUCT
        return [] if is_unknown else [reading.text]

    def _look_up(
        self, account: str, questions: tuple[Question, ...], now: datetime
    ) -> list[Result]:
        """The first way of taking the clause that the history knows anything about."""
        for question in questions:
            finding = self.knowledge.look_up(account, question, now)
            if not _is_unknown(finding):
                return [(question, finding)]
        if several := _split_list(question):
            findings = [self.knowledge.look_up(account, each, now) for each in several]
            if not any(map(_is_unknown, findings)):
                return list(zip(several, findings, strict=True))
        return [(question, finding)]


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


def _slots(question: Question) -> dict[str, str | None]:
    """The product outlives a shipping question, and the destination a price question."""
    slots: dict[str, str | None] = {"topic": question.topic}
    if question.topic is Topic.PRICE or question.product:
        slots |= {"product": question.product, "variant": question.variant}
    if question.topic not in (Topic.PRICE, Topic.STOCKIST):
        slots |= {"place": question.place, "service": question.service}
    return slots
