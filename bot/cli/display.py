"""Results in a terminal. Customers' text is printed as text, never as markup or control codes."""

import json
import re
from dataclasses import asdict
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from bot.dialogue.turn import Decision, Source, Turn

COLOURS = {Decision.ANSWER: "green", Decision.HANDOFF: "yellow"}
INTERNAL = ("state", "questions", "disclosure", "claims", "intents", "reader", "sentence")
CONTROL_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def plain(text: str, style: str = "") -> Text:
    return Text(CONTROL_CODES.sub(" ", text), style)


def print_rows(rows: list[tuple[str, Text]], *, aside: bool = False) -> None:
    """What is `aside` goes to standard error."""
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim", min_width=10, no_wrap=True)
    table.add_column(overflow="fold")
    for label, content in rows:
        table.add_row(plain(label), content)
    Console(stderr=aside).print(table)


def turn_rows(turn: Turn) -> list[tuple[str, Text]]:
    decision = f"{turn.decision}{', urgent' if turn.urgent else ''}"
    rows = [
        ("Reply", plain(turn.text, "bold")),
        ("Decision", plain(decision, COLOURS.get(turn.decision, "cyan"))),
        ("Reason", plain(turn.explanation)),
    ]
    if turn.decision is Decision.HANDOFF:
        rows.append(("Draft", plain(turn.suggestion or "(none)")))
    return rows + [("Source", source_text(source)) for source in turn.sources]


def turn_fields(turn: Turn) -> dict[str, Any]:
    """A turn as `--json` gives it."""
    return {name: value for name, value in asdict(turn).items() if name not in INTERNAL}


def print_json(result: object) -> None:
    print(json.dumps(result, default=lambda moment: moment.isoformat()), flush=True)


def source_text(source: Source) -> Text:
    date = f"{source.said_at:%Y-%m-%d}" if source.said_at else "undated"
    reply = plain(source.reply)
    reply.highlight_words([source.span], "underline")
    if not source.asked:
        return plain(f"{date}, {source.thread}\n") + reply
    return plain(f"{date}, thread {source.thread}\nCustomer: {source.asked}\nBrand: ") + reply
