"""Posting, changing and deleting messages in Slack, at the pace that it allows."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from bot.desk.cards.board import Place
from bot.desk.monitoring import FAILURES
from bot.desk.timers import count_use, postpone
from bot.home.settings import Settings
from bot.slack.client import UNREACHABLE, error_code
from knowledge.store.database import Store

logger = logging.getLogger(__name__)

# The timers that all processes share. Posts have one for each channel.
UPDATES, DELETIONS = "slack updates", "slack deletions"
BURST = 3
PAUSE, LONGEST_PAUSE = timedelta(seconds=5), timedelta(hours=1)
CLOCK_SKEW = timedelta(minutes=1)
CHANNEL_ID = re.compile(r"[CG][A-Z0-9]+")
ERASED = "This card was erased."

BAD_CONTENT = {"invalid_blocks", "invalid_blocks_format", "msg_blocks_too_long", "msg_too_long"}
NO_CHANNEL = {"channel_not_found", "not_in_channel", "is_archived"}
NO_THREAD = {"thread_not_found", "invalid_thread_ts", "cannot_reply_to_message", *NO_CHANNEL}
NO_MESSAGE = {"message_not_found", "cant_update_message", "edit_window_closed", *NO_CHANNEL}
NO_DELETING = {"cant_delete_message", "compliance_exports_prevent_deletion"}
MAY_HAVE_WORKED = {"fatal_error", "internal_error", "request_timeout", "service_unavailable"}


class NotNow(Exception):
    """The call has been put off. Unless the refusal `is_certain`, it may have worked."""

    def __init__(self, *, is_certain: bool) -> None:
        self.is_certain = is_certain


class BadContent(Exception):
    """Slack will never take this message."""


def posts_in(channel: str) -> str:
    return f"slack posts {channel}"


class Channels:
    def __init__(self, store: Store, settings: Settings, client: WebClient) -> None:
        self._store, self._rates, self._client = store, settings.brand.slack, client

    def post(
        self, channel: str, thread: Place | None, *, broadcast: bool, **content: Any
    ) -> tuple[Place, Place]:
        """Where the message went, and the thread that it is in or has started."""
        content |= {"unfurl_links": False, "unfurl_media": False}
        with self._paced(posts_in(channel), self._rates.posts_per_minute):
            if thread and _is_in(thread, channel):
                with _ignoring(NO_THREAD):
                    where = {"channel": thread.channel, "thread_ts": thread.ts}
                    return self._post(**where, reply_broadcast=broadcast, **content), thread
            place = self._post(channel=channel, **content)
            return place, place

    def update(self, place: Place, **content: Any) -> bool:
        """False if the message is gone or out of reach."""
        with self._paced(UPDATES, self._rates.updates_per_minute), _ignoring(NO_MESSAGE):
            self._client.chat_update(channel=place.channel, ts=place.ts, **content)
            return True
        return False

    def erase(self, place: Place) -> None:
        """A workspace can forbid deleting, and the message is then emptied."""
        with (
            self._paced(DELETIONS, self._rates.updates_per_minute),
            _ignoring({"message_not_found"}),
        ):
            with _ignoring(NO_DELETING | NO_CHANNEL):
                self._client.chat_delete(channel=place.channel, ts=place.ts)
                return
            with _ignoring(NO_MESSAGE):
                self._client.chat_update(channel=place.channel, ts=place.ts, text=ERASED, blocks=[])
                return
            logger.error("Delete the card %s in the channel %s by hand.", place.ts, place.channel)

    def find(
        self, channel: str, thread: Place | None, block_id: str, since: datetime
    ) -> dict[Place, Place]:
        """Each copy of a message, with its thread. An app that may not read finds none."""
        found = {}
        oldest = f"{(since - CLOCK_SKEW).timestamp():.6f}"
        places = {"conversations.history": {"channel": channel}}
        if thread:
            places["conversations.replies"] = {"channel": thread.channel, "ts": thread.ts}
        with self._paced(posts_in(channel), self._rates.posts_per_minute):
            for method, where in places.items():
                for message in self._read(method, where | {"oldest": oldest, "limit": "200"}):
                    if any(b.get("block_id") == block_id for b in message.get("blocks", ())):
                        place = Place(where["channel"], message["ts"])
                        found[place] = Place(place.channel, message.get("thread_ts", place.ts))
        return found

    def _read(self, method: str, query: dict[str, str]) -> Iterator[dict[str, Any]]:
        try:
            for page in self._client.api_call(method, http_verb="GET", params=query):
                yield from page["messages"]
        except SlackApiError as error:
            if error.response.status_code != 200 or error_code(error) in MAY_HAVE_WORKED:
                raise

    def _post(self, **arguments: Any) -> Place:
        response = self._client.chat_postMessage(**arguments)
        # The setting may be a name, and chat.update takes only the channel's id.
        return Place(response["channel"], response["ts"])

    @contextmanager
    def _paced(self, timer: str, per_minute: int) -> Iterator[None]:
        with self._store.write() as session:
            count_use(session, timer, timedelta(minutes=1) / per_minute, burst=BURST)
        try:
            yield
        except SlackApiError as error:
            code = error_code(error)
            if code in BAD_CONTENT:
                raise BadContent(code) from None
            self._put_off(timer, code, _asked_wait(error))
            is_unclear = code in MAY_HAVE_WORKED or error.response.status_code >= 500
            raise NotNow(is_certain=not is_unclear) from None
        except UNREACHABLE as error:
            self._put_off(timer, type(error).__name__, PAUSE)
            raise NotNow(is_certain=False) from None

    def _put_off(self, timer: str, code: str, wait: timedelta) -> None:
        postpone(self._store, timer, wait)
        advice = " Check the channel's id and invite the app to it." if code in NO_CHANNEL else ""
        logger.warning("Waiting %d s with %s (%s).%s", wait.total_seconds(), timer, code, advice)
        FAILURES.labels("card publisher").inc()


def _is_in(thread: Place, channel: str) -> bool:
    """An account that has moved to another channel starts new threads there."""
    return thread.channel == channel or not CHANNEL_ID.fullmatch(channel)


@contextmanager
def _ignoring(codes: set[str]) -> Iterator[None]:
    try:
        yield
    except SlackApiError as error:
        if error_code(error) not in codes:
            raise


def _asked_wait(error: SlackApiError) -> timedelta:
    headers = {name.lower(): str(value) for name, value in error.response.headers.items()}
    asked = headers.get("retry-after", "")
    return min(timedelta(seconds=int(asked[:9])), LONGEST_PAUSE) if asked.isdecimal() else PAUSE
