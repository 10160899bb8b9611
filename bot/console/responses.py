"""What every page of the console does: show itself, turn a page, or go on to another."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from bot.console.pages.rendering import render
from bot.console.visits import Notice, Visit
from bot.dialogue.turn import Assistant
from bot.home.settings import Settings
from knowledge.store.database import Store

Item = TypeVar("Item")
Start = Annotated[int, Query(ge=0, le=10**9)]


class Starting(Exception):
    """The page needs the assistant, which is not ready."""


@dataclass(eq=False)
class Section:
    """A group of routes."""

    settings: Settings
    store: Store
    assistant: Assistant

    def add_to(self, router: APIRouter) -> None:
        raise NotImplementedError

    def ready(self) -> Assistant:
        if not self.assistant.ready:
            raise Starting
        return self.assistant


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: Sequence[Item]
    first: int
    previous: str | None
    next: str | None


def paged(request: Request, rest: Sequence[Item], start: int, size: int) -> Page[Item]:
    """`rest` begins at `start`, and has more than `size` items if there is a next page."""

    def link(at: int) -> str:
        return f"?{request.url.include_query_params(start=max(0, at)).query}"

    following = link(start + size) if len(rest) > size else None
    return Page(rest[:size], start + 1, link(start - size) if start else None, following)


def visit_of(request: Request) -> Visit:
    return request.state.visit


def show(request: Request, template: str, **values: object) -> Response:
    visit = visit_of(request)
    common = {"visit": visit, "section": request.scope["path"].split("/")[1], "job": None}
    notice, visit.notice = visit.notice, None
    return HTMLResponse(render(template, notice=notice, **(common | values)))


def go_to(request: Request, path: str, notice: Notice | None = None) -> Response:
    visit_of(request).notice = notice
    return RedirectResponse(path, 303)
