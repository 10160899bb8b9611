"""What every page and form has in common: a login, a role, one effect, and a refusal in words.

The page's script sends each form, and shows a refusal in its place, so nothing that was typed or
chosen is lost. Without the script, a form is answered by a redirect or a page.
"""

import secrets
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, Generic, TypeVar
from urllib.parse import urlencode

from fastapi import FastAPI, Form, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from fastapi.routing import APIRoute
from pydantic import AfterValidator
from starlette.exceptions import HTTPException as AnyHTTPException

from bot.console.access.guard import FROM_ELSEWHERE
from bot.console.access.people import Person, person_with
from bot.console.access.presses import earlier_outcome, end_press, key_of
from bot.console.pages.rendering import render
from bot.console.pages.wording import plain_words
from bot.curation.ruling import Verdicts
from bot.desk.cards.life import Refused
from bot.dialogue.turn import Assistant
from bot.home.errors import EXPECTED_ERRORS, UserError
from bot.home.live import Live
from bot.home.opening import zone_of
from bot.home.settings import Settings
from bot.meta.signature import matches
from knowledge.facts.errors import Improbable
from knowledge.history.accounts import account_names
from knowledge.store.database import Store

Item = TypeVar("Item")
Method = TypeVar("Method", bound=Callable[..., Any])
TIDY = AfterValidator(lambda text: text.replace("\0", "").replace("\r\n", "\n").strip())
Field = Annotated[str, Form(), TIDY]
Asked = Annotated[str, Query(max_length=500), TIDY]
Start = Annotated[int, Query(ge=0, le=10**9)]
BY_SCRIPT = "X-Console"
LEADS_ONLY = "Only a lead can do this."
CHANGED = "This has changed since you opened it. The page now shows how it stands."


class Access(StrEnum):
    ANYONE = "anyone"
    AGENTS = "agents"
    LEADS = "leads"


class Starting(Exception):
    """The assistant is needed, and is not ready."""


class Done(Response):
    """A form has worked: where to go, and what to say there. It holds no customer's words."""

    def __init__(self, path: str, notice: str = "") -> None:
        super().__init__()
        self.outcome = path, notice


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: Sequence[Item]
    first: int
    previous: str | None
    next: str | None


def route(method: str, path: str, access: Access = Access.LEADS) -> Callable[[Method], Method]:
    def mark(function: Method) -> Method:
        function.route = method, path, access  # type: ignore[attr-defined]
        return function

    return mark


@dataclass(eq=False)
class Section:
    """A group of routes, in the order in which they are defined."""

    live: Live
    store: Store
    assistant: Assistant

    @property
    def settings(self) -> Settings:
        return self.live.settings

    def ready(self) -> Assistant:
        if not self.assistant.ready:
            raise Starting
        return self.assistant

    def verdicts(self, request: Request) -> Verdicts:
        return Verdicts(self.settings, self.store, self.ready().knowledge, person_of(request).name)

    def accounts(self) -> list[str]:
        """Those with an inbox come first."""
        brand = self.settings.brand
        others = sorted({*account_names(self.store), *brand.shop})
        return list(dict.fromkeys([*(each.name for each in brand.accounts), *others]))

    def account(self, named: str) -> str:
        """The one that a form names, or the only one."""
        known = self.accounts()
        if named in known or (named and not known):
            return named
        if len(known) != 1:
            raise UserError("Choose the account." if known else "Give the account a name.")
        return known[0]

    def show(
        self, request: Request, template: str, status: int = 200, /, **values: object
    ) -> Response:
        is_a_poll = request.headers.get(BY_SCRIPT) == "poll"
        common = {
            "person": getattr(request.state, "person", None),
            "csrf": request.session.get("csrf", ""),
            "once": secrets.token_urlsafe(12),
            "notice": None
            if is_a_poll or "notice" not in request.session
            else request.session.pop("notice"),
            "section": request.scope["path"].split("/")[1],
            "zone": zone_of(self.settings, self.store),
            "accounts": self.accounts(),
            "poll": None,
        }
        return HTMLResponse(render(template, **(common | values)), status)

    def add_to(self, app: FastAPI) -> None:
        for name, function in vars(type(self)).items():
            if marked := getattr(function, "route", None):
                method, path, access = marked
                own = type("Route", (_Route,), {"section": self, "access": access})
                app.router.add_api_route(
                    path, getattr(self, name), methods=[method], route_class_override=own
                )


