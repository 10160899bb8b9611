"""The console's routes, and the server that has them on a port of their own."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from bot.console.chat import Chat
from bot.console.facts import Facts
from bot.console.guard import Guard, check_csrf
from bot.console.history import Imports, Replays
from bot.console.overview import Overview
from bot.console.queue import Queue, Replies
from bot.console.responses import Starting, show
from bot.dialogue.turn import Assistant
from bot.home.settings import Settings
from bot.server.listening import http_server
from knowledge.store.database import Store

SECTIONS = (Overview, Facts, Queue, Replies, Chat, Imports, Replays)


@contextmanager
def serving_console(
    settings: Settings, store: Store, assistant: Assistant, listener: socket.socket, password: str
) -> Iterator[None]:
    guard = Guard(password, listener.getsockname()[1])
    server = http_server(create_console(settings, store, assistant, guard))
    thread = Thread(target=server.run, args=([listener],), name="console", daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.should_exit = True
        thread.join()


def create_console(settings: Settings, store: Store, assistant: Assistant, guard: Guard) -> FastAPI:
    app, router = FastAPI(openapi_url=None), APIRouter(dependencies=[Depends(check_csrf)])
    app.middleware("http")(guard)
    app.get("/login")(guard.show_login)
    app.post("/login")(guard.log_in)
    router.post("/logout")(guard.log_out)
    for section in SECTIONS:
        section(settings, store, assistant).add_to(router)
    app.include_router(router)
    for error in (Starting, HTTPException, RequestValidationError):
        app.add_exception_handler(error, _explain)
    return app


def _explain(request: Request, error: Exception) -> Response:
    title, text, status = "That did not work", "The form or the address is not complete.", 400
    if isinstance(error, HTTPException):
        text, status = error.detail, error.status_code
    elif isinstance(error, Starting):
        title, text, status = "Starting", "Rasa and the reader are loading. One moment.", 503
    if not request.state.visit:
        return Response(text, status, media_type="text/plain")
    response = show(request, "waiting", title=title, text=text)
    response.status_code = status
    response.headers.update({"Refresh": "2"} if isinstance(error, Starting) else {})
    return response
