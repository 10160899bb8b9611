"""Starting and stopping everything that `serve` runs."""

import logging
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial

import uvicorn

from bot.desk.outbox import send_next
from bot.desk.worker import work_next
from bot.dialogue.turn import Assistant
from bot.errors import UserError
from bot.meta.send import open_graph, send_text
from bot.server.checks import check_settings
from bot.server.loops import Step, repeating
from bot.server.routes import create_app
from bot.settings import Settings
from bot.slack.buttons import Buttons
from bot.slack.client import check_tokens, open_client
from bot.slack.publisher import Publisher
from bot.slack.socket_mode import SocketMode
from knowledge.store.database import Store

__all__ = ["Service", "check_settings", "serve"]

logger = logging.getLogger(__name__)

REQUEST_DRAIN_SECONDS = 5


def serve(settings: Settings, store: Store, assistant: Assistant, *, host: str, port: int) -> None:
    """Serve until SIGINT or SIGTERM, then stop the threads and return. Main thread only."""
    service = Service(settings, store, assistant, host=host, port=port)
    with _on_signals(service.stop):
        service.run()


class Service:
    """Takes its port at once. `run` blocks until another thread or a signal calls `stop`."""

    def __init__(
        self, settings: Settings, store: Store, assistant: Assistant, *, host: str, port: int
    ) -> None:
        check_settings(settings)
        self._settings, self._store, self._assistant = settings, store, assistant
        self._has_been_ready = False
        self._listener = _listen(host, port)
        self._host, self.port = host, self._listener.getsockname()[1]
        config = uvicorn.Config(
            create_app(settings, store, assistant),
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="warning",
            access_log=False,  # it would print the verify token
            timeout_graceful_shutdown=REQUEST_DRAIN_SECONDS,
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        with self._listener, ExitStack() as stack:
            graph = stack.enter_context(open_graph(self._settings.env.meta_graph_url))
            send = partial(send_next, self._store, self._settings, partial(send_text, graph))
            with repeating({"worker": self._work, "outbox": send, **self._slack_steps(stack)}):
                mode = self._settings.brand.mode
                logger.info("Listening on %s port %d, in %s mode.", self._host, self.port, mode)
                self._server.run([self._listener])

    def stop(self) -> None:
        self._server.should_exit = True

    def _work(self) -> bool:
        """Messages wait for the first start only. After it, a broken assistant hands off."""
        self._has_been_ready = self._has_been_ready or self._assistant.ready
        return self._has_been_ready and work_next(self._store, self._settings, self._assistant)

    def _slack_steps(self, stack: ExitStack) -> dict[str, Step]:
        env = self._settings.env
        if not (env.slack_bot_token and env.slack_app_token and env.slack_channel):
            logger.warning("Slack is not set up. Drafts will wait in the database.")
            return {}
        client = open_client(env.slack_bot_token.get_secret_value(), env.slack_api_url)
        app_token = env.slack_app_token.get_secret_value()
        check_tokens(client, app_token)
        buttons = Buttons(self._store, self._settings, client)
        socket_mode = stack.enter_context(closing(SocketMode(buttons, app_token)))
        publisher = Publisher(self._store, self._settings, client, env.slack_channel)
        return {
            "Slack connection": socket_mode.connect_if_needed,
            "card publisher": publisher.publish_next,
        }


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise UserError(
            f"Cannot listen on {host} port {port}: {error}. Choose another --port or --host."
        ) from error


@contextmanager
def _on_signals(stop: Callable[[], None]) -> Iterator[None]:
    """Uvicorn raises the signal again once it has stopped. These handlers absorb that too."""
    numbers = (signal.SIGINT, signal.SIGTERM)
    previous = {number: signal.signal(number, lambda *_: stop()) for number in numbers}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
