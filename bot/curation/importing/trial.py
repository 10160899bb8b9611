"""An import that is tried on a copy of the database, to see what it would change."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.curation.importing.report import FactChange, ImportReport
from bot.curation.importing.run import Importer
from bot.curation.sheet import line_value
from bot.home.copying import copy_database
from bot.home.database import has_database, open_sqlite, open_store
from bot.home.files import scratch
from bot.home.opening import open_knowledge
from bot.home.settings import Settings
from knowledge.facts.lines import Line
from knowledge.history.accounts import account_names
from knowledge.history.derivation import Track
from knowledge.history.sheets import price_sheet


def try_import(
    settings: Settings, add: Callable[[Importer], ImportReport], track: Track, *, facts: bool
) -> ImportReport:
    """Without `facts`, or where reading them is not quick, it only counts what is new."""
    place = scratch(settings.env.home) if settings.env.home.exists() else TemporaryDirectory()
    with place as folder, closing(open_sqlite(Path(folder))) as copy:
        if has_database(settings):
            with closing(open_store(settings)) as store:
                copy_database(store, copy)
        opened = partial(open_knowledge, settings, copy)

        def sheets(accounts: Sequence[str]) -> list[Line]:
            now = settings.now()
            return [line for name in accounts for line in price_sheet(opened(), name, now, track)]

        known = account_names(copy)
        facts = facts and all(opened().is_quick_to_read(name) for name in known)
        before = sheets(known) if facts else []
        report = replace(add(Importer(settings, copy, opened, track)), dry_run=True)
        if not facts or report.facts is None:
            return report
        touched = [each.account for each in report.accounts]
        was = [each for each in before if each.account in touched]
        return replace(report, changes=list(_changes(was, sheets(touched))))


def _changes(before: Sequence[Line], after: Sequence[Line]) -> Iterator[FactChange]:
    """A product that gets the list's name is still the same line."""
    old = {each.id: each for each in before}
    ids = {each.id for each in after}
    for line in after:
        renamed = (each for each in old.values() if each.id not in ids and _is_now(each, line))
        was = old.get(line.id) or next(renamed if line.fact.also_known_as[1:] else iter(()), None)
        if not was or _shown(old.pop(was.id)) != _shown(line):
            yield FactChange(line.account, line.fact.topic, line.subject, _shown(was), _shown(line))
    for line in old.values():
        yield FactChange(line.account, line.fact.topic, line.subject, _shown(line), None)


def _is_now(was: Line, line: Line) -> bool:
    is_alike = (was.account, was.fact.variant) == (line.account, line.fact.variant)
    return is_alike and was.fact.subject in line.fact.also_known_as


def _shown(line: Line | None) -> str | None:
    if not line:
        return None
    return f"{line_value(line)}, {line.status}" if line.doubt else line_value(line)
