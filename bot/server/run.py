"""Starting and stopping everything that `serve` runs."""

import gc
import logging
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from functools import partial
from threading import Event, Thread

from bot.desk.delivery.outbox import send_next
from bot.desk.delivery.pauses import retry_tokens
from bot.desk.monitoring import log_failure
from bot.desk.turns.worker import work_next
from bot.dialogue.turn import Assistant
from bot.home.errors import UserError
from bot.home.live import Live
from bot.home.settings import Settings
from bot.meta.graph import open_graph
from bot.meta.send import send_text
from bot.proof.autonomy.standings import EarnedAutonomy
from bot.server.checks import check_settings
from bot.server.chores import Chores
from bot.server.listening import http_server, listen, on_signals
from bot.server.loops import Loop, repeating
from bot.server.routes import create_app
from bot.slack.client import check_tokens, open_client
from bot.slack.publisher import Publisher
from bot.slack.socket_mode import SocketMode
from knowledge.store.database import Store

__all__ = ["Service", "check_settings", "serve"]

logger = logging.getLogger(__name__)

# One sender is quick to notice a reply. The others matter when Meta is slow.
SENDERS_IDLE_SECONDS = (0.1, 0.5, 0.5, 0.5)
# Python's 5 ms would let each busy thread hold a webhook up that long at each of its steps.
SWITCH_SECONDS = 0.001
FOLLOW_SECONDS = 0.5
# So that a slow turn, or a slow shop, holds up no other customer.
WORKERS = 3


def serve(service: "Service") -> None:
    """Serve until SIGINT or SIGTERM, then stop the threads and return. Main thread only."""
    sys.setswitchinterval(SWITCH_SECONDS)
    with on_signals(service.stop):
        service.run()


class Service:
    """Takes its port at once. `run` blocks until another thread or a signal calls `stop`.

    When the settings change, all but the webhook and the assistant is started again.
    With `has_console`, a connection that is not set up does not stop it, since it is mended there.
    """

    def __init__(
        self,
        live: Live,
        store: Store,
        assistant: Assistant,
        *,
        host: str,
        port: int,
        has_console: bool = False,
    ) -> None:
        if not has_console:
            check_settings(live.settings)
        self._live, self._settings, self._store, self._assistant = (
            live,
            live.settings,
            store,
            assistant,
        )
        self._has_been_ready, self._is_strict = False, not has_console
        self._failed_start: Exception | None = None
        self._prepared: set[int] = set()
        self._listener = listen(host, port)
        self._host, self.port = host, self._listener.getsockname()[1]
        self._server = http_server(create_app(live, store, assistant))
        self._parts, self._stopping = ExitStack(), Event()
        self.beside: Callable[[Settings], AbstractContextManager[object]] = nullcontext

    def run(self) -> None:
        follower = Thread(target=self._follow_settings, name="settings", daemon=True)
        with self._listener, repeating(Loop("assistant", self._recover, 0.25)), self._parts:
            self._start()
            follower.start()
            mode = self._settings.brand.mode
            logger.info("Listening on %s port %d, in %s mode.", self._host, self.port, mode)
            try:
                self._server.run([self._listener])
            finally:
                self._stopping.set()
                follower.join()
        if self._failed_start:
            raise self._failed_start

    def _start(self) -> None:
        """Parts stop in the order that work flows through them, each after doing what waits."""
        settings, store, stack = self._settings, self._store, self._parts
        retry_tokens(store)
        stack.enter_context(self.beside(settings))
        try:
            self._start_slack(stack)
        except UserError as error:
            if self._is_strict:
                raise
            logger.error("Cards will wait in the console. %s", error)
        step = partial(
            send_next,
            store,
            settings,
            partial(send_text, stack.enter_context(open_graph()), settings),
        )
        senders = (Loop("outbox", step, idle) for idle in SENDERS_IDLE_SECONDS)
        stack.enter_context(repeating(*senders, drain=True))
        stack.enter_context(repeating(*[Loop("worker", self._work)] * WORKERS, drain=True))
        chores = Chores(store, settings, self._assistant)
        stack.enter_context(repeating(*chores.own_loops(), *chores.outside_loops()))

    def _follow_settings(self) -> None:
        while not self._stopping.wait(FOLLOW_SECONDS):
            if (settings := self._live.settings) is not self._settings:
                self._settings, self._is_strict = settings, False
                try:
                    self._parts.close()
                    self._start()
                except Exception as error:
                    log_failure("change of settings", error)
                    self._settings = settings.model_copy()  # so that it is tried again
                else:
                    logger.info("The settings have changed. The mode is %s.", settings.brand.mode)

    def stop(self) -> None:
        self._server.should_exit = True

    def _recover(self) -> None:
        """A failure of the first start ends the service. A later one is tried again."""
        try:
            self._assistant.recover()
        except Exception as error:
            if self._has_been_ready:
                raise
            self._failed_start = error
            self.stop()

    def _work(self) -> bool:
        """Messages wait for the first start, however long it takes."""
        if not self._has_been_ready and self._assistant.ready:
            self._has_been_ready = True
            gc.freeze()  # or each full collection holds the webhook up to walk all that was loaded
        is_current = self._live.settings is self._settings or self._stopping.is_set()
        return (
            self._has_been_ready
            and is_current
            and work_next(
                self._store,
                self._settings,
                self._assistant,
                EarnedAutonomy(self._settings),
                hurry=self._server.should_exit,
                prepared=self._prepared,
            )
        )

    def _start_slack(self, stack: ExitStack) -> None:
        env = self._settings.env
        if not (env.slack_app_token and env.slack_channel and (client := open_client(env))):
            logger.warning("Slack is not set up. Drafts will wait in the database.")
            return
        app_token = env.slack_app_token.get_secret_value()
        if not check_tokens(client, app_token):
            logger.warning("Slack cannot be reached. Cards will wait until it can.")
        publisher = Publisher(self._store, self._settings, client)
        stack.enter_context(repeating(Loop("card publisher", publisher.publish_next), drain=True))
        socket_mode = SocketMode(self._store, self._settings, self._assistant, client, app_token)
        stack.enter_context(closing(socket_mode))
        stack.enter_context(repeating(Loop("Slack connection", socket_mode.connect_if_needed)))
