"""Saved answers, and the proposals for more."""

from functools import cached_property
from typing import Annotated, Literal

from fastapi import Form, HTTPException, Request, Response

from bot.console.fresh import Fresh
from bot.console.routing import (
    CHANGED,
    Access,
    Done,
    Field,
    Section,
    Start,
    paged,
    route,
)
from bot.console.sections.catalogue import (
    FORM_SECONDS,
    PAGE_SECONDS,
    knowledge_stamp,
    what_followed,
)
from bot.curation.answers.listing import Answer, Standing, list_answers, ruled_lines
from bot.curation.ruling import Ruled
from bot.desk.cards.drafts import version_of
from knowledge.facts.lines import Status
from knowledge.history.accounts import account_names
from knowledge.statements.records import Origin
from knowledge.statements.values.types import write_value
from knowledge.topics.topic import Entry
from knowledge.words import words

PAGE_SIZE = 25


class Answers(Section):
    @route("GET", "/answers", Access.AGENTS)
    def listing(self, request: Request, start: Start = 0) -> Response:
        self.ready()
        found, is_current = self._fresh.get(PAGE_SECONDS)
        ranked = sorted(
            found or (),
            key=lambda a: (
                a.status is not Standing.PROPOSED,
                a.status is Standing.RETIRED,
                not a.doubt,
            ),
        )
        page = paged(request, ranked[start:], start, PAGE_SIZE)
        return self.show(
            request,
            "answers",
            page=page,
            version=_version,
            is_read=found is not None,
            poll=None if is_current else 1,
        )

    @route("POST", "/answers")
    def add(
        self, request: Request, question: Field = "", answer: Field = "", account: Field = ""
    ) -> Response:
        ruled = self.verdicts(request).save(self.account(account), Entry(question, answer))
        return self._done("Saved. It goes word for word to all who ask this.", ruled)

    @route("POST", "/answers/{answer_id}")
    def rule(
        self,
        request: Request,
        answer_id: str,
        action: Annotated[Literal["approve", "retire"], Form()],
        seen: Field = "",
        question: Field = "",
        answer: Field = "",
    ) -> Response:
        by, shown = self.verdicts(request), self._fresh.get(0)[0] or self._fresh.get(300)[0] or []
        if not (own := next((each for each in shown if each.id == answer_id), None)):
            raise HTTPException(409, CHANGED)
        ruled_now = {
            each.id: each for each in ruled_lines(self.settings, by.knowledge, own.account)
        }.get(own.id)
        was = ruled_now and (write_value(ruled_now.fact.value), ruled_now.status is Status.EXPIRED)
        is_outdated = was != (own.answer, own.status is Standing.RETIRED)
        if seen != _version(own) or (is_outdated and own.status is not Standing.PROPOSED):
            raise HTTPException(409, CHANGED)
        if action == "retire":
            return self._done(
                "It will not be sent.", by.save(own.account, own.entry, Origin.RETIRED)
            )
        ruled = by.save(own.account, Entry(question or own.question, answer))
        if words(ruled.ruling.subject) != words(own.question):
            by.save(own.account, own.entry, Origin.RETIRED)
        return self._done("Approved. It goes word for word to all who ask this.", ruled)

    @cached_property
    def _fresh(self) -> Fresh[list[Answer]]:
        def build() -> list[Answer]:
            knowledge = self.assistant.knowledge
            return [
                a
                for name in account_names(self.store)
                for a in list_answers(self.settings, knowledge, name)
            ]

        return Fresh(lambda: knowledge_stamp(self.assistant.knowledge, self.settings.now()), build)

    def _done(self, notice: str, ruled: Ruled) -> Response:
        self._fresh.get(FORM_SECONDS)
        return Done("/answers", f"{notice} {what_followed(ruled)}".strip())


def _version(answer: Answer) -> str:
    return version_of(f"{answer.status} {answer.answer}")
