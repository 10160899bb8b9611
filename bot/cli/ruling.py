"""`dmdesk facts confirm`, `correct` and `retire`."""

import getpass
from collections.abc import Callable
from contextlib import closing

from bot.cli.display import plain, print_rows
from bot.cli.facts import find_line, sheet_lines
from bot.desk.revisions import revise_drafts
from bot.home import open_knowledge, open_store
from bot.settings import Settings
from knowledge import verdicts
from knowledge.lines import Line
from knowledge.rulings import Ruling, add_rulings


def confirm_fact(settings: Settings, fact_id: str) -> None:
    _rule(settings, fact_id, lambda line, _: verdicts.confirm(line, _agent(), settings.now()))


def retire_fact(settings: Settings, fact_id: str) -> None:
    _rule(settings, fact_id, lambda line, _: verdicts.retire(line, _agent(), settings.now()))


def correct_fact(settings: Settings, fact_id: str, value: str, condition: str | None) -> None:
    def correct(line: Line, currency: str | None) -> Ruling:
        return verdicts.correct(line, value, condition, currency, _agent(), settings.now())

    _rule(settings, fact_id, correct)


def _rule(settings: Settings, fact_id: str, make: Callable[[Line, str | None], Ruling]) -> None:
    line = find_line(sheet_lines(settings), fact_id)
    with closing(open_store(settings)) as store:
        knowledge = open_knowledge(settings, store)
        shelf = knowledge.shelf(line.account, settings.now())
        ruling = make(line, shelf.profile.currency if shelf else None)
        add_rulings(store, line.account, [ruling])
        revised = revise_drafts(store, settings, knowledge.look_up)
    condition = f" ({ruling.condition})" if ruling.condition else ""
    about = f"{line.account}, {line.fact.topic.replace('_', ' ')}, {line.subject}"
    rows = [(ruling.origin.capitalize(), plain(f"{about}: {ruling.value}{condition}"))]
    print_rows(rows + [("Drafts", plain(f"{revised} waiting updated"))] * bool(revised))


def _agent() -> str:
    return getpass.getuser()
