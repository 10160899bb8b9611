"""Try it: a chat that sends nothing, and the one step from a hand-off to an answer."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Form, Request, Response

from bot.console.jobs import Job
from bot.console.routing import (
    Access,
    Done,
    Field,
    Section,
    person_of,
    route,
)
from bot.dialogue.routing.handoffs import CONCERNS
from bot.dialogue.turn import Decision, Turn
from bot.proof.gaps import subject_asked
from knowledge.topics.findings import Fact
from knowledge.topics.registry import topic_named
from knowledge.topics.topic import Entry
from qa_model.reading import prompts

TURNS_KEPT = 10


@dataclass(frozen=True)
class Talk:
    account: str = ""
    turns: tuple[tuple[str, Turn], ...] = ()


class Chat(Section):
    @route("GET", "/try", Access.AGENTS)
    def chat(self, request: Request) -> Response:
        self.ready()
        talk = self._talk(request)
        missing = self._missing(talk) if person_of(request).is_lead else None
        return self.show(request, "try", talk=talk, missing=missing)

    @route("POST", "/try", Access.AGENTS)
    def ask(self, request: Request, text: Field = "", account: Field = "") -> Response:
        talk, account = self._talk(request), account or next(iter(self.accounts()), "")
        self._say(request, talk if talk.account == account else Talk(account), text)
        return Done("/try")

    @route("POST", "/try/new", Access.AGENTS)
    def start_again(self, request: Request) -> Response:
        self._kept(request).clear()
        return Done("/try")

    @route("POST", "/try/teach")
    def teach(
        self,
        request: Request,
        account: Field = "",
        topic: Field = "",
        subject: Field = "",
        value: Field = "",
        text: Field = "",
        is_meant: Annotated[bool, Form()] = False,
    ) -> Response:
        """With no `topic`, `subject` is a question and `value` its saved answer."""
        by, account, talk = self.verdicts(request), self.account(account), self._talk(request)
        if topic:
            by.add(account, topic, subject, value, None, (None, None), is_meant=is_meant)
        else:
            by.save(account, Entry(subject, value))
        is_last = talk.turns and talk.account == account and talk.turns[-1][0] == text
        before = Talk(account, talk.turns[:-1] if is_last else ())
        self._say(request, before, text or (_question_on(topic, subject) if topic else subject))
        return Done("/try", "Added. This is what the bot says now.")

    def _say(self, request: Request, talk: Talk, text: str) -> None:
        state, now = talk.turns[-1][1].state if talk.turns else {}, self.settings.now()
        turn = self.ready().take_turn(talk.account, text, state, now)
        self._kept(request).keep(Talk(talk.account, (*talk.turns, (text, turn))[-TURNS_KEPT:]), now)

    def _missing(self, talk: Talk) -> tuple[str, str] | None:
        """The topic and subject of the fact that the last turn lacked, or else its question."""
        text, turn = talk.turns[-1] if talk.turns else ("", None)
        if (
            not turn
            or turn.decision is not Decision.HANDOFF
            or turn.reason in (*CONCERNS.values(), "spam")
        ):
            return None
        for question in turn.questions:
            found = self.assistant.look_up(talk.account, question, self.settings.now())
            if not isinstance(found, Fact) and (subject := subject_asked(question)):
                return question.topic, subject
        return "", text

    def _talk(self, request: Request) -> Talk:
        return self._kept(request).progress().result or Talk()

    def _kept(self, request: Request) -> Job[Talk]:
        return Job(self.store, f"chat of {person_of(request).name}", Talk)


def _question_on(topic: str, subject: str) -> str:
    mark = topic_named(topic).mark
    if mark not in prompts.CANONICAL:
        return f"{topic_named(topic).title}: {subject}?"
    return prompts.canonical(mark, "" if subject == "home" else subject)
