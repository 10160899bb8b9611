"""The Web API client, and whether Slack accepts our tokens and channels."""

import logging
from collections.abc import Callable
from http.client import HTTPException

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from bot.home.errors import UserError
from bot.home.settings import Environment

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


def open_client(env: Environment) -> WebClient | None:
    """A client that never retries by itself: the default handler can post a card twice."""
    if not env.slack_bot_token:
        return None
    bot_token, api_url = env.slack_bot_token.get_secret_value(), env.slack_api_url
    return WebClient(
        bot_token, base_url=api_url, timeout=TIMEOUT_SECONDS, logger=SILENT, retry_handlers=[]
    )


def error_code(error: SlackApiError) -> str:
    """Slack's name for the error. Where the body was not JSON, the SDK puts text of its own."""
    code = str(error.response.get("error"))
    return code if code.isidentifier() else "unreadable_response"


def check_tokens(client: WebClient, app_token: str) -> bool:
    """Raise `UserError` if Slack refuses a token. False if Slack is out of reach."""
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
        return False
    return True


def check_channel(client: WebClient, channel: str) -> None:
    """Raise `UserError` unless the app can post there."""
    invite = "Type `/invite @dmdesk` in it."
    try:
        found = client.conversations_info(channel=channel)["channel"]
    except SlackApiError as error:
        cures = {
            "channel_not_found": "Give its id (C...), which is at the foot of its About tab. "
            f"A private channel is hidden until the app is in it. {invite}",
            "missing_scope": "Update the app from slack-manifest.json, and install it again.",
        }
        code = error_code(error)
        raise UserError(
            f"Slack says {code} for {channel}. {cures.get(code, 'Try again.')}"
        ) from None
    if found.get("is_archived"):
        raise UserError(f"The channel {channel} is archived. Unarchive it, or choose another.")
    if not found.get("is_member"):
        raise UserError(f"The app is not in the channel {channel}. {invite}")


def _check(call: Callable[[], object], variable: str, right_token: str) -> None:
    try:
        call()
    except SlackApiError as error:
        if (code := error_code(error)) not in TOKEN_REFUSALS:
            raise
        raise UserError(f"Slack refused {variable} ({code}). Set it to {right_token}.") from None
