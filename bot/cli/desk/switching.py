"""`dmdesk pause`, `resume` and `status`."""

import getpass
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict

from sqlalchemy.orm import Session

from bot.cli.display import print_json
from bot.home.database import open_existing
from bot.home.opening import open_reader
from bot.home.settings import Settings
from bot.proof.autonomy.standings import standings
from bot.proof.status import describe_status, desk_status


def switch(
    settings: Settings, change: Callable[[Session, str], None] | None, *, as_json: bool = False
) -> None:
    """Make the change, if there is one, and say how the desk then stands."""
    with closing(open_existing(settings)) as store:
        if change:
            with store.write() as session:
                change(session, getpass.getuser())
        if as_json:
            topics = standings(store, settings, open_reader(settings).version)
            print_json(asdict(desk_status(store)) | {"topics": list(map(asdict, topics))})
        else:
            print("\n".join(describe_status(store, settings)))
