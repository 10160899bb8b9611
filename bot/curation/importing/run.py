"""Storing a history, a price list or an FAQ, and reading its facts."""

import getpass
import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime, time
from functools import cache, partial
from pathlib import Path
from zoneinfo import ZoneInfo

from bot.curation.importing.report import ImportReport, with_facts
from bot.curation.ruling import Verdicts
from bot.curation.spreadsheet import add_edited_sheet, is_sheet
from bot.desk.cards.revisions import has_drafts_to_revise, revise_drafts
from bot.desk.privacy.quotations import quotations_erased
from bot.home.errors import UserError
from bot.home.opening import choose_account, locale_of
from bot.home.settings import Settings
from ingest.histories.export import read_export
from ingest.lists.faq import LAYOUT, is_faq, read_faq
from ingest.lists.price_list import is_price_list, read_price_list
from ingest.records import Export, Message, Passage
from knowledge.facts.answers import from_file
from knowledge.facts.listings import Source, discontinued, listed
from knowledge.history.accounts import account_names
from knowledge.history.adding import add_messages, refresh_derived, summarise
from knowledge.history.derivation import Track
from knowledge.history.imports.lists import add_list
from knowledge.history.imports.log import Entry, Logged
from knowledge.history.imports.undoing import undo_import
from knowledge.history.lookup import Knowledge
from knowledge.history.sheets import price_sheet
from knowledge.statements.locale import Locale, by_sign_alone, learn_locale
from knowledge.statements.records import Origin
from knowledge.statements.values.money import currencies_of, is_own
from knowledge.store.database import Store
from qa_model.backends.choice import has_gpu
from qa_model.reading.records import ModelError

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class ImportOptions:
    """With None for `facts`, they are read where that is quick."""

    accounts: tuple[str, ...] = ()
    as_of: str | None = None
    day_first: bool | None = None
    currency: str | None = None
    facts: bool | None = None


@dataclass(frozen=True)
class Importer:
    settings: Settings
    store: Store
    open_knowledge: Callable[[], Knowledge]
    track: Track
    author: str = field(default_factory=getpass.getuser)

    def add_file(self, path: Path, options: ImportOptions) -> ImportReport:
        dated = _parse_as_of(options.as_of, Locale()) if options.as_of else None
        if is_sheet(path):
            by = Verdicts(self.settings, self.store, self.open_knowledge(), self.author)
            return self._finish(add_edited_sheet(by, path, self.track), True)
        if is_faq(path):
            return self._finish(
                _add_faq(self.settings, self.store, path, options, self.author), False
            )
        if is_price_list(path):
            report = _add_price_list(self.settings, self.store, path, options, self.author)
            return self._finish(report, options.facts is not False)
        export = read_export(
            path,
            accounts=options.accounts,
            known_accounts=account_names(self.store),
            day_first=options.day_first,
        )
        return self._finish(self._add_history(export, path.name, dated), options.facts)

    def add_fetched(self, export: Export, days: int) -> ImportReport:
        return self._finish(self._add_history(export, f"The last {days} days", None), None)

    def undo(self, import_id: int) -> tuple[Logged, int]:
        """With the number of waiting drafts that changed."""
        entry = undo_import(self.store, import_id, partial(quotations_erased, self.store))
        refresh_derived(self.store)
        if not has_drafts_to_revise(self.store):
            return entry, 0
        return entry, revise_drafts(self.store, self.settings, self.open_knowledge().look_up)

    def _add_history(self, export: Export, name: str, as_of: datetime | None) -> ImportReport:
        logger.info("Read %d messages; storing them", count := len(export.messages))
        entry = Entry(name, export.layout, self.settings.now(), self.author)
        added = add_messages(self.store, export.messages, as_of, self._placing(export), entry)
        refresh_derived(self.store)
        names = sorted({message.account for message in export.messages})
        summaries = [summarise(self.store, name) for name in names]
        return ImportReport(export.layout, count, added, dict(export.skipped), summaries)

    def _placing(self, export: Export) -> Callable[[Message], Message]:
        """Times with no offset are in the account's zone, which this very file may have to show."""

        @cache
        def zone_of(account: str) -> ZoneInfo:
            known = locale_of(self.settings, self.store, account)
            if known.timezone:
                return known.zone
            own = (each for each in export.messages if each.account == account)
            turns = ((("", m.text) if m.from_brand else (m.text, "")) for m in own)
            return learn_locale([Passage("", "", *turn, None) for turn in turns]).zone

        def placed(message: Message) -> Message:
            if not (message.sent_at and message.sent_at in export.local_times):
                return message
            return replace(
                message, sent_at=message.sent_at.replace(tzinfo=zone_of(message.account))
            )

        return placed

    def _finish(self, report: ImportReport, facts: bool | None) -> ImportReport:
        """Read the facts and update waiting drafts. The import is stored, whatever happens."""
        now, names = self.settings.now(), [each.account for each in report.accounts]
        locales = {name: locale_of(self.settings, self.store, name) for name in names}
        report = replace(report, locales=locales)
        if facts is False and not has_drafts_to_revise(self.store):
            return report
        try:
            knowledge = self.open_knowledge()
            if facts is None:
                facts = all(map(knowledge.is_quick_to_read, names)) or has_gpu()
            sheets = [price_sheet(knowledge, name, now, self.track) for name in names if facts]
            revise_drafts(self.store, self.settings, knowledge.look_up)
        except ModelError as error:
            logger.warning("The import is stored, but its facts could not be read. %s", error)
            return report
        return with_facts(report, [line for each in sheets for line in each]) if facts else report


