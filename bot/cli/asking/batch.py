"""`dmdesk ask --batch`: conversations in, one result a line out."""

from contextlib import closing
from datetime import datetime
from pathlib import Path
from time import perf_counter
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from bot.cli.display import print_json, turn_fields
from bot.dialogue.turn import DialogueState
from bot.home.database import open_store
from bot.home.errors import UserError
from bot.home.opening import choose_account
from bot.home.settings import Settings
from bot.sidecar.sharing import TakeTurn, turns
from knowledge.history.accounts import account_names


class Case(BaseModel):
    """All that the assistant may see of a benchmark case."""

    id: str | int
    account: str | None = None
    messages: list[str] = Field(min_length=1)


def ask_batch(settings: Settings, path: Path, account: str | None) -> None:
    """Every case is checked before the first is answered."""
    cases = read_cases(path)
    with closing(open_store(settings)) as store:
        known = account_names(store)
        accounts = [choose_account(known, case.account or account) for case in cases]
        with turns(settings, store) as take_turn:
            for case, own_account in zip(cases, accounts, strict=True):
                print_json(play_case(take_turn, own_account, case, settings.now()))


def read_cases(path: Path) -> list[Case]:
    cases = []
    for number, line in enumerate(path.read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines(), 1):
        try:
            cases += [Case.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            problem = error.errors()[0]
            where = "".join(f"{part}: " for part in problem["loc"][:1])
            raise UserError(
                f"{path}, line {number}: {where}{problem['msg']}. Each line must be a JSON object "
                "in UTF-8, with `id` and `messages`."
            ) from error
    if not cases:
        raise UserError(f"{path} holds no cases.")
    return cases


def play_case(take_turn: TakeTurn, account: str, case: Case, now: datetime) -> dict[str, Any]:
    """The last turn of a conversation, with the milliseconds that it took."""
    state: DialogueState = {}
    for text in case.messages:
        started = perf_counter()
        turn = take_turn(account, text, state, now)
        state = turn.state
    return {"id": case.id, **turn_fields(turn), "ms": round((perf_counter() - started) * 1000, 1)}
