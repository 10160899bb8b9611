"""`dmdesk ask` and `dmdesk chat`."""

import logging
from contextlib import closing, suppress

from rich.console import Console

from bot.cli.display import print_json, print_rows, turn_fields, turn_rows
from bot.dialogue.turn import DialogueState
from bot.home.database import open_store
from bot.home.opening import choose_account
from bot.home.settings import Settings
from bot.sidecar.sharing import turns
from knowledge.history.accounts import account_names

logger = logging.getLogger(__name__)


def ask_one(settings: Settings, text: str, account: str | None, *, as_json: bool) -> None:
    with closing(open_store(settings)) as store:
        account = choose_account(account_names(store), account)
        with turns(settings, store) as take_turn:
            turn = take_turn(account, text, {}, settings.now())
    if as_json:
        print_json(turn_fields(turn))
    else:
        print_rows(turn_rows(turn))


def chat_in_terminal(settings: Settings, account: str | None) -> None:
    with closing(open_store(settings)) as store:
        account = choose_account(account_names(store), account)
        with turns(settings, store) as take_turn, suppress(EOFError, KeyboardInterrupt):
            logger.info("Write as a customer would. Ctrl-D ends the chat.")
            state: DialogueState = {}
            while True:
                if text := Console(stderr=True).input("\n[bold]You[/]         ").strip():
                    turn = take_turn(account, text, state, settings.now())
                    state = turn.state
                    print_rows(turn_rows(turn))
