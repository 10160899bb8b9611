"""Keeping Slack in step with the database: cards, alerts, and cards that were erased."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from slack_sdk import WebClient

from bot.desk.cards import board
from bot.desk.cards.board import BOARD_LOCK, ChangedCard, Place
from bot.desk.kinds import DraftStatus
from bot.desk.monitoring import FAILURES
from bot.desk.timers import machine_now, running_timers
from bot.home.settings import Settings
from bot.slack.agents import channel_of
from bot.slack.blocks import block_id, card_blocks, escape, notification
from bot.slack.channel import DELETIONS, UPDATES, BadContent, Channels, NotNow, posts_in
from knowledge.store.database import Store

logger = logging.getLogger(__name__)


class Publisher:
    """Any number can run. One acts at a time, so a card is never posted by two."""

    def __init__(self, store: Store, settings: Settings, client: WebClient) -> None:
        self._store, self._settings = store, settings
        self._channels = Channels(store, settings, client)
        self._refused: set[int] = set()

    def publish_next(self) -> bool:
        """Do the most pressing thing that Slack's rates allow, and say whether there was one."""
        general, threaded = (partial(self._alert, in_thread=each) for each in (False, True))
        return self._first_of(self._erase, self._strays, general, self._card, threaded)

    def erase_next(self) -> bool:
        return self._first_of(self._erase, self._strays)

    def _first_of(self, *steps: Callable[[set[str]], bool]) -> bool:
        """Each step is given the timers that are still running."""
        if not board.has_changes(self._store):
            return False
        with self._store.lock(BOARD_LOCK, wait=False) as held:
            resting = running_timers(self._store)
            try:
                return held and any(step(resting) for step in steps)
            except NotNow:
                return True

    def _erase(self, resting: set[str]) -> bool:
        if DELETIONS in resting or not (place := board.next_removal(self._store)):
            return False
        self._channels.erase(place)
        board.mark_removed(self._store, place)
        return True

    def _strays(self, resting: set[str]) -> bool:
        stray = board.next_stray(self._store)
        if (
            not stray
            or posts_in(channel := channel_of(self._settings, stray.account_id)) in resting
        ):
            return False
        copies = self._channels.find(channel, stray.thread, block_id(stray.draft_id), stray.since)
        board.mark_copies(self._store, stray, copies)
        return True

    def _alert(self, resting: set[str], *, in_thread: bool) -> bool:
        for alert in board.waiting_alerts(self._store, self._settings, in_thread=in_thread):
            channel = channel_of(self._settings, alert.account_id)
            if posts_in(channel) not in resting:
                content = {"text": escape(alert.text), "mrkdwn": False, "parse": "none"}
                self._channels.post(channel, alert.thread, broadcast=True, **content)
                board.mark_alerted(self._store, alert)
                return True
        return False

    def _card(self, resting: set[str]) -> bool:
        for waiting in board.waiting_cards(self._store, skip=self._refused):
            channel = channel_of(self._settings, waiting.account_id)
            if (UPDATES if waiting.is_posted else posts_in(channel)) not in resting:
                changed = board.changed_card(self._store, self._settings, waiting.draft_id)
                try:
                    self._show(changed, channel)
                except BadContent as refusal:
                    self._pass_over(changed, refusal)
                return True
        return False

    def _show(self, changed: ChangedCard, channel: str) -> None:
        card, unshown = changed.card, replace(changed, changes=0)
        content = {"text": notification(card), "blocks": card_blocks(card)}
        if changed.place:
            if not (is_there := self._channels.update(changed.place, **content)):
                board.mark_for_removal(self._store, changed.place)  # it may hold unsent text
            if is_there or not (card.status == DraftStatus.OPEN or card.actions):
                board.mark_shown(self._store, changed, changed.place, None)
            else:
                board.mark_shown(self._store, unshown, None, None)
        elif changed.posting_at:
            mark = block_id(card.draft_id)
            found = self._channels.find(channel, changed.thread, mark, changed.posting_at)
            board.mark_shown(self._store, unshown, *next(iter(found.items()), (None, None)))
        elif card.status == DraftStatus.UNSENT:
            board.mark_shown(self._store, changed, None, None)
        elif changed.thread and not changed.is_news:
            # Slack may refuse the app a thread's replies, where a lost copy could then never be
            # erased. So the words follow only once the card's place is known.
            empty = {"text": notification(card), "blocks": card_blocks(card)[:1]}
            board.mark_shown(self._store, unshown, *self._post(changed, channel, empty))
        else:
            board.mark_shown(self._store, changed, *self._post(changed, channel, content))

    def _post(
        self, changed: ChangedCard, channel: str, content: Mapping[str, object]
    ) -> tuple[Place, Place]:
        board.mark_posting(self._store, changed, machine_now())
        try:
            return self._channels.post(
                channel, changed.thread, broadcast=changed.is_news, **content
            )
        except NotNow as failure:
            if failure.is_certain:
                board.mark_posting(self._store, changed, None)
            raise

    def _pass_over(self, changed: ChangedCard, refusal: BadContent) -> None:
        self._refused.add(changed.card.draft_id)
        advice = "It is passed over until the next start."
        logger.error("Slack refused card %d (%s). %s", changed.card.draft_id, refusal, advice)
        FAILURES.labels("card publisher").inc()
