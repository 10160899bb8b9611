"""Keeping the channel's cards in step with the database."""

import logging
import time

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from bot.desk.cards import Card, Place, mark_shown, next_changed_card
from bot.desk.metrics import FAILURES
from bot.settings import Settings
from bot.slack.blocks import card_blocks, notification
from bot.slack.client import error_code
from knowledge.store.database import Store
from knowledge.store.desk_tables import DraftStatus

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 5
CARD_REFUSED = {"invalid_blocks", "invalid_blocks_format", "msg_blocks_too_long", "msg_too_long"}
CHANNEL_REFUSED = {"channel_not_found", "not_in_channel", "is_archived"}
CANNOT_UPDATE = {"message_not_found", "cant_update_message", "edit_window_closed", *CHANNEL_REFUSED}


class Publisher:
    def __init__(self, store: Store, settings: Settings, client: WebClient, channel: str) -> None:
        self._store, self._settings, self._client, self._channel = store, settings, client, channel
        self._paused_until = 0.0
        self._refused: set[int] = set()

    def publish_next(self) -> bool:
        """Post or update one card, and say whether there was one to try."""
        if time.monotonic() < self._paused_until:
            return False
        changed = next_changed_card(self._store, self._settings, skip=self._refused)
        if changed is None:
            return False
        try:
            mark_shown(self._store, changed, self._show(changed.card, changed.place))
        except SlackApiError as error:
            self._handle_refusal(changed.card, error)
        return True

    def _show(self, card: Card, place: Place | None) -> Place:
        if place is None:
            return self._post(card)
        text, blocks = notification(card), card_blocks(card)
        try:
            self._client.chat_update(channel=place.channel, ts=place.ts, text=text, blocks=blocks)
        except SlackApiError as error:
            if error_code(error) not in CANNOT_UPDATE:
                raise
            if card.status == DraftStatus.OPEN or card.actions:
                return self._post(card)
        return place

    def _post(self, card: Card) -> Place:
        response = self._client.chat_postMessage(
            channel=self._channel,
            text=notification(card),
            blocks=card_blocks(card),
            unfurl_links=False,
            unfurl_media=False,
        )
        # The setting may be a name, and chat.update takes only the channel's id.
        return Place(response["channel"], response["ts"])

    def _handle_refusal(self, card: Card, error: SlackApiError) -> None:
        code = error_code(error)
        if code in CARD_REFUSED:
            self._refused.add(card.draft_id)
            advice = "It is passed over until the next start."
        else:
            self._paused_until = time.monotonic() + _pause_seconds(error)
            advice = "It will be tried again."
        if code in CHANNEL_REFUSED:
            advice = "Check DMDESK_SLACK_CHANNEL and invite the app to that channel."
        logger.warning("Slack refused card %d (%s). %s", card.draft_id, code, advice)
        FAILURES.labels("card publisher").inc()


def _pause_seconds(error: SlackApiError) -> int:
    asked = str(error.response.headers.get("Retry-After", ""))
    return int(asked) if asked.isdecimal() else PAUSE_SECONDS
