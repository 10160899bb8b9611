"""The console's routes, and the server that has them on a port of their own."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

from fastapi import FastAPI
from starlette.middleware.sessions import SessionMiddleware

from bot.console.access.guard import guard
from bot.console.access.people import LIFETIME, cookie_key
from bot.console.access.presses import key_of
from bot.console.sections.answers import Answers
from bot.console.sections.catalogue import Catalogue
from bot.console.sections.chat import Chat
from bot.console.sections.connections import Connections
from bot.console.sections.customers import Customers
from bot.console.sections.history import Imports, Replays
from bot.console.sections.overview import Overview
from bot.console.sections.people import Logins, People
from bot.console.sections.queue import Queue, Replies
from bot.console.sections.setup import Preferences, Setup
from bot.dialogue.turn import Assistant
from bot.home.live import Live
from bot.server.listening import http_server
from knowledge.store.database import Store


@contextmanager
def serving_console(
    live: Live, store: Store, assistant: Assistant, listener: socket.socket
) -> Iterator[None]:
    server = http_server(create_console(live, store, assistant))
    thread = Thread(target=server.run, args=([listener],), name="console", daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.should_exit = True
        thread.join()


def create_console(live: Live, store: Store, assistant: Assistant) -> FastAPI:
    app, parts = FastAPI(openapi_url=None), (live, store, assistant)
    app.add_middleware(
        SessionMiddleware,
        secret_key=(key := cookie_key(store)),
        # Browsers share a host's cookies among its ports, and so among brands.
        session_cookie=f"dmdesk-{key_of(key)[:8]}",
        max_age=int(LIFETIME.total_seconds()),
    )
    app.middleware("http")(guard)
    catalogue = Catalogue(*parts)
    others = Logins, Overview, Answers, Queue, Replies, Customers, Chat, Imports, Replays
    for section in (
        catalogue,
        Setup(*parts, catalogue),
        *(each(*parts) for each in (*others, Preferences, Connections, People)),
    ):
        section.add_to(app)
    return app
