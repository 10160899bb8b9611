"""`dmdesk import` and `dmdesk fetch`."""

import logging
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from bot.cli.accounts import choose_account
from bot.cli.import_report import ImportReport, with_facts
from bot.desk.revisions import revise_drafts, waiting_questions
from bot.errors import UserError
from bot.home import open_knowledge, open_store
from bot.settings import SETTINGS_FILE, Settings
from ingest.export import read_export
from ingest.price_list import is_price_list, read_price_list
from ingest.records import Export
from knowledge.accounts import account_names
from knowledge.history import add_messages, refresh_derived, summarise
from knowledge.retrieval import open_shelf
from knowledge.rulings import add_rulings
from knowledge.sheet import price_sheet
from knowledge.store.database import Store
from knowledge.subjects import is_worth_reading
from knowledge.values import currency_in, is_own_currency
from knowledge.verdicts import listed
from qa_model.backends.choice import has_gpu
from qa_model.records import ModelError
from qa_model.terminal import track

# Reading more than this takes minutes, so without a GPU it is left to `serve` or `facts`.
MAX_PASSAGES_TO_READ = 400

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class ImportOptions:
    """With None for `facts`, they are read where that is quick."""

    accounts: tuple[str, ...] = ()
    as_of: str | None = None
    day_first: bool | None = None
    currency: str | None = None
    facts: bool | None = None


def import_file(settings: Settings, path: Path, options: ImportOptions) -> ImportReport:
    dated = _parse_as_of(options.as_of) if options.as_of else None
    with closing(open_store(settings)) as store:
        if is_price_list(path):
            report = _add_price_list(store, path, options, dated or settings.now())
            return _finish(settings, store, report, options.facts is not False)
        export = read_export(
            path,
            accounts=options.accounts,
            known_accounts=account_names(store),
            day_first=options.day_first,
        )
        return _finish(settings, store, _add_history(store, export, dated), options.facts)


def fetch_threads(settings: Settings, name: str | None, days: int) -> ImportReport:
    from bot.meta.conversations import fetch_history

    accounts = [each for each in settings.brand.accounts if name in (None, each.name)]
    if not accounts:
        which = f" named {name!r}" if name else ""
        raise UserError(f"{settings.env.home / SETTINGS_FILE} has no [[accounts]]{which}.")
    exports = [fetch_history(settings, account, days) for account in accounts]
    whole = replace(
        exports[0],
        messages=[message for each in exports for message in each.messages],
        skipped=sum((each.skipped for each in exports[1:]), exports[0].skipped),
    )
    with closing(open_store(settings)) as store:
        return _finish(settings, store, _add_history(store, whole, None), None)


def _add_history(store: Store, export: Export, as_of: datetime | None) -> ImportReport:
    logger.info("Read %d messages; storing and indexing them", len(export.messages))
    added = add_messages(store, export.messages, as_of, track)
    refresh_derived(store)
    names = sorted({message.account for message in export.messages})
    summaries = [summarise(store, name) for name in names]
    return ImportReport(export.layout, len(export.messages), added, dict(export.skipped), summaries)


def _add_price_list(
    store: Store, path: Path, options: ImportOptions, as_of: datetime
) -> ImportReport:
    prices, known = read_price_list(path), account_names(store)
    if len(options.accounts) > 1 or not (options.accounts or known):
        raise UserError("A price list belongs to one account. Name it with --account.")
    account = choose_account(known, next(iter(options.accounts), None))
    currency = _currency(store, account, options.currency, as_of)
    added = add_rulings(store, account, listed(prices, currency, path.name, as_of))
    refresh_derived(store)
    summaries = [summarise(store, account)]
    return ImportReport(
        prices.layout, 0, added, dict(prices.skipped), summaries, len(prices.prices)
    )


def _currency(store: Store, account: str, named: str | None, now: datetime) -> str | None:
    shelf = open_shelf(store, account, now)
    own = shelf.profile.currency if shelf else None
    if named is None:
        return own
    if not (code := currency_in(f"{named}1")):
        raise UserError(f"--currency {named!r} is not a known currency. Write it like USD.")
    if not (is_own_currency(code, own) or is_own_currency(own, code)):
        raise UserError(f"{account} has been quoting in {own}, not {code}. Check --account.")
    return code


def _finish(
    settings: Settings, store: Store, report: ImportReport, facts: bool | None
) -> ImportReport:
    """Read the facts and update waiting drafts. The import is stored by now, whatever happens."""
    now, names = settings.now(), [each.account for each in report.accounts]
    if facts is None:
        shelves = filter(None, (open_shelf(store, name, now) for name in names))
        worth = (each for shelf in shelves for each in shelf.everything() if is_worth_reading(each))
        facts = not any(islice(worth, MAX_PASSAGES_TO_READ, None)) or has_gpu()
    if not (facts or waiting_questions(store, settings)):
        return report
    try:
        knowledge = open_knowledge(settings, store)
    except ModelError as error:
        logger.warning("The import is stored, but its facts could not be read. %s", error)
        return report
    revise_drafts(store, settings, knowledge.look_up)
    if not facts:
        return report
    return with_facts(
        report, [n for name in names for n in price_sheet(knowledge, name, now, track)]
    )


def _parse_as_of(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise UserError(f"--as-of {text!r} is not a date. Write it like 2026-03-31.") from None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
