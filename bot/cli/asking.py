"""`dmdesk ask` and `dmdesk chat`."""

import logging
from contextlib import closing, suppress

from rich.console import Console

from bot.assistant import open_assistant
from bot.cli.display import print_json, print_rows, turn_fields, turn_rows
from bot.dialogue.turn import DialogueState
from bot.errors import UserError
from bot.home import open_store
from bot.settings import Settings
from knowledge.history import account_names

logger = logging.getLogger(__name__)


def choose_account(known: list[str], named: str | None) -> str:
    """With no history at all, any name will do: every question is then handed off."""
    if not known or named in known:
        return named or ""
    if named is None and len(known) == 1:
        return known[0]
    problem = f"There is no account {named!r}" if named else "Name the account with --account"
    raise UserError(f"{problem}. This home has: {', '.join(known)}.")


def ask_one(settings: Settings, text: str, account: str | None, *, as_json: bool) -> None:
    with closing(open_store(settings)) as store:
        account = choose_account(account_names(store), account)
        with open_assistant(settings, store) as assistant:
            turn = assistant.take_turn(account, text, {}, settings.now())
    if as_json:
        print_json(turn_fields(turn))
    else:
        print_rows(turn_rows(turn))


def chat_in_terminal(settings: Settings, account: str | None) -> None:
    with closing(open_store(settings)) as store:
        account = choose_account(account_names(store), account)
        with open_assistant(settings, store) as assistant, suppress(EOFError, KeyboardInterrupt):
            logger.info("Write as a customer would. Ctrl-D ends the chat.")
            state: DialogueState = {}
            while True:
                if text := Console(stderr=True).input("\n[bold]You[/]         ").strip():
                    turn = assistant.take_turn(account, text, state, settings.now())
                    state = turn.state
                    print_rows(turn_rows(turn))
