"""`dmdesk pause`, `resume` and `status`."""

import getpass
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict

from sqlalchemy.orm import Session

from bot.autonomy.standings import standings
from bot.cli.display import print_json
from bot.desk.status import describe_status, desk_status
from bot.errors import UserError
from bot.home import has_database, open_reader, open_store
from bot.settings import Settings


def switch(
    settings: Settings, change: Callable[[Session, str], None] | None, *, as_json: bool = False
) -> None:
    """Make the change, if there is one, and say how the desk then stands."""
    if not has_database(settings):  # pausing the wrong home must not look like success
        raise UserError(f"{settings.env.home} has no database. Check --home.")
    with closing(open_store(settings)) as store:
        if change:
            with store.write() as session:
                change(session, getpass.getuser())
        if as_json:
            topics = standings(store, settings, open_reader(settings).version)
            print_json(asdict(desk_status(store)) | {"topics": list(map(asdict, topics))})
        else:
            print("\n".join(describe_status(store, settings)))
