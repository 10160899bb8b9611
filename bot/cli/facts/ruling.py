"""`dmdesk facts confirm`, `correct`, `retire`, `merge`, `split` and `name`."""

import getpass
import sys
from collections.abc import Callable
from contextlib import closing
from typing import TypeVar

import typer

from bot.cli.display import plain, print_rows
from bot.cli.facts.listing import find_line, sheet_lines
from bot.curation.ruling import Ruled, Verdicts
from bot.curation.sheet import line_value
from bot.desk.delivery.replies import REMEDIES, customer_of
from bot.home.database import open_store
from bot.home.errors import UserError
from bot.home.opening import open_knowledge
from bot.home.settings import Settings
from knowledge.facts.errors import Improbable
from knowledge.facts.lines import Line
from knowledge.statements.records import Origin

Result = TypeVar("Result")


def rule_on(settings: Settings, fact_id: str, give: Callable[[Verdicts, Line], Ruled]) -> None:
    line = find_line(sheet_lines(settings), fact_id)
    with closing(open_store(settings)) as store:
        knowledge = open_knowledge(settings, store)
        ruled = give(Verdicts(settings, store, knowledge, getpass.getuser()), line)
    ruling = ruled.ruling
    condition = f" ({ruling.condition})" if ruling.condition else ""
    about = f"{line.account}, {line.fact.topic.replace('_', ' ')}, {line.subject}"
    rows = [(ruling.origin.capitalize(), f"{about}: {ruling.value}{condition}")]
    if ruling.ends:
        rows.append(
            (
                "Ends",
                f"After {line.day(ruling.ends):%A %d %B %Y}. The value before it then returns.",
            )
        )
    if line.fact.evidence[0].origin is Origin.SHOP:
        rows.append(("Note", "The shop holds again from its next read, so change it there."))
    print_ruled(rows, ruled)


def correct_fact(
    settings: Settings, fact_id: str, given: tuple[str, str | None, str | None], *, yes: bool
) -> None:
    def correct(by: Verdicts, line: Line) -> Ruled:
        return if_meant(lambda is_meant: by.correct(line, *given, is_meant=is_meant), yes=yes)

    rule_on(settings, fact_id, correct)


def if_meant(rule: Callable[[bool], Result], *, yes: bool) -> Result:
    """A value that looks like a slip is asked about first."""
    try:
        return rule(yes)
    except Improbable as question:
        if not (sys.stdin.isatty() and typer.confirm(str(question), err=True)):
            raise UserError(f"Nothing was changed. {question} If so, add --yes.") from None
    return rule(True)


def print_ruled(rows: list[tuple[str, str]], ruled: Ruled) -> None:
    """`rows` say what was ruled. Then comes what followed from it."""
    rows += [("Drafts", f"{ruled.revised} waiting updated")] * bool(ruled.revised)
    for each in ruled.recalled:
        told = f"{customer_of(each)} on {each.sent_at:%Y-%m-%d}"
        rows.append(("Told wrong", f"{told}. {REMEDIES[each.correction]}"))
    print_rows([(label, plain(text)) for label, text in rows])


def name_product(
    settings: Settings, fact_ids: list[str], give: Callable[[Verdicts, list[Line]], int]
) -> None:
    """Merge, split or name, and show the lines that changed."""
    before = sheet_lines(settings)
    lines = [find_line(before, fact_id) for fact_id in fact_ids]
    with closing(open_store(settings)) as store:
        by = Verdicts(settings, store, open_knowledge(settings, store), getpass.getuser())
        revised = give(by, lines)
    changed = [each for each in sheet_lines(settings, lines[0].account) if each not in before]
    rows = [
        ("Now", f"{each.id} {each.subject}: {line_value(each)}, {each.status}") for each in changed
    ]
    rows += [("Drafts", f"{revised} waiting updated")] * bool(revised)
    print_rows([(label, plain(text)) for label, text in rows or [("Stored", "No fact changed.")]])
