"""The one Alembic chain, over the tables of the knowledge, the desk and the console."""

from sqlalchemy import Connection, inspect, text

from knowledge.store.database import Store
from knowledge.store.errors import StoreError

# The newest migration. Asking Alembic would slow every command down.
REVISION = "0012"


def revision_of(store: Store) -> str | None:
    """None for an empty database."""
    with store.engine.connect() as connection:
        if not inspect(connection).has_table("alembic_version"):
            return None
        return connection.scalar(text("SELECT version_num FROM alembic_version"))


def migrate(store: Store, revision: str = REVISION) -> None:
    """In one transaction."""
    is_new = revision_of(store) is None
    with store.write() as session:
        upgrade(session.connection(), revision, is_new=is_new)


def upgrade(connection: Connection, revision: str, *, is_new: bool) -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": connection, "is_new": is_new})
    config.set_main_option("script_location", "bot.home:migrations")
    try:
        command.upgrade(config, revision)
    except CommandError as error:
        raise StoreError(f"The database cannot be migrated: {error}") from error
