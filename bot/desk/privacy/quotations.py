"""Erasing a thread from the turns and cards of other customers, which quote it as a source."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import ColumnElement, Text, cast, select

from bot.desk.tables import ConversationRow, TurnRow
from knowledge.store.database import Store
from knowledge.store.tables import MessageRow


@contextmanager
def quotations_erased(store: Store, rows: Sequence[MessageRow]) -> Iterator[None]:
    """Before, so that a crash leaves none behind; after, for turns decided in the meantime."""
    _erase_quotations(store, rows)
    yield
    _erase_quotations(store, rows)


def _erase_quotations(store: Store, rows: Sequence[MessageRow]) -> None:
    threads = {row.thread for row in rows}
    if not threads:
        return
    with store.read() as session:
        found = session.execute(select(TurnRow.id, TurnRow.sources).where(*_may_quote(threads)))
        quoting = [id_ for id_, sources in found if any(s["thread"] in threads for s in sources)]
    for turn_id in quoting:
        with store.write() as session:
            turn = session.get_one(TurnRow, turn_id)
            session.get(ConversationRow, turn.event.conversation_id, with_for_update=True)
            session.refresh(turn)
            turn.sources = [source for source in turn.sources if source["thread"] not in threads]
            if turn.draft:
                turn.draft.unshown_changes += 1


def _may_quote(threads: set[str]) -> list[ColumnElement[bool]]:
    """Spares the reading of every turn in the usual case of one thread."""
    written = cast(TurnRow.sources, Text)
    return [written.contains(json.dumps(t), autoescape=True) for t in threads if len(threads) == 1]
