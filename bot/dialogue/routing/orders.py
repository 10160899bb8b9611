"""A question on an order's status: its number and email, and what comes of them."""

import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.dialogue.routing.router import Report
from bot.dialogue.turn import DialogueState
from bot.dialogue.wording.reports import report_on
from knowledge.topics.findings import Fact, Finding, Question
from knowledge.topics.order import TOPIC
from knowledge.topics.phrasebook import USUAL, Phrasebook

# The form's slots. `ASKER` tells one customer's guesses from another's, and is not Rasa's.
NUMBER, EMAIL, ASKER = "order_number", "order_email", "asker"
# An asker for whom no shop is asked.
REPLAY = "replay"
AN_EMAIL = re.compile(r"(?<![\w.+'-])\w[\w.+'-]{0,63}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}", re.A)
A_NUMBER = re.compile(
    r"(?<![\w$£€/-])(?<!\d[.,:])#?((?:[A-Z]{1,8}-?)?\d{3,20}(?:-?[A-Z\d]{1,20}){0,3})(?![\w/]|[.,:]\d)",
    re.A | re.I,
)
# The word "order" typed against its number, a year after a month, and a size.
NO_NUMBER = re.compile(
    r"\border(?=#?\d)|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*,? 20\d\d\b"
    r"|\b\d{3,4} ?(?:ml|g|kg|mm|cm|oz)\b",
    re.I,
)


class Failure(StrEnum):
    """Why no order was found, in words for an agent."""

    MISS = "The order number and the email do not match."
    TOO_MANY = "Too many order numbers and emails that do not match were tried."
    UNREAD = "The shop could not be asked about the order."


# From a number, an email and who asks.
FindOrder = Callable[[str, str, str], Finding | Failure]


@dataclass(frozen=True)
class Details:
    """`rest` is the message without them."""

    numbers: tuple[str, ...]
    emails: tuple[str, ...]
    rest: str

    @property
    def is_given(self) -> bool:
        return bool(self.numbers or self.emails)

    @property
    def is_clear(self) -> bool:
        return len(self.numbers) < 2 and len(self.emails) < 2


def details_in(text: str) -> Details:
    emails, rest = AN_EMAIL.findall(text.lower()), NO_NUMBER.sub(" ", AN_EMAIL.sub(" ", text))
    numbers = [each.upper() for each in A_NUMBER.findall(rest)]
    rest = A_NUMBER.sub(" ", rest)
    return Details(tuple(dict.fromkeys(numbers)), tuple(dict.fromkeys(emails)), rest)


def is_in_form(state: DialogueState) -> bool:
    return state.get("topic") == TOPIC.name


def filled(state: DialogueState, details: Details) -> DialogueState:
    given = zip((NUMBER, EMAIL), (details.numbers, details.emails), strict=True)
    own = {slot: values[0] for slot, values in given if values}
    kept = {slot: state.get(slot) for slot in (NUMBER, EMAIL) if state.get(slot)}
    return {"topic": TOPIC.name, **kept, **own}


def without_form(state: DialogueState) -> DialogueState:
    own = (NUMBER, EMAIL, "topic", "outcome") if is_in_form(state) else ()
    return {name: value for name, value in state.items() if name not in own}


def asker_of(state: DialogueState) -> str:
    return state.get(ASKER) or secrets.token_hex(8)


def answer_order(
    find: FindOrder, state: DialogueState, asker: str, say: Phrasebook = USUAL
) -> tuple[DialogueState, Report]:
    """Whatever comes of it, the number and the email leave the slots."""
    found, question = find(state[NUMBER] or "", state[EMAIL] or "", asker), Question(TOPIC.name)
    slots: dict[str, str | None] = {NUMBER: None, EMAIL: None, "topic": None}
    if found is Failure.MISS:
        slots |= {
            "outcome": "incomplete",
            "topic": TOPIC.name,
            "reply": say(TOPIC.ask_back(question)),
        }
    else:
        slots |= {"outcome": "found" if isinstance(found, Fact) else "unanswered"}
    if isinstance(found, Failure):
        return slots, Report(TOPIC.name, found)
    # With no question, a waiting draft is not looked up again.
    report = replace(report_on([(question, found)]), reason=TOPIC.name, questions=())
    return {"reply": report.draft} | slots, report
