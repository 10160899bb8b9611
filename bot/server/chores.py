"""Background work: learning, deadlines, erasure, reading ahead, the digest, posts, the shops."""

from time import monotonic

from bot.desk.deadlines import meet_deadlines
from bot.desk.digest import post_digest
from bot.desk.learning import learn_next
from bot.desk.retention import expire
from bot.desk.revisions import revise_drafts
from bot.desk.scrubbing import scrub
from bot.desk.worker import has_work
from bot.dialogue.turn import Assistant
from bot.meta.comments import check_next_comment
from bot.meta.outages import Outage
from bot.meta.posts import Posts
from bot.server.loops import Loop
from bot.settings import Settings
from bot.shops.orders import forget_guesses
from bot.shops.watching import Watch
from knowledge.store.database import Store

# Looking every waiting draft up again takes the reader from customers, so it gets a small share.
REST_PER_SECOND_OF_WORK = 10


class Chores:
    def __init__(self, store: Store, settings: Settings, assistant: Assistant) -> None:
        self._store, self._settings, self._assistant = store, settings, assistant
        self._has_learned = True  # the last run may have ended before it revised
        self._rested_at = 0.0

    def loops(self) -> list[Loop]:
        posts, accounts = (
            Posts(self._store, self._settings, self._note_news),
            self._settings.brand.accounts,
        )
        outages = [Outage(self._store, self._settings, each) for each in accounts]
        return [
            Loop("learning", self._learn, 0.25),
            Loop("deadlines", lambda: meet_deadlines(self._store, self._settings), 2),
            Loop("reading ahead", self._read_ahead, 2),
            Loop("digest", self._digest, 5),
            Loop("guesses", lambda: forget_guesses(self._store), 3600),
            Loop("post reader", posts.read_wanted),
            Loop("post listing", posts.list_newest, 5),
            Loop("comment check", lambda: check_next_comment(self._store, self._settings), 1),
            *(Loop("catching up", outage.step, 5) for outage in outages),
            *(Loop("shop", self._watch(name).step, 0.5) for name in self._settings.brand.shop),
        ]

    def _watch(self, account: str) -> Watch:
        return Watch(self._settings, self._store, account, self._note_news)

    def _note_news(self) -> None:
        self._has_learned = True

    def _digest(self) -> None:
        if self._settings.env.slack_channel and self._assistant.ready:
            post_digest(self._store, self._settings, self._assistant.knowledge)

    def _read_ahead(self) -> bool:
        """Customers come first."""
        is_idle = self._assistant.ready and not has_work(self._store, self._settings)
        return is_idle and self._assistant.read_ahead()

    def _learn(self) -> bool:
        """One thread does all that changes the history."""
        has_more = learn_next(self._store, self._settings) or expire(self._store, self._settings)
        if has_more:
            self._note_news()
        else:
            scrub(self._store, self._settings)
        if (
            self._has_learned
            and self._assistant.ready
            and (started := monotonic()) > self._rested_at
        ):
            self._has_learned = False  # first, since a shop may change meanwhile
            try:
                revise_drafts(self._store, self._settings, self._assistant.look_up)
            except Exception:
                self._has_learned = True
                raise
            self._rested_at = monotonic() + REST_PER_SECOND_OF_WORK * (monotonic() - started)
        return has_more
