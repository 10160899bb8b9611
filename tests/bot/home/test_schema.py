from contextlib import closing

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

import bot.console.app  # noqa: F401  (it imports every table)
from bot.desk.tables import OutboxRow
from bot.home.database import open_store
from knowledge.history.adding import refresh_derived
from knowledge.store.tables import PassageRow
from tests.fakes.assistant import PRICE

pytestmark = pytest.mark.both_databases

RELEASED_ROWS = [
    "INSERT INTO accounts (name, derivation) VALUES ('lumora_uk', 2)",
    "INSERT INTO messages (key, account, thread, sender, from_brand, text, sent_at) VALUES "
    "('a', 'lumora_uk', 't', 'jo', false, 'how much is the rug', :at), "
    "('b', 'lumora_uk', 't', 'lumora_uk', true, 'The rug is £9.', :at)",
    "INSERT INTO conversations (platform, account_id, customer_id, state, taken_over, "
    "customer_wrote_at) VALUES ('messenger', '1001', '7001', '{}', false, :at), "
    "('messenger', '1001', '7002', '{}', false, :at)",
    "INSERT INTO events (key, kind, account_id, conversation_id, text, occurred_at, received_at, "
    "pending) VALUES ('a', 'message', '1001', 1, 'old price?', :at, :at, false), "
    "('b', 'message', '1001', 2, 'price?', :at, :at, true)",
    "INSERT INTO turns (event_id, decision, reason, explanation, sources, urgent, decided_at) "
    "VALUES (1, 'handoff', 'stale', '', '[]', false, :at)",
    "INSERT INTO drafts (conversation_id, turn_id, text, hold, status, unshown_changes) "
    "VALUES (1, 1, 'It was £15.', 'handoff', 'open', 0)",
]


def test_the_migrations_build_exactly_the_tables_that_the_models_describe(desk):
    assert {"messages", "outbox"} <= set(OutboxRow.metadata.tables)
    with desk.store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), OutboxRow.metadata) == []


def test_a_database_of_revision_0003_carries_on_where_it_was(desk, database_url):
    desk.store.close()
    engine = desk.store.engine
    with engine.begin() as connection:
        OutboxRow.metadata.drop_all(connection)
        connection.execute(text("DROP TABLE alembic_version"))
        config = Config(attributes={"connection": connection, "is_new": True})
        config.set_main_option("script_location", "bot.home:migrations")
        command.upgrade(config, "0003")
        for statement in RELEASED_ROWS:
            connection.execute(text(statement), {"at": "2026-06-01 11:59:00.000000"})
    engine.dispose()
    with closing(open_store(desk.settings)) as desk.store:
        [card] = desk.cards()
        assert (card.message.text, card.draft) == ("old price?", "It was £15.")
        desk.work()
        desk.send_draft(card.draft_id, "ana")
        assert desk.send() == [PRICE, "It was £15."]
        refresh_derived(desk.store)
        assert [row.reply for row in desk.rows(PassageRow)] == ["The rug is £9."]
