"""`dmdesk import` and `dmdesk fetch`."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict
from functools import partial

from bot.cli.display import plain, print_json, print_rows
from bot.home import open_knowledge, open_store
from bot.importing.report import ImportReport, report_rows
from bot.importing.run import Importer
from bot.settings import Settings
from qa_model.terminal import track


def run_import(
    settings: Settings, add: Callable[[Importer], ImportReport], *, as_json: bool
) -> None:
    with closing(open_store(settings)) as store:
        report = add(Importer(settings, store, partial(open_knowledge, settings, store), track))
    if as_json:
        print_json(asdict(report))
    else:
        print_rows([(label, plain(text)) for label, text in report_rows(report)])
