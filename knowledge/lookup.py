"""A question to a fact, or to the reason that there is none."""

from datetime import datetime

from knowledge.inquiry import Inquiry
from knowledge.prices import find_price
from knowledge.readings import CachedReader
from knowledge.records import Finding, NoFact, Policy, Question, Reason, Topic
from knowledge.retrieval import Shelf, open_shelf
from knowledge.shipping import find_shipping
from knowledge.spotting import spot_names
from knowledge.stockists import find_stockist
from knowledge.store.database import Store
from qa_model.records import Reader

FINDERS = {Topic.PRICE: find_price, Topic.STOCKIST: find_stockist}


class Knowledge:
    def __init__(self, store: Store, reader: Reader, policy: Policy) -> None:
        self._store = store
        self.reader = CachedReader(store, reader)
        self.policy = policy

    def look_up(self, account: str, question: Question, now: datetime) -> Finding:
        """Only what `account` had said by `now` counts."""
        shelf = self.shelf(account, now)
        if shelf is None:
            return NoFact(Reason.NO_HISTORY)
        find = FINDERS.get(question.topic, find_shipping)
        return find(self.inquiry(shelf, question))

    def names_in(self, account: str, text: str, now: datetime) -> list[str]:
        """The stretches of a message that name products which the account has priced."""
        shelf = self.shelf(account, now)
        return spot_names(shelf, self.reader, text) if shelf else []

    def shelf(self, account: str, now: datetime) -> Shelf | None:
        return open_shelf(self._store, account, now)

    def inquiry(self, shelf: Shelf, question: Question) -> Inquiry:
        return Inquiry(question, shelf, self.reader, self.policy)
