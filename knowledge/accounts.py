"""The accounts that the store knows."""

from sqlalchemy import select

from ingest.voice import Voice
from knowledge.store.database import Store
from knowledge.store.tables import AccountRow


def account_names(store: Store) -> list[str]:
    with store.read() as session:
        return list(session.scalars(select(AccountRow.name).order_by(AccountRow.name)))


def learned_voice(store: Store, account: str) -> Voice:
    with store.read() as session:
        row = session.get(AccountRow, account)
        return Voice(row.greeting or "", row.sign_off or "") if row else Voice()
