"""What an import did and found."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from typing import Any

from bot.curation.sheet import line_fields
from knowledge.facts.lines import Line, Status
from knowledge.history.adding import AccountSummary
from knowledge.statements.locale import Locale

MAX_LISTED = 20


@dataclass(frozen=True)
class FactChange:
    """A side is None where the fact is not on the sheet."""

    account: str
    topic: str
    subject: str
    before: str | None
    after: str | None


@dataclass(frozen=True)
class ImportReport:
    """`accounts` and `facts` are totals, earlier imports included. `facts` is None if unread.

    A list `starts` on a day to come, has `dropped` some of an earlier one's prices, and has
    `replaced` agents' rulings. Only a dry run has `changes`.
    """

    layout: str
    messages: int
    added: int
    skipped: dict[str, int]
    accounts: list[AccountSummary]
    prices: int = 0
    answers: int = 0
    facts: dict[str, int] | None = None
    conflicts: list[dict[str, Any]] = field(default_factory=list)
    differences: list[dict[str, Any]] = field(default_factory=list)
    locales: dict[str, Locale] = field(default_factory=dict)
    starts: datetime | None = None
    dropped: list[str] = field(default_factory=list)
    replaced: list[dict[str, Any]] = field(default_factory=list)
    dry_run: bool = False
    changes: list[FactChange] | None = None


def with_facts(report: ImportReport, lines: Sequence[Line]) -> ImportReport:
    replaced = [
        line_fields(line) | {"ruled": ruled.written, "ruled_at": ruled.said_at}
        for line in (lines if report.prices else ())
        if (ruled := line.replaced_ruling)
    ]
    return replace(
        report,
        facts=dict(Counter(line.status for line in lines)),
        conflicts=[line_fields(line) for line in lines if line.status is Status.CONFLICTING],
        differences=[difference_fields(line) for line in lines if line.other_quote],
        replaced=replaced,
    )


def difference_fields(line: Line) -> dict[str, Any]:
    other = line.other_quote
    return line_fields(line) | {
        "quoted": other and other.written,
        "quoted_at": other and other.said_at,
    }


def difference_rows(differences: Sequence[Mapping[str, Any]]) -> Iterator[tuple[str, str]]:
    return limited("Differs", [_difference(each) for each in differences])


def report_rows(report: ImportReport) -> Iterator[tuple[str, str]]:
    whole = f"or changed of {report.prices} prices" if report.prices else ""
    whole = f"or changed of {report.answers} saved answers" if report.answers else whole
    whole = whole or f"of {report.messages} messages"
    yield (
        "Would add" if report.dry_run else "Imported",
        f"{report.added} new {whole} ({report.layout})",
    )
    if report.starts:
        yield "Coming", f"Its prices start on {report.starts:%d %B %Y}. `dmdesk facts` shows them."
    yield from (("Skipped", f"{count}: {reason}") for reason, count in report.skipped.items())
    ends = "its answer is retired" if report.answers else "its listed price ends"
    yield from limited("Left out", [f"{name}: {ends}" for name in report.dropped])
    for account in () if report.prices or report.answers else report.accounts:
        yield from _account_rows(account)
        yield from _locale_rows(account.account, report.locales.get(account.account, Locale()))
    yield from (
        [("Answers", "`dmdesk answers` lists them.")] if report.answers else _fact_rows(report)
    )
    if report.dry_run:
        yield "Dry run", "Nothing was stored."


def _fact_rows(report: ImportReport) -> Iterator[tuple[str, str]]:
    if report.facts is None:
        reads = "--facts reads them" if report.dry_run else "`dmdesk facts` reads and lists them"
        yield "Facts", f"Not read yet. {reads}."
        return
    yield (
        "Facts",
        f"{_counts(report.facts)}." + " `dmdesk facts` lists them." * (not report.dry_run),
    )
    yield from limited("Replaces", [_replacement(each) for each in report.replaced])
    # What a fact was comes before what is only new.
    changes = sorted(report.changes or (), key=lambda each: each.before is None)
    yield from limited("Change", list(map(_change, changes)))
    yield from limited("To settle", [_conflict(each) for each in report.conflicts])
    yield from difference_rows(report.differences)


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
    where = "in the shop" if fact["source"] == "shop" else "listed"
    return f"{fact['subject']}: {where} at {fact['value']}, quoted at {fact['quoted']}{when}"


def _replacement(fact: Mapping[str, Any]) -> str:
    ruled = f"an agent's correction to {fact['ruled']} of {fact['ruled_at']:%Y-%m-%d}"
    return f"{fact['subject']}: {fact['value']} takes the place of {ruled}"


def _change(change: FactChange) -> str:
    about = f"{change.topic.replace('_', ' ')}, {change.subject}"
    if not (change.before and change.after):
        return f"{about}: {f'new at {change.after}' if change.after else 'leaves the sheet'}"
    return f"{about}: {change.before} to {change.after}"


def limited(
    label: str, texts: list[str], rest: str = ", which --json lists"
) -> Iterator[tuple[str, str]]:
    yield from ((label, text) for text in texts[:MAX_LISTED])
    if len(texts) > MAX_LISTED:
        yield "", f"and {len(texts) - MAX_LISTED} more{rest}"


def _counts(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{kind} {count}" for kind, count in sorted(counts.items())) or "none"
