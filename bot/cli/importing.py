"""`dmdesk import`."""

import logging
from contextlib import closing
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path

from bot.cli.display import plain, print_json, print_rows
from bot.errors import UserError
from bot.home import open_store
from bot.settings import Settings
from ingest.export import read_export
from knowledge.history import AccountSummary, account_names, add_messages, summarise

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class ImportReport:
    """`accounts` holds each account's totals, earlier imports included."""

    layout: str
    messages: int
    added: int
    skipped: dict[str, int]
    accounts: list[AccountSummary]


def import_history(
    settings: Settings, path: Path, accounts: list[str], as_of: str | None, day_first: bool | None
) -> ImportReport:
    dated = _parse_as_of(as_of) if as_of else None
    with closing(open_store(settings)) as store:
        known = account_names(store)
        export = read_export(path, accounts=accounts, known_accounts=known, day_first=day_first)
        logger.info("Read %d messages; storing and indexing them", len(export.messages))
        added = add_messages(store, export.messages, dated)
        names = sorted({message.account for message in export.messages})
        summaries = [summarise(store, name) for name in names]
    return ImportReport(export.layout, len(export.messages), added, dict(export.skipped), summaries)


def print_report(report: ImportReport, *, as_json: bool) -> None:
    if as_json:
        print_json(asdict(report))
        return
    rows = [("Imported", f"{report.added} new of {report.messages} messages ({report.layout})")]
    rows += [("Skipped", f"{count}: {reason}") for reason, count in report.skipped.items()]
    rows += [
        ("Account", f"{a.account}: {a.passages} passages, {a.templates} templates")
        for a in report.accounts
    ]
    if any(account.undated for account in report.accounts):
        rows.append(("Note", "Undated history gives drafts only. Import again with --as-of DATE."))
    print_rows([(label, plain(text)) for label, text in rows])


def _parse_as_of(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise UserError(f"--as-of {text!r} is not a date. Write it like 2026-03-31.") from None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
