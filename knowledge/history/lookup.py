"""A question to a fact, or to the reason that there is none."""

import re
from collections.abc import Callable, Mapping
from datetime import datetime
from threading import Lock

from knowledge.catalogue.lexicon import Lexicon
from knowledge.facts.book import Book
from knowledge.facts.posts import is_brands, look_up_about
from knowledge.facts.settle import Policy
from knowledge.history.accounts import AccountState, account_names, account_state
from knowledge.history.derivation import Track, untracked
from knowledge.history.judging import HistoryJudge
from knowledge.history.ledger import Ledger
from knowledge.history.matching import Matcher
from knowledge.history.posts import load_post
from knowledge.history.reading import count_unread, newest_unread, read_by, read_newest
from knowledge.statements.locale import Locale
from knowledge.store.database import Store
from knowledge.topics.findings import Finding, NoFact, Question, Reason
from knowledge.topics.phrasebook import USUAL, Phrasebook
from knowledge.topics.saved import TOPIC as SAVED
from knowledge.topics.topic import Entry
from qa_model.reader import load_reader
from qa_model.reading.records import Reader
from qa_model.reading.remembering import RememberingReader
from qa_model.reading.seconding import Seconded
from qa_model.stored.folder import LABELLER, MATCHER

# The most passages that one question reads, and the most that are read between two commits.
BUDGET = 30
AT_ONCE = 100
# Nor does a question read more text than this, which is about the longest message.
BUDGET_BYTES = 25_000
# Reading more than this takes over a minute on two cores, so it is left to `serve` or `facts`.
QUICK_TO_READ = 2000
# Or two processes would both read the newest passages.
READING_LOCK = "reading"


class Knowledge:
    """`locales` has what the settings say of each account, which overrules its history."""

    def __init__(
        self,
        store: Store,
        reader: Reader,
        policy: Policy,
        locales: Mapping[str, Locale] | None = None,
        phrasebook: Callable[[str], Phrasebook] = lambda _: USUAL,
    ) -> None:
        self.store, self.reader, self.policy = store, reader, policy
        self.matcher = Matcher(load_reader(MATCHER))
        self.listener = RememberingReader(Seconded(reader, load_reader(LABELLER)))
        self.locales, self.phrasebook = dict(locales or {}), phrasebook
        self._ledgers: dict[str, Ledger] = {}
        # For each account, the last revision at which nothing was unread.
        self._read_at: dict[str, int] = {}
        self._reading = Lock()

    def look_up(self, account: str, question: Question, now: datetime) -> Finding:
        """Only what `account` had said by `now` counts."""
        if not self._is_read(account, account_state(self.store, account)):
            self._read_for(account, question, now)
        post = question.post and load_post(self.store, self.reader, account, question.post, now)
        if not (book := self.book(account, now)):
            return NoFact(Reason.NO_HISTORY)
        return look_up_about(question, post, book) if post else book.look_up(question)

    def is_own(self, account: str, pointer: str, now: datetime) -> bool:
        """Whether a post is the account's, or a page its shop's."""
        post = load_post(self.store, self.reader, account, pointer, now)
        return bool((book := self.book(account, now)) and is_brands(post, book))

    def has_saved_answers(self, account: str, now: datetime) -> bool:
        return bool((book := self.book(account, now)) and SAVED.standing(book))

    def coverage(self, message: str, entry: Entry) -> float:
        return self.matcher.coverage(message, [entry])[0]

    def lexicon(self, account: str, now: datetime) -> Lexicon:
        book = self.book(account, now)
        return book.statements.lexicon if book else Lexicon()

    def book(self, account: str, now: datetime) -> Book | None:
        """From the passages that have been read. None for an account that has no history."""
        state, unread = account_state(self.store, account), None
        if not self._is_read(account, state):
            # In this order a passage that is read meanwhile counts as unread, and not as neither.
            unread = newest_unread(self.store, self.reader, account, now)
            state = account_state(self.store, account)
        if not state:
            return None
        locale = state.locale.with_settings(self.locales.get(account, Locale()))
        ledger = self._ledgers.setdefault(
            account, Ledger(self.store, account, read_by(self.reader))
        )
        statements = ledger.as_of(now, state.revision, locale)
        judge = HistoryJudge(self.store, self.reader, self.matcher, account, locale, now)
        say = self.phrasebook(account)
        return Book(statements, locale, self.policy, now, unread, state.shop_read_at, judge, say)

    def read_all(self, account: str, track: Track = untracked) -> None:
        if unread := count_unread(self.store, self.reader, account):
            for _ in track(range(0, unread, AT_ONCE), f"Reading {account}"):
                with self.store.lock(READING_LOCK):
                    read_newest(self.store, self.reader, AT_ONCE, account)

    def is_quick_to_read(self, account: str) -> bool:
        return count_unread(self.store, self.reader, account, QUICK_TO_READ + 1) <= QUICK_TO_READ

    def read_ahead(self) -> bool:
        """Read a few passages of each account, and say whether there may be more."""
        with self.store.lock(READING_LOCK, wait=False) as held:
            accounts = account_names(self.store) if held else []
            return sum(read_newest(self.store, self.reader, BUDGET, each) for each in accounts) > 0

    def _is_read(self, account: str, state: AccountState | None) -> bool:
        if state and self._read_at.get(account) != state.revision:
            has_unread = count_unread(self.store, self.reader, account, 1)
            if has_unread or account_state(self.store, account) != state:
                return False
            self._read_at[account] = state.revision
        return True

    def _read_for(self, account: str, question: Question, now: datetime) -> None:
        """One question at a time, or each would read the same passages."""
        with self._reading:
            unread = count_unread(self.store, self.reader, account, BUDGET + 1)
            named = f"{question.product or ''} {question.place or ''} {question.stockist or ''}"
            about = re.findall(r"\w{3,}", named)[:8] if unread > BUDGET else []
            read_newest(
                self.store, self.reader, BUDGET, account, now, about, most_bytes=BUDGET_BYTES
            )
