"""The price sheet: searching it, one fact with its evidence, and agents' verdicts."""

from dataclasses import dataclass, field
from time import monotonic
from typing import Literal

from fastapi import APIRouter, HTTPException, Request, Response

from bot.console.guard import Field
from bot.console.jobs import Job
from bot.console.responses import Section, Start, go_to, paged, show, visit_of
from bot.console.visits import Notice
from bot.curation.ruling import Ruled, Verdicts
from bot.curation.sheet import line_reason, line_value
from bot.desk.delivery.replies import Remedy
from bot.dialogue.wording.facts import title_of
from bot.dialogue.wording.reports import source_of
from knowledge.facts.errors import VerdictError
from knowledge.facts.lines import Line, Status, line_with_id
from knowledge.history.accounts import account_names
from knowledge.history.derivation import Track
from knowledge.history.saved_sheets import load_sheet, stamp_of
from knowledge.history.sheets import price_sheet
from knowledge.topics.registry import topic_named
from knowledge.words import fold

PAGE_SIZE = 200
PATIENCE_SECONDS = 10
# On a busy desk the history can change faster than its sheet is settled and saved.
FRESH_SECONDS = 5
NO_SUCH_FACT = (
    "This is not a line of the price sheet. It may have been renamed or erased, or be a place "
    "that takes its value from a wider one. Search the sheet for it."
)


@dataclass(eq=False)
class Facts(Section):
    job: Job[list[Line]] = field(default_factory=Job)
    _is_awaited: bool = False

    def add_to(self, router: APIRouter) -> None:
        router.get("/facts")(self.sheet)
        router.get("/facts/{fact_id}")(self.fact)
        router.post("/facts/{fact_id}/{verdict}")(self.rule)

    def sheet(
        self, request: Request, q: str = "", status: str = "", account: str = "", start: Start = 0
    ) -> Response:
        if (lines := self._lines(PATIENCE_SECONDS)) is None:
            return self._progress(request)
        wanted = fold(q).split()
        found = [
            line
            for line in lines
            if status in ("", line.status) and account in ("", line.account)
            for text in [
                fold(f"{line.id} {line.subject} {title_of(line.fact.topic)} {line_value(line)}")
            ]
            if all(word in text for word in wanted)
        ]
        found.sort(key=lambda line: line.status is not Status.CONFLICTING)
        return show(
            request,
            "facts",
            page=paged(request, found[start:], start, PAGE_SIZE),
            q=q,
            status=status,
            account=account,
            statuses=list(Status),
            accounts=account_names(self.store),
            value_of=line_value,
        )

    def fact(self, request: Request, fact_id: str) -> Response:
        if (lines := self._lines(PATIENCE_SECONDS)) is None:
            return self._progress(request)
        line = _find(lines, fact_id)
        return show(
            request,
            "fact",
            line=line,
            value=line_value(line),
            reason=line_reason(line),
            hint=f"Give {topic_named(line.fact.topic).values.example}.",
            timeline=[(s.written, s, source_of(s)) for s in line.fact.timeline],
        )

    def rule(
        self,
        request: Request,
        fact_id: str,
        verdict: Literal["confirm", "correct", "retire"],
        seen: Field = "",
        value: Field = "",
        condition: Field = "",
    ) -> Response:
        line = _find(self._lines(None) or [], fact_id)
        by = Verdicts(self.settings, self.store, self.ready().knowledge, visit_of(request).name)
        condition = " ".join(condition.replace("\0", "").split())
        try:
            if seen != line_value(line):
                raise VerdictError("This fact has changed since you loaded it. Look at it again.")
            if verdict == "correct":
                is_kept = condition == (line.fact.condition or "")
                ruled = by.correct(line, value, None if is_kept else condition)
            else:
                ruled = by.confirm(line) if verdict == "confirm" else by.retire(line)
        except VerdictError as error:
            refusal = Notice(str(error), is_problem=True, typed=f"{value} {condition}".strip())
            return go_to(request, f"/facts/{line.id}", refusal)
        path = "/replies?corrected=true" if ruled.recalled else f"/facts/{line.id}"
        return go_to(request, path, Notice(_outcome(verdict, line, ruled)))

    def _lines(self, patience: float | None) -> list[Line] | None:
        """None while the sheet is being settled, or if that failed."""
        knowledge, now = self.ready().knowledge, self.settings.now()
        names, stamp = (
            account_names(self.store),
            stamp_of(knowledge.reader.version, knowledge.policy, knowledge.locales),
        )
        saved = [load_sheet(self.store, name, stamp, now) for name in names]
        if None not in saved:
            return [line for lines in saved for line in lines or ()]

        def settle(track: Track) -> list[Line]:
            return [line for name in names for line in price_sheet(knowledge, name, now, track)]

        if not self._is_awaited or monotonic() - self.job.ended > FRESH_SECONDS:
            self.job.start("Reading the history", settle)
            self.job.wait(patience)
        self._is_awaited = (job := self.job.snapshot()).is_running
        return job.result

    def _progress(self, request: Request) -> Response:
        text = "The history is being read. After the first time, only what is new is read."
        response = show(request, "waiting", title="Price sheet", text=text, job=self.job)
        response.headers.update({} if self.job.error else {"Refresh": "2"})
        return response


def _find(lines: list[Line], fact_id: str) -> Line:
    if line := line_with_id(lines, fact_id):
        return line
    raise HTTPException(404, NO_SUCH_FACT)


def _outcome(verdict: str, line: Line, ruled: Ruled) -> str:
    done = {"confirm": "confirmed at", "correct": "corrected to", "retire": "retired, at"}[verdict]
    parts = [f"{line.subject} is {done} {ruled.ruling.value}."]
    if ruled.revised:
        parts.append(f"Waiting drafts updated: {ruled.revised}.")
    if ruled.recalled:
        parts.append(f"Customers who were told the wrong value: {len(ruled.recalled)}.")
        waiting = sum(each.correction is Remedy.WAITING for each in ruled.recalled)
        parts.append(f"Corrections in the queue: {waiting}.")
    return " ".join(parts)
