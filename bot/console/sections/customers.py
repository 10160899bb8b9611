"""A customer's history, with its export and its erasure."""

import json
from dataclasses import asdict
from datetime import datetime

from fastapi import HTTPException, Request, Response

from bot.console.routing import (
    Access,
    Asked,
    Done,
    Field,
    Section,
    download,
    person_of,
    route,
)
from bot.curation.erasing import describe_loss, erase, finish_erasures, losses_for
from bot.desk.privacy.export import as_text, data_of
from bot.desk.privacy.finding import Found, Match, find_customers
from bot.home.opening import zone_of


class Customers(Section):
    @route("GET", "/customers", Access.AGENTS)
    def search(self, request: Request, q: Asked = "", match: Asked = "") -> Response:
        found = find_customers(self.store, self.settings, q)
        sure = [each for each in found if each.found_by is Found.ID]
        chosen = [each for each in found if each.id == match] or (sure if len(found) == 1 else [])
        if not chosen:
            return self.show(request, "desk/customers", q=q, found=found)
        data = data_of(self.store, self.settings, chosen[0].holding)
        return self.show(request, "desk/customer", q=q, match=chosen[0], data=data)

    @route("GET", "/customers/export")
    def export(self, q: Asked = "", match: Asked = "", as_json: bool = False) -> Response:
        data = data_of(self.store, self.settings, (own := self._match(q, match)).holding)
        if as_json:
            text = json.dumps(
                asdict(data), default=datetime.isoformat, indent=2, ensure_ascii=False
            )
            return download(text, f"customer-{own.id}.json", "application/json")
        lines = as_text(data, zone_of(self.settings, self.store))
        return download("\n".join(lines) + "\n", f"customer-{own.id}.txt", "text/plain")

    @route("GET", "/customers/erase")
    def confirm(self, request: Request, q: Asked = "", match: Asked = "") -> Response:
        own = self._match(q, match)
        losses = map(describe_loss, losses_for(self.settings, self.ready().knowledge, [own]))
        return self.show(request, "desk/erase", q=q, match=own, losses=list(losses))

    @route("POST", "/customers/erase")
    def forget(self, request: Request, q: Field = "", match: Field = "") -> Response:
        knowledge = self.ready().knowledge
        erase(self.settings, knowledge, [self._match(q, match)], person_of(request).name)
        finish_erasures(self.store, self.settings, lambda: knowledge)
        return Done(
            "/customers", "The customer is erased, here and in the backups. Slack's cards follow."
        )

    def _match(self, words: str, chosen: str) -> Match:
        found = (
            each for each in find_customers(self.store, self.settings, words) if each.id == chosen
        )
        if not (own := next(found, None)):
            raise HTTPException(404, "Nothing is held about this customer any more.")
        return own
