"""The Socket Mode connection over which clicks arrive."""

import logging
from concurrent.futures import ThreadPoolExecutor

from slack_bolt import App
from slack_bolt.adapter.socket_mode import SocketModeHandler

from bot.slack.buttons import Buttons
from bot.slack.client import SILENT

logger = logging.getLogger(__name__)


class SocketMode:
    def __init__(self, buttons: Buttons, app_token: str) -> None:
        self._listeners = ThreadPoolExecutor(max_workers=5, thread_name_prefix="slack listener")
        app = App(
            name="slack_bolt.desk",  # names the logger that Bolt silences
            client=buttons.client,
            logger=SILENT,
            listener_executor=self._listeners,
            token_verification_enabled=False,  # it would make the start depend on Slack
        )
        buttons.register(app)
        self._socket = SocketModeHandler(app, app_token).client

    def connect_if_needed(self) -> None:
        """Called again and again, as the SDK reconnects only once it has had a first address."""
        if self._socket.is_connected():
            return
        self._socket.connect_to_new_endpoint()
        if not self._socket.is_connected():
            raise ConnectionError("Slack did not accept the WebSocket.")
        logger.info("Connected to Slack.")

    def close(self) -> None:
        self._socket.close()
        self._listeners.shutdown()
