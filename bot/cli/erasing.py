"""`dmdesk forget`."""

import getpass
import time
from collections.abc import Callable
from contextlib import closing

from bot.cli.display import plain, print_rows
from bot.desk.board import next_removal
from bot.desk.forgetting import Held, forget
from bot.desk.revisions import revise_drafts
from bot.desk.scrubbing import scrub
from bot.errors import UserError
from bot.home import open_knowledge, open_store
from bot.settings import Settings
from bot.slack.client import open_client
from bot.slack.publisher import Publisher
from knowledge.history.reversions import reversions_retired
from knowledge.store.database import Store

PATIENCE_SECONDS = 30


def forget_customer(
    settings: Settings, customer: str, account: str | None, *, dry_run: bool
) -> None:
    with closing(open_store(settings)) as store:
        held = forget(store, settings, customer, account, dry_run=True)
        if is_known := bool(held.conversations or held.history):
            print_rows([("Would erase" if dry_run else "Erasing", plain(_described(held)))])
        if is_known and not dry_run:
            _erase(store, settings, customer, account, held)
        if not dry_run:
            _finish(store, settings)  # of an earlier run too, if that was cut short
    if not is_known:
        raise UserError(
            f"Nothing is held about {customer!r}. Give the id on their card, or their name as the "
            "imported history has it."
        )


def _described(held: Held) -> str:
    return (
        f"Conversations: {held.conversations} (events: {held.events}, cards: {held.cards}). "
        f"Threads of history: {len(held.threads)} (messages: {held.history})."
    )


def _erase(
    store: Store, settings: Settings, customer: str, account: str | None, held: Held
) -> None:
    knowledge, author = open_knowledge(settings, store), getpass.getuser()
    with reversions_retired(store, knowledge, held.threads, author, settings.now()) as retired:
        forget(store, settings, customer, account)
    revise_drafts(store, settings, knowledge.look_up)
    why = "An older value would have come back. Set it with `dmdesk facts correct"
    print_rows([("Retired", plain(f"{line.subject}. {why} {line.id} VALUE`.")) for line in retired])


def _finish(store: Store, settings: Settings) -> None:
    if not _persist(lambda: scrub(store, settings, hurry=True)):
        raise UserError(
            "Another program is reading the database, so its log still holds erased text. "
            "Close that program and run this again."
        )
    if client := open_client(settings.env):
        publisher = Publisher(store, settings, client)
        _persist(lambda: not publisher.erase_next() and next_removal(store) is None)
    if next_removal(store):
        print_rows([("Slack", plain("Some cards are still there. `dmdesk serve` deletes them."))])


def _persist(is_done: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (done := is_done()) and time.monotonic() < deadline:
        time.sleep(0.1)
    return done
