"""What an import did and found."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from bot.sheet import line_fields
from knowledge.facts.lines import Line, Status
from knowledge.history.adding import AccountSummary
from knowledge.statements.locale import Locale

MAX_LISTED = 20


@dataclass(frozen=True)
class ImportReport:
    """`accounts` and `facts` are totals, earlier imports included. `facts` is None if unread."""

    layout: str
    messages: int
    added: int
    skipped: dict[str, int]
    accounts: list[AccountSummary]
    prices: int = 0
    facts: dict[str, int] | None = None
    conflicts: list[dict[str, Any]] = field(default_factory=list)
    differences: list[dict[str, Any]] = field(default_factory=list)
    locales: dict[str, Locale] = field(default_factory=dict)


def with_facts(report: ImportReport, lines: Sequence[Line]) -> ImportReport:
    differences = [
        line_fields(line) | {"quoted": other.written, "quoted_at": other.said_at}
        for line in lines
        if (other := line.other_quote)
    ]
    return replace(
        report,
        facts=dict(Counter(line.status for line in lines)),
        conflicts=[line_fields(line) for line in lines if line.status is Status.CONFLICTING],
        differences=differences,
    )


def report_rows(report: ImportReport) -> Iterator[tuple[str, str]]:
    whole = f"or changed of {report.prices} prices" if report.prices else ""
    whole = whole or f"of {report.messages} messages"
    yield "Imported", f"{report.added} new {whole} ({report.layout})"
    yield from (("Skipped", f"{count}: {reason}") for reason, count in report.skipped.items())
    for account in () if report.prices else report.accounts:
        yield from _account_rows(account)
        yield from _locale_rows(account.account, report.locales.get(account.account, Locale()))
    if report.facts is None:
        yield "Facts", "Not read yet. `dmdesk facts` reads and lists them."
        return
    yield "Facts", f"{_counts(report.facts)}. `dmdesk facts` lists them."
    yield from _limited("To settle", [_conflict(each) for each in report.conflicts])
    yield from _limited("Differs", [_difference(each) for each in report.differences])


def _account_rows(account: AccountSummary) -> Iterator[tuple[str, str]]:
    sizes = f"{account.threads} threads, {account.passages} exchanges"
    yield "Account", f"{account.account}: {sizes}, {account.templates} templates"
    yield "  Removed", _counts(account.removed)
    if account.greeting or account.sign_off:
        yield "  Voice", f"{account.greeting} ... {account.sign_off}".strip()
    if account.undated:
        yield "  Note", "Undated history gives drafts only. Import again with --as-of DATE."


def describe_locale(locale: Locale) -> str:
    return ", ".join(f"{name} {value or 'unknown'}" for name, value in asdict(locale).items())


def _locale_rows(account: str, locale: Locale) -> Iterator[tuple[str, str]]:
    where = f"[locale.{account}] in dmdesk.toml"
    if unknown := [name for name, value in asdict(locale).items() if not value]:
        yield "  Locale", f"{describe_locale(locale)}."
        yield "  Question", f"What is its {' and '.join(unknown)}? Set that under {where}."
    else:
        yield "  Locale", f"{describe_locale(locale)}. If that is wrong, set {where}."


def _conflict(fact: Mapping[str, Any]) -> str:
    values = " or ".join([fact["value"], *fact["other_values"][:2]])
    values += "" if fact["other_values"] else ", read without confidence"
    return f"{fact['id']} {fact['account']}, {fact['topic']}, {fact['subject']}: {values}"


def _difference(fact: Mapping[str, Any]) -> str:
    when = f" on {fact['quoted_at']:%Y-%m-%d}" if fact["quoted_at"] else ""
    return f"{fact['subject']}: listed at {fact['value']}, quoted at {fact['quoted']}{when}"


def _limited(label: str, texts: list[str]) -> Iterator[tuple[str, str]]:
    yield from ((label, text) for text in texts[:MAX_LISTED])
    if len(texts) > MAX_LISTED:
        yield "", f"and {len(texts) - MAX_LISTED} more, which --json lists"


def _counts(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{kind} {count}" for kind, count in sorted(counts.items())) or "none"
