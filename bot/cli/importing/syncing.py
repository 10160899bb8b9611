"""`dmdesk sync`."""

from contextlib import closing
from typing import Any

from bot.cli.display import plain, print_json, print_rows
from bot.desk.cards.revisions import has_drafts_to_revise, revise_drafts
from bot.home.database import open_store
from bot.home.errors import EXPECTED_ERRORS, UserError
from bot.home.opening import open_knowledge
from bot.home.settings import SETTINGS_FILE, Settings
from bot.shops.report import sync_fields, sync_rows
from bot.shops.syncing import Synced, sync_shop
from knowledge.history.adding import summarise
from knowledge.history.sheets import differences
from knowledge.store.database import Store
from qa_model.terminal import track

EXAMPLE = '  [shop.my_brand]\n  platform = "shopify"\n  url = "https://shop.example"'


def sync(settings: Settings, name: str | None, *, force: bool, as_json: bool) -> None:
    """One shop that fails does not keep the others from being read."""
    if not (accounts := [each for each in settings.brand.shop if name in (None, each)]):
        which = f" for {name!r}" if name else ""
        path = settings.env.home / SETTINGS_FILE
        raise UserError(f"{path} has no shop{which}. Add one like this:\n{EXAMPLE}")
    results: list[dict[str, Any]] = []
    with closing(open_store(settings)) as store:
        for account in accounts:
            try:
                synced = sync_shop(settings, store, account, force=force)
            except EXPECTED_ERRORS as error:
                results.append({"account": account, "error": str(error)})
                continue
            results.append(_what_follows(settings, store, synced))
            if not as_json:
                print_rows([(label, plain(text)) for label, text in sync_rows(synced, results[-1])])
    if as_json:
        print_json(results)
    if failed := [f"{each['account']}: {each['error']}" for each in results if each["error"]]:
        raise UserError("\n".join(failed))


def _what_follows(settings: Settings, store: Store, synced: Synced) -> dict[str, Any]:
    account = synced.account
    has_history = summarise(store, account).passages > 0
    if not (has_history or has_drafts_to_revise(store)):
        return sync_fields(synced, [], 0)
    knowledge = open_knowledge(settings, store)
    if is_read := knowledge.is_quick_to_read(account):
        knowledge.read_all(account, track)
    found = differences(knowledge, account, settings.now()) if is_read else None
    return sync_fields(synced, found, revise_drafts(store, settings, knowledge.look_up))
