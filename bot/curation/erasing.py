"""Forgetting a customer, with all that follows from it."""

import time
from collections.abc import Callable, Sequence
from datetime import tzinfo

from sqlalchemy import select

from bot.curation.sheet import line_value
from bot.desk.cards.revisions import revise_drafts
from bot.desk.privacy.backups import clear_backups
from bot.desk.privacy.finding import Match
from bot.desk.privacy.forgetting import forget
from bot.desk.privacy.scrubbing import scrub
from bot.desk.turns.learning import learn_next
from bot.dialogue.wording.facts import title_of
from bot.home.errors import UserError
from bot.home.settings import Settings
from knowledge.facts.losses import Loss
from knowledge.history.erasure import losses_of, whole_threads
from knowledge.history.lookup import Knowledge
from knowledge.store.database import Store
from knowledge.store.tables import MessageRow

PATIENCE_SECONDS = 30


def describe_match(match: Match, zone: tzinfo) -> str:
    held, times = match.holding, match.holding.times
    days = dict.fromkeys(f"{each.astimezone(zone):%d %b %Y}" for each in (*times[:1], *times[-1:]))
    imported = [row for row in held.history if not row.conversation_id]
    return (
        f"{', '.join(held.names) or 'No customer'} at {', '.join(held.accounts)}, "
        f"{' to '.join(days) or 'undated'}. Found by {match.found_by}. "
        f"Live conversations: {len(held.conversations)}. "
        f"Imported threads: {len({row.thread for row in imported})} ({len(imported)} messages). "
        f"“{match.sample}”"
    )


def describe_loss(loss: Loss) -> str:
    line = loss.line
    about = f"{title_of(line.fact.topic)}, {line.subject}: {line_value(line)}"
    if loss.older:
        return f"{about}. The older {line_value(loss.older)} is retired too."
    return f"{about}. No other reply bears it out."


def losses_for(settings: Settings, knowledge: Knowledge, matches: Sequence[Match]) -> list[Loss]:
    while learn_next(knowledge.store, settings, lambda: knowledge):
        pass
    ids = [each.id for match in matches for each in match.holding.conversations]
    with knowledge.store.read() as session:
        learned = session.scalars(select(MessageRow).where(MessageRow.conversation_id.in_(ids)))
        rows = whole_threads(session, [*learned, *(r for m in matches for r in m.holding.history)])
    return losses_of(knowledge, rows, settings.now())


def erase(settings: Settings, knowledge: Knowledge, matches: Sequence[Match], author: str) -> None:
    for each in matches:
        forget(knowledge.store, settings, knowledge, each.holding, author)
    revise_drafts(knowledge.store, settings, knowledge.look_up)


def finish_erasures(store: Store, settings: Settings, knowledge: Callable[[], Knowledge]) -> None:
    """In the database's files and the backups. That of an earlier run too, if it was cut short."""
    if not persist(lambda: scrub(store, settings, knowledge, hurry=True)):
        raise UserError(
            "Another program is reading the database, so its log still holds erased text. "
            "Close that program and run this again."
        )
    clear_backups(store, settings)


def persist(is_done: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (done := is_done()) and time.monotonic() < deadline:
        time.sleep(0.1)
    return done
