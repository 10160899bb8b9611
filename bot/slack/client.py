"""The Web API client, and whether Slack accepts our tokens."""

import logging
from collections.abc import Callable
from http.client import HTTPException

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from bot.errors import UserError

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 10
UNREACHABLE = (OSError, HTTPException)
TOKEN_REFUSALS = {
    "account_inactive",
    "invalid_auth",
    "invalid_token",
    "missing_scope",
    "not_allowed_token_type",
    "not_authed",
    "token_expired",
    "token_revoked",
}

# The SDK and Bolt log whole payloads and responses. They get this logger; we log the outcomes.
SILENT = logging.Logger("slack", level=logging.CRITICAL + 1)


def open_client(bot_token: str, api_url: str) -> WebClient:
    """A client that never retries by itself: the default handler can post a card twice."""
    return WebClient(
        bot_token, base_url=api_url, timeout=TIMEOUT_SECONDS, logger=SILENT, retry_handlers=[]
    )


def error_code(error: SlackApiError) -> str:
    """Slack's name for the error. Where the body was not JSON, the SDK puts text of its own."""
    code = str(error.response.get("error"))
    return code if code.isidentifier() else "unreadable_response"


def check_tokens(client: WebClient, app_token: str) -> None:
    """Raise `UserError` if Slack refuses a token. Slack being out of reach is no error."""
    try:
        _check(
            client.auth_test,
            "DMDESK_SLACK_BOT_TOKEN",
            "the Bot User OAuth Token (xoxb-...) from the Slack app's OAuth & Permissions page",
        )
        _check(
            lambda: client.apps_connections_open(app_token=app_token),
            "DMDESK_SLACK_APP_TOKEN",
            "an app-level token (xapp-...) with the connections:write scope, from the Slack "
            "app's Basic Information page",
        )
    except (SlackApiError, *UNREACHABLE):
        logger.warning("Slack cannot be reached. Cards will wait until it can.")


def _check(call: Callable[[], object], variable: str, right_token: str) -> None:
    try:
        call()
    except SlackApiError as error:
        if (code := error_code(error)) not in TOKEN_REFUSALS:
            raise
        raise UserError(f"Slack refused {variable} ({code}). Set it to {right_token}.") from None