def _add_price_list(
    settings: Settings, store: Store, path: Path, options: ImportOptions, author: str
) -> ImportReport:
    prices = read_price_list(path, day_first=options.day_first)
    account = _one_account(store, options, "A price list")
    locale, now = locale_of(settings, store, account), settings.now()
    locale = replace(locale, currency=_currency(account, locale.currency, options.currency))
    if not locale.timezone and (sign := locale.currency or prices.prices[0].sign):
        locale = replace(locale, timezone=by_sign_alone(sign).timezone)
    dated = _parse_as_of(options.as_of, locale) if options.as_of else now
    # Today's date means now, or the list would lose to all that was said since midnight.
    dated = now if locale.day_of(dated) == locale.day_of(now) and dated.time() == time() else dated
    source = Source(Origin.LIST, path.name, min(dated, now), locale, dated if dated > now else None)
    rulings, entry = listed(prices.prices, source), Entry(path.name, prices.layout, now, author)
    rulings += discontinued(prices.discontinued, source)
    added, dropped = add_list(store, account, source, rulings, prices.withdrawn, entry)
    refresh_derived(store)
    report = ImportReport(
        prices.layout, 0, added, dict(prices.skipped), [summarise(store, account)]
    )
    names = [", ".join(filter(None, (each.subject, each.variant))) for each in dropped]
    return replace(report, prices=len(rulings), dropped=names, starts=source.starts)


def _add_faq(
    settings: Settings, store: Store, path: Path, options: ImportOptions, author: str
) -> ImportReport:
    read, account, now = read_faq(path), _one_account(store, options, "An FAQ"), settings.now()
    locale = locale_of(settings, store, account)
    dated = min(_parse_as_of(options.as_of, locale), now) if options.as_of else now
    source = Source(Origin.LIST, path.name, dated, locale)
    rulings = from_file(read.entries, source)
    added, dropped = add_list(
        store, account, source, rulings, (), Entry(path.name, LAYOUT, now, author)
    )
    refresh_derived(store)
    report = ImportReport(LAYOUT, 0, added, dict(read.skipped), [summarise(store, account)])
    return replace(report, answers=len(rulings), dropped=[each.subject for each in dropped])


def _one_account(store: Store, options: ImportOptions, what: str) -> str:
    known = account_names(store)
    if len(options.accounts) > 1 or not (options.accounts or known):
        raise UserError(f"{what} belongs to one account. Name it with --account.")
    return choose_account(known, next(iter(options.accounts), None))


def _currency(account: str, own: str | None, named: str | None) -> str | None:
    if named is None:
        return own
    code = named.upper() if currencies_of(named.upper()) == {named.upper()} else named
    if not currencies_of(code):
        raise UserError(f"--currency {named!r} is not a known currency. Write it like USD.")
    if not is_own(code, own):
        raise UserError(f"{account} has been quoting in {own}, not {code}. Check --account.")
    return code


def _parse_as_of(text: str, locale: Locale) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise UserError(f"--as-of {text!r} is not a date. Write it like 2026-03-31.") from None
    return locale.placed(moment)
