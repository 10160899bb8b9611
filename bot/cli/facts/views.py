"""The price sheet as a table, as JSON and as CSV."""

from collections.abc import Sequence
from itertools import groupby

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from bot.cli.display import plain, source_text
from bot.curation.sheet import line_fields, line_reason, line_value
from bot.dialogue.wording.reports import source_of
from knowledge.facts.lines import Line, Status
from knowledge.statements.records import Statement

COLOURS = {Status.CONFLICTING: "red", Status.STALE: "yellow", Status.EXPIRED: "dim"}


def print_sheet(lines: Sequence[Line]) -> None:
    if not lines:
        print("No facts. `dmdesk import` adds a history or a price list.")
    for (account, topic), group in groupby(lines, lambda line: (line.account, line.fact.topic)):
        table = Table(
            *(Column("Id", min_width=8), Column("Subject", overflow="fold")),
            *(Column("Value", overflow="fold"), Column("Status", min_width=11)),
            *(Column("As of", min_width=10), Column("Times", justify="right", min_width=5)),
            title=plain(f"\n{account}: {topic.replace('_', ' ')}", "bold"),
            title_justify="left",
            box=None,
        )
        for line in group:
            table.add_row(*_cells(line))
        Console().print(table)


def line_rows(line: Line) -> list[tuple[str, Text]]:
    """One fact, with every statement on its subject, newest first."""
    fact = line.fact
    return [
        ("Fact", plain(f"{line.account}, {fact.topic.replace('_', ' ')}, {line.subject}", "bold")),
        ("Value", plain(line_value(line))),
        ("Status", plain(f"{line.status}. {line_reason(line)}")),
        *[("Names", plain(", ".join(fact.also_known_as)))] * (len(fact.also_known_as) > 1),
        *((_label(each), source_text(source_of(each))) for each in fact.timeline),
    ]


def _cells(line: Line) -> list[Text]:
    fields = line_fields(line)
    as_of = f"{fields['as_of']:%Y-%m-%d}" if fields["as_of"] else "undated"
    status = plain(line.status, COLOURS.get(line.status, "green"))
    first, last = (line.id, line.subject, line_value(line)), (as_of, str(fields["times"]))
    return [*map(plain, first), status, *map(plain, last)]


def _label(statement: Statement) -> str:
    return statement.written + ("" if statement.sure else "?")
