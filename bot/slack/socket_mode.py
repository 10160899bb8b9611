"""The Socket Mode connection over which clicks and commands arrive."""

import logging

from slack_bolt import App
from slack_bolt.adapter.socket_mode import SocketModeHandler
from slack_sdk import WebClient

from bot.desk.monitoring import log_failure
from bot.dialogue.turn import Assistant
from bot.home.settings import Settings
from bot.slack.agents import Members
from bot.slack.buttons import Buttons
from bot.slack.client import SILENT
from bot.slack.commands import Commands
from knowledge.store.database import Store

logger = logging.getLogger(__name__)


class SocketMode:
    def __init__(
        self,
        store: Store,
        settings: Settings,
        assistant: Assistant,
        client: WebClient,
        app_token: str,
    ) -> None:
        app = App(
            name="slack_bolt.desk",  # names the logger that Bolt silences
            client=client,
            logger=SILENT,
            process_before_response=True,  # what a crash loses is then not acknowledged
            token_verification_enabled=False,  # it would make the start depend on Slack
        )
        members = Members(settings, client)
        Buttons(store, settings, client, members, assistant).register(app)
        Commands(store, settings, client, members).register(app)
        app.error(lambda error: log_failure("Slack listener", error))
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
