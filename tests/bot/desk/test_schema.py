from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from knowledge.store.desk_tables import OutboxRow


def test_the_migrations_build_exactly_the_tables_that_the_models_describe(desk):
    assert {"messages", "outbox"} <= set(OutboxRow.metadata.tables)
    with desk.store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), OutboxRow.metadata) == []
