"""Storing what a shop says. Only what has changed is written, and the time of the read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from ingest.records import ShopPolicy
from knowledge.facts.listings import Source, ending
from knowledge.facts.rulings import Key, Ruling
from knowledge.facts.settle import SHOP_HOLDS
from knowledge.history.rulings import insert_rulings, open_account, stored_rulings
from knowledge.history.saved_sheets import note_change
from knowledge.statements.records import PRICE, Origin
from knowledge.store.database import Store, in_parts
from knowledge.store.tables import PassageRow, RulingRow, SheetRow, ShopRow
from knowledge.topics.saved import TOPIC as SAVED

OF_THE_SHOP = RulingRow.origin.in_([Origin.SHOP, Origin.REMOVED])


@dataclass(frozen=True)
class ShopChanges:
    """`changed` has a price or a rate as it was and as it is. `restocked` counts both ways."""

    added: list[Ruling]
    changed: list[tuple[Ruling, Ruling]]
    removed: list[Ruling]
    restocked: int


def priced_by_shop(store: Store, account: str) -> set[tuple[str, str]]:
    """The products and variants of its last good read."""
    query = select(RulingRow.subject, RulingRow.variant, RulingRow.origin).where(OF_THE_SHOP)
    query = query.filter_by(account=account, topic=PRICE).order_by(RulingRow.made_at, RulingRow.id)
    with store.read() as session:
        origins = {
            (subject, variant): origin for subject, variant, origin in session.execute(query)
        }
    return {key for key, origin in origins.items() if origin == Origin.SHOP}


def policies_of(store: Store, account: str) -> list[ShopPolicy]:
    with store.read() as session:
        stored = session.scalar(select(ShopRow.policies).filter_by(account=account))
    return [ShopPolicy(*each) for each in stored or ()]


def last_read(store: Store, account: str) -> datetime | None:
    with store.read() as session:
        return session.scalar(select(ShopRow.read_at).filter_by(account=account))


def record_read(
    store: Store,
    account: str,
    source: Source,
    rulings: Sequence[Ruling],
    policies: Sequence[ShopPolicy],
) -> ShopChanges:
    """`rulings` are all that the shop says. The caller keeps other reads of it away."""
    with store.read() as session:
        stored = stored_rulings(session, account, OF_THE_SHOP)
    ids = {ruling.key: id_ for id_, ruling in stored.items()}
    old = {key: stored[id_] for key, id_ in ids.items()}
    fresh = [each for each in rulings if _differs(old.get(each.key), each)]
    keys = {each.key for each in rulings}
    removed = [each for key, each in old.items() if key not in keys and not each.origin.is_ending]
    flipped = {
        ids[each.key]: each.stock
        for each in rulings
        if each.key in old and old[each.key].stock != each.stock
    }
    with store.write() as session:
        open_account(store, session, account)
        insert_rulings(session, account, [*(ending(each, source) for each in removed), *fresh])
        _restock(session, account, flipped)
        _note_read(session, account, source, policies)
    return _changes(old, fresh, removed, len(flipped))


def report_once(session: Session, account: str, unread_since: datetime) -> bool:
    """True the first time that a shop's last good read is found to be older than this."""
    overdue = update(ShopRow).filter_by(account=account, is_reported=False)
    overdue = overdue.where(ShopRow.read_at < unread_since).values(is_reported=True)
    return session.scalar(overdue.returning(ShopRow.account)) is not None


def _differs(old: Ruling | None, new: Ruling) -> bool:
    return not old or new != replace(old, made_at=new.made_at, author=new.author, stock=new.stock)


def _restock(session: Session, account: str, stocks: dict[int, str | None]) -> None:
    """Stock comes and goes all day, and is not kept as history."""
    if stocks:
        note_change(session, account)
    for state in set(stocks.values()):
        for ids in in_parts([id_ for id_, own in stocks.items() if own == state]):
            session.execute(update(RulingRow).where(RulingRow.id.in_(ids)).values(stock=state))


def _note_read(
    session: Session, account: str, source: Source, policies: Sequence[ShopPolicy]
) -> None:
    row = session.get(ShopRow, account) or ShopRow(account=account)
    _end_answers(session, account, source, _changed_links(row, policies))
    if row.read_at and _overtakes(session, account, row.read_at, source.made_at):
        session.execute(delete(SheetRow).filter_by(account=account))
    locale = source.locale
    row.read_at, row.is_reported, row.policies = source.made_at, False, list(map(list, policies))
    row.currency, row.home, row.timezone = locale.currency or "", locale.home, locale.timezone
    session.add(row)


def _changed_links(row: ShopRow, policies: Sequence[ShopPolicy]) -> list[str]:
    known = {ShopPolicy(*each) for each in row.policies or ()}
    return [each.link for each in known.difference(policies) if each.link]


def _end_answers(session: Session, account: str, source: Source, links: Sequence[str]) -> None:
    """A saved answer that points at a policy ends when that policy changes."""
    stored = stored_rulings(session, account, RulingRow.topic == SAVED.name) if links else {}
    latest = {each.key: each for each in stored.values()}.values()
    own = (r for r in latest if not r.origin.is_ending and any(each in r.value for each in links))
    insert_rulings(session, account, [ending(each, source) for each in own])


def _overtakes(session: Session, account: str, last: datetime, now: datetime) -> bool:
    """Whether a read may change a fact though the shop has not: it ends a doubt, or is later."""
    replies = select(PassageRow.id).filter_by(account=account).where(PassageRow.said_at >= last)
    ruled = select(RulingRow.id).filter_by(account=account).where(~OF_THE_SHOP)
    ruled = ruled.where(func.coalesce(RulingRow.starts, RulingRow.made_at) >= last)
    return now - last > SHOP_HOLDS or any(session.scalar(q.limit(1)) for q in (replies, ruled))


def _changes(
    old: dict[Key, Ruling], fresh: Sequence[Ruling], removed: list[Ruling], restocked: int
) -> ShopChanges:
    had = {key: each for key, each in old.items() if not each.origin.is_ending}
    stated = [each for each in fresh if not each.origin.is_ending]
    ended = [had[each.key] for each in fresh if each.origin.is_ending and each.key in had]
    return ShopChanges(
        added=[each for each in stated if each.key not in had],
        changed=[(had[each.key], each) for each in stated if each.key in had],
        removed=[*removed, *ended],
        restocked=restocked,
    )
