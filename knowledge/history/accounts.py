"""The accounts that the store knows."""

from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam, select

from ingest.cleaning.voice import Voice
from knowledge.statements.locale import Locale
from knowledge.store.database import Store
from knowledge.store.tables import AccountRow, ShopRow

# Built once, since every question runs them.
OWN = AccountRow.name == bindparam("name")
VOICE = select(AccountRow.greeting, AccountRow.sign_off).where(OWN)
STATE = (
    select(AccountRow.revision, ShopRow.read_at)
    .add_columns(AccountRow.currency, AccountRow.home, AccountRow.timezone)
    .add_columns(ShopRow.currency, ShopRow.home, ShopRow.timezone)
    .outerjoin(ShopRow)
    .where(OWN)
)


class AccountState(NamedTuple):
    """`locale` is as the history and the shop show it."""

    revision: int
    locale: Locale
    shop_read_at: datetime | None = None


def account_state(store: Store, account: str) -> AccountState | None:
    with store.engine.connect() as connection:
        row = connection.execute(STATE, {"name": account}).first()
    if not row:
        return None
    own, shop = Locale(*row[2:5]), Locale(*row[5:])
    # A shop in one country may have an account for another.
    is_elsewhere = own.home and own.home != shop.home
    locale = replace(own, currency=shop.currency) if is_elsewhere else shop
    return AccountState(row[0], locale if shop.currency else own, row[1])


def account_names(store: Store) -> list[str]:
    with store.read() as session:
        return list(session.scalars(select(AccountRow.name).order_by(AccountRow.name)))


def learned_voice(store: Store, account: str) -> Voice:
    with store.engine.connect() as connection:
        row = connection.execute(VOICE, {"name": account}).first()
        return Voice(row.greeting or "", row.sign_off or "") if row else Voice()
