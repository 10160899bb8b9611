"""Storing a price list."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from knowledge.facts.listings import Source, ending, left_out, overruled
from knowledge.facts.rulings import Ruling
from knowledge.history.imports.log import Entry, log_import
from knowledge.history.rulings import insert_rulings, open_account, stored_rulings
from knowledge.statements.records import Origin
from knowledge.store.database import Store
from knowledge.store.tables import RulingRow


class Listed(NamedTuple):
    """How many prices are new or changed, and the earlier ones that it ends."""

    added: int
    dropped: list[Ruling]


def add_list(
    store: Store,
    account: str,
    source: Source,
    rulings: Sequence[Ruling],
    withdrawn: Collection[str],
    entry: Entry,
) -> Listed:
    """One transaction. A price that it repeats is renewed."""
    with store.write() as session:
        open_account(store, session, account)
        earlier = RulingRow.made_at <= source.made_at, RulingRow.origin != Origin.SALE
        stored = stored_rulings(session, account, *earlier)
        latest = {each.key: each for each in stored.values()}
        editions = _editions(session, account, stored)
        dropped = left_out(editions, set(latest.values()), rulings, withdrawn)
        kept_out = overruled(list(stored.values()), rulings)
        rulings = [each for each in rulings if each not in kept_out]
        added = sum(_says(latest.get(each.key)) != _says(each) for each in rulings)
        import_id = log_import(session, entry, [account], added)
        # The endings come first, so that a product's new variants are later than its old price.
        insert_rulings(
            session, account, [*(ending(r, source) for r in dropped), *rulings], import_id
        )
    return Listed(added, dropped)


def _editions(session: Session, account: str, stored: dict[int, Ruling]) -> list[list[Ruling]]:
    """The rulings of each list. Those from before imports were logged go by file and time."""
    query = select(RulingRow.id, RulingRow.import_id).filter_by(account=account, origin=Origin.LIST)
    editions: defaultdict[object, list[Ruling]] = defaultdict(list)
    for id_, import_id in session.execute(query.order_by(RulingRow.id)):
        if ruling := stored.get(id_):
            editions[import_id, ruling.author, ruling.made_at].append(ruling)
    return list(editions.values())


def _says(ruling: Ruling | None) -> tuple[object, ...] | None:
    if not ruling or ruling.origin.is_ending:
        return None
    return ruling.value, ruling.sale_value, ruling.sale_starts, ruling.sale_ends, ruling.stock
