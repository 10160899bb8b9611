"""`dmdesk facts` and its commands."""

import getpass
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from bot.cli.asking import choose_account
from bot.cli.display import plain, print_json, print_rows
from bot.cli.sheet_views import line_fields, line_rows, print_sheet, write_csv
from bot.desk.revisions import revise_drafts
from bot.errors import UserError
from bot.home import open_knowledge, open_store
from bot.settings import Settings
from knowledge import verdicts
from knowledge.history import account_names
from knowledge.lookup import Knowledge
from knowledge.rulings import Ruling, add_rulings
from knowledge.sheet import Line, Status, price_sheet
from knowledge.store.database import Store
from qa_model.terminal import track


@dataclass(frozen=True)
class Sheet:
    store: Store
    knowledge: Knowledge
    lines: list[Line]

    def line(self, fact_id: str) -> Line:
        if found := next((each for each in self.lines if each.id == fact_id.lower()), None):
            return found
        raise UserError(f"There is no fact {fact_id!r}. `dmdesk facts` lists their ids.")


@contextmanager
def open_sheet(settings: Settings, account: str | None = None) -> Iterator[Sheet]:
    with closing(open_store(settings)) as store:
        known = account_names(store)
        chosen = [choose_account(known, account)] if account else known
        knowledge, now = open_knowledge(settings, store), settings.now()
        lines = [line for name in chosen for line in price_sheet(knowledge, name, now, track)]
        yield Sheet(store, knowledge, lines)


def list_facts(
    settings: Settings, account: str | None, status: str | None, csv: Path | None, *, as_json: bool
) -> None:
    if status and status not in set(Status):
        raise UserError(f"--status is one of: {', '.join(Status)}.")
    with open_sheet(settings, account) as sheet:
        lines = [line for line in sheet.lines if status in (None, line.status)]
    if csv:
        write_csv(lines, csv)
    if as_json:
        print_json([line_fields(line) for line in lines])
    elif csv:
        print_rows([("Wrote", plain(f"{len(lines)} facts to {csv}"))])
    else:
        print_sheet(lines)


def show_fact(settings: Settings, fact_id: str) -> None:
    with open_sheet(settings) as sheet:
        print_rows(line_rows(sheet.line(fact_id)))


def confirm_fact(settings: Settings, fact_id: str) -> None:
    _rule(settings, fact_id, lambda line, _: verdicts.confirm(line, _agent(), settings.now()))


def retire_fact(settings: Settings, fact_id: str) -> None:
    _rule(settings, fact_id, lambda line, _: verdicts.retire(line, _agent(), settings.now()))


def correct_fact(settings: Settings, fact_id: str, value: str, condition: str | None) -> None:
    def correct(line: Line, currency: str | None) -> Ruling:
        return verdicts.correct(line, value, condition, currency, _agent(), settings.now())

    _rule(settings, fact_id, correct)


def _rule(settings: Settings, fact_id: str, make: Callable[[Line, str | None], Ruling]) -> None:
    with open_sheet(settings) as sheet:
        line = sheet.line(fact_id)
        shelf = sheet.knowledge.shelf(line.account, settings.now())
        ruling = make(line, shelf.profile.currency if shelf else None)
        add_rulings(sheet.store, line.account, [ruling])
        revised = revise_drafts(sheet.store, settings, sheet.knowledge.look_up)
    condition = f" ({ruling.condition})" if ruling.condition else ""
    about = f"{line.account}, {line.fact.topic.replace('_', ' ')}, {line.subject}"
    rows = [(ruling.origin.capitalize(), plain(f"{about}: {ruling.value}{condition}"))]
    print_rows(rows + [("Drafts", plain(f"{revised} waiting updated"))] * bool(revised))


def _agent() -> str:
    return getpass.getuser()