def person_of(request: Request) -> Person:
    return request.state.person


def paged(request: Request, rest: Sequence[Item], start: int, size: int) -> Page[Item]:
    """`rest` begins at `start`, and has more than `size` items if there is a next page."""

    def link(at: int) -> str:
        return f"?{request.url.include_query_params(start=max(0, at)).query}"

    following = link(start + size) if len(rest) > size else None
    return Page(rest[:size], start + 1, link(start - size) if start else None, following)


def download(text: str, name: str, media_type: str) -> Response:
    return Response(
        text,
        media_type=media_type,
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


class _Route(APIRoute):
    section: Section
    access: Access

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        proceed = super().get_route_handler()

        async def handle(request: Request) -> Response:
            try:
                if refusal := await run_in_threadpool(self._admit, request):
                    return refusal
                if request.method == "GET" or self.access is Access.ANYONE:
                    return _answer(request, await proceed(request))
                return _answer(request, await self._once(request, proceed))
            except (
                *EXPECTED_ERRORS,
                Refused,
                Starting,
                AnyHTTPException,
                RequestValidationError,
            ) as error:
                return await run_in_threadpool(self._refuse, request, error)

        return handle

    def _admit(self, request: Request) -> Response | None:
        store, token = self.section.store, request.session.get("login", "")
        request.state.person = person = person_with(store, self.section.settings, token)
        if self.access is not Access.ANYONE and not person:
            if BY_SCRIPT in request.headers:
                return JSONResponse({"login": True}, 401)
            back = urlencode({"next": str(request.url.replace(scheme="", netloc=""))})
            return RedirectResponse(
                "/login?" + ("expired=true" if request.method == "POST" else back), 303
            )
        if self.access is Access.LEADS and not (person and person.is_lead):
            raise HTTPException(403, LEADS_ONLY)
        return None

    async def _once(
        self, request: Request, proceed: Callable[[Request], Coroutine[Any, Any, Response]]
    ) -> Response:
        form, store = await request.form(), self.section.store
        if not matches(str(form.get("csrf", "")), request.session["csrf"]):
            raise HTTPException(403, FROM_ELSEWHERE)
        if not form.get("once"):
            return await proceed(request)
        fields = [(name, getattr(value, "filename", value)) for name, value in form.multi_items()]
        key, outcome = key_of(request.session["login"], request.url.path, fields), None
        if earlier := await run_in_threadpool(earlier_outcome, store, key):
            return Done(*earlier)
        try:
            response = await proceed(request)
            outcome = response.outcome if isinstance(response, Done) else None
            return response
        finally:
            await run_in_threadpool(end_press, store, key, outcome)

    def _refuse(self, request: Request, error: Exception) -> Response:
        title, text, status = "That did not work", str(error), 422
        if isinstance(error, AnyHTTPException):
            text, status = error.detail, error.status_code
        elif isinstance(error, RequestValidationError):
            text, status = "The form or the address is not complete.", 400
        elif isinstance(error, Starting):
            title, text, status = (
                "Starting",
                "The bot is starting. The first start takes some minutes.",
                503,
            )
        if request.method == "POST" and BY_SCRIPT in request.headers:
            return JSONResponse(
                {"problem": plain_words(text), "asks": isinstance(error, Improbable)}, status
            )
        poll = 1 if isinstance(error, Starting) else None
        return self.section.show(request, "waiting", status, title=title, text=text, poll=poll)


def _answer(request: Request, response: Response) -> Response:
    if not isinstance(response, Done):
        return response
    path, notice = response.outcome
    if BY_SCRIPT in request.headers:
        return JSONResponse(
            {"path": path, "notice": plain_words(notice), "csrf": request.session.get("csrf")}
        )
    if notice:
        request.session["notice"] = notice[:1000]
    return RedirectResponse(path, 303)
