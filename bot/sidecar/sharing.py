"""A running `serve` takes turns for `ask` and `chat`, which then need not start Rasa themselves.

They meet at a Unix socket in the user's cache. It is named after the home, its settings, the reader
and the code of the look-up, so a `serve` that started with others is not asked. Nothing is stored
or sent to a customer.
"""

import hashlib
import logging
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from socketserver import StreamRequestHandler, ThreadingUnixStreamServer
from threading import Thread

from pydantic import TypeAdapter

from bot.desk.monitoring import log_failure
from bot.dialogue.turn import Assistant, DialogueState, Turn
from bot.home.errors import UserError
from bot.home.opening import sheet_stamp
from bot.home.settings import Settings
from knowledge.store.database import Store

logger = logging.getLogger(__name__)

TakeTurn = Callable[[str, str, DialogueState, datetime], Turn]

REQUEST = TypeAdapter(tuple[str, str, DialogueState, datetime])
TURN = TypeAdapter(Turn)
READY = b"ready\n"


@contextmanager
def sharing(settings: Settings, assistant: Assistant) -> Iterator[None]:
    class Handler(StreamRequestHandler):
        def handle(self) -> None:
            try:
                self.wfile.write(READY if assistant.ready else b"\n")
                for line in self.rfile:
                    turn = assistant.take_turn(*REQUEST.validate_json(line))
                    self.wfile.write(TURN.dump_json(turn) + b"\n")
            except Exception as error:
                log_failure("turn for `ask`", error)

    path = _socket_path(settings)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        server = ThreadingUnixStreamServer(str(path), Handler)
    except OSError as error:
        logger.warning("`ask` cannot use this process: %s", error)
        yield
        return
    with server:
        server.daemon_threads = True
        Thread(target=server.serve_forever, name="sharing", daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()


@contextmanager
def turns(settings: Settings, store: Store) -> Iterator[TakeTurn]:
    """From a `serve` that is ready, or else from an assistant of our own."""
    with socket.socket(socket.AF_UNIX) as connection, connection.makefile("rb") as replies:

        def take_turn(account: str, text: str, state: DialogueState, now: datetime) -> Turn:
            request = account, text.encode(errors="replace").decode(), state, now
            with suppress(OSError):
                connection.sendall(REQUEST.dump_json(request) + b"\n")
                if reply := replies.readline():
                    return TURN.validate_json(reply)
            raise UserError("`dmdesk serve` stopped answering. See its log, or run this again.")

        is_served = False
        with suppress(OSError):
            connection.connect(str(_socket_path(settings)))
            is_served = replies.readline() == READY
        if is_served:
            yield take_turn
            return
    from bot.sidecar.assistant import open_assistant

    with open_assistant(settings, store) as assistant:
        yield assistant.take_turn


def _socket_path(settings: Settings) -> Path:
    url = settings.env.database_url and settings.env.database_url.get_secret_value()
    identity = f"{settings.env.home.resolve()} {url} {settings.brand.model_dump_json()}"
    identity += sheet_stamp(settings)
    return settings.env.cache / "sockets" / hashlib.sha256(identity.encode()).hexdigest()[:16]
