"""`dmdesk facts confirm`, `correct`, `retire`, `merge`, `split` and `name`."""

import getpass
from collections.abc import Callable
from contextlib import closing

from bot.cli.display import plain, print_rows
from bot.cli.facts import find_line, sheet_lines
from bot.home import open_knowledge, open_store
from bot.ruling import Ruled, Verdicts
from bot.settings import Settings
from bot.sheet import line_value
from knowledge.facts.lines import Line
from knowledge.statements.records import Origin


def rule_on(settings: Settings, fact_id: str, give: Callable[[Verdicts, Line], Ruled]) -> None:
    line = find_line(sheet_lines(settings), fact_id)
    with closing(open_store(settings)) as store:
        knowledge = open_knowledge(settings, store)
        ruled = give(Verdicts(settings, store, knowledge, getpass.getuser()), line)
    ruling = ruled.ruling
    condition = f" ({ruling.condition})" if ruling.condition else ""
    about = f"{line.account}, {line.fact.topic.replace('_', ' ')}, {line.subject}"
    rows = [(ruling.origin.capitalize(), f"{about}: {ruling.value}{condition}")]
    if line.fact.evidence[0].origin is Origin.SHOP:
        rows.append(("Note", "The shop holds again from its next read, so change it there."))
    print_ruled(rows, ruled)


def print_ruled(rows: list[tuple[str, str]], ruled: Ruled) -> None:
    """`rows` say what was ruled. Then comes what followed from it."""
    rows += [("Drafts", f"{ruled.revised} waiting updated")] * bool(ruled.revised)
    for each in ruled.recalled:
        who = f"{each.reply.platform.title()} customer {each.reply.customer}"
        then = "a correction waits for an agent" if each.has_draft else "can no longer be reached"
        rows.append(("Told wrong", f"{who} on {each.reply.sent_at:%Y-%m-%d}: {then}"))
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
