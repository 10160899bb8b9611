"""`dmdesk import`, `dmdesk fetch` and `dmdesk imports`."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict
from functools import partial

from bot.cli.display import plain, print_json, print_rows
from bot.curation.importing.report import ImportReport, report_rows
from bot.curation.importing.run import Importer
from bot.curation.importing.trial import try_import
from bot.home.database import open_store
from bot.home.opening import open_knowledge
from bot.home.settings import Settings
from knowledge.history.imports.log import Logged, logged_imports
from qa_model.terminal import track

Add = Callable[[Importer], ImportReport]


def run_import(settings: Settings, add: Add, *, as_json: bool) -> None:
    with closing(open_store(settings)) as store:
        report = add(Importer(settings, store, partial(open_knowledge, settings, store), track))
    _show(report, as_json=as_json)


def dry_run(settings: Settings, add: Add, *, facts: bool, as_json: bool) -> None:
    _show(try_import(settings, add, track, facts=facts), as_json=as_json)


def list_imports(settings: Settings, *, as_json: bool) -> None:
    with closing(open_store(settings)) as store:
        imports = logged_imports(store)
    if as_json:
        print_json(list(map(asdict, imports)))
    else:
        rows = [(str(each.id), plain(_described(each))) for each in imports]
        print_rows(rows or [("Imports", plain("None that can be undone."))])


def undo(settings: Settings, import_id: int) -> None:
    with closing(open_store(settings)) as store:
        knowledge = partial(open_knowledge, settings, store)
        entry, revised = Importer(settings, store, knowledge, track).undo(import_id)
    rows = [
        ("Undone", _described(entry)),
        *[("Drafts", f"{revised} waiting updated")] * bool(revised),
    ]
    print_rows([(label, plain(text)) for label, text in rows])


def _described(entry: Logged) -> str:
    into = f"{entry.added} added to {', '.join(entry.accounts) or 'no account'}"
    return f"{entry.file} ({entry.layout}), {entry.made_at:%Y-%m-%d %H:%M} UTC: {into}"


def _show(report: ImportReport, *, as_json: bool) -> None:
    if as_json:
        print_json(asdict(report))
    else:
        print_rows([(label, plain(text)) for label, text in report_rows(report)])
