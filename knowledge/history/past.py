"""The history's customer messages as they were written, each with what the brand replied."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select

from ingest.cleaning.exchanges import pair_exchanges, unanswered
from ingest.records import Message, Passage
from knowledge.history.derivation import MESSAGE_FIELDS
from knowledge.history.reading import PASSAGE_COLUMNS
from knowledge.store.database import Store
from knowledge.store.tables import MessageRow, PassageRow


@dataclass(frozen=True)
class PastQuestion:
    """`asked_at` is before the reply even where an export gives both the same time.

    There is no `passage` where no agent answered, or the reply was all template.
    """

    account: str
    thread: str
    texts: tuple[str, ...]
    asked_at: datetime
    passage: Passage | None
    was_answered: bool = True


def past_questions(store: Store, account: str) -> tuple[list[PastQuestion], int]:
    """Those that have dates of their own, and the number that do not."""
    messages = select(*(getattr(MessageRow, name) for name in MESSAGE_FIELDS))
    messages = messages.order_by(MessageRow.sent_at.nulls_first(), MessageRow.id)
    with store.read() as session:
        said = [Message(*row) for row in session.execute(messages.filter_by(account=account))]
        exchanges = [each for each in (*pair_exchanges(said), *unanswered(said)) if each.asked]
        rows = session.execute(
            select(*PASSAGE_COLUMNS).filter_by(account=account).order_by(PassageRow.id)
        )
        passages: dict[tuple[str, datetime | None], list[Passage]] = {}
        for passage in (Passage(*row) for row in rows):
            passages.setdefault((passage.thread, passage.said_at), []).append(passage)
    dated = []
    for each in exchanges:
        if each.asked_at and each.said_at:
            own = passages.get((each.thread, each.said_at))
            asked_at = min(each.asked_at, each.said_at - timedelta.resolution)
            dated.append(
                PastQuestion(
                    account, each.thread, each.asked, asked_at, own.pop(0) if own else None
                )
            )
        elif each.asked_at:
            dated.append(PastQuestion(account, each.thread, each.asked, each.asked_at, None, False))
    return dated, len(exchanges) - len(dated)
