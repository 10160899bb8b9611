"""The accounts that the store knows."""

from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select

from ingest.cleaning.voice import Voice
from knowledge.statements.locale import Locale
from knowledge.store.database import Store
from knowledge.store.tables import AccountRow, ShopRow


class AccountState(NamedTuple):
    """`locale` is as the history and the shop show it."""

    revision: int
    locale: Locale
    shop_read_at: datetime | None = None


def account_state(store: Store, account: str) -> AccountState | None:
    learned = AccountRow.currency, AccountRow.home, AccountRow.timezone
    shops = ShopRow.currency, ShopRow.home, ShopRow.timezone
    query = select(AccountRow.revision, ShopRow.read_at, *learned, *shops).outerjoin(ShopRow)
    with store.engine.connect() as connection:
        row = connection.execute(query.where(AccountRow.name == account)).first()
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
    with store.read() as session:
        row = session.get(AccountRow, account)
        return Voice(row.greeting or "", row.sign_off or "") if row else Voice()
