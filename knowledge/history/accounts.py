"""The accounts that the store knows."""

from typing import NamedTuple

from sqlalchemy import select

from ingest.cleaning.voice import Voice
from knowledge.statements.locale import Locale
from knowledge.store.database import Store
from knowledge.store.tables import AccountRow


class AccountState(NamedTuple):
    """`locale` is as the history shows it."""

    revision: int
    locale: Locale


def account_state(store: Store, account: str) -> AccountState | None:
    columns = AccountRow.revision, AccountRow.currency, AccountRow.home, AccountRow.timezone
    with store.engine.connect() as connection:
        row = connection.execute(select(*columns).where(AccountRow.name == account)).first()
    return AccountState(row[0], Locale(*row[1:])) if row else None


def account_names(store: Store) -> list[str]:
    with store.read() as session:
        return list(session.scalars(select(AccountRow.name).order_by(AccountRow.name)))


def learned_voice(store: Store, account: str) -> Voice:
    with store.read() as session:
        row = session.get(AccountRow, account)
        return Voice(row.greeting or "", row.sign_off or "") if row else Voice()
