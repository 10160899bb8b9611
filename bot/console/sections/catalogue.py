"""The catalogue: looking through it, and ruling on it."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from itertools import islice
from typing import Annotated, Literal

from fastapi import Form, HTTPException, Request, Response
from sqlalchemy import select

from bot.console.fresh import Fresh
from bot.console.routing import (
    CHANGED,
    Access,
    Asked,
    Done,
    Field,
    Section,
    Start,
    download,
    paged,
    route,
)
from bot.curation.catalogue import (
    LATELY,
    Item,
    State,
    askers,
    items_of,
    posts_showing,
    search_terms,
    state_of,
    version_of_lines,
)
from bot.curation.ruling import Added, Ruled, Verdicts
from bot.curation.spreadsheet import write_csv
from bot.desk.delivery.replies import Remedy
from bot.home.errors import UserError
from bot.home.opening import zone_of
from bot.proof.activity import gaps_between
from bot.proof.gaps import Gap
from knowledge.facts import verdicts
from knowledge.facts.lines import Line, fact_id
from knowledge.history.accounts import account_names
from knowledge.history.lookup import Knowledge
from knowledge.history.sheets import price_sheet
from knowledge.statements.records import PRICE, Origin
from knowledge.statements.values.types import write_value
from knowledge.store.tables import AccountRow, SheetRow
from knowledge.topics.findings import Reason
from knowledge.topics.registry import all_topics
from knowledge.words import fold

PAGE_SIZE, NAMES_OFFERED, GAPS_LISTED = 50, 300, 5
PAGE_SECONDS, FORM_SECONDS = 0.4, 3
NO_SUCH_FACT = (
    "This is not in the catalogue. It may have been renamed or erased, or be a place that takes "
    "its value from a wider one. Search the catalogue for it."
)
ENDED = (State.EXPIRED, State.RETIRED, State.COMING)
Flag = Annotated[bool, Form()]


@dataclass(frozen=True)
class Sheet:
    items: list[Item]
    by_id: dict[str, tuple[Item, Line]]

    def find(self, fact_id: str) -> tuple[Item, Line]:
        if fact_id not in self.by_id:
            raise HTTPException(404, NO_SUCH_FACT)
        return self.by_id[fact_id]


class Catalogue(Section):
    @route("GET", "/facts", Access.AGENTS)
    def listing(
        self,
        request: Request,
        q: Asked = "",
        status: Asked = "",
        account: Asked = "",
        start: Start = 0,
    ) -> Response:
        sheet, is_current = self.sheet(PAGE_SECONDS)
        terms, lately = search_terms(q), askers(self.store, self.settings)
        asked = {
            each: each.times + sum(lately.get(own, 0) for own in each.subjects)
            for each in (sheet.items if sheet else ())
            if account in ("", each.account) and _is_in(each, status.lower()) and each.has(terms)
        }
        found = sorted(asked, key=lambda each: (not each.state.needs_her, -asked[each]))
        now = self.settings.now()
        gaps = gaps_between(self.store, self.settings, now - LATELY, now + timedelta(1))
        missing = [each for each in gaps if each.subject and each.reason is Reason.NEVER_STATED]
        return self.show(
            request,
            "catalogue/list",
            page=paged(request, found[start:], start, PAGE_SIZE),
            asked=asked,
            needed=sum(each.state.needs_her for each in found),
            gaps=[each for each in missing if self._is_open(each, sheet)][
                : GAPS_LISTED * (not (q or status or start))
            ],
            filters={"q": q, "status": status, "account": account},
            states=list(State),
            version=version_of_lines,
            is_read=bool(sheet),
            poll=None if is_current else 1,
        )

    @route("GET", "/facts/sheet.csv")
    def spreadsheet(self) -> Response:
        lines = [line for item in self._current().items for line in item.lines]
        write_csv(lines, file := io.StringIO())
        return download("\ufeff" + file.getvalue(), "catalogue.csv", "text/csv")

    @route("GET", "/facts/new")
    def new(self, request: Request) -> Response:
        return self.show(
            request, "catalogue/new", topics=[t for t in all_topics().values() if t.mentions]
        )

    @route("POST", "/facts/new")
    def add(
        self,
        request: Request,
        topic: Field = PRICE,
        subject: Field = "",
        variant: Field = "",
        value: Field = "",
        condition: Field = "",
        since: Field = "",
        until: Field = "",
        account: Field = "",
        is_meant: Flag = False,
    ) -> Response:
        subject, dates = (
            f"{subject} ({variant})" if variant else subject,
            (since or None, until or None),
        )
        added = self.verdicts(request).add(
            self.account(account), topic, subject, value, condition, dates, is_meant=is_meant
        )
        shop = " Your shop gives this too, and holds again from its next read." * added.is_in_shop
        return self._done(
            added.lines[:1], f"Added {subject}: {added.rulings[0].value}. {added.note}{shop}"
        )

    @route("POST", "/facts/sale")
    def sale(
        self,
        request: Request,
        reduction: Field = "",
        product: Field = "",
        since: Field = "",
        until: Field = "",
        account: Field = "",
    ) -> Response:
        products, dates = [product] * bool(product), (since or None, until or None)
        added = self.verdicts(request).sale(
            self.account(account), _percent(reduction), products, dates
        )
        return self._done(
            added.lines[:1] * bool(product), self._sale_set(added, product or "everything")
        )

    @route("POST", "/facts/many")
    def many(
        self,
        request: Request,
        action: Annotated[Literal["confirm", "retire", "merge", "sale"], Form()],
        chosen: Annotated[list[str], Form(default_factory=list, max_length=PAGE_SIZE)],
        reduction: Field = "",
        until: Field = "",
    ) -> Response:
        by, sheet = self.verdicts(request), self._current()
        items = [
            _as_seen(sheet.find(each.partition(":")[0])[0], each.partition(":")[2])
            for each in chosen
        ]
        if len(items) < 1 + (action == "merge"):
            raise UserError(
                "Tick two or more products first." if action == "merge" else "Tick some rows first."
            )
        if action == "merge":
            first, *others = items
            for other in others:
                verdicts.merge(first.lines[0], other.lines[0])
            for other in others:
                by.merge(first.lines[0], other.lines[0])
            return self._done(first.lines, f"They are now one product, {first.name}.")
        if action == "sale":
            if len({each.account for each in items}) > 1 or not all(
                each.is_product for each in items
            ):
                raise UserError("A sale is on products of one account. Untick the other rows.")
            added = by.sale(
                items[0].account,
                _percent(reduction),
                [i.name for i in items],
                (None, until or None),
            )
            return self._done([], self._sale_set(added, f"{len(items)} products"))
        lines = [
            line
            for each in items
            for line in each.lines
            if action == "retire" or state_of(line) not in ENDED
        ]
        if not lines:
            raise UserError("These have ended. Open each one to give it a value again.")
        ruled = by.rule_on_all(lines, verdicts.confirm if action == "confirm" else verdicts.retire)
        return self._done(
            [], f"{'Confirmed' if action == 'confirm' else 'Retired'}: {len(items)}.", ruled
        )

    @route("GET", "/facts/{fact_id}", Access.AGENTS)
    def item(self, request: Request, fact_id: str) -> Response:
        sheet, is_current = self.sheet(PAGE_SECONDS)
        if not (sheet and (is_current or fact_id in sheet.by_id)):
            text = "The catalogue is being brought up to date."
            return self.show(request, "waiting", title="Catalogue", text=text, poll=1)
        item, _ = sheet.find(fact_id)
        others = (
            i.name
            for i in sheet.items
            if i.is_product and i.account == item.account and i is not item
        )
        return self.show(
            request,
            "catalogue/item",
            item=item,
            others=list(islice(others, NAMES_OFFERED)),
            posts=posts_showing(self.store, item),
            version=version_of_lines,
            poll=None if is_current else 1,
        )

    @route("POST", "/facts/{fact_id}/rule")
    def rule(
        self,
        request: Request,
        fact_id: str,
        action: Annotated[Literal["confirm", "retire"], Form()],
        seen: Field = "",
        value: Field = "",
        condition: Field = "",
        until: Field = "",
        is_meant: Flag = False,
    ) -> Response:
        by, line = self._line(request, fact_id)
        if seen != version_of_lines([line]):
            raise HTTPException(409, CHANGED)
        condition, fact = " ".join(condition.split()), line.regular
        is_same_condition = condition == (fact.condition or "")
        if action == "retire":
            ruled, done = by.retire(line), "is retired"
        elif value in ("", write_value(fact.value)) and is_same_condition and not until:
            ruled, done = by.confirm(line), f"is confirmed at {write_value(fact.value)}"
        else:
            given = (
                value or write_value(fact.value),
                None if is_same_condition else condition,
                until or None,
            )
            ruled = by.correct(line, *given, is_meant=is_meant)
            done = f"is now {ruled.ruling.value}"
        shop = " Your shop holds again from its next read, so change it there too."
        return self._done(
            [line],
            f"{line.subject} {done}.{shop * (fact.evidence[0].origin is Origin.SHOP)}",
            ruled,
        )

    @route("POST", "/facts/{fact_id}/name")
    def name(self, request: Request, fact_id: str, name: Field = "") -> Response:
        by, line = self._line(request, fact_id)
        by.add_name(line, name)
        return self._done([line], f"{line.fact.subject} is now also known as {name}.")

    @route("POST", "/facts/{fact_id}/split")
    def split(self, request: Request, fact_id: str, name: Field = "") -> Response:
        by, line = self._line(request, fact_id)
        by.split(line, name)
        return self._done([line], f"{name} is now a product of its own.")

    @route("POST", "/facts/{fact_id}/merge")
    def merge(self, request: Request, fact_id: str, name: Field = "") -> Response:
        by, line = self._line(request, fact_id)
        own = (i for i in self._current().items if i.is_product and i.account == line.account)
        if not (other := next((each for each in own if fold(each.name) == fold(name)), None)):
            raise UserError(
                f"There is no product called {name}. Give its name as the catalogue has it."
            )
        by.merge(line, other.lines[0])
        return self._done([line], f"{other.name} and {line.fact.subject} are now one product.")

    def sheet(self, patience: float) -> tuple[Sheet | None, bool]:
        self.ready()
        return self._fresh.get(patience)

    @cached_property
    def _fresh(self) -> Fresh[Sheet]:
        return Fresh(
            lambda: knowledge_stamp(self.assistant.knowledge, self.settings.now()), self._build
        )

    def _build(self) -> Sheet:
        knowledge, now = self.assistant.knowledge, self.settings.now()
        items = items_of(
            n for name in account_names(self.store) for n in price_sheet(knowledge, name, now)
        )
        by_id: dict[str, tuple[Item, Line]] = {}
        for item in items:
            item.has([])
            by_id |= {id_: (item, line) for line in item.lines for id_ in ids_of(line)}
            _ = item.state, item.times, item.subjects
        return Sheet(items, by_id)

    def _current(self) -> Sheet:
        sheet, is_current = self.sheet(300)
        if not (sheet and is_current):
            raise UserError("The history is still being read. Try again in a few minutes.")
        return sheet

    def _line(self, request: Request, fact_id: str) -> tuple[Verdicts, Line]:
        by, (sheet, _) = self.verdicts(request), self.sheet(0)
        known = sheet.by_id.get(fact_id) if sheet else None
        return by, (known and by.as_it_stands(known[1])) or self._current().find(fact_id)[1]

    def _is_open(self, gap: Gap, sheet: Sheet | None) -> bool:
        return not (
            sheet and fact_id(gap.account, gap.topic or "", gap.subject or "") in sheet.by_id
        )

    def _sale_set(self, added: Added, about: str) -> str:
        ruling, zone = added.rulings[0], zone_of(self.settings, self.store)
        until = f", until {ruling.ends.astimezone(zone):%d %b %H:%M}" if ruling.ends else ""
        return f"{ruling.value} {about}{until}."

    def _done(self, lines: Sequence[Line], notice: str, ruled: Ruled | None = None) -> Response:
        sheet, is_current = self.sheet(FORM_SECONDS)
        is_there = lines and sheet and (lines[0].id in sheet.by_id or not is_current)
        return Done(
            f"/facts/{lines[0].id}" if is_there else "/facts",
            f"{notice} {what_followed(ruled)}".strip(),
        )


def knowledge_stamp(knowledge: Knowledge, now: datetime) -> object:
    """A saved sheet is deleted by any change, and ends when time alone may alter it."""
    with knowledge.store.read() as session:
        revisions = session.execute(
            select(AccountRow.name, AccountRow.revision).order_by(AccountRow.name)
        ).all()
        ended = session.scalars(
            select(SheetRow.valid_until).where(SheetRow.valid_until <= now)
        ).all()
    return revisions, ended, knowledge.policy, knowledge.locales


def what_followed(ruled: Ruled | None) -> str:
    parts = [f"Waiting drafts updated: {ruled.revised}."] if ruled and ruled.revised else []
    if ruled and ruled.recalled:
        waiting = sum(each.correction is Remedy.WAITING for each in ruled.recalled)
        parts.append(
            f"Customers who were told another value: {len(ruled.recalled)} "
            "(`dmdesk replies --corrected`)."
        )
        parts.append(f"Corrections in the queue: {waiting}.")
    return " ".join(parts)


def ids_of(line: Line) -> set[str]:
    return {line.id, *line.kept_ids, fact_id(line.account, line.fact.topic, line.subject)}


def _is_in(item: Item, status: str) -> bool:
    return item.state.needs_her if status == "needed" else status in ("", item.state.lower())


def _as_seen(item: Item, seen: str) -> Item:
    if seen != version_of_lines(item.lines):
        raise HTTPException(409, f"{item.name}: {CHANGED}")
    return item


def _percent(typed: str) -> str:
    return typed if "%" in typed else f"{typed}%"
