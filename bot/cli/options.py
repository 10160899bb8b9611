"""The options that commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from bot.home.settings import Settings

Account = Annotated[str | None, typer.Option(help="Needed where the home has several accounts.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Now = Annotated[str | None, typer.Option(help="The time, ISO 8601. Default: DMDESK_NOW, or now.")]


@dataclass(frozen=True)
class Globals:
    home: Path | None
    now: str | None


def settings_of(context: typer.Context, now: str | None) -> "Settings":
    from bot.home.settings import load_settings

    return load_settings(home=context.obj.home, now=now or context.obj.now)
