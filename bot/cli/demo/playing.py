"""Conversations in the terminal."""

import os
import shutil
import sys
from datetime import datetime

from rich.console import Console

from bot.cli.demo.brand import lumora
from bot.cli.display import plain, print_rows, turn_rows
from bot.dialogue.turn import Assistant, Decision, DialogueState
from bot.home.settings import Settings
from bot.sidecar.assistant import open_assistant

NEXT_STEPS = """\
`{dmdesk} demo --serve` shows this brand in the web console.

Save your DMs as a CSV with the columns thread_id, timestamp, sender_id and text, then:

  {dmdesk} import your-export.csv
  {dmdesk} replay
  {dmdesk} chat

Nothing is sent to anyone until you run `dmdesk serve` (docs/running/going-live.md)."""


def play_demo(settings: Settings) -> None:
    with (
        lumora(settings) as (settings, store, script),
        open_assistant(settings, store) as assistant,
    ):
        for title, texts in script["conversations"].items():
            Console().rule(title, align="left")
            _play(assistant, script["account"], texts, settings.now())
    Console().rule("With your own brand", align="left")
    print(NEXT_STEPS.format(dmdesk=_own_command()))


def _play(assistant: Assistant, account: str, texts: list[str], now: datetime) -> None:
    state: DialogueState = {}
    for text in texts:
        turn = assistant.take_turn(account, text, state, now)
        state = turn.state
        (_, reply), *behind = turn_rows(turn)
        is_card = turn.decision is Decision.HANDOFF
        heading = "The agent's card in Slack:" if is_card else "Behind the reply:"
        print_rows([("Customer", plain(text, "bold")), ("Bot", reply), ("", plain(heading, "dim"))])
        print_rows([(f"  {label}", content) for label, content in behind])
        print()


def _own_command() -> str:
    """This program as the user can call it, which after `make demo` is not on the PATH."""
    return "dmdesk" if shutil.which("dmdesk") else os.path.relpath(sys.argv[0])
