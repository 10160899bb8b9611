"""`dmdesk export` and `dmdesk forget`."""

import getpass
import sys
from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from functools import cache, partial

from rich.console import Console

from bot.cli.display import plain, print_json, print_rows
from bot.curation.erasing import (
    describe_loss,
    describe_match,
    erase,
    finish_erasures,
    losses_for,
    persist,
)
from bot.desk.cards.board import next_removal
from bot.desk.privacy.export import CustomerData, as_text, data_of
from bot.desk.privacy.finding import Found, Match, find_customers
from bot.home.database import open_store
from bot.home.errors import UserError
from bot.home.opening import open_knowledge, zone_of
from bot.home.settings import Settings
from bot.slack.client import open_client
from bot.slack.publisher import Publisher
from knowledge.store.database import Store

EVERY = "all"


@dataclass(frozen=True)
class Sought:
    """`matches` are the ids of those that are meant."""

    customer: str
    account: str | None = None
    matches: Sequence[str] = ()


def export_customer(settings: Settings, sought: Sought, *, as_json: bool) -> None:
    with closing(open_store(settings)) as store:
        found = _shown(store, settings, sought)
        data = [data_of(store, settings, each.holding) for each in _chosen(found, sought)]
        zone = zone_of(settings, store)
    whole = CustomerData(
        [name for each in data for name in each.names],
        [own for each in data for own in each.conversations],
        [own for each in data for own in each.imported],
    )
    if as_json:
        print_json(asdict(whole))
    else:
        print(plain("\n".join(as_text(whole, zone))).plain)


def forget_customer(settings: Settings, sought: Sought, *, dry_run: bool) -> None:
    with closing(open_store(settings)) as store:
        knowledge = cache(partial(open_knowledge, settings, store))
        try:
            found = _shown(store, settings, sought)
            chosen = (_named(found, sought) or found) if dry_run else _chosen(found, sought)
            print_rows(
                [("Would erase" if dry_run else "Erasing", plain(", ".join(m.id for m in chosen)))]
            )
            losses = [describe_loss(each) for each in losses_for(settings, knowledge(), chosen)]
            print_rows(
                [("Fact goes", plain(each)) for each in losses] or [("Facts", plain("All stay."))]
            )
            if not dry_run:
                erase(settings, knowledge(), chosen, getpass.getuser())
        finally:
            if not dry_run:
                finish_erasures(store, settings, knowledge)
                _erase_cards(store, settings)


def _shown(store: Store, settings: Settings, sought: Sought) -> list[Match]:
    if not (found := find_customers(store, settings, sought.customer, sought.account)):
        raise UserError(
            f"Nothing is held about {sought.customer!r}. Give the id or the handle on their card, "
            "or a name that is in their messages."
        )
    zone = zone_of(settings, store)
    print_rows(
        [(f"Match {each.id}", plain(describe_match(each, zone))) for each in found], aside=True
    )
    return found


def _named(found: list[Match], sought: Sought) -> list[Match]:
    """Those that `--match` names. Without it, the one customer who has that very id or name."""
    wanted = {each.lower() for each in sought.matches}
    if unknown := wanted - {EVERY, *(each.id for each in found)}:
        raise UserError(f"There is no match {min(unknown)!r}.")
    sure = [each for each in found if each.found_by is not Found.TEXT]
    return [each for each in found if wanted & {EVERY, each.id}] or sure * (len(sure) == 1)


def _chosen(found: list[Match], sought: Sought) -> list[Match]:
    if not (chosen := _named(found, sought)) and sys.stdin.isatty():
        typed = Console(stderr=True).input(f"Which are this customer? Their ids, or {EVERY}: ")
        chosen = _named(found, replace(sought, matches=typed.replace(",", " ").split()))
    if not chosen:
        raise UserError(
            "Nothing was done, since a match may be someone else. Say which is meant, as in "
            f"--match {found[0].id}, or --match {EVERY}."
        )
    return chosen


def _erase_cards(store: Store, settings: Settings) -> None:
    if client := open_client(settings.env):
        publisher = Publisher(store, settings, client)
        persist(lambda: not publisher.erase_next() and next_removal(store) is None)
    if next_removal(store):
        print_rows([("Slack", plain("Some cards are still there. `dmdesk serve` deletes them."))])
