"""Finding an order for someone who gives its number and its email, with few guesses allowed."""

import hashlib
import logging
import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.desk.timers import forget_rested, give_back, is_due, take_turn
from bot.dialogue.routing.orders import REPLAY, Failure
from bot.home.opening import locale_of
from bot.home.settings import Settings
from bot.shops.client import ShopError
from bot.shops.platforms import find_order
from knowledge.store.database import Store
from knowledge.topics.findings import Finding
from knowledge.topics.order import TOPIC

# So many misses are allowed at once, and then one more in each rest.
CUSTOMER_MISSES, ORDER_MISSES, REST = 3, 5, timedelta(days=1)
TIMER = "guesses "

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Orders:
    settings: Settings
    store: Store
    account: str
    now: datetime

    def find(self, number: str, email: str, asker: str) -> Finding | Failure:
        """A guess is counted before the shop is asked, and whether or not the order exists."""
        if asker == REPLAY:
            return Failure.UNREAD
        own, orders = (
            self._timer("customer", asker),
            self._timer("order", re.sub(r"\D", "", number)),
        )
        with self.store.write() as session:
            if not take_turn(session, own, REST, burst=CUSTOMER_MISSES):
                return Failure.TOO_MANY
            if not take_turn(session, orders, REST, burst=ORDER_MISSES):
                return Failure.TOO_MANY
        found = self._ask_the_shop(number, email)
        with self.store.write() as session:
            if found is Failure.MISS:
                return found if is_due(session, own) else Failure.TOO_MANY
            for name in (own, orders):
                give_back(session, name, REST)
        return found

    def _ask_the_shop(self, number: str, email: str) -> Finding | Failure:
        try:
            order = find_order(self.settings.brand.shop[self.account], number, email)
        except ShopError as error:
            logger.warning("An order could not be looked up. %s", error)
            return Failure.UNREAD
        locale = locale_of(self.settings, self.store, self.account)
        say = self.settings.brand.phrasebook(self.account)
        return TOPIC.status_of(order, self.now, locale, say) if order else Failure.MISS

    def _timer(self, *about: str) -> str:
        return TIMER + hashlib.sha256(repr((self.account, *about)).encode()).hexdigest()[:32]


def forget_guesses(store: Store) -> None:
    forget_rested(store, TIMER, max(CUSTOMER_MISSES, ORDER_MISSES) * REST)
