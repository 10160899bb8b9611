"""Try it: a chat that sends and stores nothing."""

from fastapi import APIRouter, Request, Response

from bot.console.guard import Field
from bot.console.responses import Section, go_to, show, visit_of
from knowledge.history.accounts import account_names


class Chat(Section):
    def add_to(self, router: APIRouter) -> None:
        router.get("/try")(self.chat)
        router.post("/try")(self.ask)
        router.post("/try/new")(self.start_again)

    def chat(self, request: Request) -> Response:
        self.ready()
        return show(request, "try", accounts=account_names(self.store))

    def ask(self, request: Request, text: Field = "", account: Field = "") -> Response:
        visit, known = visit_of(request), account_names(self.store)
        account = account if account in known else next(iter(known), "")
        if account != visit.account:
            visit.account = account
            visit.chat.clear()
        state, text = visit.chat[-1][1].state if visit.chat else {}, text.replace("\0", "")
        visit.chat.append((text, self.ready().take_turn(account, text, state, self.settings.now())))
        return go_to(request, "/try")

    def start_again(self, request: Request) -> Response:
        visit_of(request).chat.clear()
        return go_to(request, "/try")
