"""`dmdesk facts` and `facts show`."""

from contextlib import closing
from pathlib import Path

from bot.cli.display import plain, print_json, print_rows
from bot.cli.facts.views import line_rows, print_sheet
from bot.curation.sheet import line_fields
from bot.curation.spreadsheet import write_csv
from bot.home.database import open_store
from bot.home.errors import UserError
from bot.home.files import open_private
from bot.home.opening import choose_account, open_knowledge, sheet_stamp
from bot.home.settings import Settings
from knowledge.facts.lines import Line, Status, line_with_id
from knowledge.history.accounts import account_names
from knowledge.history.saved_sheets import load_sheet
from knowledge.store.database import Store


def sheet_lines(settings: Settings, account: str | None = None) -> list[Line]:
    with closing(open_store(settings)) as store:
        known = account_names(store)
        chosen = [choose_account(known, account)] if account else known
        return [line for name in chosen for line in _sheet(settings, store, name)]


def _sheet(settings: Settings, store: Store, account: str) -> list[Line]:
    """A saved sheet is listed without importing what settles one."""
    stamp = sheet_stamp(settings)
    if (saved := load_sheet(store, account, stamp, settings.now())) is not None:
        return saved
    from knowledge.history.sheets import price_sheet
    from qa_model.terminal import track

    return price_sheet(open_knowledge(settings, store), account, settings.now(), track)


def find_line(lines: list[Line], fact_id: str) -> Line:
    if found := line_with_id(lines, fact_id.lower()):
        return found
    raise UserError(f"There is no fact {fact_id!r}. `dmdesk facts` lists their ids.")


def list_facts(
    settings: Settings, account: str | None, status: str | None, csv: Path | None, *, as_json: bool
) -> None:
    if status and status not in set(Status):
        raise UserError(f"--status is one of: {', '.join(Status)}.")
    lines = [line for line in sheet_lines(settings, account) if status in (None, line.status)]
    if csv:
        with open_private(csv, "utf-8-sig") as file:
            write_csv(lines, file)
    if as_json:
        print_json([line_fields(line) for line in lines])
    elif csv:
        print_rows([("Wrote", plain(f"{len(lines)} facts to {csv}"))])
    else:
        print_sheet(lines)


def show_fact(settings: Settings, fact_id: str) -> None:
    print_rows(line_rows(find_line(sheet_lines(settings), fact_id)))
