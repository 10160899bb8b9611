"""Background work: learning, deadlines, erasure, backups, reports, posts, the shops."""

from functools import partial
from time import monotonic

from bot.curation.answers.wanted import most_wanted
from bot.desk.cards.deadlines import meet_deadlines
from bot.desk.cards.revisions import revise_drafts
from bot.desk.privacy.backups import clear_backups
from bot.desk.privacy.retention import expire
from bot.desk.privacy.scrubbing import is_under_way, scrub
from bot.desk.turns.learning import learn_next
from bot.desk.turns.worker import has_work
from bot.dialogue.turn import Assistant
from bot.home.backups import back_up_if_due
from bot.home.opening import open_knowledge
from bot.home.settings import Settings
from bot.meta.comments import check_next_comment
from bot.meta.outages import Outage
from bot.meta.posts import Posts
from bot.meta.profiles import read_next_profile
from bot.proof.autonomy.standings import count_verdicts
from bot.proof.digest import post_digest, post_weekly_report
from bot.server.loops import Loop
from bot.shops.orders import forget_guesses
from bot.shops.watching import Watch
from knowledge.history.erasure import erasures_so_far
from knowledge.history.lookup import Knowledge
from knowledge.store.database import Store

# Looking every waiting draft up again takes the reader from customers, so it gets a small share.
REST_PER_SECOND_OF_WORK = 10


class Chores:
    def __init__(self, store: Store, settings: Settings, assistant: Assistant) -> None:
        self._store, self._settings, self._assistant = store, settings, assistant
        self._has_learned = True  # the last run may have ended before it revised
        self._rested_at = 0.0
        self._cleared: object = None
        self._advise = partial(most_wanted, settings, self._knowledge)

    def own_loops(self) -> list[Loop]:
        """Those that ask nobody else."""
        return [
            Loop("learning", self._learn, 0.25),
            Loop("deadlines", lambda: meet_deadlines(self._store, self._settings), 2),
            Loop("reading ahead", self._read_ahead, 2),
            Loop("digest", self._digest, 5),
            Loop("verdicts", lambda: count_verdicts(self._store, self._settings), 1),
            Loop("backups", self._keep_backups, 2),
            Loop("guesses", lambda: forget_guesses(self._store), 3600),
        ]

    def outside_loops(self) -> list[Loop]:
        posts = Posts(self._store, self._settings, self._note_news)
        outages = [
            Outage(self._store, self._settings, each) for each in self._settings.brand.accounts
        ]
        return [
            Loop("profiles", lambda: read_next_profile(self._store, self._settings), 0.25),
            Loop("post reader", posts.read_wanted),
            Loop("post listing", posts.list_newest, 5),
            Loop("comment check", lambda: check_next_comment(self._store, self._settings), 1),
            *(Loop("catching up", outage.step, 5) for outage in outages),
            *(Loop("shop", self._watch(name).step, 0.5) for name in self._settings.brand.shop),
        ]

    def _watch(self, account: str) -> Watch:
        return Watch(self._settings, self._store, account, self._note_news)

    def _knowledge(self) -> Knowledge:
        """An erasure does not wait for Rasa."""
        is_ready = self._assistant.ready
        return (
            self._assistant.knowledge if is_ready else open_knowledge(self._settings, self._store)
        )

    def _keep_backups(self) -> None:
        if is_under_way(self._store):
            return
        if (erasures := erasures_so_far(self._store)) != self._cleared:
            clear_backups(self._store, self._settings)
            self._cleared = erasures
        back_up_if_due(self._settings, self._store)

    def _note_news(self) -> None:
        self._has_learned = True

    def _digest(self) -> None:
        if self._settings.env.slack_channel and self._assistant.ready:
            post_digest(self._store, self._settings, self._assistant.knowledge, self._advise)
            post_weekly_report(self._store, self._settings, self._advise)

    def _read_ahead(self) -> bool:
        """Customers come first: while any wait, it rests between its steps."""
        has_more = self._assistant.ready and self._assistant.read_ahead()
        return has_more and not has_work(self._store, self._settings)

    def _learn(self) -> bool:
        """One thread does all that changes the history."""
        has_more = learn_next(self._store, self._settings, self._knowledge) or (
            self._assistant.ready and expire(self._store, self._settings, self._knowledge())
        )
        if has_more:
            self._note_news()
        else:
            scrub(self._store, self._settings, self._knowledge)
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
