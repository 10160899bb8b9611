"""Keeping up with the shops while `serve` runs. Several processes share one timer for each."""

import logging
from collections.abc import Callable
from datetime import timedelta
from time import monotonic

from bot.desk.alerts import alert
from bot.desk.timers import postpone, running_timers
from bot.home.errors import EXPECTED_ERRORS
from bot.home.settings import Settings
from bot.shops.syncing import sync_shop
from knowledge.facts.settle import SHOP_HOLDS
from knowledge.history.imports.shops import last_read, report_once
from knowledge.store.database import Store

logger = logging.getLogger(__name__)


def ask_for_sync(store: Store, account: str) -> None:
    postpone(store, _timer(account), timedelta())


class Watch:
    """`then` is called after each read, good or not, since either may change what is sent."""

    def __init__(
        self, settings: Settings, store: Store, account: str, then: Callable[[], object]
    ) -> None:
        self._settings, self._store, self._account, self._then = settings, store, account, then
        self._is_first, self._rested_at = True, 0.0

    def step(self) -> None:
        is_due = self._is_first or _timer(self._account) not in running_timers(self._store)
        if not is_due or (started := monotonic()) < self._rested_at:
            return
        # Set first, so that a webhook that comes during the read brings another.
        minutes = self._settings.brand.shop[self._account].sync_minutes
        postpone(self._store, _timer(self._account), timedelta(minutes=minutes))
        self._is_first = False
        try:
            sync_shop(self._settings, self._store, self._account)
        except EXPECTED_ERRORS as error:
            logger.warning("The shop of %s could not be read. %s", self._account, error)
            self._report(str(error))
        # Shopify sends a webhook with every order, so a busy shop would be read without a pause.
        self._rested_at = 2 * monotonic() - started
        self._then()

    def _report(self, problem: str) -> None:
        read_at = last_read(self._store, self._account)
        with self._store.write() as session:
            if read_at and report_once(session, self._account, self._settings.now() - SHOP_HOLDS):
                alert(
                    session,
                    f"The shop of {self._account} has not been read since {read_at:%d %b %H:%M} "
                    f"UTC, so its prices give drafts only. {problem}",
                )


def _timer(account: str) -> str:
    return f"shop {account}"
